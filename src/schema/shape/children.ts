import { appendTo } from "../../basics/collections.js";
import { usablePattern } from "../keywords/patterns.js";
import type { Shape } from "../shape.js";
import type { SchemaNode } from "../types.js";
import {
  acceptsAll,
  constraint,
  declares,
  listed,
  type Merge,
  named,
  refusesAll,
  subschema,
} from "./nodes.js";

/**
 * The subschemas of one node that apply to the property `name`: declared, by pattern, or else
 * `additionalProperties`.
 */
export function governing(node: SchemaNode, name: string): SchemaNode[] {
  const found = named(node, "patternProperties")
    .filter(([pattern]) => matchesPattern(pattern, name))
    .map(([, schema]) => schema);
  if (declares(node, name)) return [node.child("properties", name) as SchemaNode, ...found];
  const other = found.length === 0 ? subschema(node, "additionalProperties") : undefined;
  return other === undefined || acceptsAll(other.value) ? found : [other];
}

export function matchesPattern(pattern: string, name: string): boolean {
  return usablePattern(pattern)?.test(name) ?? false;
}

export function patternsOf(nodes: readonly SchemaNode[], merge: Merge): Shape["patternProperties"] {
  const byPattern = new Map<string, SchemaNode[]>();
  for (const [pattern, schema] of nodes.flatMap((node) => named(node, "patternProperties"))) {
    appendTo(byPattern, pattern, schema);
  }
  return Array.from(byPattern, ([pattern, schemas]) => ({ pattern, shape: merge.all(schemas) }));
}

export function otherPropertiesOf(nodes: readonly SchemaNode[], merge: Merge): Shape | boolean {
  const additional = nodes.flatMap((node) => subschema(node, "additionalProperties") ?? []);
  return restOf(additional.length > 0 ? additional : unevaluated(nodes, "unevaluatedProperties"), merge);
}

export function prefixItemsOf(nodes: readonly SchemaNode[], merge: Merge): Shape[] {
  const arrays = nodes.map(arrayPartsOf);
  const length = arrays.reduce((longest, array) => Math.max(longest, array.prefix.length), 0);
  return Array.from({ length }, (_, index) =>
    merge.all(arrays.flatMap((array) => array.prefix[index] ?? array.rest ?? [])),
  );
}

export function otherItemsOf(nodes: readonly SchemaNode[], merge: Merge): Shape | boolean {
  const rests = nodes.flatMap((node) => arrayPartsOf(node).rest ?? []);
  return restOf(rests.length > 0 ? rests : unevaluated(nodes, "unevaluatedItems"), merge);
}

export function arrayPartsOf(node: SchemaNode): { prefix: SchemaNode[]; rest: SchemaNode | undefined } {
  if (Array.isArray(constraint(node, "items"))) {
    return { prefix: listed(node, "items"), rest: subschema(node, "additionalItems") };
  }
  return {
    prefix: listed(node, "prefixItems"),
    rest: subschema(node, "items"),
  };
}

/** With one of these, a shape cannot tell which members count as evaluated, so it allows any. */
const HIDDEN_EVALUATORS = {
  unevaluatedProperties: ["$dynamicRef", "$recursiveRef"],
  unevaluatedItems: ["$dynamicRef", "$recursiveRef", "contains", "if", "anyOf", "oneOf"],
};

/** The innermost `unevaluated…` keyword. It leaves nothing unevaluated for the outer ones. */
function unevaluated(nodes: readonly SchemaNode[], keyword: keyof typeof HIDDEN_EVALUATORS): SchemaNode[] {
  const innermost = nodes.flatMap((node) => subschema(node, keyword) ?? []).slice(-1);
  const hides = (node: SchemaNode): boolean =>
    HIDDEN_EVALUATORS[keyword].some((name) => constraint(node, name) !== undefined);
  return innermost.length > 0 && nodes.some(hides) ? [] : innermost;
}

function restOf(schemas: readonly SchemaNode[], merge: Merge): Shape | boolean {
  if (schemas.some(refusesAll)) return false;
  const limiting = schemas.filter((schema) => !acceptsAll(schema.value));
  return limiting.length === 0 || merge.all(limiting);
}
