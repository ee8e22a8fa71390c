import { isJsonObject, type Json, jsonTypeOf } from "../../data/json.js";
import { preview } from "../../data/print.js";
import { listOf, shortened } from "../../findings/wording.js";
import type { FailureWording } from "../evaluate/outcome.js";
import type { ValuePlace } from "../evaluate/place.js";

const LONGEST_PATH = 80;

const TYPE_WORDS: ReadonlyMap<string, string> = new Map([
  ["null", "null"],
  ["boolean", "a boolean"],
  ["integer", "an integer"],
  ["number", "a number"],
  ["string", "a string"],
  ["array", "an array"],
  ["object", "an object"],
]);

export function quoted(name: string): string {
  return JSON.stringify(shortened(name));
}

export function isNamed(place: ValuePlace): boolean {
  return place.parent !== undefined || place.key !== "";
}

/** `lines[0].quantity`; a long path keeps its end. */
function pathOf(place: ValuePlace): string {
  let path = "";
  for (let step: ValuePlace | undefined = place; step && isNamed(step); step = step.parent) {
    if (path.length > LONGEST_PATH) return `…${path}`;
    const { key, parent } = step;
    // After a gap, an item's index is not known.
    path =
      (typeof key === "string" ? `.${shortened(key)}` : `[${parent && key >= parent.firstGap ? "…" : key}]`) +
      path;
  }
  return path.startsWith(".") ? path.slice(1) : path;
}

/** How a message names a value: `"lines[0].price"`, or "The object" at the top level. */
export function subjectOf(place: ValuePlace): string {
  if (place.isName) return `The property name ${quoted(String(place.key))}`;
  if (isNamed(place)) return JSON.stringify(pathOf(place));
  if (Array.isArray(place.value)) return "The array";
  return isJsonObject(place.value) ? "The object" : "The value";
}

/** ` in "lines[0]"`, or nothing at the top level. */
export function within(place: ValuePlace, preposition = "in"): string {
  return isNamed(place) ? ` ${preposition} ${subjectOf(place)}` : "";
}

export function typeWords(types: readonly string[]): string {
  return listOf(
    types.map((type) => TYPE_WORDS.get(type) ?? type),
    "or",
  );
}

/** `the string "4"`, `an array`, `null`. */
export function valueWithType(value: Json): string {
  const type = jsonTypeOf(value);
  if (type === "array" || type === "object") return typeWords([type]);
  if (type === "null" || type === "boolean") return String(value);
  return `the ${type === "string" ? "string" : "number"} ${preview(value)}`;
}

/** The usual sentence: `"total" must be at least 0, but it is -5.` */
export function mustBe(place: ValuePlace, expected: string, hint: string): FailureWording {
  const found = preview(place.value);
  const contrast = place.isName ? "" : `, but it is ${found}`;
  return { message: `${subjectOf(place)} must be ${expected}${contrast}.`, expected, found, hint };
}
