import { memoised } from "../../basics/collections.js";
import { isJsonObject, type Json, memberOf, stringsIn } from "../../data/json.js";
import { orderedKeys } from "../../data/order.js";
import { constraintsOf, keywordNode } from "../load/dialect.js";
import type { Shape } from "../shape.js";
import type { SchemaNode } from "../types.js";
import { isConstraint, KEYWORDS } from "../vocabulary.js";
import { itemsOf } from "../walk.js";

/** How the parts of a shape make the shapes below it. */
export interface Merge {
  /** The shape of a value that must fit every node. */
  all(nodes: readonly SchemaNode[]): Shape;
  /** The shape of a value that must fit one of them. */
  any(nodes: readonly SchemaNode[]): Shape;
}

/** A keyword's value, unless the node's draft lacks it or ignores it there. */
export function constraint(node: SchemaNode, keyword: string): Json | undefined {
  return constraintsOf(node)[keyword];
}

/** The subschema under a keyword such as `not`. */
export function subschema(node: SchemaNode, keyword: string): SchemaNode | undefined {
  const value = constraint(node, keyword);
  return typeof value === "boolean" || isJsonObject(value) ? node.child(keyword) : undefined;
}

/** The subschemas under a keyword such as `allOf`. */
export function listed(node: SchemaNode, keyword: string): SchemaNode[] {
  return itemsOf(keywordNode(node, keyword));
}

export function requiredBy(node: SchemaNode): string[] {
  return stringsIn(constraint(node, "required"));
}

/** The entries under a keyword such as `properties`, in the order written. */
export function named(node: SchemaNode, keyword: string): [string, SchemaNode][] {
  const entries = constraint(node, keyword);
  if (!isJsonObject(entries)) return [];
  return orderedKeys(entries).map((key) => [key, node.child(keyword, key) as SchemaNode]);
}

/** Follows `$ref` and `allOf`, and gives each node reached once. `definition` is the target of the first `$ref`. */
export function flatten(starts: readonly SchemaNode[]): { nodes: SchemaNode[]; definition?: SchemaNode } {
  const nodes = new Set<SchemaNode>();
  const pending = starts.toReversed();
  let definition: SchemaNode | undefined;
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (nodes.has(node)) continue;
    nodes.add(node);
    for (const member of listed(node, "allOf").reverse()) pending.push(member);
    const target = node.referenced();
    if (target !== undefined) pending.push(definition === undefined ? target : pastBareReferences(target));
    definition ??= target;
  }
  return { nodes: [...nodes], definition };
}

const chainEnds = new WeakMap<SchemaNode, SchemaNode>();

/** The end of a chain of nodes that hold only a `$ref`. It is cached, so a long chain is walked only once. */
function pastBareReferences(start: SchemaNode): SchemaNode {
  const links = new Set<SchemaNode>();
  let node = start;
  while (!chainEnds.has(node) && !links.has(node) && isBareReference(node)) {
    links.add(node);
    node = node.referenced() ?? node;
  }
  const end = chainEnds.get(node) ?? node;
  for (const link of links) chainEnds.set(link, end);
  return end;
}

function isBareReference({ value }: SchemaNode): boolean {
  return isJsonObject(value) && Object.keys(value).join() === "$ref";
}

/** The members of a node's `oneOf` and of its `anyOf`. The lists compare with `===`. */
export const alternativesIn = memoised((node: SchemaNode): (readonly SchemaNode[])[] =>
  [listed(node, "oneOf"), listed(node, "anyOf")].filter((list) => list.length > 0),
);

/** A keyword's value in the first node that has it. */
export function keywordIn(nodes: readonly SchemaNode[], name: string): Json | undefined {
  const known = KEYWORDS.get(name);
  // Annotations beside a `$ref` count in every draft, as their authors expect.
  const isAnnotation = known === undefined || !isConstraint(known);
  for (const node of nodes) {
    const value = isAnnotation ? memberOf(node.value, name) : constraint(node, name);
    if (value !== undefined) return value;
  }
  return undefined;
}

export function textOf(value: Json | undefined): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}

/** Whether a subschema says nothing but which properties must be there. */
export function onlyRequires(node: SchemaNode): boolean {
  return (
    isJsonObject(node.value) &&
    Object.keys(constraintsOf(node)).join() === "required" &&
    !Object.hasOwn(node.value, "x-variant")
  );
}

/** `false` and its older spelling, `{"not": {}}`. */
export function refusesAll(node: SchemaNode): boolean {
  return node.value === false || acceptsAll(constraint(node, "not"));
}

export function acceptsAll(schema: Json | undefined): boolean {
  return schema === true || (isJsonObject(schema) && Object.keys(schema).length === 0);
}

/** Whether `properties` has this name. */
export function declares(node: SchemaNode, name: string): boolean {
  return memberOf(constraint(node, "properties"), name) !== undefined;
}
