import { rulePattern } from "../patterns.js";
import type { Overloads } from "./overloads.js";

const SURROGATE = /[\ud800-\udfff]/;
const SPACE = /\p{White_Space}/u;

/** Sizes and positions count characters (code points), so "😀" has the size 1. */
export const STRINGS: Overloads = {
  "size(string): int": size,
  "string.size(): int": size,
  "string.contains(string): bool": (text: string, part: string) => text.includes(part),
  "string.startsWith(string): bool": (text: string, part: string) => text.startsWith(part),
  "string.endsWith(string): bool": (text: string, part: string) => text.endsWith(part),

  "matches(string, string): bool": matches,
  "string.matches(string): bool": matches,
  "string.find(string): string": (text: string, pattern: string) => findAll(text, pattern, 1n)[0] ?? "",
  "string.findAll(string): list": findAll,
  "string.findAll(string, int): list": findAll,

  "string.charAt(int): string": (text: string, index: bigint) => [...text][positionIn(text, index)] ?? "",
  "string.indexOf(string): int": indexOf,
  "string.indexOf(string, int): int": indexOf,
  "string.lastIndexOf(string): int": lastIndexOf,
  "string.lastIndexOf(string, int): int": lastIndexOf,
  "string.substring(int): string": substring,
  "string.substring(int, int): string": substring,
  "string.lowerAscii(): string": (text: string) => text.replace(/[A-Z]+/g, (run) => run.toLowerCase()),
  "string.upperAscii(): string": (text: string) => text.replace(/[a-z]+/g, (run) => run.toUpperCase()),
  "string.replace(string, string): string": replace,
  "string.replace(string, string, int): string": replace,
  "string.reverse(): string": (text: string) => [...text].reverse().join(""),
  "string.split(string): list": split,
  "string.split(string, int): list": split,
  "string.trim(): string": trim,
  "list.join(): string": join,
  "list.join(string): string": join,
};

function size(text: string): bigint {
  return BigInt(SURROGATE.test(text) ? [...text].length : text.length);
}

function matches(text: string, pattern: string): boolean {
  return text.search(rulePattern(pattern).expression) >= 0;
}

/** A negative limit means no limit, here and in `split` and `replace`. */
function findAll(text: string, pattern: string, limit = -1n): string[] {
  const found: string[] = [];
  let previousEnd = -1;
  for (const { 0: match, index } of text.matchAll(rulePattern(pattern).expression)) {
    if (found.length === Number(limit)) break;
    // RE2 skips an empty match right after another match: `a*` in "ab" gives "a" and "", not "a", "" and "".
    if (match !== "" || index !== previousEnd) found.push(match);
    previousEnd = index + match.length;
  }
  return found;
}

/** The end of the text is a position too. */
function positionIn(text: string, index: bigint): number {
  if (index < 0n || index > size(text)) throw new Error(`index out of range: ${index}`);
  return Number(index);
}

function substring(text: string, start: bigint, end = size(text)): string {
  const [from, to] = [positionIn(text, start), positionIn(text, end)];
  if (from > to) throw new Error(`a substring cannot start at ${from} and end at ${to}`);
  return [...text].slice(from, to).join("");
}

function indexOf(text: string, part: string, from = 0n): bigint {
  const offset = text.indexOf(part, substring(text, 0n, from).length);
  return offset < 0 ? -1n : size(text.slice(0, offset));
}

function lastIndexOf(text: string, part: string, from = size(text)): bigint {
  const offset = text.lastIndexOf(part, substring(text, 0n, from).length);
  return offset < 0 ? -1n : size(text.slice(0, offset));
}

/** Joins the pieces past the limit into the last one: "a", "b", "c" with a limit of 2 give "a" and "b,c". */
function limited(pieces: string[], separator: string, limit: bigint): string[] {
  if (limit === 0n) return [];
  if (limit < 0n || limit >= pieces.length) return pieces;
  const last = Number(limit) - 1;
  return [...pieces.slice(0, last), pieces.slice(last).join(separator)];
}

function split(text: string, separator: string, limit = -1n): string[] {
  return limited(separator === "" ? [...text] : text.split(separator), separator, limit);
}

function replace(text: string, old: string, replacement: string, limit = -1n): string {
  const pieces = old === "" ? ["", ...text, ""] : text.split(old);
  return limited(pieces, old, limit < 0n ? limit : limit + 1n).join(replacement);
}

/** JavaScript's own `trim` has another idea of white space: it takes U+FEFF and leaves U+0085. */
function trim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && SPACE.test(text.charAt(start))) start++;
  while (start < end && SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

function join(items: readonly unknown[], separator = ""): string {
  if (items.some((item) => typeof item !== "string")) throw new Error("join needs a list of strings");
  return items.join(separator);
}
