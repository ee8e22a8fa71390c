import type { Span } from "../../findings/source.js";
import { ANY_TEXT } from "../../generators/layouts/pattern.js";

/** Text that an author added to a generated block. `generate` would lose it by overwriting the block. */
export interface AuthorsText {
  /** What a message calls it: `comment`, `heading`. */
  readonly kind: string;
  /** In the block's text. */
  readonly span: Span;
}

const IGNORED = /[\s\\]+/g;
const WORD = /[\p{L}\p{N}]+/gu;

/** A text without what a formatter may change: white space, escapes, and `_` for `*`. */
export function squeezed(text: string): string {
  return text.replace(IGNORED, "").replaceAll("_", "*");
}

/** A pattern from its readable form, in which `…` stands for any text. */
export function withWildcards(readable: string): string {
  return readable.replaceAll("…", ANY_TEXT);
}

/** Whether `text` is `pattern` with some text, or none, in place of each `ANY_TEXT`. */
export function fitsPattern(text: string, pattern: string): boolean {
  const [first = "", ...rest] = pattern.split(ANY_TEXT);
  const last = rest.pop();
  if (last === undefined) return text === pattern;
  if (!text.startsWith(first)) return false;
  let offset = first.length;
  for (const literal of rest) {
    const found = text.indexOf(literal, offset);
    if (found === -1) return false;
    offset = found + literal.length;
  }
  return text.slice(offset).endsWith(last);
}

/** Whether a pattern is nothing but values, so that any text fits it. */
export function fitsAnything(pattern: string): boolean {
  return pattern !== "" && pattern.replaceAll(ANY_TEXT, "") === "";
}

export function shareAWord(left: string, right: string): boolean {
  const words = new Set(left.toLowerCase().match(WORD));
  return (right.toLowerCase().match(WORD) ?? []).some((word) => words.has(word));
}
