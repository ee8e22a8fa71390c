import { isJsonObject } from "../../data/json.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import { memoised } from "../../schema/memo.js";
import type { SchemaNode } from "../../schema/types.js";
import { reachableFrom } from "../../schema/walk.js";
import { type Case, choicesOf, isCondition } from "./choices.js";
import { clash, tagsDiffer } from "./clash.js";
import {
  type Key,
  mayEvaluate,
  namesIn,
  patternsIn,
  schemasFor,
  tupleIn,
  unevaluatedKeywordFor,
} from "./keys.js";
import { sizeRangeOf } from "./limits.js";
import type { Universe } from "./universe.js";
import { appliedUnder, type View } from "./view.js";

/** What is known of one member of a view's values, wherever it is present. */
export function memberView(view: View, key: Key): View {
  const { universe } = view;
  if (isRuledOut(view, key)) return universe.of([universe.literal(false)]);
  const schemas = view.parts.flatMap((part) => schemasFor(universe, part, key));
  for (const { part, keyword } of view.stated(unevaluatedKeywordFor(key))) {
    if (evaluatorsOf(view, part, key).length === 0) schemas.push(...appliedUnder(part, keyword));
  }
  const shadows = bystandersOf(view).flatMap((part) => schemasFor(universe, part, key));
  return universe.of(schemas, shadows);
}

function isRuledOut(view: View, key: Key): boolean {
  if (typeof key === "number") return key >= sizeRangeOf(view, "Items").most;
  return typeof key === "string" && !namesView(view).accepts(key);
}

/** What is known of the names of a view's properties. */
export const namesView = memoised((view: View): View => {
  const schemas = view.stated("propertyNames").flatMap(({ part, keyword }) => appliedUnder(part, keyword));
  return view.universe.of(schemas).where({ type: "string" });
});

/** The subschemas at or under `holder` that may evaluate a member, and so keep it from `unevaluated…`. */
export function evaluatorsOf(view: View, holder: SchemaNode, key: Key): Case[] {
  const { universe } = view;
  const keyword = unevaluatedKeywordFor(key);
  const found: Case[] = [];
  const pending: [SchemaNode, Case][] = [[holder, { holds: [], fails: [] }]];
  const followed = new Set<SchemaNode>();
  for (const [start, way] of pending) {
    // A second way to the same schema is not followed, so nothing may be assumed about the first.
    if (followed.has(start)) return [{ holds: [], fails: [] }];
    followed.add(start);
    const { parts, choices } = universe.of([start]);
    const takes = (part: SchemaNode): boolean =>
      mayEvaluate(universe, part, key) || (part !== holder && appliedUnder(part, keyword).length > 0);
    if (parts.some(takes)) found.push(way);
    for (const { holds, fails } of choices.flatMap(({ cases }) => cases)) {
      if (holds.some((node) => view.excluded.includes(node))) continue;
      const further = { holds: [...way.holds, ...holds], fails: [...way.fails, ...fails] };
      for (const node of holds) pending.push([node, further]);
    }
  }
  return found;
}

/** Every schema that can judge the same value as these. */
export function inPlaceUnder(universe: Universe, nodes: readonly SchemaNode[], view?: View): SchemaNode[] {
  const next = (part: SchemaNode | undefined): readonly SchemaNode[] => {
    if (!part) return nodes;
    const cases = choicesOf(part).flatMap((choice) => {
      const open = choice.cases.filter(({ holds }) => !view || !isOtherVariant(view, holds[0]));
      return [...open.flatMap(({ holds }) => holds), ...(isCondition(choice) ? [choice.test] : [])];
    });
    return [
      ...universe.targetsOf(part),
      ...appliedUnder(part, "allOf"),
      ...appliedUnder(part, "not"),
      ...cases,
    ];
  };
  const start = {};
  const reached = reachableFrom<object>(start, (item) =>
    next(item === start ? undefined : (item as SchemaNode)),
  );
  return reached.slice(1) as SchemaNode[];
}

function isOtherVariant(view: View, branch: SchemaNode | undefined): boolean {
  if (!branch) return false;
  if (view.excluded.includes(branch)) return true;
  const other = view.universe.of([branch]);
  return clash(view, other) || tagsDiffer(view, other, false);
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
  const { parts, shadows } = memberView(view, name);
  return !mentionedNamesOf(view).has(name) && [...parts, ...shadows].every(isTrivial);
}

export function isTrivial(node: SchemaNode): boolean {
  if (!isJsonObject(node.value)) return node.value === true;
  return Object.keys(constraintsOf(node)).length === 0 && !node.child("x-rules");
}

/** Keys that between them stand for every member of the values of these views. */
export function keysAcross(views: readonly View[], container: "object" | "array"): Key[] {
  const keyword = container === "array" ? "unevaluatedItems" : "unevaluatedProperties";
  const parts = views.flatMap((view) =>
    view.stated(keyword).length > 0 ? inPlaceUnder(view.universe, view.parts) : view.parts,
  );
  if (container === "array") {
    const longest = parts.reduce((most, part) => Math.max(most, tupleIn(part).leading.length), 0);
    return Array.from({ length: longest + 1 }, (_, index) => index);
  }
  const patterns = new Set(parts.flatMap((part) => patternsIn(part).map(([pattern]) => pattern)));
  return [...new Set(parts.flatMap(namesIn)), ...[...patterns].map((pattern) => ({ pattern })), {}];
}
