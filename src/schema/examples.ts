import { memoised } from "../basics/collections.js";
import { memberOf } from "../data/json.js";
import { dialectKeyword } from "./dialects/dialect.js";
import { entryOf } from "./entries.js";
import type { Example, SchemaNode, WrittenExample } from "./types.js";
import { entriesOf, itemsOf, referenceChain } from "./walk.js";

/** The examples written on this node itself, or beside it on a media type or a message. Follows no reference. */
export function ownExamplesOf(node: SchemaNode): Example[] {
  const hasNone =
    memberOf(node.value, "examples") === undefined && memberOf(node.value, "example") === undefined;
  if (hasNone && entryOf(node) === undefined) return [];
  const written = [...(entryOf(node)?.examples ?? []), ...listedExamplesOf(node), ...apiExamplesOf(node)];
  return written.map((example, index) => ({ index, ...example, value: example.node.value }));
}

function listedExamplesOf(node: SchemaNode): WrittenExample[] {
  const names = memberOf(node.value, "x-example-names");
  return itemsOf(node.child("examples")).map((item, index) => {
    const name = Array.isArray(names) ? names[index] : undefined;
    return { ...(typeof name === "string" && { name }), node: item.original };
  });
}

/** API descriptions also have `example`, and `examples` as a map of names. */
function apiExamplesOf(node: SchemaNode): WrittenExample[] {
  if (!dialectKeyword(node, "example")) return [];
  const single = node.original.child("example");
  const named = entriesOf(node.original.child("examples")).flatMap(([name, example]) => {
    const value = example.child("value");
    return value ? [{ name, node: value }] : [];
  });
  return single ? [{ node: single }, ...named] : named;
}

/** A node's examples or, when it has none, those of what it refers to. */
export const examplesOf = memoised((node: SchemaNode): Example[] => {
  const own = ownExamplesOf(node);
  if (own.length > 0) return own;
  return (
    referenceChain(node)
      .map((link) => ownExamplesOf(link.original))
      .find((examples) => examples.length > 0) ?? []
  );
});
