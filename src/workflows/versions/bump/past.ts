import type { SchemaDiff } from "../../../diff/types.js";
import { CannotRunError } from "../../../findings/errors.js";
import type { Project } from "../../../project/project.js";
import { isSound } from "../../../schema/check.js";
import { counterpartIn } from "../../../schema/entries.js";
import { targetOf } from "../../../schema/target.js";
import type { SchemaNode } from "../../../schema/types.js";
import { versionOf } from "../../../schema/version.js";
import { type BaseComparison, compareWithBase } from "../base-comparison.js";
import { compareSchemas } from "../compare.js";
import { canCompare } from "../dead-references.js";
import { raised, STEPS } from "../numbering.js";
import { renamed } from "./edits.js";
import { lastRelease } from "./last-release.js";
import { Renaming } from "./renaming.js";

/** What git can tell of a schema. All of it is absent when a level is given and git cannot help. */
export interface ReleaseHistory {
  readonly comparison?: BaseComparison | undefined;
  /** The schema as it was, if it had a version then. */
  readonly released?: SchemaNode | undefined;
  readonly diff?: SchemaDiff | undefined;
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
  const earlier = comparison?.earlierNodeOf(schema);
  if (comparison === undefined || earlier === undefined || versionOf(earlier) === undefined)
    return { comparison };
  const diff =
    isSound(schema) || canCompare(earlier, schema)
      ? comparison.diffOf(schema)
      : diffAfterInterruption(comparison, earlier, schema);
  return { comparison, released: earlier, diff };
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
    return lastRelease(head, schema);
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
 * The diff of a schema that a killed `bump` left broken. That run may have changed a `$ref` in another schema to the
 * new `$id`, but not yet the `$id` itself. So each possible next version is tried, until the references work again.
 */
function diffAfterInterruption(
  comparison: BaseComparison,
  earlier: SchemaNode,
  schema: SchemaNode,
): SchemaDiff | undefined {
  for (const version of STEPS.flatMap((step) => raised(versionOf(earlier) as string, step) ?? [])) {
    const { schemas } = renamed(comparison.later, new Renaming(schema, earlier, version)).project;
    const node = counterpartIn(schemas.registry.load(schema.document.file), schema);
    if (node && isSound(node) && isSound(earlier))
      return compareSchemas({ node: earlier, set: comparison.earlier.schemas }, { node, set: schemas });
  }
  return undefined;
}
