import { CannotRunError } from "../../findings/errors.js";
import { type Finding, isError } from "../../findings/finding.js";
import { type RunCounts, withSeverities } from "../../findings/report.js";
import { LOCK_FILE } from "../../project/lock.js";
import { BUILT_IN, type Project } from "../../project/project.js";
import { withReferenced } from "../../project/schema-set.js";
import { sourceIn } from "../../project/store.js";
import type { SchemaNode } from "../../schema/types.js";
import { checkLock } from "../vendor/check-lock.js";
import { matchesDocGlobs } from "../verify/outside-globs.js";
import { type CheckedBlock, checkDocs, type UncheckedFence } from "./check-docs.js";
import { checkSamples, type SamplesResult } from "./check-samples.js";
import { checkSchemas, type SchemasResult } from "./check-schemas.js";
import { checkLayouts, strayTemplates } from "./check-templates.js";
import {
  coverageCounts,
  emptyGlobs,
  shownExamples,
  skippedByFaults,
  uncheckedFinding,
  unreadableTemplates,
  unshownExamples,
} from "./coverage.js";
import type { FolderPlan } from "./generated-folder.js";
import { type EarlierResults, type InspectionRun, startRun } from "./run.js";
import { RunBaseline } from "./run-baseline.js";
import { secondThreadOf, withSecondThread } from "./second-thread/start.js";

/** One pass over a project. `verify` reports it and `generate` acts on it, so the two cannot disagree. */
export interface Inspection {
  /** With the config's severities applied, and without those that the baseline holds back. */
  readonly findings: Finding[];
  readonly counts: RunCounts;
  readonly schemaFiles: readonly string[];
  /** Whether it is unsafe to write anything: a check timed out, or a schema, template or marker has an error. */
  readonly isBlocked: boolean;
  readonly blocks: readonly CheckedBlock[];
  readonly unchecked: readonly UncheckedFence[];
  readonly samples: SamplesResult;
  readonly folder: FolderPlan | undefined;
  readonly baseline: RunBaseline;
}

export interface InspectOptions {
  /** Only these docs and sample files, and the schemas that they use. */
  readonly docs?: readonly string[] | undefined;
  /** Whether to compare the generated folder too. */
  readonly withFolder: boolean;
  readonly earlier?: EarlierResults | undefined;
  /** False to report what the baseline would hold back. */
  readonly baseline?: boolean | undefined;
  /** Set before a write. A schema that cannot be used at all then stops it, even if its fault is in the baseline. */
  readonly isForWriting?: boolean;
}

const BLOCKING_IN_DOCS: readonly Finding["code"][] = [
  "marker-invalid",
  "target-unknown",
  "template-invalid",
  "render-lossy",
];

const LOCAL_TO_AN_ENTRY: readonly Finding["code"][] = [
  "schema-invalid",
  "schema-example-invalid",
  "ref-unresolved",
];

export async function inspect(project: Project, options: InspectOptions): Promise<Inspection> {
  if (options.docs !== undefined || options.earlier !== undefined) return inspectInTurn(project, options);
  return withSecondThread(project, options.withFolder, () => inspectInTurn(project, options));
}

async function inspectInTurn(
  project: Project,
  { docs, withFolder, earlier, baseline: usesBaseline = true, isForWriting }: InspectOptions,
): Promise<Inspection> {
  const { config } = project;
  const run = startRun(project, docs === undefined, earlier);
  const docFiles = docs === undefined ? project.docFiles : withoutSamples(project, docs);
  if (
    project.schemas.files.length === 0 &&
    !namesBuiltIn(project, docFiles) &&
    !namesBuiltIn(project, project.docFiles)
  )
    throw noSchemas(project);

  const { blocks, unchecked, findings: ofDocs } = await checkDocs(run, docFiles);
  const samples = checkSamples(run, docs);
  const shown = shownExamples(blocks);
  const schemas = earlier?.checkSchemas(run, shown) ?? (await checksOfSchemas(run, shown));
  const baseline = new RunBaseline(project, usesBaseline);
  const configured = (findings: readonly Finding[]): Finding[] => withSeverities(findings, config.severity);
  const timedOut = hasTimedOut(run, [...ofDocs, ...samples.findings, ...schemas.findings]);
  let folder: FolderPlan | undefined;
  // After a timeout, making the generated files would only time out again.
  if (withFolder && config.generated !== false && project.schemas.files.length > 0 && !timedOut) {
    const { planFolder } = await import("./generated-folder.js");
    folder = await planFolder(run, config.generated);
  }

  const ofSources = configured([
    ...schemas.findings,
    ...vendorFindings(project),
    ...(run.isWholeProject ? [...checkLayouts(project), ...unreadableTemplates(project)] : []),
    ...project.templates.findings,
    ...(folder?.findings ?? []),
  ]);
  const unheld = new Set(baseline.sift(ofSources));
  const ruinous = isForWriting
    ? ofSources.filter((each) => !unheld.has(each) && baseline.ruinsSchema(each))
    : [];
  const inSources = [...unheld, ...ruinous];
  const inDocs = baseline.sift(configured([...ofDocs, ...samples.findings]));
  const errors = inSources.filter(isError);
  const isBlocked = timedOut || !areWithinDescriptions(project, errors) || inDocs.some(blocksWriting);
  const ofCoverage = baseline.sift(
    configured([
      ...(run.isWholeProject && !isBlocked ? strayTemplates(project) : []),
      ...(run.isWholeProject ? [...unshownExamples(project, blocks, shown), ...emptyGlobs(project)] : []),
      ...(config.severity["block-unchecked"] === undefined ? [] : unchecked.map(uncheckedFinding)),
    ]),
  );
  const ofSkipped =
    isBlocked || errors.length > 0
      ? []
      : skippedByFaults([...blocks, ...samples.tied], folder?.leftOut ?? []);
  return {
    findings: [
      ...inSources,
      ...inDocs,
      ...ofCoverage,
      ...configured([...ofSkipped, ...(folder?.stale ?? [])]),
      ...baseline.faults,
    ],
    counts: {
      schemas: schemas.files.length,
      docs: docFiles.length,
      ...coverageCounts(blocks, unchecked, samples),
      heldBack: baseline.held?.length,
    },
    samples,
    baseline,
    schemaFiles: schemas.files,
    isBlocked,
    blocks,
    unchecked,
    folder,
  };
}

async function checksOfSchemas(run: InspectionRun, shown: ReadonlySet<SchemaNode>): Promise<SchemasResult> {
  const thread = run.isWholeProject ? secondThreadOf(run.project) : undefined;
  return (await thread?.checksOf(run)) ?? checkSchemas(run, shown);
}

/** A Markdown file can be both a doc and, by its front matter, a sample. */
function withoutSamples(project: Project, files: readonly string[]): readonly string[] {
  const samples = new Set(project.sampleFiles);
  return files.filter((file) => !samples.has(file) || matchesDocGlobs(project, file));
}

/** An error in an API description spoils only the entries that it is in, so the others can still be written. */
function areWithinDescriptions({ schemas: { registry } }: Project, errors: readonly Finding[]): boolean {
  if (errors.length === 0) return true;
  const descriptions = registry.loaded().flatMap(({ api, file }) => (api ? [file] : []));
  const files = new Set(withReferenced(registry, descriptions));
  return errors.every(({ code, file = "" }) => files.has(file) && LOCAL_TO_AN_ENTRY.includes(code));
}

function blocksWriting(finding: Finding): boolean {
  return isError(finding) && BLOCKING_IN_DOCS.includes(finding.code);
}

function hasTimedOut({ limit, project }: InspectionRun, findings: readonly Finding[]): boolean {
  return (
    limit.hasStopped &&
    withSeverities(findings, project.config.severity).some(
      (finding) => finding.code === "limit-exceeded" && isError(finding),
    )
  );
}

function vendorFindings({ store }: Project): Finding[] {
  // Asking first spares most projects the loading of `node:crypto`.
  return store.read(LOCK_FILE) === undefined ? [] : checkLock(store);
}

function namesBuiltIn({ config, store }: Project, docFiles: readonly string[]): boolean {
  return (
    [...config.bindings, ...config.samples].some(({ schema }) => schema?.startsWith(BUILT_IN)) ||
    docFiles.some((file) => sourceIn(store, file)?.text.includes(BUILT_IN))
  );
}

function noSchemas({ config }: Project): CannotRunError {
  const hint = config.file
    ? `Correct "schemas" in ${config.file.source.file}.`
    : "Run `schemark init` to find them, or to start from a sample.";
  return new CannotRunError(`No schema matches ${config.schemas.join(", ")} in ${config.root}.`, hint);
}
