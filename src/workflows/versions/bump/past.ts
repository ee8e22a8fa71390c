import { type Verdict, worst } from "../../../diff/verdict.js";
import { CannotRunError } from "../../../findings/errors.js";
import type { Project } from "../../../project/project.js";
import { counterpartIn } from "../../../schema/entries.js";
import { targetOf } from "../../../schema/target.js";
import type { SchemaNode } from "../../../schema/types.js";
import { versionOf } from "../../../schema/version.js";
import { releaseBefore } from "../../../schema/versions/families.js";
import { isLatest } from "../../../schema/versions/text.js";
import { type BaseComparison, compareWithBase } from "../base-comparison.js";
import { descriptionDiff, earlierDescription, earlierVersionHolder, isFirstEntry } from "../descriptions.js";
import { raised as nextVersion, STEPS } from "../numbering.js";
import { renamed } from "./edits.js";
import { lastRelease } from "./last-release.js";
import { fileAfter } from "./members.js";
import { type RaisedSchema, Renaming } from "./renaming.js";
import { highestVersionOf, raisedWith } from "./specification.js";

/** What git can tell of a schema. Only `raised` is there when a level is given and git cannot help. */
export interface ReleaseHistory {
  /** The schema, and those that share its version. */
  readonly raised: readonly RaisedSchema[];
  readonly comparison?: BaseComparison | undefined;
  /** The highest version that they had. */
  readonly released?: string | undefined;
  /** The worst change among them. */
  readonly verdict?: Verdict | undefined;
}

/** @throws CannotRunError if a base that was named cannot be read. */
export function releaseHistoryOf(
  project: Project,
  schema: SchemaNode,
  base: string | undefined,
  needsDiff: boolean,
): ReleaseHistory {
  const comparison =
    base === undefined ? sinceLastRelease(project, schema, needsDiff) : compareWithBase(project, base);
  const raised = raisedWith(schema, project.schemas, comparison?.earlier.schemas).map((each) => ({
    schema: each,
    released: comparison && releaseOf(each, comparison),
  }));
  const released = highestVersionOf(raised.flatMap((each) => each.released ?? []));
  if (comparison === undefined || released === undefined) return { raised, comparison };
  const verdict = worstVerdict(raised, comparison) ?? verdictAfterInterruption(raised, released, comparison);
  return { raised, comparison, released, verdict };
}

/** The schema as it was, if it had a version then. For `latest`, that is the release of which it was a copy. */
function releaseOf(schema: SchemaNode, comparison: BaseComparison): SchemaNode | undefined {
  const earlier = earlierVersionHolder(schema, comparison);
  if (earlier === undefined || versionOf(earlier) === undefined) return undefined;
  const { registry, file } = earlier.document;
  const member = registry.families.memberAt(file);
  const release = member && isLatest(member.label) ? releaseBefore(member) : undefined;
  return release ? counterpartIn(registry.load(release.file), earlier) : earlier;
}

/** Undefined if errors prevent one of the comparisons. */
function worstVerdict(raised: readonly RaisedSchema[], comparison: BaseComparison): Verdict | undefined {
  const verdicts = raised.flatMap(({ schema, released }) => {
    const { document } = schema;
    const earlier = earlierDescription(document, comparison);
    if (earlier) return isFirstEntry(schema) ? [descriptionDiff(earlier, document, comparison)?.verdict] : [];
    return released ? [comparison.diffBetween(released, schema)?.verdict] : [];
  });
  return verdicts.every((verdict) => verdict !== undefined) ? worst(verdicts) : undefined;
}

/** Why the level cannot be worked out. */
export function unknownLevelError(
  schema: SchemaNode,
  { comparison, released }: ReleaseHistory,
): CannotRunError {
  const [name, label] = [targetOf(schema), comparison?.revision.label];
  const hint = `To raise its version all the same, give a level: \`schemark bump ${name} minor\`.`;
  if (comparison?.isNew(schema))
    return new CannotRunError(`${name} is new since ${label}, so there is no release to count from.`, hint);
  const hadNoVersion = released === undefined && comparison?.earlierNodeOf(schema) !== undefined;
  const trouble = hadNoVersion ? "had no version" : "had errors";
  return new CannotRunError(`${name} ${trouble} at ${label}, so the level cannot be worked out.`, hint);
}

function sinceLastRelease(
  project: Project,
  schema: SchemaNode,
  needsDiff: boolean,
): BaseComparison | undefined {
  let head: BaseComparison | undefined;
  try {
    head = compareWithBase(project, "HEAD");
    return isEditedMember(schema, head) ? head : lastRelease(head, schema);
  } catch (error) {
    if (!(error instanceof CannotRunError)) throw error;
    if (!needsDiff) return head;
    if (head !== undefined) throw error;
    throw new CannotRunError(
      error.message,
      `Give a level, which needs no git: \`schemark bump ${targetOf(schema)} minor\`.`,
    );
  }
}

/**
 * Whether a family has uncommitted work, or is led by `latest`. The released text is then the one at HEAD: an older
 * one would undo the corrections that have been committed since.
 */
function isEditedMember(schema: SchemaNode, head: BaseComparison): boolean {
  const member = schema.document.registry.families.memberAt(schema.document.file);
  if (member === undefined) return false;
  const raised = raisedWith(schema, head.later.schemas, head.earlier.schemas);
  return isLatest(member.label) || !raised.every((each) => head.isUntouched(each));
}

/**
 * The verdict on schemas that a killed `bump` left broken. That run may have changed a `$ref` in one schema to the
 * new `$id`, but not yet the `$id` itself. So each possible next version is tried, until the references work again.
 */
function verdictAfterInterruption(
  raised: readonly RaisedSchema[],
  released: string,
  comparison: BaseComparison,
): Verdict | undefined {
  const current = highestVersionOf(raised.map(({ schema }) => schema));
  const versions =
    current && current !== released ? [current] : STEPS.flatMap((step) => nextVersion(released, step) ?? []);
  for (const version of versions) {
    const renaming = new Renaming(raised, version);
    const { project } = renamed(comparison.later, renaming, comparison);
    const mended = raised.flatMap(({ schema, released }) => {
      const node = counterpartIn(project.schemas.registry.load(fileAfter(schema.document, version)), schema);
      return node ? { schema: node, released } : [];
    });
    const verdict =
      mended.length === raised.length ? worstVerdict(mended, comparison.withLater(project)) : undefined;
    if (verdict !== undefined) return verdict;
  }
  return undefined;
}
