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
import { raised, STEPS } from "../numbering.js";
import { renamed } from "./edits.js";
import { lastRelease } from "./last-release.js";
import { Renaming } from "./renaming.js";

/** What git can tell of a schema. All of it is absent when a level is given and git cannot help. */
export interface Past {
  readonly comparison?: BaseComparison | undefined;
  /** The schema as it was, if it had a version then. */
  readonly released?: SchemaNode | undefined;
  readonly diff?: SchemaDiff | undefined;
}

/** @throws CannotRunError if a base that was named cannot be read. */
export function pastOf(
  project: Project,
  root: SchemaNode,
  base: string | undefined,
  needsDiff: boolean,
): Past {
  const comparison =
    base === undefined ? sinceLastRelease(project, root, needsDiff) : compareWithBase(project, base);
  const earlier = comparison?.earlierNodeOf(root);
  if (comparison === undefined || earlier === undefined || versionOf(earlier) === undefined)
    return { comparison };
  const diff = isSound(root) ? comparison.diffOf(root) : diffAfterInterruption(comparison, earlier, root);
  return { comparison, released: earlier, diff };
}

/** Why the level cannot be worked out. */
export function noLevel(root: SchemaNode, { comparison, released }: Past): CannotRunError {
  const [name, label] = [targetOf(root), comparison?.revision.label];
  const hint = `To raise its version all the same, give a level: \`schemark bump ${name} minor\`.`;
  if (comparison?.isNew(root))
    return new CannotRunError(`${name} is new since ${label}, so there is no release to count from.`, hint);
  const hadNoVersion = released === undefined && comparison?.earlierNodeOf(root) !== undefined;
  const trouble = hadNoVersion ? "had no version" : "had errors";
  return new CannotRunError(`${name} ${trouble} at ${label}, so the level cannot be worked out.`, hint);
}

function sinceLastRelease(
  project: Project,
  root: SchemaNode,
  needsDiff: boolean,
): BaseComparison | undefined {
  let head: BaseComparison | undefined;
  try {
    head = compareWithBase(project, "HEAD");
    return lastRelease(head, root);
  } catch (error) {
    if (!(error instanceof CannotRunError)) throw error;
    if (!needsDiff) return head;
    if (head !== undefined) throw error;
    throw new CannotRunError(
      error.message,
      `Give a level, which needs no git: \`schemark bump ${targetOf(root)} minor\`.`,
    );
  }
}

/**
 * A run that was killed may have left another schema referring to the new `$id` before this one has it.
 * If this one refers to that in turn, it can only be read once it has the version that the run had chosen.
 */
function diffAfterInterruption(
  comparison: BaseComparison,
  earlier: SchemaNode,
  root: SchemaNode,
): SchemaDiff | undefined {
  for (const version of STEPS.flatMap((step) => raised(versionOf(earlier) as string, step) ?? [])) {
    const { schemas } = renamed(comparison.later, new Renaming(root, earlier, version)).project;
    const node = counterpartIn(schemas.registry.load(root.document.file), root);
    if (node && isSound(node) && isSound(earlier))
      return compareSchemas({ node: earlier, set: comparison.earlier.schemas }, { node, set: schemas });
  }
  return undefined;
}
