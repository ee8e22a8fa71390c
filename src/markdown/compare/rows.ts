import { type BodyLine, LazyBody, linesIn, withoutBlankEdges } from "../body.js";
import { tableCells } from "../syntax/table-rows.js";
import { tableSpans } from "../tables-and-lists.js";
import type { Body } from "../types.js";

/** Two texts without the table rows that are the same in both, and with `\n` for every line end. */
export interface UnsettledTexts {
  readonly expected: string;
  readonly found: Body;
  /** True when nothing but the padding of tables tells them apart. */
  readonly isSame: boolean;
}

interface ComparedLine extends BodyLine {
  /** What is compared: the content, or for a line of a table its cells without their padding. */
  key: string;
  /** For a row below a table's header: `2:5` is line 5 of table 2, both counted from 0. */
  rowId?: string;
}

const DASHES = /-+/g;

/**
 * Padding is what formatters most often change, and long tables are what remark is slowest at. So rows are
 * compared as text first, and remark sees only the rest, if anything.
 */
export function withoutAgreedRows(expected: string, found: string): UnsettledTexts {
  const wanted = linesOf(expected);
  const present = linesOf(found);
  const isSame =
    wanted.length === present.length && wanted.every((line, index) => line.key === present[index]?.key);
  const wantedRows = new Map(wanted.map((line) => [line.rowId, line.key]));
  const agrees = (line: ComparedLine | undefined): boolean =>
    line?.rowId !== undefined && wantedRows.get(line.rowId) === line.key;
  // The last row of a run stays, so that a row missing after it is reported there and not at the header.
  const agreed = new Set(
    present.filter((line, index) => agrees(line) && agrees(present[index + 1])).map(({ rowId }) => rowId),
  );
  const isLeft = (line: ComparedLine): boolean => !agreed.has(line.rowId);
  return {
    expected: wanted
      .filter(isLeft)
      .map((line) => line.content)
      .join("\n"),
    found: new LazyBody(() => present.filter(isLeft), { start: 0, end: found.length }),
    isSame,
  };
}

function linesOf(text: string): ComparedLine[] {
  const all = linesIn(text, { start: 0, end: text.length });
  const lines = withoutBlankEdges(all).map((line): ComparedLine => ({ ...line, key: line.content }));
  let index = 0;
  for (const [table, { start, end }] of tableSpans(text).entries()) {
    while ((lines[index] as ComparedLine).end < start) index++;
    const header = index;
    // Only rows that start with a pipe, as ours and Prettier's do. The others are left to remark.
    for (; isRow(lines[index], end); index++) {
      const line = lines[index] as ComparedLine;
      const row = index - header;
      const cells = tableCells(line.content.trimEnd()).map((cell) => cell.text);
      line.key = `|${cells.join("\n")}`;
      if (row === 1) line.key = line.key.replace(DASHES, "-");
      if (row > 1) line.rowId = `${table}:${row}`;
    }
  }
  return lines;
}

function isRow(line: ComparedLine | undefined, tableEnd: number): boolean {
  return line !== undefined && line.end <= tableEnd && line.content.startsWith("|");
}
