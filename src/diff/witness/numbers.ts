import type { Json } from "../../data/json.js";
import { isNumeric, type Numeric } from "../../data/json.js";
import { limitOf, measureNamed, rounded } from "../view/limits.js";
import { type Kind, kindOf } from "../view/values.js";
import type { View } from "../view/view.js";

const PLAIN_NUMBERS = [1, 0, 2, -1, 3, 7, 100, 0.5, 1.5, -0.5, 0.001, 2 ** 31, -(2 ** 31) - 1];

/** Numbers in the range of a view, from its ends inwards. The caller checks them. */
export function* numberDrafts(view: View, kind: Kind): Generator<Json> {
  const ends = ["minimum", "maximum"].map(measureNamed).flatMap((measure) => {
    const limit = limitOf(view, measure);
    return limit ? { limit, whole: rounded(measure, limit).value, inwards: measure.isLower ? 1 : -1 } : [];
  });
  // The end nearer to zero gives the number that is easier to read.
  ends.sort((left, right) => Math.abs(Number(left.limit.value)) - Math.abs(Number(right.limit.value)));
  const steps = view.stated("multipleOf").flatMap(({ value }) => (isNumeric(value) ? Number(value) : []));
  const product = steps.reduce((total, step) => total * step, 1);
  const candidates: Numeric[] = [1];
  for (const step of steps.length === 0 ? [] : new Set([...steps, product])) {
    for (const { limit, inwards } of ends.length > 0 ? ends : [{ limit: { value: step }, inwards: 1 }]) {
      const first = Math.round(Number(limit.value) / step);
      for (const count of [0, 1, 2, 3, 5, 10]) candidates.push(tidy((first + count * inwards) * step));
    }
  }
  for (const { limit, whole, inwards } of ends) {
    const near = [1, 2, 0.5, 0.25, 0.001].map((distance) => tidy(Number(limit.value) + distance * inwards));
    candidates.push(whole, limit.value, ...near);
  }
  if (ends.length === 2) candidates.push(ends.reduce((sum, { limit }) => sum + Number(limit.value) / 2, 0));
  for (const number of new Set([...candidates, ...PLAIN_NUMBERS])) {
    if (Number.isFinite(Number(number)) && kindOf(number) === kind) yield number;
  }
}

/** Less the noise of binary arithmetic, and never `-0`. */
function tidy(number: number): number {
  return Number(number.toPrecision(15)) + 0;
}
