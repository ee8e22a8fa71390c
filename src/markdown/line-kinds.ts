import type { LineCursor } from "./cursor.js";
import { matchAt, matchesAt } from "./search.js";

const FENCE_RUN = /`{3,}(?!`)(?![^`\r\n]*`)|~{3,}/y;
const CLOSING_RUN = /(`{3,}|~{3,})[ \t]*(?![^\r\n])/y;
const ATX_HEADING = /#{1,6}(?![^ \t\r\n])/y;
const SETEXT_UNDERLINE = /(?:=+|-+)[ \t]*(?![^\r\n])/y;
const DELIMITER_CHARACTERS = /[-|: \t]+(?![^\r\n])/y;
const DELIMITER_CELL = /^:?-+:?$/;
const CELL_BORDER = /(?<!\\)\|/;
const FRONT_MATTER_OPENER = /(---|\+\+\+)[ \t]*(?=[\r\n])/y;
const FRONT_MATTER_CLOSERS: Record<string, RegExp> = {
  "---": /[\r\n]---[ \t]*(?:\r\n?|\n|$)/g,
  "+++": /[\r\n]\+\+\+[ \t]*(?:\r\n?|\n|$)/g,
};

/** The backticks or tildes of a fence that opens at `offset`. */
export function openingRunAt(text: string, offset: number): string | undefined {
  return matchAt(FENCE_RUN, text, offset)?.[0];
}

/** The backticks or tildes at `offset`, if nothing else stands on the rest of their line. */
export function closingRunAt(text: string, offset: number): string | undefined {
  return matchAt(CLOSING_RUN, text, offset)?.[1];
}

export function isHeading(cursor: LineCursor): boolean {
  return matchesAt(ATX_HEADING, cursor.text, cursor.contentStart);
}

export function isUnderline(cursor: LineCursor): boolean {
  return matchesAt(SETEXT_UNDERLINE, cursor.text, cursor.contentStart);
}

/** Whether the cursor's line makes a table's header of the line before, whose text starts at `headerStart`. */
export function isDelimiterRow(cursor: LineCursor, headerStart: number, headerEnd: number): boolean {
  if (!matchesAt(DELIMITER_CHARACTERS, cursor.text, cursor.contentStart)) return false;
  const cells = cellsOf(cursor.text.slice(cursor.contentStart, cursor.lineEnd));
  if (cells.length === 0 || !cells.every((cell) => DELIMITER_CELL.test(cell.trim()))) return false;
  return cells.length === cellsOf(cursor.text.slice(headerStart, headerEnd)).length;
}

function cellsOf(row: string): string[] {
  const cells = row.trim().split(CELL_BORDER);
  if (cells[0] === "") cells.shift();
  if (cells.at(-1) === "") cells.pop();
  return cells;
}

/** Where the line after the front matter starts; 0 when there is none. */
export function frontMatterEnd(text: string): number {
  const opener = matchAt(FRONT_MATTER_OPENER, text, 0)?.[1];
  const closer = opener && matchAt(FRONT_MATTER_CLOSERS[opener] as RegExp, text, opener.length);
  return closer ? closer.index + closer[0].length : 0;
}
