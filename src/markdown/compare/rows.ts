import { type BodyLine, LazyBody, linesIn, withoutBlankEdges } from "../body.js";
import { insideFence, scanBlocks } from "../scan.js";
import type { Body } from "../types.js";

/** Two texts with the table rows that they agree on taken out, and `\n` for every line end. */
export interface Remainder {
  readonly expected: string;
  readonly found: Body;
  /** True when nothing but the padding of tables tells them apart. */
  readonly isSame: boolean;
}

interface Line extends BodyLine {
  /** The content; for a line of a table, without its padding. */
  key: string;
  /** For a table's body row, its table's number and its own. */
  place?: string;
}

const CELL_BORDER = /(?<!\\)\|/;
const DELIMITER_ROW = /^[>|: \t]*-[-|: \t]*$/;
const DASHES = /-+/g;
const SPACES = /(?<![ \t])[ \t]+$|^[ \t]+/g;

/**
 * Padding is what formatters most often change, and long tables are what remark is slowest at. So rows are
 * compared as text first, and remark sees only the rest, if anything.
 */
export function withoutAgreedRows(expected: string, found: string): Remainder {
  const wanted = linesOf(expected);
  const present = linesOf(found);
  const isSame =
    wanted.length === present.length && wanted.every((line, index) => line.key === present[index]?.key);
  const wantedRows = new Map(wanted.map((line) => [line.place, line.key]));
  const agrees = (line: Line | undefined): boolean =>
    line?.place !== undefined && wantedRows.get(line.place) === line.key;
  // The last row of a run stays, so that a row missing after it is reported there and not at the header.
  const agreed = new Set(
    present.filter((line, index) => agrees(line) && agrees(present[index + 1])).map(({ place }) => place),
  );
  const isLeft = (line: Line): boolean => !agreed.has(line.place);
  return {
    expected: wanted
      .filter(isLeft)
      .map((line) => line.content)
      .join("\n"),
    found: new LazyBody(() => present.filter(isLeft), { start: 0, end: found.length }),
    isSame,
  };
}

function linesOf(text: string): Line[] {
  const all = linesIn(text, { start: 0, end: text.length });
  const lines = withoutBlankEdges(all).map((line): Line => ({ ...line, key: line.content }));
  const isCode = insideFence(scanBlocks(text, false));
  markTables(lines.filter((line) => !isCode(line.start)));
  return lines;
}

/** Knows only tables whose every line starts with a pipe, which is how we and Prettier write them. */
function markTables(lines: readonly Line[]): void {
  let tables = 0;
  let rows: number | undefined;
  for (const [index, line] of lines.entries()) {
    const header = lines[index - 1];
    // Every table is counted, known or not, so that one in another style does not shift the numbers.
    const isDelimiter = line.content.includes("|") && DELIMITER_ROW.test(line.content);
    if (isDelimiter && rows === undefined) tables++;
    if (!line.content.startsWith("|")) {
      rows = undefined;
    } else if (rows !== undefined) {
      line.key = unpadded(line.content);
      line.place = `${tables}:${rows++}`;
    } else if (isDelimiter && header?.content.startsWith("|")) {
      header.key = unpadded(header.content);
      line.key = unpadded(line.content).replace(DASHES, "-");
      rows = 0;
    }
  }
}

function unpadded(row: string): string {
  return row
    .split(CELL_BORDER)
    .map((cell) => cell.replace(SPACES, ""))
    .join("|");
}
