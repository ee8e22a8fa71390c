import path from "node:path";
import type { Finding } from "../../findings/finding.js";
import { Source } from "../../findings/source.js";
import { LayoutError } from "../../generators/layouts.js";
import { outputNamesOf } from "../../generators/names.js";
import { type PlannedSchema, planGenerated, type ReadyMade, type Subfolder } from "../../generators/plan.js";
import { MANIFEST_FILE, printManifest, readManifest } from "../../project/manifest.js";
import { isInside } from "../../project/paths.js";
import { reportProgress } from "../../project/progress.js";
import type { Project } from "../../project/project.js";
import { sourceIn } from "../../project/store.js";
import { RunawayError } from "../../project/time-limit.js";
import type { FileChange } from "../../project/write.js";
import type { SchemaDocument, SchemaNode } from "../../schema/types.js";
import { condensed, foreignManifest, inTheWay, staleFinding, unfinished } from "./folder-findings.js";
import type { InspectionRun } from "./run.js";
import { secondThreadOf } from "./second-thread/start.js";

/** How the generated folder differs from what the schemas give. */
export interface FolderPlan {
  /** Ordered so that a killed run leaves no file that the manifest lacks: a file is listed first, and unlisted last. */
  readonly changes: FileChange[];
  /** One `generated-stale` for each change. */
  readonly stale: Finding[];
  /** What the generators found, and the user's own files that stand where a generated one belongs. */
  readonly findings: Finding[];
  /** The schemas whose files cannot be made, because of a fault in them or in their templates. */
  readonly leftOut?: readonly string[];
}

/** These list every schema, so they are not reported as stale while a schema is left out. */
const SUMMARY_FILES = ["types/index.ts", MANIFEST_FILE];

const STEPS: Record<Subfolder, string> = {
  examples: "Making the examples and templates",
  reference: "Making the reference pages",
  types: "Making the types",
};

/** The wanted files depend only on the schemas and templates, so a workspace keeps them while docs change. */
const plans = new WeakMap<Project["loaded"], Awaited<ReturnType<typeof planGenerated>>>();

/** The schemas that get generated files: those with no error in them or in their templates. */
export function usableSchemas({ project, catalog }: InspectionRun): PlannedSchema[] {
  return project.schemas.wholeSchemas(project.schemas.generatedFiles).flatMap((root) => {
    const codec = catalog.codecOf(root);
    return codec ? [{ root, codec }] : [];
  });
}

export async function planFolder(run: InspectionRun, folder: string): Promise<FolderPlan> {
  const { project } = run;
  const { generatedFiles: files, registry, guard } = project.schemas;
  const schemas = usableSchemas(run);
  const thread = secondThreadOf(project);
  const readyMade: ReadyMade = (subfolder, roots) => {
    reportProgress(STEPS[subfolder]);
    // Only this thread can do the reading, so it does that before it takes work from the other.
    if (thread && subfolder === "reference") readListedFiles(project, folder);
    return thread?.planOf(subfolder, roots);
  };
  const usable = new Set(schemas.map(({ root }) => root));
  const isWhole = (document: SchemaDocument | undefined): boolean =>
    document?.entries.every(({ node }) => usable.has(node)) === true &&
    !document.api?.faults.some(({ fault }) => fault.severity !== "warning");
  const leftOut = files.filter((file) => !isWhole(registry.load(file)));
  const incomplete = [...usable].filter(({ document }) => document.api && leftOut.includes(document.file));
  try {
    const planned =
      plans.get(project.loaded) ?? (await planGenerated(schemas, project.layouts, guard, readyMade));
    plans.set(project.loaded, planned);
    const plan = compareWithDisk(
      project,
      folder,
      planned.files,
      leftOut.length === 0,
      sharedFilesOf(incomplete, [...usable]),
    );
    return { ...plan, findings: [...planned.findings, ...plan.findings], leftOut };
  } catch (error) {
    if (error instanceof RunawayError)
      return { changes: [], stale: [], findings: [unfinished(folder, error.fault)] };
    if (!(error instanceof LayoutError)) throw error;
    return { changes: [], stale: [], findings: [...error.findings] };
  }
}

function readListedFiles({ store }: Project, folder: string): void {
  const listed = readManifest(store, folder);
  if (listed !== "foreign") for (const name of listed) store.read(path.posix.join(folder, name));
}

/** The files that cover all the entries of a description. While some are left out, writing these would drop them. */
function sharedFilesOf(entries: readonly SchemaNode[], all: readonly SchemaNode[]): Set<string> {
  if (entries.length === 0) return new Set();
  const names = outputNamesOf(all);
  const own = entries.map(({ document }) => names.get(document.file));
  return new Set(["types/index.ts", ...own.flatMap((name) => [`types/${name}.ts`, `reference/${name}.md`])]);
}

/**
 * An orphan is a file that the manifest lists but no schema gives any more. It is deleted.
 * @param isComplete False while a schema is left out. Its files would look like orphans, so none is deleted.
 * @param kept The files that stay as they are, if they exist.
 */
function compareWithDisk(
  project: Project,
  folder: string,
  wanted: ReadonlyMap<string, string>,
  isComplete: boolean,
  kept: ReadonlySet<string>,
): FolderPlan {
  const manifestFile = path.posix.join(folder, MANIFEST_FILE);
  const listed = readManifest(project.store, folder);
  if (listed === "foreign") return { changes: [], stale: [], findings: [foreignManifest(manifestFile)] };
  const owned = new Set([...listed, MANIFEST_FILE]);
  const orphans = listed.filter((name) => !wanted.has(name));
  const finalManifest = printManifest([...wanted.keys(), ...(isComplete ? [] : orphans)]);
  // Orphans are deleted first: on a disk that ignores case, the old `Order.md` is the same file as the new
  // `order.md`.
  const targets = new Map<string, string | undefined>([
    ...(isComplete ? orphans.map((name) => [name, undefined] as const) : []),
    ...[...wanted].filter(([name]) => !(kept.has(name) && owned.has(name))),
    [MANIFEST_FILE, finalManifest],
  ]);

  const plan: FolderPlan = { changes: [], stale: [], findings: [] };
  const realFolder = project.disk.realPathOf(folder);
  const manifest = sourceIn(project.store, manifestFile);
  for (const [name, text] of targets) {
    const file = path.posix.join(folder, name);
    const current = project.store.read(file);
    const isText = current === undefined || current instanceof Source;
    if (isText && sameLines(current?.text, text)) continue;
    const isOurs =
      (owned.has(name) || current === undefined) && isInside(project.disk.realPathOf(file), realFolder);
    if (!isText || !isOurs) {
      plan.findings.push(inTheWay(file));
      continue;
    }
    const after = text && withLineEndsOf(current ?? manifest, text);
    plan.changes.push({ file, before: current?.text, after });
    if (isComplete || !SUMMARY_FILES.includes(name)) plan.stale.push(staleFinding(file, current, text));
  }
  const interim = withLineEndsOf(manifest, printManifest([...listed, ...wanted.keys()]));
  return {
    ...plan,
    changes: withInterimManifest(plan.changes, manifestFile, interim),
    stale: condensed(plan.stale, manifestFile, listed, folder),
  };
}

/** Writes the manifest twice: first with both the old and the new files, then, after the changes, with the new only. */
function withInterimManifest(
  changes: readonly FileChange[],
  manifestFile: string,
  interim: string,
): FileChange[] {
  const manifest = changes.find(({ file }) => file === manifestFile);
  if (manifest === undefined) return [...changes];
  const others = changes.filter((change) => change !== manifest);
  if (interim === manifest.before) return [...others, manifest];
  const first = { ...manifest, after: interim };
  return interim === manifest.after
    ? [first, ...others]
    : [first, ...others, { ...manifest, before: interim }];
}

/** In a checkout with CRLF a file keeps its line ends, and a new file gets those of the manifest. */
function withLineEndsOf(model: Source | undefined, text: string): string {
  return model?.text.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text;
}

/** Git may have changed the line ends. */
function sameLines(found: string | undefined, expected: string | undefined): boolean {
  return found === expected || found?.replaceAll("\r\n", "\n") === expected?.replaceAll("\r\n", "\n");
}
