import { cached, memoised } from "../../basics/collections.js";
import { isJsonObject } from "../../data/json.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import type { SchemaNode } from "../../schema/types.js";
import type { ChoiceCase } from "./choices.js";
import { declarationsOf } from "./declarations.js";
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
import { allUnder, mentionedNamesOf, surroundingsOf } from "./surroundings.js";
import { appliedUnder, type View } from "./view.js";

const memberViewsOf = memoised((_view: View) => new Map<string, View>());

/** What is known of one member of a view's values, wherever it is present. */
export function memberView(view: View, key: MemberKey): View {
  const { universe } = view;
  return cached(memberViewsOf(view), topicOf(key), () =>
    universe.of(schemasOfMember(view, key).map((schema) => universe.essenceOf(schema))),
  );
}

/** The same with its shadows, which only the convention on undeclared properties needs. */
export function shadowedMemberView(view: View, key: MemberKey): View {
  const shadows = shadowsOfMember(view, key);
  return shadows.length === 0 ? memberView(view, key) : memberView(view, key).with({ shadows });
}

export function shadowsOfMember(view: View, key: MemberKey): SchemaNode[] {
  return surroundingsOf(view).flatMap((part) => schemasFor(view.universe, part, key));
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

/** The ways open to a view's values on which a member may be kept from the `unevaluated…` of `holder`. */
export function evaluatingCasesOf(view: View, holder: SchemaNode, key: MemberKey): ChoiceCase[] {
  const { possible } = view.universe.evaluation.of(holder, key);
  return possible.filter(({ holds }) => !holds.some((node) => view.excluded.includes(node)));
}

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
export function keysAcross(views: readonly View[], container: "object" | "array"): MemberKey[] {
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

function propertyKeysIn(parts: Iterable<SchemaNode>): MemberKey[] {
  const [names, patterns] = [new Set<string>(), new Set<string>()];
  for (const part of parts) {
    for (const name of namesIn(part)) names.add(name);
    for (const [pattern] of patternsIn(part)) patterns.add(pattern);
  }
  return [...names, ...[...patterns].map((pattern) => ({ pattern })), {}];
}
