import { cached, memoised } from "../../basics/collections.js";
import { LONGEST_UNINDEXED } from "../../basics/list-index.js";
import { isJsonObject } from "../../data/json.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import { rulesOf } from "../../schema/rules.js";
import type { SchemaNode } from "../../schema/types.js";
import { casesOpenTo } from "./branches.js";
import type { ChoiceCase } from "./choices.js";
import { hasDeadReference, UNKNOWN_SCHEMA } from "./dead-references.js";
import { waysOpenTo } from "./evaluation.js";
import {
  type MemberKey,
  namesIn,
  patternsIn,
  schemasFor,
  schemasOfParts,
  topicOf,
  tupleIn,
  unevaluatedKeywordFor,
} from "./keys.js";
import { sizeRangeOf } from "./limits.js";
import { allUnder, surroundingsOf } from "./surroundings.js";
import { appliedUnder, type View } from "./view.js";

const memberViewsOf = memoised((_view: View) => new Map<string, View>());

/** What is known of one member of a view's values, wherever it is present. */
export function memberView(view: View, key: MemberKey): View {
  const { universe } = view;
  return cached(memberViewsOf(view), topicOf(key), () =>
    universe.of(schemasOfMember(view, key).map((schema) => universe.throughReference(schema))),
  );
}

/** The same, with the schemas that other branches have for the member. Only `mayHaveProperty` needs those. */
export function shadowedMemberView(view: View, key: MemberKey): View {
  const shadows = shadowsOfMember(view, key);
  return shadows.length === 0 ? memberView(view, key) : memberView(view, key).with({ shadows });
}

export function shadowsOfMember(view: View, key: MemberKey): SchemaNode[] {
  const { universe, parts } = view;
  const around = surroundingsOf(view);
  // What a dead reference leads to may declare properties at any depth.
  const unknown = [...parts, ...around].some(hasDeadReference) ? [universe.literal(UNKNOWN_SCHEMA)] : [];
  return [...around.flatMap((part) => schemasFor(universe, part, key)), ...unknown];
}

function schemasOfMember(view: View, key: MemberKey): SchemaNode[] {
  const { universe } = view;
  if (isRuledOut(view, key)) return [universe.literal(false)];
  const leftovers = view
    .stated(unevaluatedKeywordFor(key))
    .flatMap(({ part, keyword }) =>
      evaluatingCasesOf(view, part, key).length > 0 ? [] : appliedUnder(part, keyword),
    );
  return [...schemasOfParts(view, key), ...leftovers];
}

function isRuledOut(view: View, key: MemberKey): boolean {
  if (typeof key === "number") return key >= sizeRangeOf(view, "Items").most;
  return typeof key === "string" && view.stated("propertyNames").length > 0 && !namesView(view).accepts(key);
}

/** What is known of the names of a view's properties. */
export const namesView = memoised((view: View): View => {
  const schemas = view.stated("propertyNames").flatMap(({ part, keyword }) => appliedUnder(part, keyword));
  return view.universe.of(schemas).where({ type: "string" });
});

/** The cases in which a subschema may evaluate a member, so that the `unevaluated…` of `holder` skips it. */
export function evaluatingCasesOf(view: View, holder: SchemaNode, key: MemberKey): ChoiceCase[] {
  const { possible } = view.universe.evaluation.of(holder, key);
  return waysOpenTo(view, possible).filter(
    ({ holds }) => !holds.some((node) => view.excluded.includes(node)),
  );
}

export function isTrivial(node: SchemaNode): boolean {
  if (!isJsonObject(node.value)) return node.value === true;
  return Object.keys(constraintsOf(node)).length === 0 && rulesOf(node).length === 0;
}

/**
 * Keys that cover every member: each declared name, each pattern, and `{}` for all other names. For arrays, indexes.
 */
export function keysAcross(views: readonly View[], container: "object" | "array"): MemberKey[] {
  const keyword = container === "array" ? "unevaluatedItems" : "unevaluatedProperties";
  const parts = new Set<SchemaNode>();
  for (const view of views) {
    for (const part of view.parts) {
      const isSealed = constraintsOf(part)[keyword] !== undefined;
      for (const node of isSealed ? openBranchesUnder(view, part) : [part]) parts.add(node);
    }
  }
  views[0]?.universe.work.count(parts.size);
  return container === "array" ? indexesIn([...parts]) : propertyKeysIn(parts);
}

/** A schema with its branches. Of a long union, those are left out that the view's values cannot meet. */
function openBranchesUnder(view: View, part: SchemaNode): SchemaNode[] {
  const { universe } = view;
  const [union, ...others] = universe.of([part]).choices;
  if (!union || others.length > 0 || union.cases.length <= LONGEST_UNINDEXED)
    return allUnder(universe.of([part]));
  const open = casesOpenTo(view, union).flatMap(({ holds }) => allUnder(universe.of(holds)));
  return [...universe.conjunctsOf(part), ...open];
}

function indexesIn(parts: readonly SchemaNode[]): number[] {
  const longest = parts.reduce((most, part) => Math.max(most, tupleIn(part).leading.length), 0);
  return Array.from({ length: longest + 1 }, (_, index) => index);
}

function propertyKeysIn(parts: Iterable<SchemaNode>): MemberKey[] {
  const [names, patterns] = [new Set<string>(), new Set<string>()];
  for (const part of parts) {
    for (const name of namesIn(part)) names.add(name);
    for (const [pattern] of patternsIn(part)) patterns.add(pattern);
  }
  return [...names, ...[...patterns].map((pattern) => ({ pattern })), {}];
}
