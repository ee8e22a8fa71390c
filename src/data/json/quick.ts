import { MAX_DEPTH } from "../../findings/limits.js";
import type { Json } from "../json.js";
import { isContainer } from "../json.js";

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;
const NUMBER = /[-\d][-+.\deE]*/g;
const DIGIT_KEY = /"(?:\d|\\u003\d){1,10}"\s*:/;

/**
 * The value by way of `JSON.parse`, or undefined when that fails or may have lost something:
 * a repeated key, the order of a key like "404", a number's digits, or too much depth.
 */
export function quickJson(text: string): Json | undefined {
  if (DIGIT_KEY.test(text)) return undefined;
  try {
    const value = JSON.parse(text) as Json;
    const outsideStrings = text.replace(STRING, "");
    const keysWritten = outsideStrings.split(":").length - 1;
    const numbers = outsideStrings.match(NUMBER) ?? [];
    return countKeys(value, 1) === keysWritten && numbers.every(printsAsWritten) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** False for `1.50`, and for an integer too large to be exact. */
function printsAsWritten(spelling: string): boolean {
  const value = Number(spelling);
  return String(value) === spelling && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

/** Infinity if the value nests too deeply. */
function countKeys(value: Json, depth: number): number {
  if (!isContainer(value)) return 0;
  if (depth > MAX_DEPTH) return Infinity;
  const members = Array.isArray(value) ? value : Object.values(value);
  return members.reduce<number>(
    (keys, member) => (typeof member === "object" ? keys + countKeys(member, depth + 1) : keys),
    Array.isArray(value) ? 0 : members.length,
  );
}
