import type { Level, Verdict } from "../../../diff/verdict.js";
import { CannotRunError } from "../../../findings/errors.js";
import { type Finding, isError } from "../../../findings/finding.js";
import { type Counts, createReport, withSeverities } from "../../../findings/report.js";
import type { Project } from "../../../project/project.js";
import { withReferenced } from "../../../project/schema-set.js";
import { sourceIn } from "../../../project/store.js";
import { type FileChange, writeChanges } from "../../../project/write.js";
import { isSound } from "../../../schema/check.js";
import { isCrdSchema } from "../../../schema/crd/definitions.js";
import { isWholeSchema, wholeSchemaAround } from "../../../schema/entries.js";
import { pathTargetOf, targetOf } from "../../../schema/target.js";
import type { SchemaNode } from "../../../schema/types.js";
import { versionOf } from "../../../schema/version.js";
import { versionRuleOf } from "../../../schema/versions/configured.js";
import { type GenerateReport, planGeneration } from "../../generate.js";
import { inspect } from "../../inspect/inspect.js";
import { toleratingOldDeadReferences } from "../dead-references.js";
import { descriptionNamed, versionedNameOf } from "../descriptions.js";
import { notOwn } from "../diff.js";
import { versionFindings } from "../gate.js";
import { checkLevelOrVersion, chooseVersion } from "./choose-version.js";
import { type RenamedProject, renamed } from "./edits.js";
import { fileAfter } from "./members.js";
import { mentionsLeft } from "./mentions.js";
import { obstaclesAmong } from "./obstacles.js";
import { type ReleaseHistory, releaseHistoryOf, unknownLevelError } from "./past.js";
import { Renaming } from "./renaming.js";
import { highestVersionOf } from "./specification.js";

export interface BumpRequest {
  readonly target: string;
  /** A level or a version. Without it, the level is the one that the changes demand. */
  readonly wish?: string | undefined;
  readonly base?: string | undefined;
}

export interface BumpReport extends GenerateReport {
  target: string;
  /** The version before the run and the one chosen; absent if the schema has errors that prevent a choice. */
  from?: string;
  to?: string;
  /** The level counted from the base's version, unless a version was given. */
  level?: Level;
  verdict?: Verdict;
  base?: string;
  /** The schemas that share the version, and were raised too. */
  others?: string[];
}

/**
 * Writes a schema's next version everywhere, and regenerates. If that would leave an example or a block invalid, it
 * writes nothing.
 *
 * @throws CannotRunError if there is no such schema, or no version can be chosen.
 */
export async function bumpSchema(project: Project, request: BumpRequest, cwd: string): Promise<BumpReport> {
  const { wish } = request;
  checkLevelOrVersion(wish);
  const schema = ownSchema(project, request.target, cwd);
  if (schema === undefined) return { ...(await refusal(project)), target: request.target };
  const name = versionedNameOf(schema);
  if (isCrdSchema(schema)) throw noCrdVersions(name);
  if (versionOf(schema) === undefined && isSound(schema)) throw noVersion(schema);
  const past = releaseHistoryOf(project, schema, request.base, wish === undefined);
  const schemas = past.raised.map((each) => each.schema);
  const current = versionOf(schema) && highestVersionOf(schemas);
  if (current === undefined || (wish === undefined && past.verdict === undefined)) {
    if (schemas.every(isSound)) throw unknownLevelError(schema, past);
    return { ...(await refusal(project)), target: name };
  }

  const base = past.comparison?.revision.label;
  const { released = current, verdict } = past;
  const { version, ...reasons } = chooseVersion({ name, current, released, base, verdict }, wish);
  const outcome = await applyRenaming(project, new Renaming(past.raised, version), past);
  const others = schemas.filter(({ document }) => document !== schema.document).map(targetOf);
  return {
    ...outcome,
    target: name,
    from: versionOf(schema),
    to: version,
    ...reasons,
    ...(past.released && { base }),
    ...(others.length > 0 && { others }),
  };
}

async function applyRenaming(
  project: Project,
  renaming: Renaming,
  past: ReleaseHistory,
): Promise<GenerateReport> {
  const plain = renamed(project, renaming, past.comparison);
  const files = [...renaming.documents].map((document) => fileAfter(document, renaming.version));
  checkAreListed(plain.project, files);
  const edited = {
    ...plain,
    project: toleratingOldDeadReferences(plain.project, (root) => past.comparison?.earlierNodeOf(root)),
  };
  const { changes: generated, findings, counts } = await planGeneration(edited.project);
  if (generated === undefined) return refusal(edited.project, findings);
  const obstaclesIn = (found: readonly Finding[]): Promise<Finding[]> =>
    obstaclesAmong(found, edited.project, files, past.comparison?.earlier);
  const obstacles = await obstaclesIn(findings);
  if (obstacles.length > 0) {
    // These findings have the line numbers of the regenerated docs, which will not be written. Check the docs as they
    // are.
    const inPlace = await obstaclesIn((await refusal(edited.project)).findings);
    return unwritten(inPlace.length > 0 ? inPlace : obstacles, counts);
  }

  const changes = inSafeOrder(project, edited, generated);
  const written = new Map(changes.flatMap(({ file, after }) => (after === undefined ? [] : [[file, after]])));
  const bumped = edited.project.withTexts(written);
  const advice = [...mentionsLeft(bumped, renaming), ...bumpsStillDue(bumped, files, past)];
  const refusals = writeChanges(project.disk, changes);
  if (refusals.length > 0) return unwritten(refusals, counts);
  return {
    ...createReport([...findings, ...advice].map(asWarning), counts),
    written: [...written.keys()],
    deleted: changes.filter(({ after }) => after === undefined).map(({ file }) => file),
  };
}

/** One change for each edited file, against its text on disk. The edits keep their order, and come last. */
function inSafeOrder(
  { store }: Project,
  { texts }: RenamedProject,
  generated: readonly FileChange[],
): FileChange[] {
  const repaired = new Map(generated.map(({ file, after }) => [file, after]));
  const edits = [...texts]
    .map(([file, text]) => ({ file, before: sourceIn(store, file)?.text, after: repaired.get(file) ?? text }))
    .filter(({ before, after }) => before !== after);
  return [...generated.filter(({ file }) => !texts.has(file)), ...edits];
}

/** @throws CannotRunError if a family's new member would not be one of the project's schemas. */
function checkAreListed({ schemas: { registry } }: Project, files: readonly string[]): void {
  const stray = files.find((file) => !registry.declares(file));
  if (stray !== undefined)
    throw new CannotRunError(
      `The config's globs would not match ${stray}.`,
      'Widen them, under "schemas" and "versions".',
    );
}

/**
 * The `version-not-bumped` findings that `verify --base` will still give, for these files and those that refer to them.
 */
function bumpsStillDue(
  bumped: Project,
  raised: readonly string[],
  { comparison, released }: ReleaseHistory,
): Finding[] {
  if (comparison === undefined || released === undefined) return [];
  const { registry, files } = bumped.schemas;
  const affected = files.filter((file) =>
    withReferenced(registry, [file]).some((each) => raised.includes(each)),
  );
  return withSeverities(
    versionFindings(comparison.withLater(bumped), affected),
    bumped.config.severity,
  ).filter(({ code }) => code === "version-not-bumped");
}

/**
 * Lowers an error to a warning. A bump that wrote its files exits 0, so the exit code tells whether anything changed.
 */
function asWarning(finding: Finding): Finding {
  return isError(finding) ? { ...finding, severity: "warning" } : finding;
}

/** The report of a refused bump. It checks the docs again, since `planned` has the line numbers of regenerated docs. */
async function refusal(project: Project, planned: readonly Finding[] = []): Promise<GenerateReport> {
  const { findings, counts } = await inspect(project, { withFolder: false });
  const errors = findings.filter(needsManualFix);
  return unwritten(errors.length > 0 ? errors : planned, counts);
}

function needsManualFix(finding: Finding): boolean {
  return isError(finding) && !finding.fixable;
}

function unwritten(findings: readonly Finding[], counts: Counts): GenerateReport {
  return { ...createReport(findings, counts), written: [], deleted: [] };
}

/** Undefined if the schema's file does not parse. */
function ownSchema(project: Project, target: string, cwd: string): SchemaNode | undefined {
  const { registry } = project.schemas;
  const file = project.fileAt(cwd, target);
  const firstEntry = descriptionNamed(project, target, cwd)?.node.document.entries[0]?.node;
  const named = registry.declares(file) ? file : target;
  const found = project.resolve(firstEntry ? pathTargetOf(firstEntry) : named);
  if (found.node === undefined) {
    if (found.brokenFile !== undefined && registry.declares(found.brokenFile)) return undefined;
    throw new CannotRunError(found.fault.message, found.fault.hint);
  }
  const { node, set } = found;
  if (set !== project.schemas || !registry.declares(node.document.file)) throw notOwn(target);
  if (isWholeSchema(node)) return node;
  throw new CannotRunError(
    `${target} is a part of a schema, and only a whole one has a version.`,
    `Run \`schemark bump ${targetOf(wholeSchemaAround(node))}\`.`,
  );
}

function noCrdVersions(name: string): CannotRunError {
  return new CannotRunError(
    `${name} is a CRD, and bump makes no CRD versions.`,
    "Add the new version to `spec.versions`, or to the types that the CRD is generated from, and keep serving the old one.",
  );
}

function noVersion(schema: SchemaNode): CannotRunError {
  const hint = versionRuleOf(schema.document)
    ? 'Its entry under "versions" in the config finds none. `schemark verify` says where it looked.'
    : 'Give it one at its top level, such as "x-version": "1.0.0", and commit that. If it has one elsewhere, say where under "versions" in the config.';
  return new CannotRunError(`${targetOf(schema)} has no version to raise.`, hint);
}
