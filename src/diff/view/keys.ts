import { memoised } from "../../basics/collections.js";
import { constraintsOf, keywordNode } from "../../schema/load/dialect.js";
import type { SchemaNode } from "../../schema/types.js";
import { entriesOf, itemsOf, keysOf } from "../../schema/walk.js";
import { hasDeadReference } from "./dead-references.js";
import type { Universe } from "./universe.js";
import { appliedUnder, type View } from "./view.js";

/** A class of undeclared properties: those that match `pattern` or, with no `pattern`, those that match no pattern. */
export interface Unnamed {
  readonly pattern?: string;
}

/** A property name, an array index, or a class of names. For a tuple of two, index 2 stands for all later items. */
export type MemberKey = string | number | Unnamed;

/** A unique text for a key: `"id"` gives `property id`, and `0` gives `item 0`. */
export function topicOf(key: MemberKey): string {
  if (typeof key === "string") return `property ${key}`;
  if (typeof key === "number") return `item ${key}`;
  return key.pattern === undefined ? "other properties" : `pattern ${key.pattern}`;
}

export function unevaluatedKeywordFor(key: MemberKey): string {
  return typeof key === "number" ? "unevaluatedItems" : "unevaluatedProperties";
}

export const namesIn = memoised((part: SchemaNode): readonly string[] =>
  keysOf(keywordNode(part, "properties")),
);

export const patternsIn = memoised((part: SchemaNode) => entriesOf(keywordNode(part, "patternProperties")));

/** The schemas for the first items and for the rest, in the spelling of any draft. */
export const tupleIn = memoised((part: SchemaNode): { leading: SchemaNode[]; rest?: SchemaNode } => {
  const isList = Array.isArray(constraintsOf(part).items);
  return {
    leading: itemsOf(keywordNode(part, isList ? "items" : "prefixItems")),
    rest: keywordNode(part, isList ? "additionalItems" : "items"),
  };
});

/** The schemas that a part is sure to apply to a member, `unevaluated…` aside. */
export function schemasFor(universe: Universe, part: SchemaNode, key: MemberKey): SchemaNode[] {
  if (typeof key === "number") {
    const { leading, rest } = tupleIn(part);
    const schema = leading[key] ?? rest;
    return schema ? [schema] : [];
  }
  const declared = typeof key === "string" ? keywordNode(part, "properties")?.child(key) : undefined;
  if (patternsIn(part).length === 0)
    return declared ? [declared] : appliedUnder(part, "additionalProperties");
  const { patterns } = universe;
  const covering = patternsIn(part).filter(([pattern]) => {
    if (typeof key === "string") return patterns.matches(pattern, key);
    return key.pattern !== undefined && patterns.covers(pattern, key.pattern);
  });
  const own = [...(declared ? [declared] : []), ...covering.map(([, schema]) => schema)];
  if (own.length > 0 || overlapping(universe, part, key).length > 0) return own;
  return appliedUnder(part, "additionalProperties");
}

/** The same for all of a view's parts. A loop, since `flatMap` is slow and this is asked of every member. */
export function schemasOfParts({ universe, parts }: View, key: MemberKey): SchemaNode[] {
  const schemas: SchemaNode[] = [];
  for (const part of parts) for (const schema of schemasFor(universe, part, key)) schemas.push(schema);
  return schemas;
}

/** The `patternProperties` that may apply to some names of a class: `^x` and `y$` both match `xy`. */
export function overlapping({ patterns }: Universe, part: SchemaNode, key: MemberKey): SchemaNode[] {
  const matched = typeof key === "object" ? key.pattern : undefined;
  if (matched === undefined) return [];
  return patternsIn(part).flatMap(([pattern, schema]) => (patterns.areApart(pattern, matched) ? [] : schema));
}

/** Whether a part is sure to evaluate a member by its own keywords. */
export function evaluates(universe: Universe, part: SchemaNode, key: MemberKey): boolean {
  const takesRest = typeof key !== "number" && keywordNode(part, "additionalProperties") !== undefined;
  return takesRest || schemasFor(universe, part, key).length > 0;
}

export function mayEvaluate(universe: Universe, part: SchemaNode, key: MemberKey): boolean {
  if (hasDeadReference(part) || (typeof key === "number" && keywordNode(part, "contains"))) return true;
  return evaluates(universe, part, key) || overlapping(universe, part, key).length > 0;
}

/** Whether objects can have no property besides those that the view declares. */
export function isClosed(view: View): boolean {
  return view.parts.some(
    (part) => appliedUnder(part, "additionalProperties")[0]?.value === false && patternsIn(part).length === 0,
  );
}
