import { isNumeric, type Numeric } from "../../data/json.js";
import { decimalOf } from "../../data/numbers.js";
import type { PrepareCheck } from "../evaluate/check.js";
import { mustBe } from "../report/words.js";

/** Ajv cannot compare bigints, so limits are checked here. JavaScript's `<` is exact between a bigint and a number. */
const BOUNDS = {
  minimum: { words: "at least", holds: (value, limit) => value >= limit },
  exclusiveMinimum: { words: "greater than", holds: (value, limit) => value > limit },
  maximum: { words: "at most", holds: (value, limit) => value <= limit },
  exclusiveMaximum: { words: "less than", holds: (value, limit) => value < limit },
} satisfies Record<string, { words: string; holds(value: Numeric, limit: Numeric): boolean }>;

export const prepareBounds: PrepareCheck = ({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }) => {
  if ((minimum ?? maximum ?? exclusiveMinimum ?? exclusiveMaximum) === undefined) return undefined;
  // In draft 04 the exclusive keywords are flags on the plain ones.
  const bounds = [
    { limit: minimum, ...(exclusiveMinimum === true ? BOUNDS.exclusiveMinimum : BOUNDS.minimum) },
    { limit: exclusiveMinimum, ...BOUNDS.exclusiveMinimum },
    { limit: maximum, ...(exclusiveMaximum === true ? BOUNDS.exclusiveMaximum : BOUNDS.maximum) },
    { limit: exclusiveMaximum, ...BOUNDS.exclusiveMaximum },
  ].flatMap(({ limit, words, holds }) =>
    isNumeric(limit) ? [{ limit, holds, words: `${words} ${limit}` }] : [],
  );
  const hint = `Use a number that is ${bounds.map(({ words }) => words).join(" and ")}.`;
  return (outcome) => {
    const { place } = outcome;
    const { value } = place;
    const broken = isNumeric(value) && bounds.find(({ holds, limit }) => !holds(value, limit));
    if (broken) outcome.fail({ place, explain: () => mustBe(place, broken.words, hint) });
  };
};

export const prepareMultipleOf: PrepareCheck = ({ multipleOf: step }) => {
  if (!isNumeric(step) || step <= 0) return undefined;
  return (outcome) => {
    const { place } = outcome;
    if (!isNumeric(place.value) || isMultiple(place.value, step)) return;
    outcome.fail({
      place,
      explain: () => mustBe(place, `a multiple of ${step}`, `Round it to a multiple of ${step}.`),
    });
  };
};

/** In decimal, as the numbers were written: in binary 19.99 is no multiple of 0.01. */
function isMultiple(value: Numeric, step: Numeric): boolean {
  const [dividend, divisor] = [decimalOf(String(value)), decimalOf(String(step))];
  if (!dividend || !divisor) return false;
  const shift = dividend.exponent - divisor.exponent;
  const scale = 10n ** BigInt(Math.abs(shift));
  const remainder =
    shift >= 0 ? (dividend.digits * scale) % divisor.digits : dividend.digits % (divisor.digits * scale);
  return remainder === 0n;
}
