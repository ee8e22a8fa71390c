import { memoised, reachableFrom, reachableFromAll } from "../../basics/collections.js";
import type { Gaps } from "../../data/document.js";
import { type Json, memberOf } from "../../data/json.js";
import { arrayPartsOf, governing } from "../shape/children.js";
import { alternativesIn, flatten, named, subschema } from "../shape/nodes.js";
import type { SchemaNode } from "../types.js";
import { judge } from "../validate.js";
import { inPlaceSubschemasOf } from "../walk.js";

/** A value, with what its text leaves out. */
export interface WrittenValue {
  readonly value: Json;
  readonly gaps?: Gaps | undefined;
  readonly partial?: boolean | undefined;
}

const inPlaceClosure = memoised((node: SchemaNode) => reachableFrom(node, inPlaceSubschemasOf));

/** Every subschema that could apply to the same value as one of `nodes`, whichever branch the value takes. */
export function possibleSchemas(nodes: readonly SchemaNode[]): readonly SchemaNode[] {
  return nodes.length === 1
    ? inPlaceClosure(nodes[0] as SchemaNode)
    : [...new Set(nodes.flatMap(inPlaceClosure))];
}

/** The subschemas that surely apply to a value. A branch is among them only if the value fits no other. */
export function certainSchemas(nodes: readonly SchemaNode[], written: WrittenValue): SchemaNode[] {
  return reachableFromAll(nodes, (node) => [
    ...flatten([node]).nodes,
    ...alternativesIn(node).flatMap((branches) => {
      const fitting = fittingAmong(branches, written);
      return fitting.length === 1 ? fitting : [];
    }),
    ...consequencesOf(node, written),
  ]);
}

export function fittingAmong(
  branches: readonly SchemaNode[],
  { value, gaps, partial }: WrittenValue,
): SchemaNode[] {
  return branches.filter((branch) => judge(branch, value, { gaps, partial }) !== "invalid");
}

function consequencesOf(node: SchemaNode, { value, gaps, partial }: WrittenValue): SchemaNode[] {
  const condition = subschema(node, "if");
  const verdict = condition ? judge(condition, value, { gaps, partial }) : "unknown";
  const taken = verdict === "unknown" ? undefined : subschema(node, verdict === "valid" ? "then" : "else");
  const dependent = named(node, "dependentSchemas").filter(([name]) => memberOf(value, name) !== undefined);
  return [...(taken ? [taken] : []), ...dependent.map(([, schema]) => schema)];
}

/** The subschemas that `nodes` give to a property or an item. */
export function schemasOfMember(nodes: readonly SchemaNode[], key: string | number): SchemaNode[] {
  if (typeof key === "string") return nodes.flatMap((node) => governing(node, key));
  return nodes.map(arrayPartsOf).flatMap(({ prefix, rest }) => prefix[key] ?? rest ?? []);
}
