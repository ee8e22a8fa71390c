import type { SchemaNode } from "../../../schema/types.js";
import type { ChoiceCase } from "../../view/choices.js";
import { declarationsOf } from "../../view/declarations.js";
import {
  type MemberKey,
  overlapping,
  patternsIn,
  schemasFor,
  schemasOfParts,
  topicOf,
  unevaluatedKeywordFor,
} from "../../view/keys.js";
import {
  evaluatingCasesOf,
  isTrivial,
  keysAcross,
  memberView,
  namesView,
  shadowedMemberView,
} from "../../view/members.js";
import { mayHaveProperty } from "../../view/undeclared.js";
import { declaredKindsOf, finiteValuesOf, listedValuesOf } from "../../view/values.js";
import { appliedUnder, type Statement, type View } from "../../view/view.js";
import type { Breach, Demand, DemandSource } from "../demand.js";
import { hasTwinWay, isEvaluated } from "../evaluated.js";
import type { Prover } from "../prover.js";

const PROPERTY_KEYWORDS = [
  "properties",
  "patternProperties",
  "additionalProperties",
  "unevaluatedProperties",
];
const ITEM_KEYWORDS = ["items", "prefixItems", "unevaluatedItems"];
/** The case that every value falls under. */
const ALWAYS: ChoiceCase = { holds: [], fails: [] };

export const propertyDemands: DemandSource = (wanted, known) =>
  memberDemands(wanted, known, "object", PROPERTY_KEYWORDS);
export const itemDemands: DemandSource = (wanted, known) =>
  memberDemands(wanted, known, "array", ITEM_KEYWORDS);

function* memberDemands(
  wanted: View,
  known: View,
  container: "object" | "array",
  keywords: string[],
): Generator<Demand> {
  const stated = keywords.filter((keyword) => wanted.stated(keyword).length > 0);
  if (stated.length === 0) return;
  const keys = keysAcross([known, wanted], container);
  // A case of `known` may name further members, which `keys` counts among the unnamed ones.
  const singledOut = (view: View): MemberKey[] => {
    if (view === known) return [];
    const topics = new Set(keys.map(topicOf));
    return keysAcross([view], container).filter((key) => !topics.has(topicOf(key)));
  };
  for (const key of keys) {
    const isNamed = typeof key === "string";
    if (isNamed && isUnchanged(known, wanted, key)) continue;
    yield {
      keyword: (isNamed ? stated[0] : stated.at(-1)) as string,
      topics: [topicOf(key)],
      key,
      kinds: [container],
      isMetBy: (view, prover) =>
        (isNamed ? [key] : [key, ...singledOut(view)]).every((each) => isSafe(view, wanted, each, prover)),
      breaches: (view) => [...breachesOf(wanted, key), ...leftoverBreachesOf(view, key)],
    };
  }
}

function breachesOf(wanted: View, key: MemberKey): Breach[] {
  const { universe, parts } = wanted;
  const holds = [universe.literal({ type: typeof key === "number" ? "array" : "object" })];
  const leftovers = parts.flatMap((part) => appliedUnder(part, unevaluatedKeywordFor(key)));
  const otherPatterns = parts
    .flatMap(patternsIn)
    .filter(([pattern]) => typeof key === "object" && pattern !== key.pattern)
    .map(([pattern]) => universe.literal({ pattern }));
  const nameWishes = otherPatterns.length > 0 ? [otherPatterns, []] : [[]];
  return [...schemasDemanded(wanted, key), ...leftovers]
    .filter((schema) => !isTrivial(schema))
    .flatMap((schema) =>
      nameWishes.map((nameFails) => ({ holds, members: [{ key, fails: [schema], nameFails }] })),
    );
}

/** A member that only some branch of `known` allows has to be looked for in that branch. */
function leftoverBreachesOf(known: View, key: MemberKey): Breach[] {
  return known
    .stated(unevaluatedKeywordFor(key))
    .flatMap(({ part }) => evaluatingCasesOf(known, part, key))
    .map(({ holds, fails }) => ({ holds, fails, members: [{ key }] }));
}

/**
 * Whether `wanted` declares a property that no existing document is expected to have. Declaring it then breaks
 * nothing.
 */
export function isNewProperty(known: View, wanted: View, name: string): boolean {
  const declarations = declarationsOf(wanted, name);
  if (declarations.length === 0 || listedValuesOf(known) || mayHaveProperty(known, name)) return false;
  return declaredKindsOf(wanted.universe.of(declarations)).length > 0;
}

/** Whether `wanted` accepts every value that `known` allows for a member. */
function isSafe(known: View, wanted: View, key: MemberKey, prover: Prover): boolean {
  const names = typeof key === "object" ? finiteValuesOf(namesView(known)) : undefined;
  if (names) return names.every((name) => isSafe(known, wanted, String(name), prover));
  if (isUnchanged(known, wanted, key)) return true;
  if (typeof key === "string" && !prover.isStrict && isNewProperty(known, wanted, key)) return true;
  return (
    memberFits(known, key, schemasDemanded(wanted, key), prover) &&
    wanted.stated(unevaluatedKeywordFor(key)).every(({ part }) => leftoverFits(known, part, key, prover))
  );
}

/**
 * The schemas that a member must pass. For a pattern's names: that pattern's schema, or `additionalProperties` if no
 * pattern covers them.
 */
function schemasDemanded(wanted: View, key: MemberKey): SchemaNode[] {
  const { parts, universe } = wanted;
  const pattern = typeof key === "object" ? key.pattern : undefined;
  if (pattern === undefined) return schemasOfParts(wanted, key);
  return parts.flatMap((part) => {
    const own = patternsIn(part).find(([other]) => other === pattern);
    if (own) return own[1];
    const isCovered = patternsIn(part).some(([other]) => universe.patterns.covers(other, pattern));
    return isCovered ? [] : appliedUnder(part, "additionalProperties");
  });
}

function memberFits(known: View, key: MemberKey, schemas: readonly SchemaNode[], prover: Prover): boolean {
  if (schemas.every(isTrivial)) return true;
  const { universe } = known;
  const wanted = universe.of(schemas.map((schema) => universe.throughReference(schema)));
  const mayHoldProperties = declaredKindsOf(wanted).some((kind) => kind === "object" || kind === "array");
  const member =
    mayHoldProperties && !prover.isStrict ? shadowedMemberView(known, key) : memberView(known, key);
  if (prover.implies(member, wanted)) return true;
  // Each name of the class matches one of a part's patterns, or is left to its `additionalProperties`.
  return known.stated("additionalProperties").some(({ part, keyword }) => {
    const patterned = overlapping(universe, part, key);
    const fits = (schema: SchemaNode): boolean => prover.implies(member.and([schema]), wanted);
    return patterned.length > 0 && [...patterned, ...appliedUnder(part, keyword)].every(fits);
  });
}

/** The usual case, which needs no proof: the other version has the same schemas for a member. */
function isUnchanged(known: View, wanted: View, key: MemberKey): boolean {
  const { universe, parts } = known;
  const isLeftOver = ({ part }: Statement): boolean => !hasTwinWay(universe, ALWAYS, part, key);
  if (wanted.stated(unevaluatedKeywordFor(key)).some(isLeftOver)) return false;
  const areTwins = (own: SchemaNode, schema: SchemaNode): boolean =>
    universe.sideOf(own) !== universe.sideOf(schema) && universe.alike.holds(own, schema);
  return schemasDemanded(wanted, key).every((schema) =>
    parts.some((part) => schemasFor(universe, part, key).some((own) => areTwins(own, schema))),
  );
}

/** Whether a member is either evaluated under `holder` or passes its `unevaluated…`. */
function leftoverFits(known: View, holder: SchemaNode, key: MemberKey, prover: Prover): boolean {
  const { universe } = known;
  const keyword = unevaluatedKeywordFor(key);
  const schemas = appliedUnder(holder, keyword);
  const passes = (view: View): boolean =>
    isEvaluated(view, holder, key, prover) || memberFits(view, key, schemas, prover);
  const isMirrored = (way: ChoiceCase): boolean => hasTwinWay(universe, way, holder, key);
  if (isMirrored(ALWAYS)) return true;
  // In `known`, either its own `unevaluated…` applies to the member, or one of its subschemas evaluates it.
  const isSafeUnder = ({ part }: Statement): boolean =>
    prover.implies(universe.of(appliedUnder(part, keyword)), universe.of(schemas)) &&
    evaluatingCasesOf(known, part, key).every(
      (way) => isMirrored(way) || passes(known.and(way.holds, way.fails)),
    );
  return known.stated(keyword).some(isSafeUnder) || passes(known);
}
