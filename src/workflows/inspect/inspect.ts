import { CannotRunError } from "../../findings/errors.js";
import { type Finding, isError } from "../../findings/finding.js";
import { type Counts, withSeverities } from "../../findings/report.js";
import { BUILT_IN, type Project } from "../../project/project.js";
import { sourceIn } from "../../project/store.js";
import { type CheckedBlock, checkDocs, type UncheckedFence } from "./check-docs.js";
import { checkSchemas } from "./check-schemas.js";
import { checkLayouts, strayTemplates } from "./check-templates.js";
import {
  emptyGlobs,
  shownExamples,
  skippedByFaults,
  uncheckedFinding,
  unreadableTemplates,
  unshownExamples,
} from "./coverage.js";
import type { FolderPlan } from "./generated-folder.js";
import { type EarlierResults, startRun } from "./run.js";

/** One pass over a project. `verify` reports it and `generate` acts on it, so the two cannot disagree. */
export interface Inspection {
  /** With the config's severities applied. */
  readonly findings: Finding[];
  readonly counts: Required<Counts>;
  readonly schemaFiles: readonly string[];
  /** Whether it is unsafe to write anything: a check timed out, or a schema, template or marker has an error. */
  readonly isBlocked: boolean;
  readonly blocks: readonly CheckedBlock[];
  readonly unchecked: readonly UncheckedFence[];
  readonly folder: FolderPlan | undefined;
}

export interface InspectOptions {
  /** Only these docs and the schemas that they use. */
  readonly docs?: readonly string[] | undefined;
  /** Whether to compare the generated folder too. */
  readonly withFolder: boolean;
  readonly earlier?: EarlierResults | undefined;
}

const BLOCKING_IN_DOCS: readonly Finding["code"][] = [
  "marker-invalid",
  "target-unknown",
  "template-invalid",
  "render-lossy",
];

export async function inspect(
  project: Project,
  { docs, withFolder, earlier }: InspectOptions,
): Promise<Inspection> {
  const { config } = project;
  const run = startRun(project, docs === undefined, earlier);
  const docFiles = docs ?? project.docFiles;
  if (
    project.schemas.files.length === 0 &&
    !namesBuiltIn(project, docFiles) &&
    !namesBuiltIn(project, project.docFiles)
  )
    throw noSchemas(project);

  const { blocks, unchecked, findings: ofDocs } = await checkDocs(run, docFiles);
  const shown = shownExamples(blocks);
  const schemas = earlier?.checkSchemas(run, shown) ?? checkSchemas(run, shown);
  const configured = (findings: readonly Finding[]): Finding[] => withSeverities(findings, config.severity);
  const timedOut = run.limit.hasStopped && configured([...ofDocs, ...schemas.findings]).some(isLimitError);
  let folder: FolderPlan | undefined;
  // After a timeout, making the generated files would only time out again.
  if (withFolder && config.generated !== false && project.schemas.files.length > 0 && !timedOut) {
    const { planFolder } = await import("./generated-folder.js");
    folder = await planFolder(run, config.generated);
  }

  const inSources = configured([
    ...schemas.findings,
    ...(run.isWholeProject ? [...checkLayouts(project), ...unreadableTemplates(project)] : []),
    ...project.templates.findings,
    ...(folder?.findings ?? []),
  ]);
  const inDocs = configured(ofDocs);
  const isBlocked =
    timedOut ||
    inSources.some(isError) ||
    inDocs.some((finding) => isError(finding) && BLOCKING_IN_DOCS.includes(finding.code));
  const ofCoverage = configured([
    ...(isBlocked ? [] : skippedByFaults(blocks, folder?.leftOut ?? [])),
    ...(run.isWholeProject && !isBlocked ? strayTemplates(project) : []),
    ...(run.isWholeProject ? [...unshownExamples(project, blocks, shown), ...emptyGlobs(project)] : []),
    ...(config.severity["block-unchecked"] === undefined ? [] : unchecked.map(uncheckedFinding)),
  ]);
  const checked = blocks.filter(({ outcome }) => !outcome.skipped).length;
  return {
    findings: [...inSources, ...inDocs, ...ofCoverage, ...configured(folder?.stale ?? [])],
    counts: { schemas: schemas.files.length, docs: docFiles.length, checked, unchecked: unchecked.length },
    schemaFiles: schemas.files,
    isBlocked,
    blocks,
    unchecked,
    folder,
  };
}

function isLimitError(finding: Finding): boolean {
  return finding.code === "limit-exceeded" && isError(finding);
}

function namesBuiltIn({ config, store }: Project, docFiles: readonly string[]): boolean {
  return (
    config.bindings.some(({ schema }) => schema.startsWith(BUILT_IN)) ||
    docFiles.some((file) => sourceIn(store, file)?.text.includes(BUILT_IN))
  );
}

function noSchemas({ config }: Project): CannotRunError {
  const hint = config.file
    ? `Correct "schemas" in ${config.file.source.file}.`
    : "Run `schemark init` to find them, or to start from a sample.";
  return new CannotRunError(`No schema matches ${config.schemas.join(", ")} in ${config.root}.`, hint);
}
