import { matchAt, matchEnd } from "./search.js";

/** For `replace`, `split` and `matchAll`. It is global, so `test` and `exec` need a copy of their own. */
export const LINE_END = /\r\n?|\n/g;

const NEXT_LINE_END = new RegExp(LINE_END);
const RETURN = /\r\n?/g;
const LINE_REST = /[^\r\n]*/y;
const BLANKS = /[ \t]*/y;

/** Where the line that holds `offset` ends, before its line break. */
export function lineEndAt(text: string, offset: number): number {
  return matchEnd(LINE_REST, text, offset) ?? text.length;
}

export function lineStartAt(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && text[start - 1] !== "\n" && text[start - 1] !== "\r") start--;
  return start;
}

/** The spaces and tabs that open the line that holds `offset`. */
export function indentAt(text: string, offset: number): string {
  const start = lineStartAt(text, offset);
  return text.slice(start, matchEnd(BLANKS, text, start));
}

/** The first line break from `offset` on, if there is one. */
export function lineBreakIn(text: string, offset = 0): string | undefined {
  return matchAt(NEXT_LINE_END, text, offset)?.[0];
}

export function splitLines(text: string): string[] {
  return text.split(LINE_END);
}

/** The text with `\n` for every line end. */
export function withLineFeeds(text: string): string {
  return text.replace(RETURN, "\n");
}

/** Puts `filler` in place of all but the line ends, so that the text after it keeps its lines and columns. */
export function blanked(text: string, filler = " "): string {
  return text.replace(/[^\r\n]/g, filler);
}
