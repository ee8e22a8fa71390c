import { jsonEquals } from "../../data/json.js";
import { combinedDiff } from "../../diff/index.js";
import type { DiffOptions, SchemaDiff } from "../../diff/types.js";
import type { Project } from "../../project/project.js";
import { isSound } from "../../schema/check.js";
import { counterpartIn, schemasIn } from "../../schema/entries.js";
import { targetOf } from "../../schema/target.js";
import type { SchemaDocument, SchemaNode } from "../../schema/types.js";
import { findSchema, type OpenedSchema } from "../contracts/open-schema.js";
import type { BaseComparison } from "./base-comparison.js";
import { compareSchemas, hasTemplates, wholeChange } from "./compare.js";
import { canCompare } from "./dead-references.js";
import type { Compared } from "./diff-report.js";

/* An API description has one version for all its entries, so the gate and `bump` take it as a whole. */

const VERSION_KEYS = ["openapi", "swagger", "asyncapi"];

/** The top of the description that a target such as `api` names as a whole. */
export function descriptionNamed(project: Project, target: string, cwd: string): OpenedSchema | undefined {
  if (target.includes("#")) return undefined;
  for (const key of VERSION_KEYS) {
    const { node, set } = findSchema(project, `${target}#/${key}`, cwd);
    if (node?.document.api) return { node: node.document.root, set };
  }
  return undefined;
}

/** What to call the thing that has a schema's version: `api` for `api#Kiln`. */
export function versionedNameOf(schema: SchemaNode): string {
  return targetOf(schema.document.api ? schema.document.root : schema);
}

/** The first entry stands for its description. */
export function isFirstEntry(schema: SchemaNode): boolean {
  return schema.document.entries[0]?.node === schema;
}

/** The description as it was, if the file was one. */
export function earlierDescription(
  document: SchemaDocument,
  comparison: BaseComparison,
): SchemaDocument | undefined {
  const file = document.api && comparison.earlierFileOf(document.file);
  const earlier = file === undefined ? undefined : comparison.earlier.schemas.registry.load(file);
  return earlier?.api && earlier;
}

/** The schema as it was or, for a new entry, another that had the description's version. */
export function earlierVersionHolder(schema: SchemaNode, comparison: BaseComparison): SchemaNode | undefined {
  return (
    comparison.earlierNodeOf(schema) ?? earlierDescription(schema.document, comparison)?.entries[0]?.node
  );
}

/** The changes that a schema's version answers for: its own, or those of its whole description. */
export function changesUnderVersion(schema: SchemaNode, comparison: BaseComparison): SchemaDiff | undefined {
  const earlier = earlierDescription(schema.document, comparison);
  return earlier ? descriptionDiff(earlier, schema.document, comparison) : comparison.diffOf(schema);
}

/** Each entry of two descriptions, with what changed in it. An entry with errors cannot be judged. */
export function compareDescriptions(
  before: OpenedSchema,
  after: OpenedSchema,
  options?: DiffOptions,
): Compared[] {
  const kept = schemasIn(after.node.document).map((node): Compared => {
    const earlier = counterpartIn(before.node.document, node);
    if (earlier === undefined)
      return { after: node, diff: wholeChange(node, "compatible", `${targetOf(node)} is new.`) };
    const diff = entryDiff({ ...before, node: earlier }, { ...after, node }, options);
    return { before: earlier, after: node, diff };
  });
  const removed = schemasIn(before.node.document)
    .filter((node) => counterpartIn(after.node.document, node) === undefined)
    .map((node) => ({
      before: node,
      diff: wholeChange(node, "breaking", `${targetOf(node)} has been removed.`),
    }));
  return [...kept, ...removed];
}

function entryDiff(before: OpenedSchema, after: OpenedSchema, options?: DiffOptions): SchemaDiff {
  const [earlier, node] = [before.node, after.node];
  if ((isSound(earlier) && isSound(node)) || canCompare(earlier, node))
    return compareSchemas(before, after, options);
  // An old error in an entry that nobody touched must not make every release a major one.
  if (jsonEquals(earlier.value, node.value) && isSound(earlier) === isSound(node)) return combinedDiff([]);
  return wholeChange(
    node,
    "unknown",
    `${targetOf(node)} has or had errors, so its changes cannot be judged.`,
  );
}

/** All that has changed in a description since the base. Undefined if it is malformed, since entries may only seem gone. */
export function descriptionDiff(
  earlier: SchemaDocument,
  document: SchemaDocument,
  comparison: BaseComparison,
): SchemaDiff | undefined {
  const [first] = schemasIn(document);
  if (
    first &&
    comparison.isUntouched(first) &&
    !schemasIn(document).some((node) => hasTemplates({ node, set: comparison.later.schemas }))
  )
    return combinedDiff([]);
  if (document.api?.faults.some(({ fault }) => fault.severity !== "warning")) return undefined;
  const before = { node: earlier.root, set: comparison.earlier.schemas };
  const after = { node: document.root, set: comparison.later.schemas };
  return combinedDiff(compareDescriptions(before, after).flatMap(({ diff }) => diff.changes));
}
