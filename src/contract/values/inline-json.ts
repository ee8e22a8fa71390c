import type { Json } from "../../data/json.js";
import { printJson } from "../../data/print.js";
import { readData } from "../../data/read.js";

const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
const INTEGER = /^-?\d+$/;

/** JSON on one line. */
export function inlineJson(value: Json): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return printScalar(value);
  return printJson(value).replace(/,\n */g, ", ").replace(/\n */g, "");
}

function printScalar(value: null | boolean | number | bigint): string {
  // Past 2^53 the shortest spelling of a float is not its exact value, and would be read as another integer.
  const isInexact = typeof value === "number" && Number.isInteger(value) && !Number.isSafeInteger(value);
  return isInexact ? value.toExponential() : String(value);
}

/** The value of a text that is JSON, other than a JSON string. */
export function jsonLiteral(text: string): Json | undefined {
  if (text === "null") return null;
  if (text === "true" || text === "false") return text === "true";
  if (text.startsWith("[") || text.startsWith("{")) return readData(text, "json").document?.value;
  if (!NUMBER.test(text)) return undefined;
  const number = Number(text);
  if (INTEGER.test(text) && !Number.isSafeInteger(number)) return BigInt(text);
  return Number.isFinite(number) ? number : undefined;
}
