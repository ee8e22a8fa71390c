import type { Json, JsonObject } from "../../../data/json.js";
import { isNumeric } from "../../../data/json.js";
import {
  formatsOf,
  impliesFormat,
  kindsOfFormat,
  patternsOf,
  refusesNothing,
} from "../../strings/formats.js";
import { propertyNamesOf } from "../../view/clash.js";
import { patternsIn, tupleIn } from "../../view/keys.js";
import {
  hasFractions,
  isAsTight,
  type Limit,
  limitOf,
  MEASURES,
  type Measure,
  measureNamed,
  sizeRangeOf,
  statedLimitOf,
} from "../../view/limits.js";
import { keysAcross, memberView } from "../../view/members.js";
import {
  declaredKindsOf,
  finiteValuesOf,
  KINDS,
  listedValuesOf,
  listingsOf,
  NUMBERS,
  schemaOfKind,
  stringsOf,
  textOf,
} from "../../view/values.js";
import { appliedUnder, type View } from "../../view/view.js";
import type { Demand, DemandSource } from "../demand.js";
import { possibleKindsOf } from "../emptiness.js";
import { isUnique } from "./arrays.js";

const MAX_COUNTED_INTEGERS = 1000;

export const kindDemands: DemandSource = (wanted, known) =>
  KINDS.filter(
    (kind) => !declaredKindsOf(wanted).includes(kind) && declaredKindsOf(known).includes(kind),
  ).map((kind) => ({
    keyword: "type",
    topics: [`type ${kind}`],
    kinds: [kind],
    allows: () => false,
    isMetBy: () => false,
    breaches: () => [{ holds: [wanted.universe.literal(schemaOfKind(kind))] }],
  }));

export const valueDemands: DemandSource = (wanted) => {
  const listed = listedValuesOf(wanted);
  if (!listed) return [];
  const allows = (value: Json): boolean => listed.has(textOf(value));
  const demand: Demand = {
    keyword: listingsOf(wanted)[0]?.keyword ?? "enum",
    topics: ["values"],
    allows,
    isMetBy: (known) => integersOf(known)?.every(allows) ?? false,
    breaches: () => [{ fails: [wanted.universe.literal({ enum: [...listed.values()] })] }],
  };
  return [demand];
};

/** The values of a view that has only a short range of integers. */
function integersOf(view: View): number[] | undefined {
  if (possibleKindsOf(view).some((kind) => kind !== "integer")) return undefined;
  const [low, high] = ["minimum", "maximum"].map((keyword) => limitOf(view, measureNamed(keyword))?.value);
  if (typeof low !== "number" || typeof high !== "number" || high - low > MAX_COUNTED_INTEGERS)
    return undefined;
  return Array.from({ length: high - low + 1 }, (_, index) => low + index);
}

/** The parts of a demand that follow from its being one self-contained keyword. */
function byKeyword(wanted: View, type: string, schema: JsonObject): Pick<Demand, "allows" | "breaches"> {
  const { universe } = wanted;
  return {
    allows: (value) => universe.accepts(universe.literal(schema), value),
    breaches: () => [{ holds: [universe.literal({ type })], fails: [universe.literal(schema)] }],
  };
}

export const limitDemands: DemandSource = (wanted) =>
  MEASURES.flatMap((measure): Demand[] => {
    const limit = statedLimitOf(wanted, measure);
    if (!limit) return [];
    const { universe } = wanted;
    const keyword = (limit.isExclusive && measure.exclusiveKeyword) || measure.keyword;
    const demand: Demand = {
      keyword,
      topics: [measure.keyword],
      kinds: measure.kinds,
      allows: (value) => universe.accepts(universe.literal({ [keyword]: limit.value }), value),
      isMetBy: (known) => keepsWithin(known, measure, limit),
      breaches: () => [{ holds: [universe.literal(beyond(measure, limit))] }],
    };
    return [demand];
  });

function keepsWithin(known: View, measure: Measure, limit: Limit): boolean {
  const own = limitOf(known, measure);
  if (own && isAsTight(measure, own, limit)) return true;
  if (measure.keyword === "maxItems")
    return known.parts.some((part) => endsWithin(part, limit)) || runsOutOfValues(known, limit);
  if (measure.keyword === "maxProperties")
    return isClosed(known) && propertyNamesOf(known).length <= limit.value;
  const matching = patternsOf(known);
  if (!measure.kinds.includes("string") || matching.length === 0) return false;
  const range = measure.isLower ? { most: Number(limit.value) - 1 } : { least: Number(limit.value) + 1 };
  return known.universe.patterns.isEmpty({ matching, ...range });
}

function endsWithin(part: View["parts"][number], limit: Limit): boolean {
  const { leading, rest } = tupleIn(part);
  return rest?.value === false && leading.length <= limit.value;
}

/** Items that all differ are no more than the values that they can have. */
function runsOutOfValues(view: View, limit: Limit): boolean {
  if (!isUnique(view) || keysAcross([view], "array").length > 1) return false;
  const values = finiteValuesOf(memberView(view, 0));
  return values !== undefined && values.length <= limit.value;
}

function isClosed(view: View): boolean {
  return view.parts.some(
    (part) => appliedUnder(part, "additionalProperties")[0]?.value === false && patternsIn(part).length === 0,
  );
}

/** A schema for the values just past a limit. */
function beyond(measure: Measure, { value, isExclusive }: Limit): JsonObject {
  const { keyword, exclusiveKeyword = keyword } = measureNamed(measure.opposite);
  if (!measure.unit) return { type: "number", [isExclusive ? keyword : exclusiveKeyword]: value };
  const size = Number(value) + (measure.isLower ? -1 : 1);
  return size < 0 ? { enum: [] } : { type: [...measure.kinds], [keyword]: size };
}

export const stepDemands: DemandSource = (wanted) =>
  wanted.stated("multipleOf").map(({ keyword, value: step }) => {
    const direct = byKeyword(wanted, "number", { multipleOf: step });
    const isMetBy = (known: View): boolean => {
      const steps = [...known.stated(keyword).map(({ value }) => value), ...(hasFractions(known) ? [] : [1])];
      return steps.some((own) => isNumeric(own) && direct.allows?.(own));
    };
    return { keyword, topics: [keyword], kinds: NUMBERS, isMetBy, ...direct };
  });

export const patternDemands: DemandSource = (wanted) =>
  stringsOf(wanted, "pattern").map((pattern) => ({
    keyword: "pattern",
    topics: ["pattern"],
    kinds: ["string"],
    isMetBy: (known) =>
      wanted.universe.patterns.isEmpty({
        matching: patternsOf(known),
        avoiding: [pattern],
        ...sizeRangeOf(known, "Length"),
      }),
    ...byKeyword(wanted, "string", { pattern }),
  }));

export const formatDemands: DemandSource = (wanted) =>
  formatsOf(wanted).map((format) => ({
    keyword: "format",
    topics: ["format"],
    kinds: kindsOfFormat(format),
    isMetBy: (known) =>
      formatsOf(known).some((own) => impliesFormat(own, format)) ||
      refusesNothing(wanted.universe, format) ||
      staysInFormat(known, format),
    ...byKeyword(wanted, kindsOfFormat(format) === NUMBERS ? "number" : "string", { format }),
  }));

/** The integer formats are ranges, so it is enough to try the ends. `int64` takes any integer. */
function staysInFormat(known: View, format: string): boolean {
  if (kindsOfFormat(format) !== NUMBERS || hasFractions(known)) return false;
  const { universe } = known;
  return ["minimum", "maximum"].every((keyword) => {
    const end = limitOf(known, measureNamed(keyword))?.value ?? Number.MAX_VALUE;
    return universe.accepts(universe.literal({ format }), end);
  });
}
