import { memoised, reachableFromAll } from "../../basics/collections.js";
import { schemasIn, subschemasIn } from "../entries.js";
import type { SchemaDocument, SchemaNode } from "../types.js";
import { partsAndTargetsOf } from "./soundness.js";

const subschemaSetOf = memoised((document: SchemaDocument) => new Set(subschemasIn(document)));

/**
 * A document's subschemas, and those that it refers to which no other file's check would find: schemas held in
 * memory, those kept under a keyword of no draft, and those in the parts of an API description.
 */
export const subschemasToCheck = memoised((document: SchemaDocument): SchemaNode[] => {
  const isCheckedElsewhere = (node: SchemaNode): boolean =>
    node.document !== document && node.document.text !== undefined && subschemaSetOf(node.document).has(node);
  // A request's reading of a schema has no faults but those of the schema.
  const nextOf = (node: SchemaNode): SchemaNode[] =>
    node.dialect.role
      ? partsAndTargetsOf(node).map((next) => (next.parent?.dialect.role ? next : next.original))
      : partsAndTargetsOf(node);
  return reachableFromAll(schemasIn(document), (node) =>
    nextOf(node).filter((next) => !isCheckedElsewhere(next)),
  );
});

/** The other files that a document needs, to be read and to be applied. */
export const filesUsedBy = memoised((document: SchemaDocument): string[] => {
  const targets = subschemasToCheck(document).flatMap((node) => node.referenced()?.document ?? []);
  return [...new Set([...(document.api?.parts ?? []), ...targets])].flatMap(({ file, text }) =>
    text ? [file] : [],
  );
});
