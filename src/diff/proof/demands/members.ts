import { constraintsOf } from "../../../schema/load/dialect.js";
import type { SchemaNode } from "../../../schema/types.js";
import { isUnion } from "../../view/choices.js";
import { clash, declarationsOf } from "../../view/clash.js";
import {
  evaluates,
  type Key,
  overlapping,
  patternsIn,
  schemasFor,
  topicOf,
  unevaluatedKeywordFor,
} from "../../view/keys.js";
import {
  evaluatorsOf,
  isTrivial,
  isUnheardOf,
  keysAcross,
  memberView,
  namesView,
} from "../../view/members.js";
import { declaredKindsOf, finiteValuesOf, listedValuesOf } from "../../view/values.js";
import { appliedUnder, type View } from "../../view/view.js";
import type { Demand, DemandSource } from "../demand.js";
import type { Prover } from "../prover.js";

const PROPERTY_KEYWORDS = [
  "properties",
  "patternProperties",
  "additionalProperties",
  "unevaluatedProperties",
];
const ITEM_KEYWORDS = ["items", "prefixItems", "unevaluatedItems"];

export const propertyDemands: DemandSource = (wanted, known) =>
  memberDemands(wanted, known, "object", PROPERTY_KEYWORDS);
export const itemDemands: DemandSource = (wanted, known) =>
  memberDemands(wanted, known, "array", ITEM_KEYWORDS);

function memberDemands(
  wanted: View,
  known: View,
  container: "object" | "array",
  keywords: string[],
): Demand[] {
  const stated = keywords.filter((keyword) => wanted.stated(keyword).length > 0);
  if (stated.length === 0) return [];
  const { universe } = wanted;
  const keys = keysAcross([known, wanted], container);
  const topics = new Set(keys.map(topicOf));
  // A case of `known` may single out members that a key stood for until then.
  const singledOut = (view: View): Key[] =>
    view === known ? [] : keysAcross([view], container).filter((key) => !topics.has(topicOf(key)));
  return keys.map((key) => ({
    keyword: (typeof key === "string" ? stated[0] : stated.at(-1)) as string,
    topics: [topicOf(key)],
    key,
    kinds: [container],
    isMetBy: (view, prover) =>
      (typeof key === "string" ? [key] : [key, ...singledOut(view)]).every((each) =>
        isSafe(view, wanted, each, prover),
      ),
    breaches: () => {
      const leftovers = wanted
        .stated(unevaluatedKeywordFor(key))
        .flatMap(({ part, keyword }) => appliedUnder(part, keyword));
      return [...schemasDemanded(wanted, key), ...leftovers]
        .filter((schema) => !isTrivial(schema))
        .map((schema) => ({
          holds: [universe.literal({ type: container })],
          members: [{ key, fails: [schema] }],
        }));
    },
  }));
}

/** By convention no document has a property that its schema never mentions, so declaring one breaks nothing. */
export function isNewProperty(known: View, wanted: View, name: string): boolean {
  const declarations = declarationsOf(wanted, name);
  const isAllowed = declarations.length > 0 && declaredKindsOf(wanted.universe.of(declarations)).length > 0;
  return isAllowed && !listedValuesOf(known) && isUnheardOf(known, name);
}

function isSafe(known: View, wanted: View, key: Key, prover: Prover): boolean {
  const names = typeof key === "object" ? finiteValuesOf(namesView(known)) : undefined;
  if (names) return names.every((name) => isSafe(known, wanted, String(name), prover));
  if (typeof key === "string" && !prover.isStrict && isNewProperty(known, wanted, key)) return true;
  return (
    memberFits(known, key, schemasDemanded(wanted, key), prover) &&
    wanted.stated(unevaluatedKeywordFor(key)).every(({ part }) => leftoverFits(known, part, key, prover))
  );
}

/** Each pattern answers for its own class of names, and `additionalProperties` for any that it may be left with. */
function schemasDemanded({ parts, universe }: View, key: Key): SchemaNode[] {
  const pattern = typeof key === "object" ? key.pattern : undefined;
  if (pattern === undefined) return parts.flatMap((part) => schemasFor(universe, part, key));
  return parts.flatMap((part) => {
    const own = patternsIn(part).find(([other]) => other === pattern);
    if (own) return own[1];
    const isCovered = patternsIn(part).some(([other]) => universe.patterns.covers(other, pattern));
    return isCovered ? [] : appliedUnder(part, "additionalProperties");
  });
}

function memberFits(known: View, key: Key, schemas: readonly SchemaNode[], prover: Prover): boolean {
  if (schemas.length === 0) return true;
  const { universe } = known;
  const [member, wanted] = [memberView(known, key), universe.of(schemas)];
  if (prover.implies(member, wanted)) return true;
  // Each name of the class matches one of a part's patterns, or is left to its `additionalProperties`.
  return known.stated("additionalProperties").some(({ part, keyword }) => {
    const patterned = overlapping(universe, part, key);
    const fits = (schema: SchemaNode): boolean => prover.implies(member.and([schema]), wanted);
    return patterned.length > 0 && [...patterned, ...appliedUnder(part, keyword)].every(fits);
  });
}

/** Whether a member is either evaluated under `holder` or passes its `unevaluated…`. */
function leftoverFits(known: View, holder: SchemaNode, key: Key, prover: Prover): boolean {
  const keyword = unevaluatedKeywordFor(key);
  const schemas = appliedUnder(holder, keyword);
  const passes = (view: View): boolean =>
    isEvaluated(view, holder, key, prover, holder) || memberFits(view, key, schemas, prover);
  if (passes(known)) return true;
  // Otherwise `known` left it over as well, or one of its own subschemas evaluated it.
  const { universe } = known;
  return known
    .stated(keyword)
    .some(
      ({ part }) =>
        prover.implies(universe.of(appliedUnder(part, keyword)), universe.of(schemas)) &&
        evaluatorsOf(known, part, key).every(({ holds, fails }) => passes(known.and(holds, fails))),
    );
}

/** Whether it is proved that a member is evaluated at or under `node`, wherever `node` holds. */
function isEvaluated(known: View, node: SchemaNode, key: Key, prover: Prover, holder: SchemaNode): boolean {
  const { universe } = known;
  const { parts, choices } = universe.of([node]);
  const takes = (part: SchemaNode): boolean =>
    evaluates(universe, part, key) || (part !== holder && unevaluatedKeywordFor(key) in constraintsOf(part));
  if (parts.some(takes)) return true;
  const under = (next: SchemaNode | undefined): boolean =>
    next !== undefined && isEvaluated(known, next, key, prover, holder);
  const holds = (next: SchemaNode, by: Prover): boolean =>
    !clash(known, universe.of([next])) && by.implies(known, universe.of([next]));
  return choices.some((choice) => {
    if (isUnion(choice)) return choice.branches.some((branch) => under(branch) && holds(branch, prover));
    if ((under(choice.test) || under(choice.then)) && holds(choice.test, prover.strict)) return true;
    return under(choice.else) && prover.isEmpty(known.and([choice.test]));
  });
}
