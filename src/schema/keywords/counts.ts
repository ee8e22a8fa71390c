import { isJsonObject, isNumeric, type Json } from "../../data/json.js";
import { counted } from "../../findings/wording.js";
import type { KeywordCheck, PrepareCheck } from "../evaluate/check.js";
import type { FailureWording } from "../evaluate/outcome.js";
import type { ValuePlace } from "../evaluate/place.js";
import { subjectOf } from "../report/words.js";

export interface CountRange {
  readonly least: number;
  readonly most: number;
}

export function rangeOf(least: Json | undefined, most: Json | undefined): CountRange {
  return {
    least: isNumeric(least) ? Number(least) : 0,
    most: isNumeric(most) ? Number(most) : Number.POSITIVE_INFINITY,
  };
}

/** The message for a wrong count: `"tags" must have at least 2 items, but it has 1.` */
export function wrongCount(
  place: ValuePlace,
  count: number,
  { least, most }: CountRange,
  nouns: readonly [string, string],
): FailureWording {
  const isShort = count < least;
  const limit = isShort ? least : most;
  const side = isShort ? "at least" : "at most";
  const expected = `${least === most ? "exactly" : side} ${counted(limit, ...nouns)}`;
  return {
    message: `${subjectOf(place)} must have ${expected}, but it has ${count === 0 ? "none" : count}.`,
    expected,
    found: counted(count, ...nouns),
    hint: `${isShort ? "Add" : "Remove"} ${counted(Math.abs(limit - count), ...nouns)}.`,
  };
}

export const prepareItemCount: PrepareCheck = ({ minItems, maxItems }) =>
  (minItems ?? maxItems) === undefined
    ? undefined
    : counting(rangeOf(minItems, maxItems), Array.isArray, ["item", "items"]);

export const preparePropertyCount: PrepareCheck = ({ minProperties, maxProperties }) =>
  (minProperties ?? maxProperties) === undefined
    ? undefined
    : counting(rangeOf(minProperties, maxProperties), isJsonObject, ["property", "properties"]);

function counting(
  range: CountRange,
  applies: (value: Json) => boolean,
  nouns: readonly [string, string],
): KeywordCheck {
  return (outcome) => {
    const { place } = outcome;
    if (!applies(place.value)) return;
    const count = place.keys().length;
    if (count > range.most || (count < range.least && !place.isOpen)) {
      outcome.fail({ place, explain: () => wrongCount(place, count, range, nouns) });
    } else if (place.isOpen && (count < range.least || Number.isFinite(range.most))) outcome.markUnknown();
  };
}
