import { memoised, reachableFrom } from "../basics/collections.js";
import { isJsonObject } from "../data/json.js";
import { constraintsOf } from "./load/dialect.js";
import type { SchemaNode } from "./types.js";
import { isInDraft, KEYWORDS, type Keyword } from "./vocabulary.js";

export function isSchema(node: SchemaNode): boolean {
  return typeof node.value === "boolean" || isJsonObject(node.value);
}

/** The keys of an object node; none for any other. */
export function keysOf(node: SchemaNode | undefined): string[] {
  return isJsonObject(node?.value) ? Object.keys(node.value) : [];
}

/** The members of an object node with their names; none for any other. */
export function entriesOf(node: SchemaNode | undefined): [string, SchemaNode][] {
  return keysOf(node).map((key) => [key, node?.child(key) as SchemaNode]);
}

/** The items of an array node; none for any other. */
export function itemsOf(node: SchemaNode | undefined): SchemaNode[] {
  return Array.isArray(node?.value) ? node.value.map((_, index) => node.child(index) as SchemaNode) : [];
}

/** The subschemas that one keyword of a node holds, if the node's draft has that keyword. */
export function subschemasUnder(node: SchemaNode, name: string): SchemaNode[] {
  const keyword = KEYWORDS.get(name);
  const holder = keyword?.holds && isInDraft(keyword, node.draft) && node.child(name);
  if (!holder) return [];
  if (keyword.holds === "map")
    return keysOf(holder)
      .map((key) => holder.child(key) as SchemaNode)
      .filter(isSchema);
  return (Array.isArray(holder.value) ? itemsOf(holder) : [holder]).filter(isSchema);
}

/** The subschemas directly below a node, definitions included, in the order written. */
export const subschemasOf = memoised((node: SchemaNode): SchemaNode[] => {
  const found: SchemaNode[] = [];
  for (const name of keysOf(node))
    if (KEYWORDS.get(name)?.holds) for (const subschema of subschemasUnder(node, name)) found.push(subschema);
  return found;
});

/** A node and every subschema below it, in the order written. Follows no reference. */
export const allSubschemas = memoised((root: SchemaNode): SchemaNode[] => reachableFrom(root, subschemasOf));

/** A node, then what its `$ref` leads to, and so on. */
export function referenceChain(node: SchemaNode): SchemaNode[] {
  return reachableFrom(node, (link) => {
    const target = link.referenced();
    return target ? [target] : [];
  });
}

/** The subschemas of a node that can apply to data, and the target of its reference. Definitions are left out. */
export function appliedSubschemasOf(
  node: SchemaNode,
  only: (keyword: Keyword) => boolean = () => true,
): SchemaNode[] {
  const keywords = constraintsOf(node);
  const isIdle = (name: string): boolean => (name === "then" || name === "else") && keywords.if === undefined;
  const names = Object.keys(keywords).filter((name) => only(KEYWORDS.get(name) as Keyword) && !isIdle(name));
  const target = node.referenced();
  return [...(target ? [target] : []), ...names.flatMap((name) => subschemasUnder(node, name))];
}

/** The subschemas that check the node's own value (`allOf`, `$ref`), and not a member of it (`properties`, `items`). */
export function inPlaceSubschemasOf(node: SchemaNode): SchemaNode[] {
  return appliedSubschemasOf(node, (keyword) => keyword.inPlace === true);
}
