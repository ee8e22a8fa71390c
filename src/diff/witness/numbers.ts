import type { Json } from "../../data/json.js";
import { isNumeric, type Numeric } from "../../data/json.js";
import { limitOf, measureNamed, rounded } from "../view/limits.js";
import { kindOf, type ValueKind } from "../view/values.js";
import type { View } from "../view/view.js";

const PLAIN_NUMBERS = [1, 0, 2, -1, 3, 7, 100, 0.5, 1.5, -0.5, 0.001, 2 ** 31, -(2 ** 31) - 1];
const MULTIPLES_FROM_END = [0, 1, 2, 3, 5, 10];
const DISTANCES_FROM_END = [1, 2, 0.5, 0.25, 0.001];

/** One end of a range. */
interface RangeEnd {
  readonly value: Numeric;
  /** The allowed integer that is nearest to it. */
  readonly whole: Numeric;
  readonly inwards: 1 | -1;
}

/** Numbers in the range of a view, from its ends inwards. The caller checks them. */
export function* numberCandidates(view: View, kind: ValueKind): Generator<Json> {
  const ends = endsOf(view);
  const middle = ends.length === 2 ? [ends.reduce((sum, { value }) => sum + Number(value) / 2, 0)] : [];
  const candidates = [
    1,
    ...multiplesNear(ends, view),
    ...ends.flatMap(numbersNear),
    ...middle,
    ...PLAIN_NUMBERS,
  ];
  for (const number of new Set(candidates)) {
    if (Number.isFinite(Number(number)) && kindOf(number) === kind) yield number;
  }
}

/** The end nearer to zero comes first, since it gives the number that is easier to read. */
function endsOf(view: View): RangeEnd[] {
  const ends = ["minimum", "maximum"].map(measureNamed).flatMap((measure): RangeEnd[] => {
    const limit = limitOf(view, measure);
    if (!limit) return [];
    return [{ value: limit.value, whole: rounded(measure, limit).value, inwards: measure.isLower ? 1 : -1 }];
  });
  return ends.sort((left, right) => Math.abs(Number(left.value)) - Math.abs(Number(right.value)));
}

function numbersNear({ value, whole, inwards }: RangeEnd): Numeric[] {
  return [whole, value, ...DISTANCES_FROM_END.map((distance) => tidy(Number(value) + distance * inwards))];
}

/** Multiples of each `multipleOf`, and of their product, which is a multiple of them all. */
function multiplesNear(ends: readonly RangeEnd[], view: View): number[] {
  const steps = view.stated("multipleOf").flatMap(({ value }) => (isNumeric(value) ? Number(value) : []));
  if (steps.length === 0) return [];
  const product = steps.reduce((total, step) => total * step, 1);
  return [...new Set([...steps, product])].flatMap((step) => {
    const starts = ends.length > 0 ? ends : [{ value: step, inwards: 1 }];
    return starts.flatMap(({ value, inwards }) => {
      const first = Math.round(Number(value) / step);
      return MULTIPLES_FROM_END.map((count) => tidy((first + count * inwards) * step));
    });
  });
}

/** Rounds away floating-point error, so 0.30000000000000004 gives 0.3. Turns `-0` into 0. */
function tidy(number: number): number {
  return Number(number.toPrecision(15)) + 0;
}
