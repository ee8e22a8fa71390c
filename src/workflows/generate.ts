import { appendTo } from "../basics/collections.js";
import { applyEdits, editsOf } from "../findings/edit.js";
import type { Finding, TextFault } from "../findings/finding.js";
import { type Counts, createReport, type Report } from "../findings/report.js";
import type { Source } from "../findings/source.js";
import { LayoutError } from "../generators/layouts.js";
import type { Project } from "../project/project.js";
import { type FileChange, writeChanges } from "../project/write.js";
import type { CheckedBlock } from "./inspect/check-docs.js";
import { type Inspection, inspect } from "./inspect/inspect.js";
import type { EarlierResults } from "./inspect/run.js";

export interface GenerateReport extends Report {
  /** The files that were created or changed. */
  written: string[];
  /** The generated files whose schema or example is gone. */
  deleted: string[];
}

export interface Generation {
  /** Undefined when an error makes it unsafe to write anything. */
  readonly changes: FileChange[] | undefined;
  /** What is wrong once the changes are made, with the line numbers of the changed files. */
  readonly findings: Finding[];
  readonly counts: Counts;
}

export interface GenerationOptions {
  /** Also correct hand-written tables and lists, where that takes no judgement. */
  readonly fix?: boolean | undefined;
}

export async function generateProject(
  project: Project,
  earlier?: EarlierResults,
  options: GenerationOptions = {},
): Promise<GenerateReport> {
  const { changes = [], findings, counts } = await planGeneration(project, earlier, options);
  const refusals = writeChanges(project.disk, changes);
  const made = refusals.length > 0 ? [] : changes;
  const filesWhere = (test: (change: FileChange) => boolean): string[] => [
    ...new Set(made.filter(test).map(({ file }) => file)),
  ];
  return {
    ...createReport([...findings, ...refusals], counts),
    written: filesWhere(({ after }) => after !== undefined),
    deleted: filesWhere(({ after }) => after === undefined),
  };
}

/** All that `generate` would write, without writing it. */
export async function planGeneration(
  project: Project,
  earlier?: EarlierResults,
  { fix = false }: GenerationOptions = {},
): Promise<Generation> {
  const { findings, counts, isBlocked, blocks, folder } = await inspect(project, {
    withFolder: true,
    isForWriting: true,
    earlier,
  });
  // What this run mends is not reported.
  const lasting = findings.filter(({ fixable }) => !fixable);
  if (isBlocked) return { changes: undefined, findings: lasting, counts };
  try {
    const inDocs = fixedDocs(blocks, fix);
    const rewritten = new Set<string | undefined>(inDocs.map(({ file }) => file));
    const recheck = await recheckDocs(project, inDocs);
    const remaining = [
      ...lasting.filter(({ file }) => !rewritten.has(file)),
      ...recheck.findings.filter(({ file }) => rewritten.has(file)),
    ];
    return {
      changes: recheck.isBlocked ? undefined : [...(folder?.changes ?? []), ...inDocs],
      findings: remaining,
      counts,
    };
  } catch (error) {
    if (!(error instanceof LayoutError)) throw error;
    return { changes: undefined, findings: [...lasting, ...error.findings], counts };
  }
}

/** The faults come from the blocks, so that drift is mended even where the config turns its finding off. */
function fixedDocs(blocks: readonly CheckedBlock[], fixesTables: boolean): FileChange[] {
  const faultsByDoc = new Map<Source, TextFault[]>();
  for (const { doc, outcome } of blocks) {
    for (const fault of outcome.faults)
      if (fault.fixable || (fixesTables && fault.code === "fields-drift")) appendTo(faultsByDoc, doc, fault);
  }
  return [...faultsByDoc]
    .map(([doc, faults]) => ({
      file: doc.file as string,
      before: doc.text,
      after: applyEdits(doc.text, editsOf(faults)),
    }))
    .filter(({ before, after }) => before !== after);
}

/**
 * Checks the fixed docs before they are written, for two reasons: a fix moves the findings below it to other lines,
 * and a fix could break the doc's markers, as an `include` that prints `schemark:end` would.
 */
async function recheckDocs(
  project: Project,
  changes: readonly FileChange[],
): Promise<Pick<Inspection, "findings" | "isBlocked">> {
  if (changes.length === 0) return { findings: [], isBlocked: false };
  const texts = new Map(changes.map(({ file, after = "" }) => [file, after]));
  return inspect(project.withTexts(texts), { docs: [...texts.keys()], withFolder: false });
}
