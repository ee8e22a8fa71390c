import { isNumeric, memberOf, type Numeric } from "../../data/json.js";
import { declaredKindsOf, NUMBERS, requiredOf, type ValueKind } from "./values.js";
import type { Statement, View } from "./view.js";

/** A keyword that limits a number or a size at one end, such as `minimum` or `maxItems`. */
export interface Measure {
  readonly keyword: string;
  readonly exclusiveKeyword?: string;
  readonly isLower: boolean;
  /** The keyword for the other end. */
  readonly opposite: string;
  readonly kinds: readonly ValueKind[];
  /** What a size counts, in the singular and the plural. */
  readonly unit?: readonly [string, string];
}

export interface Limit {
  readonly value: Numeric;
  readonly isExclusive: boolean;
  readonly statement?: Statement;
}

function sizes(name: string, kind: ValueKind, unit: readonly [string, string]): Measure[] {
  return [
    { keyword: `min${name}`, opposite: `max${name}`, isLower: true, kinds: [kind], unit },
    { keyword: `max${name}`, opposite: `min${name}`, isLower: false, kinds: [kind], unit },
  ];
}

export const MEASURES: readonly Measure[] = [
  {
    keyword: "minimum",
    exclusiveKeyword: "exclusiveMinimum",
    opposite: "maximum",
    isLower: true,
    kinds: NUMBERS,
  },
  {
    keyword: "maximum",
    exclusiveKeyword: "exclusiveMaximum",
    opposite: "minimum",
    isLower: false,
    kinds: NUMBERS,
  },
  ...sizes("Length", "string", ["character", "characters"]),
  ...sizes("Items", "array", ["item", "items"]),
  ...sizes("Properties", "object", ["property", "properties"]),
];

export function measureNamed(keyword: string): Measure {
  return MEASURES.find((measure) => measure.keyword === keyword) as Measure;
}

/** Whether everything within `limit` is within `other`. */
export function isAsTight({ isLower }: Measure, limit: Limit, other: Limit): boolean {
  const [low, high] = isLower ? [other.value, limit.value] : [limit.value, other.value];
  return low < high || (low <= high && (limit.isExclusive || !other.isExclusive));
}

/** The tightest limit that is written. */
export function statedLimitOf(view: View, measure: Measure): Limit | undefined {
  const { keyword, exclusiveKeyword } = measure;
  const statements = [...view.stated(keyword), ...view.stated(exclusiveKeyword ?? "")];
  let tightest: Limit | undefined;
  for (const statement of statements) {
    const { value, part } = statement;
    if (!isNumeric(value)) continue;
    // In draft 04 the exclusive keyword is a flag on the plain one.
    const isFlagged = exclusiveKeyword !== undefined && memberOf(part.value, exclusiveKeyword) === true;
    const limit = { value, isExclusive: isFlagged || statement.keyword !== keyword, statement };
    if (!tightest || !isAsTight(measure, tightest, limit)) tightest = limit;
  }
  return tightest;
}

/** The limit in effect. On integers, `maximum: 2.5` is 2. An object that requires two names has `minProperties` 2. */
export function limitOf(view: View, measure: Measure): Limit | undefined {
  const stated = statedLimitOf(view, measure);
  if (!measure.unit) return stated && !hasFractions(view) ? rounded(measure, stated) : stated;
  if (!measure.isLower) return stated;
  const least = measure.keyword === "minProperties" ? requiredOf(view).size : 0;
  return stated && stated.value >= least ? stated : { value: least, isExclusive: false };
}

/** The least and the most that a view allows of `Length`, `Items` or `Properties`. */
export function sizeRangeOf(view: View, name: string): { least: number; most: number } {
  const [least, most] = [`min${name}`, `max${name}`].map(
    (keyword) => limitOf(view, measureNamed(keyword))?.value,
  );
  return { least: Number(least ?? 0), most: Number(most ?? Number.POSITIVE_INFINITY) };
}

export function hasFractions(view: View): boolean {
  const isWhole = ({ value }: Statement): boolean => typeof value === "bigint" || Number.isInteger(value);
  return declaredKindsOf(view).includes("fraction") && !view.stated("multipleOf").some(isWhole);
}

/** The integer nearest to a limit that it allows: `exclusiveMaximum: 5` gives 4. */
export function rounded({ isLower }: Measure, { value, isExclusive }: Limit): Limit {
  if (typeof value === "number" && !Number.isInteger(value)) {
    return { value: isLower ? Math.ceil(value) : Math.floor(value), isExclusive: false };
  }
  if (!isExclusive) return { value, isExclusive };
  const next = BigInt(value) + (isLower ? 1n : -1n);
  return { value: Number.isSafeInteger(Number(next)) ? Number(next) : next, isExclusive: false };
}

/** Whether the two ends of a range leave nothing between them. */
export function isCrossed(view: View, lower: Measure): boolean {
  const [low, high] = [limitOf(view, lower), limitOf(view, measureNamed(lower.opposite))];
  if (!low || !high) return false;
  return low.value > high.value || (low.value >= high.value && (low.isExclusive || high.isExclusive));
}
