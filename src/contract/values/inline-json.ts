import type { Json } from "../../data/json.js";
import { isContainer } from "../../data/json.js";
import { JSON_NUMBER, numberOf } from "../../data/numbers.js";
import { printJson } from "../../data/print.js";
import { readData } from "../../data/read.js";

/** An integer of 16 digits or more that is a whole value in printed JSON. */
const LONG_INTEGER = /(?<=^| )-?\d{16,}(?=,?$)/gm;

/**
 * JSON that parses back to the same value. A float above 2^53 gets an exponent, because plain digits parse as a
 * `bigint`.
 */
export function exactJson(value: Json): string {
  const text = printJson(value);
  if (text.search(LONG_INTEGER) === -1) return text;
  const floats = new Set(floatsIn(value));
  return text.replace(LONG_INTEGER, (digits) =>
    floats.has(digits) ? Number(digits).toExponential() : digits,
  );
}

function floatsIn(value: Json): string[] {
  if (isContainer(value)) return Object.values(value).flatMap(floatsIn);
  return typeof value === "number" && !Number.isSafeInteger(value) ? [String(value)] : [];
}

/** JSON on one line. */
export function inlineJson(value: Json): string {
  if (typeof value === "boolean" || Number.isSafeInteger(value)) return String(value);
  return exactJson(value).replace(/,\n */g, ", ").replace(/\n */g, "");
}

/** The value of a text that is JSON, other than a JSON string. */
export function jsonLiteral(text: string): Json | undefined {
  if (text === "null") return null;
  if (text === "true" || text === "false") return text === "true";
  if (text.startsWith("[") || text.startsWith("{")) return readData(text, "json").document?.value;
  return JSON_NUMBER.test(text) ? numberOf(text) : undefined;
}
