import { matchAt, matchesAt } from "../basics/search.js";
import type { LineCursor } from "./cursor.js";

const ATX_HEADING = /#{1,6}(?![^ \t\r\n])/y;
const SETEXT_UNDERLINE = /(?:=+|-+)[ \t]*(?![^\r\n])/y;
const DELIMITER_ROW = /\|?[ \t]*:?-+:?[ \t]*(?:\|[ \t]*:?-+:?[ \t]*){0,9999}(?:\|[ \t]*)?(?![^\r\n])/y;
const FRONT_MATTER_OPENER = /(---|\+\+\+)[ \t]*(?=[\r\n])/y;
const FRONT_MATTER_CLOSERS: Record<string, RegExp> = {
  "---": /[\r\n]---[ \t]*(?:\r\n?|\n|$)/g,
  "+++": /[\r\n]\+\+\+[ \t]*(?:\r\n?|\n|$)/g,
};

export function isHeading(cursor: LineCursor): boolean {
  return matchesAt(ATX_HEADING, cursor.text, cursor.contentStart);
}

export function isUnderline(cursor: LineCursor): boolean {
  return matchesAt(SETEXT_UNDERLINE, cursor.text, cursor.contentStart);
}

/** Whether the cursor's line makes a table's header of the line before, whose text starts at `headerStart`. */
export function isDelimiterRow(cursor: LineCursor, headerStart: number, headerEnd: number): boolean {
  const { text, contentStart, lineEnd } = cursor;
  if (!matchesAt(DELIMITER_ROW, text, contentStart)) return false;
  return countCells(text.slice(contentStart, lineEnd)) === countCells(text.slice(headerStart, headerEnd));
}

/** A pipe at either end of the row parts no cells. */
function countCells(line: string): number {
  const row = line.trimEnd();
  let cells = 1;
  for (
    let pipe = row.indexOf("|", 1);
    pipe !== -1 && pipe < row.length - 1;
    pipe = row.indexOf("|", pipe + 1)
  ) {
    if (row[pipe - 1] !== "\\") cells++;
  }
  return cells;
}

/** Where the line after the front matter starts; 0 when there is none. */
export function frontMatterEnd(text: string): number {
  const opener = matchAt(FRONT_MATTER_OPENER, text, 0)?.[1];
  const closer = opener && matchAt(FRONT_MATTER_CLOSERS[opener] as RegExp, text, opener.length);
  return closer ? closer.index + closer[0].length : 0;
}
