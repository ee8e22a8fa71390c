import { memoised } from "../basics/collections.js";
import { keysOfPointer } from "../data/pointer.js";
import type { SchemaDocument, SchemaEntry, SchemaNode } from "./types.js";
import { allSubschemas } from "./walk.js";

const entriesByNode = memoised(
  ({ entries }: SchemaDocument) => new Map(entries.map((entry) => [entry.node, entry])),
);

const entriesByKey = memoised(
  ({ entries }: SchemaDocument) =>
    new Map(entries.flatMap((entry) => [entry.key, ...entry.otherKeys].map((key) => [key, entry] as const))),
);

/** The entry whose node this is. Undefined for a part of a schema, such as a property or a definition. */
export function entryOf(node: SchemaNode): SchemaEntry | undefined {
  return entriesByNode(node.document).get(node);
}

export function isWholeSchema(node: SchemaNode): boolean {
  return entryOf(node) !== undefined;
}

/** The entry that a node is, or is a part of. Undefined for a place in a file that is outside all its schemas. */
export function entryAround(node: SchemaNode): SchemaEntry | undefined {
  const entries = entriesByNode(node.document);
  for (let outer: SchemaNode | undefined = node; outer; outer = outer.parent) {
    const entry = entries.get(outer) ?? entries.get(outer.original);
    if (entry) return entry;
  }
  return undefined;
}

/** The node of the entry around a node, or the node itself if it is in none. */
export function wholeSchemaAround(node: SchemaNode): SchemaNode {
  return entryAround(node)?.node ?? node;
}

export function entryWithKey(document: SchemaDocument, key: string): SchemaEntry | undefined {
  return entriesByKey(document).get(key);
}

/** The node of each entry of a file; none if the file did not load. */
export function schemasIn(document: SchemaDocument | undefined): SchemaNode[] {
  return document?.entries.map(({ node }) => node) ?? [];
}

/** Every entry of a file and every subschema below them, in the order written. Follows no reference. */
export const subschemasIn = memoised((document: SchemaDocument): SchemaNode[] =>
  schemasIn(document).flatMap((node) => allSubschemas(node)),
);

/** A node's pointer from the whole schema that it is in: `/properties/heat`, wherever in the file that schema is. */
export function pointerInSchema(node: SchemaNode): string {
  return node.pointer.slice(entryAround(node)?.node.pointer.length ?? 0);
}

/** The node that stands where `node` does, in another version of its file. Entries are matched by key, not by position. */
export function counterpartIn(
  document: SchemaDocument | undefined,
  node: SchemaNode,
): SchemaNode | undefined {
  const entry = entryAround(node);
  const start = document && (entry ? entryWithKey(document, entry.key)?.node : document.root);
  return start?.child(...keysOfPointer(pointerInSchema(node)));
}
