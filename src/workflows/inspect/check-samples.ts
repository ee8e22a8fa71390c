import type { SamplesEntry } from "../../../generated/types/schemark-config.js";
import { appendTo } from "../../basics/collections.js";
import { checkSample, FILE_START } from "../../blocks/sample.js";
import { type Outcome, SKIPPED } from "../../blocks/types.js";
import { languageOfName } from "../../data/file.js";
import { type Finding, findingAbout, findingInDoc } from "../../findings/finding.js";
import { Source } from "../../findings/source.js";
import type { Project } from "../../project/project.js";
import { faultOfTarget, findingInConfig } from "./bindings.js";
import { type CheckedBlock, withoutDeadEnds } from "./check-docs.js";
import type { InspectionRun } from "./run.js";

export interface SamplesResult {
  readonly findings: Finding[];
  /** One for each file that something ties to a schema, whether or not it could be checked. */
  readonly tied: CheckedBlock[];
  /** The files that hold nothing to check. */
  readonly unchecked: string[];
}

/** Checks the files that the config's `samples` match or, if `only` is given, those that are among them. */
export function checkSamples(run: InspectionRun, only?: readonly string[]): SamplesResult {
  const { project, limit } = run;
  const entriesByFile = entriesOfFiles(project, only && new Set(only));
  const result: SamplesResult = { findings: [], tied: [], unchecked: [] };
  const readable = [...entriesByFile].flatMap(([file, entries]) => {
    const source = project.store.read(file);
    if (source instanceof Source) return { source, entries };
    const isData = languageOfName(file) !== undefined || entries.some(asksForItsFiles);
    if (source !== undefined && isData) result.findings.push(findingAbout(file, source));
    else result.unchecked.push(file);
    return [];
  });
  const fitted = new Set<SamplesEntry>();
  const outcomesByFile = limit.map(readable, {
    step: "Checking sample",
    run: ({ source, entries }) =>
      entries.flatMap((entry) => {
        const outcome = outcomeOf(run, source, entry);
        if (outcome !== undefined) fitted.add(entry);
        return outcome ?? [];
      }),
    stopped: (_, fault): Outcome[] => [{ faults: [{ ...fault, span: FILE_START }] }],
    sizeOf: ({ source }) => source.text.length + project.schemas.weight,
  });
  for (const [index, { source }] of readable.entries()) {
    const outcomes = outcomesByFile[index] as Outcome[];
    const faults = outcomes.flatMap((outcome) => outcome.faults);
    const outcome: Outcome = { faults, ...(outcomes.some(({ skipped }) => skipped) && { skipped: true }) };
    if (outcomes.length === 0) result.unchecked.push(source.file as string);
    else result.tied.push({ doc: source, span: FILE_START, outcome });
    for (const fault of faults) result.findings.push(findingInDoc(source, fault));
  }
  result.findings.push(...entryFindings(run, new Set([...entriesByFile.values()].flat()), fitted));
  return result;
}

export function uncheckedSample(file: string): Finding {
  return findingAbout(file, {
    code: "file-unchecked",
    message: "This sample was not checked: it holds no data, names no schema, or has nothing at `within`.",
    hint: 'Correct its entry under "samples" in the config, or exclude the file there.',
  });
}

/** Every entry that matches a file applies to it, but `bad/*` with `invalid` takes its files from a wider glob. */
export function entriesOfFiles(project: Project, only?: ReadonlySet<string>): Map<string, SamplesEntry[]> {
  const matching = new Map<string, SamplesEntry[]>();
  for (const [index, entry] of project.config.samples.entries()) {
    // A schema may lie among its own samples.
    const schemaFile = entry.schema && project.resolve(entry.schema).node?.document.file;
    for (const file of project.samplesByEntry[index] ?? [])
      if (file !== schemaFile && (only?.has(file) ?? true)) appendTo(matching, file, entry);
  }
  for (const [file, entries] of matching) {
    const invalid = entries.filter((entry) => entry.invalid);
    if (invalid.length > 0) matching.set(file, invalid);
  }
  return matching;
}

function outcomeOf({ catalog }: InspectionRun, source: Source, entry: SamplesEntry): Outcome | undefined {
  const node = entry.schema === undefined ? undefined : catalog.schemaFor(entry.schema);
  if (entry.schema !== undefined && node === undefined) return SKIPPED;
  const rule = { ...entry, node, isAskedFor: asksForItsFiles(entry) };
  return withoutDeadEnds(checkSample(source, rule, catalog, () => catalog.names));
}

/** False for `examples/*`, which may also match a README or a picture. */
export function asksForItsFiles({ files }: SamplesEntry): boolean {
  return [files].flat().every((glob) => glob.startsWith("!") || !/[*/]$/.test(glob));
}

/**
 * A run over only some files looks only at the entries that apply to them.
 * @param fitted Those of the `matching` entries that found something to check.
 */
function entryFindings(
  { project, catalog, isWholeProject }: InspectionRun,
  matching: ReadonlySet<SamplesEntry>,
  fitted: ReadonlySet<SamplesEntry>,
): Finding[] {
  return project.config.samples.flatMap((entry, index) => {
    if (!isWholeProject && !matching.has(entry)) return [];
    const fault = entry.schema === undefined ? undefined : faultOfTarget(catalog, entry.schema);
    if (fault !== undefined) return findingInConfig(project.config, `/samples/${index}/schema`, fault);
    const globs = [entry.files].flat().join(", ");
    const unused = (message: string, hint: string): Finding[] =>
      findingInConfig(project.config, `/samples/${index}`, { code: "binding-unused", message, hint });
    if (!matching.has(entry))
      return unused(`No sample file matches ${globs}.`, "Correct its `files`, or remove it.");
    if (!isWholeProject || fitted.has(entry) || !entry.within) return [];
    return unused(
      `No file in ${globs} has anything at ${entry.within}.`,
      "Correct its `within`, or remove it.",
    );
  });
}
