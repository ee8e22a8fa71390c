const LINE_REST = /[^\r\n]*/y;
const BLANKS = /[ \t]*/y;
const LINE_END = /\r\n?|\n/;

/** Where a match of a sticky pattern at `offset` ends. */
export function matchEnd(pattern: RegExp, text: string, offset: number): number | undefined {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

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

/** The first line break of a text, if it has one. */
export function lineBreakIn(text: string): string | undefined {
  return LINE_END.exec(text)?.[0];
}
