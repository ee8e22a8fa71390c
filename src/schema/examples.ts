import { memoised } from "../basics/collections.js";
import { memberOf } from "../data/json.js";
import type { Example, SchemaNode } from "./types.js";
import { itemsOf, referenceChain } from "./walk.js";

/** The `examples` written on this node itself. Follows no reference. */
export function ownExamplesOf(node: SchemaNode): Example[] {
  const names = memberOf(node.value, "x-example-names");
  return itemsOf(node.child("examples")).map((entry, index) => {
    const name = Array.isArray(names) ? names[index] : undefined;
    return { index, ...(typeof name === "string" && { name }), value: entry.value, node: entry };
  });
}

/** A node's examples or, when it has none, those of what it refers to. */
export const examplesOf = memoised((node: SchemaNode): Example[] => {
  const own = ownExamplesOf(node);
  if (own.length > 0) return own;
  return (
    referenceChain(node)
      .map(ownExamplesOf)
      .find((examples) => examples.length > 0) ?? []
  );
});
