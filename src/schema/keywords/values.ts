import { isContainer, isJsonObject, type Json, jsonEquals, memberOf } from "../../data/json.js";
import { preview } from "../../data/print.js";
import { nearest } from "../../findings/nearest.js";
import { someOf } from "../../findings/wording.js";
import type { KeywordCheck, PrepareCheck } from "../evaluate/check.js";
import type { FailureWording, KeywordFailure } from "../evaluate/outcome.js";
import type { ValuePlace } from "../evaluate/place.js";
import { mustBe, subjectOf } from "../report/words.js";

export const prepareConst: PrepareCheck = (keywords) =>
  keywords.const === undefined ? undefined : allowing([keywords.const]);

export const prepareEnum: PrepareCheck = (keywords) =>
  Array.isArray(keywords.enum) ? allowing(keywords.enum) : undefined;

function allowing(allowed: readonly Json[]): KeywordCheck {
  const identical = new Set(allowed);
  return (outcome) => {
    const { place } = outcome;
    if (!isContainer(place.value) && identical.has(place.value)) return;
    const { isExact } = place;
    if (!allowed.some((value) => (isExact ? jsonEquals(place.value, value) : couldEqual(place, value)))) {
      outcome.fail(notAllowed(place, allowed));
    } else if (!isExact) outcome.markUnknown();
  };
}

/** Whether a value with gaps can equal `expected`: `[1, ...]` can equal `[1, 2]`, but not `[2, 1]`. */
function couldEqual(place: ValuePlace, expected: Json | undefined): boolean {
  if (expected === undefined) return false;
  if (place.isUnknown) return !place.isSomeString || typeof expected === "string";
  const { value } = place;
  if (!isContainer(value) || !isContainer(expected)) return jsonEquals(value, expected);
  if (isJsonObject(value) !== isJsonObject(expected)) return false;
  const [keys, size] = [place.keys(), Object.keys(expected).length];
  if (place.isOpen ? keys.length > size : keys.length !== size) return false;
  const placed = Array.isArray(value) ? keys.slice(0, place.firstGap) : keys;
  return placed.every((key) => couldEqual(place.child(key), memberOf(expected, key)));
}

export function notAllowed(place: ValuePlace, allowed: readonly Json[]): KeywordFailure {
  return { place, allowed, explain: () => explain(place, allowed) };
}

/** The allowed value that was probably meant: `"paid"` for `"payed"`, and `1` for `"1"`. */
export function nearestAllowed(value: Json, allowed: readonly Json[]): Json | undefined {
  if (isContainer(value)) return undefined;
  const respelt = allowed.find((candidate) => !isContainer(candidate) && String(candidate) === String(value));
  if (respelt !== undefined || typeof value !== "string") return respelt;
  return nearest(
    value,
    allowed.filter((candidate) => typeof candidate === "string"),
  );
}

function explain(place: ValuePlace, allowed: readonly Json[]): FailureWording {
  const printed = [...new Set(allowed.map((value) => preview(value)))];
  if (printed.length === 0) {
    const message = `${subjectOf(place)} can have no value, because its "enum" is empty.`;
    return { message, found: preview(place.value), hint: 'Remove it, or add values to the "enum".' };
  }
  if (printed.length === 1) return mustBe(place, printed.join(""), `Change it to ${printed.join("")}.`);
  const meant = nearestAllowed(place.value, allowed);
  const hint = meant === undefined ? "Use one of the allowed values." : `Did you mean ${preview(meant)}?`;
  return mustBe(place, `${printed.length > 2 ? "one of " : ""}${someOf(printed, "or")}`, hint);
}
