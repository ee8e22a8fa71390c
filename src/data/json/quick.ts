import { matchEnd } from "../../basics/search.js";
import { MAX_DEPTH } from "../../findings/limits.js";
import type { Json } from "../json.js";
import { isContainer } from "../json.js";

const NUMBER = /[-+.\deE]+/y;
const DIGIT_KEY = /"(?:\d|\\u003\d){1,10}"\s*:/;

/**
 * The value by way of `JSON.parse`, or undefined when that fails or may have lost something:
 * a repeated key, the order of a key like "404", a number's digits, or too much depth.
 */
export function quickJson(text: string): Json | undefined {
  const keysWritten = countPlainKeys(text);
  if (keysWritten === undefined || DIGIT_KEY.test(text)) return undefined;
  try {
    const value = JSON.parse(text) as Json;
    return countKeys(value) === keysWritten ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Counts colons outside strings. Gives up at too much depth, or at a number that would not print as it is written. */
function countPlainKeys(text: string): number | undefined {
  let keys = 0;
  let depth = 0;
  for (let offset = 0; offset < text.length; offset++) {
    const character = text[offset] as string;
    if (character === " ") continue;
    if (character === '"') offset = closingQuote(text, offset);
    else if (character === ":") keys++;
    else if (character === "{" || character === "[") depth++;
    else if (character === "}" || character === "]") depth--;
    else if (startsNumber(character)) offset = plainNumberEnd(text, offset) - 1;
    if (offset < 0 || depth > MAX_DEPTH) return undefined;
  }
  return keys;
}

function startsNumber(character: string): boolean {
  return character === "-" || (character >= "0" && character <= "9");
}

/** -1 if the number would print differently from how it is written, as `1.50` would. */
function plainNumberEnd(text: string, start: number): number {
  const end = matchEnd(NUMBER, text, start) as number;
  const spelling = text.slice(start, end);
  const value = Number(spelling);
  return String(value) === spelling && Math.abs(value) <= Number.MAX_SAFE_INTEGER ? end : -1;
}

/** -1 when there is none. */
function closingQuote(text: string, opening: number): number {
  let quote = opening;
  let backslashes: number;
  do {
    quote = text.indexOf('"', quote + 1);
    backslashes = 0;
    while (text[quote - backslashes - 1] === "\\") backslashes++;
  } while (backslashes % 2 === 1);
  return quote;
}

function countKeys(value: Json): number {
  if (!isContainer(value)) return 0;
  const members = Array.isArray(value) ? value : Object.values(value);
  let keys = Array.isArray(value) ? 0 : members.length;
  for (const member of members) keys += countKeys(member);
  return keys;
}
