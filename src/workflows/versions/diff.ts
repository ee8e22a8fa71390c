import type { DiffOptions, SchemaDiff } from "../../diff/types.js";
import { CannotRunError } from "../../findings/errors.js";
import { type Finding, isError } from "../../findings/finding.js";
import { type Project, projectFor } from "../../project/project.js";
import { SchemaSet, withReferenced } from "../../project/schema-set.js";
import { findingAt, isSound, isSoundAround } from "../../schema/check.js";
import { wholeSchemaAround } from "../../schema/entries.js";
import { pathTargetOf, resolveTarget, targetOf } from "../../schema/target.js";
import type { SchemaNode } from "../../schema/types.js";
import { BrokenSchemaError, type OpenedSchema, openSchema, soundCodec } from "../contracts/open-schema.js";
import { type BaseComparison, compareWithBase } from "./base-comparison.js";
import { compareSchemas, hasTemplates, wholeChange } from "./compare.js";
import { canCompare, isSoundButForDeadReferences } from "./dead-references.js";
import { compareDescriptions, descriptionNamed, earlierDescription } from "./descriptions.js";
import { type Compared, type DiffReport, diffReport } from "./diff-report.js";

const DIRECTIONS = ["backward", "forward", "full"] as const;

/** Either `old` and `new`, or `base` with or without `target`. */
export interface DiffRequest extends DiffOptions {
  /** The earlier of two schemas: a path, or any other target. */
  readonly old?: string | undefined;
  readonly new?: string | undefined;
  /** The git ref to compare the project with. */
  readonly base?: string | undefined;
  /** Only this one of the project's schemas. */
  readonly target?: string | undefined;
}

/** @throws CannotRunError for bad usage, an unknown target or a ref that cannot be read. */
export function diffProject(project: Project, request: DiffRequest, cwd: string): DiffReport {
  const { old, new: next, base, target, direction } = request;
  if (direction !== undefined && !DIRECTIONS.includes(direction))
    throw new CannotRunError(`There is no direction "${direction}".`, `Use one of ${DIRECTIONS.join(", ")}.`);
  if (old !== undefined && next !== undefined && (base ?? target) === undefined)
    return betweenTwo(project, [old, next], cwd, { direction });
  if (base === undefined || (old ?? next) !== undefined) throw wrongUsage();
  return sinceBase(compareWithBase(project, base), target, cwd, { direction });
}

function betweenTwo(
  project: Project,
  targets: readonly string[],
  cwd: string,
  options: DiffOptions,
): DiffReport {
  const [older, newer] = targets.map((name) => descriptionNamed(projectFor(project.config), name, cwd));
  if (older && newer) {
    const faults = [older, newer].flatMap(({ node }) => node.document.api?.faults ?? []);
    const malformed = faults.map(({ node, fault }) => findingAt(node, fault)).filter(isError);
    return diffReport(compareDescriptions(older, newer, options), malformed);
  }
  const errors: Finding[] = [];
  const [before, after] = targets.map((name) =>
    unlessBroken([], () => openAlone(project, name, cwd, isSoundButForDeadReferences)),
  );
  if (before === undefined || after === undefined || !canCompare(before.node, after.node)) {
    for (const name of targets) unlessBroken(errors, () => openAlone(project, name, cwd, isSoundAround));
    return diffReport([], errors);
  }
  const diff = compareSchemas(before, after, options);
  return diffReport([{ before: before.node, after: after.node, diff }], []);
}

/**
 * If the schema has errors, adds them to `errors` instead of throwing, so that the other schemas are still compared.
 */
function unlessBroken(errors: Finding[], open: () => OpenedSchema): OpenedSchema | undefined {
  try {
    return open();
  } catch (error) {
    if (!(error instanceof BrokenSchemaError)) throw error;
    for (const finding of error.findings) errors.push(finding);
    return undefined;
  }
}

function wrongUsage(): CannotRunError {
  return new CannotRunError(
    "diff compares either two schemas, or the project with a git ref.",
    "Write `schemark diff OLD NEW`, or `schemark diff [TARGET] --base REF`.",
  );
}

/**
 * Opens a schema in a registry of its own. If several files have the same `$id`, a reference then finds the nearest
 * one: `v2/order.json` gets `v2/money.json`, not `v1/money.json`.
 */
function openAlone({ config }: Project, target: string, cwd: string, isUsable: typeof isSound): OpenedSchema {
  const project = projectFor(config);
  const opened = withSoundTemplates(openSchema(project, target, cwd, isUsable));
  const { file, registry } = opened.node.document;
  // The members of a family find their own version's files already.
  if (registry.families.memberAt(file) !== undefined) return opened;
  if (opened.set !== project.schemas || withReferenced(registry, [file]).length === 1) return opened;
  const { store, files, templateFolders } = opened.set;
  const nearestFirst = files.toSorted((left, right) => sharedLength(file, right) - sharedLength(file, left));
  const set = new SchemaSet(
    store,
    [...nearestFirst, ...registry.frozenFiles],
    templateFolders,
    config.refs,
    config.versions,
  );
  const node = resolveTarget(set.registry, targetOf(opened.node)).node;
  return node && (isSound(node) || canCompare(opened.node, node)) ? { node, set } : opened;
}

function sharedLength(left: string, right: string): number {
  let length = 0;
  while (length < left.length && left[length] === right[length]) length++;
  return length;
}

function withSoundTemplates(schema: OpenedSchema): OpenedSchema {
  if (hasTemplates(schema)) soundCodec(schema);
  return schema;
}

function sinceBase(
  comparison: BaseComparison,
  target: string | undefined,
  cwd: string,
  options: DiffOptions,
): DiffReport {
  const { later: project, revision } = comparison;
  const errors: Finding[] = [];
  const removal = (before: SchemaNode): Compared => ({
    before,
    diff: wholeChange(before, "breaking", `${targetOf(before)} has been deleted since ${revision.label}.`),
  });
  const isUsable = (node: SchemaNode): boolean =>
    isSoundAround(node) || canCompare(comparison.earlierNodeOf(node), node);
  const compared = (name: string, from: string): Compared[] => {
    const after = unlessBroken(errors, () =>
      withSoundTemplates(openOwnSchema(project, name, from, isUsable)),
    )?.node;
    if (after === undefined) return [];
    const diff = comparison.diffOf(after, options) ?? uncompared(after, comparison);
    return [{ before: comparison.earlierNodeOf(after), after, diff }];
  };
  const description =
    target === undefined ? undefined : descriptionNamed(project, target, cwd)?.node.document;
  if (description !== undefined) {
    const earlier = earlierDescription(description, comparison);
    const kept = everyTarget(project.schemas, [description.file]).flatMap((name) =>
      compared(name, project.config.root),
    );
    const removed = comparison.removed().filter(({ document }) => document === earlier);
    return diffReport([...kept, ...removed.map(removal)], errors, comparison);
  }
  if (target !== undefined) {
    const gone = removedTarget(comparison, target, cwd);
    return diffReport(gone ? [removal(gone)] : compared(target, cwd), errors, comparison);
  }
  const all = [
    ...everyTarget(project.schemas, comparison.filesToCompare()).flatMap((name) =>
      compared(name, project.config.root),
    ),
    ...comparison.removed().map(removal),
  ];
  if (all.length + errors.length > 0) return diffReport(all, errors, comparison);
  throw new CannotRunError(
    `No schema matches ${project.config.schemas.join(", ")}, now or at ${revision.label}.`,
  );
}

/** A target for each entry. A file that does not load stands for its entries, so that its errors are reported. */
function everyTarget({ registry }: SchemaSet, files: readonly string[]): string[] {
  return files.flatMap((file) => registry.load(file)?.entries.map(({ node }) => pathTargetOf(node)) ?? file);
}

function uncompared(node: SchemaNode, comparison: BaseComparison): SchemaDiff {
  const [name, { label }] = [targetOf(node), comparison.revision];
  return comparison.isNew(node)
    ? wholeChange(node, "compatible", `${name} is new since ${label}.`)
    : wholeChange(node, "unknown", `${name} had errors at ${label}, so its changes cannot be judged.`);
}

/** The deleted schema that a target names, if it names none that exists today. */
function removedTarget(comparison: BaseComparison, target: string, cwd: string): SchemaNode | undefined {
  const { later, earlier } = comparison;
  if (later.resolve(target).node !== undefined) return undefined;
  const file = later.fileAt(cwd, target);
  const named = earlier.resolve(target).node;
  const whole = named && wholeSchemaAround(named);
  return comparison.removed().find((root) => root === whole || pathTargetOf(root) === file);
}

/** Only the project's own schemas can be compared with a git ref. */
function openOwnSchema(
  project: Project,
  target: string,
  cwd: string,
  isUsable: typeof isSound,
): OpenedSchema {
  const opened = openSchema(project, target, cwd, isUsable);
  if (opened.set !== project.schemas) throw notOwn(target);
  return opened;
}

export function notOwn(target: string): CannotRunError {
  return new CannotRunError(
    `${target} is not one of this project's schemas.`,
    'Name one that is, or add its file to "schemas" in the config.',
  );
}
