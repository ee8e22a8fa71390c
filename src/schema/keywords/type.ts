import { allows, isContainer, type Json, jsonTypeOf, stringsIn } from "../../data/json.js";
import { preview } from "../../data/print.js";
import type { PrepareCheck } from "../evaluate/check.js";
import type { KeywordFailure } from "../evaluate/outcome.js";
import type { ValuePlace } from "../evaluate/place.js";
import { isNamed, subjectOf, typeWords, valueWithType } from "../report/words.js";

const SCALAR_TEXT = /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?)$/;

/** The value of `type`, which is one name or a list of them. */
export function typesIn(keyword: Json | undefined): string[] {
  return typeof keyword === "string" ? [keyword] : stringsIn(keyword);
}

function hasType(value: Json, types: readonly string[]): boolean {
  return allows(types, jsonTypeOf(value));
}

export const prepareType: PrepareCheck = ({ type }) => {
  if (type === undefined) return undefined;
  const types = typesIn(type);
  return (outcome) => {
    if (!hasType(outcome.place.value, types)) outcome.fail(wrongType(outcome.place, types));
  };
};

export function wrongType(place: ValuePlace, types: readonly string[]): KeywordFailure {
  return {
    place,
    types,
    explain: () => ({
      message: `${isNamed(place) ? subjectOf(place) : "The value"} must be ${typeWords(types)}, but it is ${valueWithType(place.value)}.`,
      expected: typeWords(types),
      found: preview(place.value),
      hint: hintFor(place, types),
    }),
  };
}

function hintFor({ value, key, parent }: ValuePlace, types: readonly string[]): string {
  if (typeof value === "string" && SCALAR_TEXT.test(value) && hasType(JSON.parse(value), types)) {
    return `Write ${value} without quotes.`;
  }
  if (value === null) {
    const isProperty = parent && typeof key === "string";
    return `Give it ${typeWords(types)}${isProperty ? ", or leave the property out if it is optional" : ""}.`;
  }
  if (!isContainer(value) && types.includes("string")) return `Put it in quotes: "${value}".`;
  if (typeof value === "number" && types.includes("integer")) return "Use a whole number.";
  if (types.includes("array")) return "Write it as an array, even if it has only one item.";
  return `Replace it with ${typeWords(types)}.`;
}
