import { memoised } from "../../basics/collections.js";
import { isJsonObject } from "../../data/json.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import type { SchemaNode } from "../../schema/types.js";
import { type Case, choicesOf, isCondition, isUnion } from "./choices.js";
import { clash, declarationsOf, tagsDiffer } from "./clash.js";
import {
  type Key,
  namesIn,
  patternsIn,
  schemasFor,
  schemasOfParts,
  topicOf,
  tupleIn,
  unevaluatedKeywordFor,
} from "./keys.js";
import { sizeRangeOf } from "./limits.js";
import type { Universe } from "./universe.js";
import { appliedUnder, type View } from "./view.js";

const memberViewsOf = memoised((_view: View) => new Map<string, View>());

/** What is known of one member of a view's values, wherever it is present. */
export function memberView(view: View, key: Key): View {
  const { universe } = view;
  const member =
    memberViewsOf(view).get(topicOf(key)) ??
    universe.of(schemasOfMember(view, key).map((schema) => universe.essenceOf(schema)));
  memberViewsOf(view).set(topicOf(key), member);
  return member;
}

/** The same with its shadows, which only the convention on undeclared properties needs. */
export function shadowedMemberView(view: View, key: Key): View {
  const shadows = shadowsOfMember(view, key);
  return shadows.length === 0 ? memberView(view, key) : memberView(view, key).with({ shadows });
}

export function shadowsOfMember(view: View, key: Key): SchemaNode[] {
  return bystandersOf(view).flatMap((part) => schemasFor(view.universe, part, key));
}

function schemasOfMember(view: View, key: Key): SchemaNode[] {
  const { universe } = view;
  if (isRuledOut(view, key)) return [universe.literal(false)];
  const leftovers = view
    .stated(unevaluatedKeywordFor(key))
    .flatMap(({ part, keyword }) =>
      evaluatorsOf(view, part, key).length > 0 ? [] : appliedUnder(part, keyword),
    );
  return [...schemasOfParts(view, key), ...leftovers];
}

function isRuledOut(view: View, key: Key): boolean {
  if (typeof key === "number") return key >= sizeRangeOf(view, "Items").most;
  return typeof key === "string" && view.stated("propertyNames").length > 0 && !namesView(view).accepts(key);
}

/** What is known of the names of a view's properties. */
export const namesView = memoised((view: View): View => {
  const schemas = view.stated("propertyNames").flatMap(({ part, keyword }) => appliedUnder(part, keyword));
  return view.universe.of(schemas).where({ type: "string" });
});

/** The ways open to a view's values on which a member may be kept from the `unevaluated…` of `holder`. */
export function evaluatorsOf(view: View, holder: SchemaNode, key: Key): Case[] {
  const { possible } = view.universe.evaluation.of(holder, key);
  return possible.filter(({ holds }) => !holds.some((node) => view.excluded.includes(node)));
}

/** Every schema that can judge the same value as these. */
export function inPlaceUnder(universe: Universe, nodes: readonly SchemaNode[], view?: View): SchemaNode[] {
  const reached = new Set(nodes);
  const reach = (found: readonly SchemaNode[]): void => {
    for (const node of found) reached.add(node);
  };
  for (const part of reached) {
    reach(universe.targetsOf(part));
    reach(appliedUnder(part, "allOf"));
    reach(appliedUnder(part, "not"));
    for (const choice of choicesOf(part)) {
      for (const { holds } of choice.cases) if (!view || !isOtherVariant(view, holds[0])) reach(holds);
      if (isCondition(choice)) reached.add(choice.test);
    }
  }
  return [...reached];
}

/** A view's parts, with all their branches. */
export const allUnder = memoised((view: View): SchemaNode[] => inPlaceUnder(view.universe, view.parts));

function isOtherVariant(view: View, branch: SchemaNode | undefined): boolean {
  if (!branch) return false;
  if (view.excluded.includes(branch)) return true;
  const other = view.universe.of([branch]);
  if (clash(view, other) || tagsDiffer(view, other, false)) return true;
  return other.choices
    .filter(isUnion)
    .some(({ branches }) => branches.every((each) => isOtherVariant(view, each)));
}

/** The schemas beside a view's parts that may hold for its values. */
export const bystandersOf = memoised((view: View): SchemaNode[] => {
  const parts = new Set(view.parts);
  return inPlaceUnder(view.universe, [...view.parts, ...view.shadows], view).filter(
    (node) => !parts.has(node),
  );
});

/** The names that anything at this place declares or requires. */
export const mentionedNamesOf = memoised((view: View): ReadonlySet<unknown> => {
  const parts = [...view.parts, ...bystandersOf(view)];
  return new Set(parts.flatMap((part) => [...namesIn(part), ...[constraintsOf(part).required].flat()]));
});

/** Whether nothing at this place has a word to say about a property. */
export function isUnheardOf(view: View, name: string): boolean {
  if (declarationsOf(view, name).length > 0 || mentionedNamesOf(view).has(name)) return false;
  const { parts, shadows } = shadowedMemberView(view, name);
  return [...parts, ...shadows].every(isTrivial);
}

export function isTrivial(node: SchemaNode): boolean {
  if (!isJsonObject(node.value)) return node.value === true;
  return Object.keys(constraintsOf(node)).length === 0 && !node.child("x-rules");
}

/** Keys that between them stand for every member of the values of these views. */
export function keysAcross(views: readonly View[], container: "object" | "array"): Key[] {
  const keyword = container === "array" ? "unevaluatedItems" : "unevaluatedProperties";
  const parts = new Set<SchemaNode>();
  for (const view of views) {
    for (const part of view.parts) {
      const isSealed = constraintsOf(part)[keyword] !== undefined;
      for (const node of isSealed ? allUnder(view.universe.of([part])) : [part]) parts.add(node);
    }
  }
  return container === "array" ? indexesIn([...parts]) : propertyKeysIn(parts);
}

function indexesIn(parts: readonly SchemaNode[]): number[] {
  const longest = parts.reduce((most, part) => Math.max(most, tupleIn(part).leading.length), 0);
  return Array.from({ length: longest + 1 }, (_, index) => index);
}

function propertyKeysIn(parts: Iterable<SchemaNode>): Key[] {
  const [names, patterns] = [new Set<string>(), new Set<string>()];
  for (const part of parts) {
    for (const name of namesIn(part)) names.add(name);
    for (const [pattern] of patternsIn(part)) patterns.add(pattern);
  }
  return [...names, ...[...patterns].map((pattern) => ({ pattern })), {}];
}
