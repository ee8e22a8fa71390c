import { canonical } from "../../../data/canonical.js";
import type { Json, JsonObject } from "../../../data/json.js";
import { isNumeric } from "../../../data/json.js";
import {
  formatsOf,
  impliesFormat,
  kindsOfFormat,
  patternsOf,
  refusesNothing,
} from "../../strings/formats.js";
import { hasFractions, limitOf, measureNamed, sizeRangeOf } from "../../view/limits.js";
import {
  declaredKindsOf,
  KINDS,
  listedValuesOf,
  listingsOf,
  NUMBERS,
  schemaOfKind,
  stringsOf,
} from "../../view/values.js";
import type { View } from "../../view/view.js";
import type { Demand, DemandSource } from "../demand.js";
import { possibleKindsOf } from "../emptiness.js";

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
  const allows = (value: Json): boolean => listed.has(canonical(value));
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

/** `allows` and `breaches` for a keyword that can be validated alone, such as `{ "pattern": "^a" }`. */
function byKeyword(wanted: View, type: string, schema: JsonObject): Pick<Demand, "allows" | "breaches"> {
  const { universe } = wanted;
  return {
    allows: (value) => universe.accepts(universe.literal(schema), value),
    breaches: () => [{ holds: [universe.literal({ type })], fails: [universe.literal(schema)] }],
  };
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
