import { listOf } from "../../findings/wording.js";
import { holesIn, type Row, type Table } from "../layout.js";
import { fenceMarkerOf, isDelimiterRow, type SourceLine, splitCells } from "../lines.js";
import { isStopOf, rowLoopsOf, type Stop } from "../outline.js";
import { quoted, type Reader, spanOf } from "../read/reader.js";
import { folded } from "../values/dress.js";
import type { Writer } from "../writer.js";
import { looksLikeLabel } from "./label.js";
import { type Grid, takeRow } from "./read-row.js";
import { writeRow } from "./row.js";

export interface TableClaim {
  readonly stop: Stop<Table>;
  readonly header: readonly string[];
  /** Where each of the template's columns stands in the return, or -1. */
  readonly positions: readonly number[];
}

/** A table whose array is absent is left out, as its header alone would say that the array is empty. */
export function writeTable(slot: Table, writer: Writer): void {
  const loops = rowLoopsOf(slot);
  const isWithoutArray = loops.length > 0 && !loops.some(({ place }) => Array.isArray(writer.valueAt(place)));
  let hasHead = false;
  const write = (line: string | undefined): void => {
    if (!hasHead) writer.write(slot.head.join("\n"));
    hasHead = true;
    if (line !== undefined) writer.write(line);
  };
  if (writer.isBlank || !isWithoutArray) write(undefined);
  writer.walk(slot.body, (block) => {
    const row = block.kind === "row" ? writeRow(block, slot, writer) : undefined;
    if (row !== undefined) write(row);
  });
  // A line right under a table would be one more row.
  if (hasHead) writer.gap();
}

/** The section's table that the header at `index` has the most columns of. */
export function claimTable(reader: Reader, index: number): TableClaim | undefined {
  const { cursor } = reader;
  const line = reader.lineAt(index) as SourceLine;
  const hasDelimiter = isDelimiterRow(reader.lineAt(index + 1)?.text);
  if (!line.text.includes("|") || !(hasDelimiter || line.text.startsWith("|"))) return undefined;
  const header = splitCells(line.text).map((cell) => cell.text);
  let best: TableClaim | undefined;
  let bestCount = 0;
  cursor.nearest((stop) => {
    if (!isStopOf(stop, "table") || !cursor.isInSection(stop)) return false;
    const positions = positionsOf(stop.slot.columns, header);
    const count = positions.filter((position) => position !== -1).length;
    const isWhole = count === positions.length;
    const isLikely = isWhole || (hasDelimiter && count * 2 >= positions.length && !isFinished(reader, stop));
    if (isLikely && count > bestCount) [best, bestCount] = [{ stop, header, positions }, count];
    return isWhole && count === header.length;
  });
  return best;
}

function isFinished(reader: Reader, stop: Stop): boolean {
  return stop.loops.length === 0 && reader.cursor.hasSeen(stop);
}

function positionsOf(columns: readonly string[], header: readonly string[]): number[] {
  if (columns.every((column, index) => column === header[index])) return columns.map((_, index) => index);
  const names = header.map(folded);
  const positions: number[] = [];
  for (const column of columns) {
    const isFree = (position: number): boolean => !positions.includes(position);
    const exact = header.findIndex((name, position) => name === column && isFree(position));
    positions.push(
      exact === -1 ? names.findIndex((name, position) => name === folded(column) && isFree(position)) : exact,
    );
  }
  return positions;
}

/** Reads a table and gives the index of the line after it. */
export function takeTable(reader: Reader, claim: TableClaim, index: number): number {
  const { stop, header, positions } = claim;
  const head = reader.lineAt(index) as SourceLine;
  reader.enter(stop, head);
  const rows = reader.outline.stops.filter((row): row is Stop<Row> => row.table === stop);
  for (const loop of rowLoopsOf(stop.slot)) {
    if (!loop.place.isForeign) reader.collector.imply(reader.keysOf(loop.place), [], spanOf(head));
  }
  const hasDelimiter = isDelimiterRow(reader.lineAt(index + 1)?.text);
  if (!hasDelimiter) reader.collector.note(head, "The table has no delimiter row under its header.");
  const lost = checkHeader(reader, claim, rows, head);
  const { lines, next } = rowsFrom(reader, index + (hasDelimiter ? 2 : 1), head);
  const grid: Grid = { table: stop, rows, header, positions, lost, rowCount: lines.length };
  for (const line of lines) takeRow(reader, grid, line);
  return next;
}

/** A table's rows, with those that a blank line or a remark has cut off, and the index of the line after them. */
function rowsFrom(reader: Reader, from: number, head: SourceLine): { lines: SourceLine[]; next: number } {
  const lines: SourceLine[] = [];
  for (let next = from; ; ) {
    const start = reader.skipBlanks(next);
    const at = isRow(reader, start, start > next, head) ? start : rowAfterRemark(reader, start, head);
    if (at === undefined) return { lines, next };
    const line = reader.lineAt(at) as SourceLine;
    if (at > start) reader.ignore(start, start + 1);
    else if (at > next)
      reader.collector.note(line, "A blank line breaks the table; the rows after it were read too.");
    lines.push(line);
    next = at + 1;
  }
}

/** Where a table goes on, if the line at `index` only interrupts it. */
function rowAfterRemark(reader: Reader, index: number, head: SourceLine): number | undefined {
  const remark = reader.lineAt(index);
  if (remark?.kind !== "text" || remark.text.startsWith("|") || fenceMarkerOf(remark.text)) return undefined;
  const at = reader.skipBlanks(index + 1);
  const isAsWide = splitCells(reader.lineAt(at)?.text ?? "").length === splitCells(head.text).length;
  const goesOn = isAsWide && isRow(reader, at, true, head) && !looksLikeLabel(reader.outline, remark.content);
  return goesOn && !claimTable(reader, at) ? at : undefined;
}

function isRow(reader: Reader, index: number, followsGap: boolean, head: SourceLine): boolean {
  const line = reader.lineAt(index);
  if (!line || (line.kind !== "text" && line.kind !== "item") || !line.text.includes("|")) return false;
  if (line.text.startsWith("<!--")) return false;
  if (isDelimiterRow(reader.lineAt(index + 1)?.text) && (followsGap || claimTable(reader, index)))
    return false;
  if (line.text.startsWith("|")) return true;
  return !followsGap && (!head.text.startsWith("|") || !looksLikeLabel(reader.outline, line.content));
}

/** Reports how a header strays. Gives the columns whose values are lost to a fault. */
function checkHeader(
  reader: Reader,
  claim: TableClaim,
  rows: readonly Stop<Row>[],
  head: SourceLine,
): Set<number> {
  const { stop, header, positions } = claim;
  const { columns } = stop.slot;
  const { faults } = reader.collector;
  const expected = `| ${columns.join(" | ")} |`;
  const span = spanOf(head);
  const lost = new Set<number>();
  for (const [position, name] of header.entries()) {
    if (positions.includes(position)) continue;
    const twin = columns.findIndex((column) => folded(column) === folded(name));
    if (twin === -1) reader.extra("column", name, span);
    else {
      lost.add(twin);
      faults.push({
        code: "return-ambiguous",
        span,
        message: `The table has the column ${quoted(name)} twice.`,
        expected,
      });
    }
  }
  const missing = [...columns.keys()].filter((column) => positions[column] === -1);
  const isNeeded = (column: number): boolean =>
    rows.some(
      ({ slot }) => slot.cells[column] && holesIn(slot.cells[column]).some(({ place }) => place.isRequired),
    );
  const names = missing.map((column) => quoted(columns[column] as string));
  const lacks = `The table lacks the column ${listOf(names, "and")}.`;
  if (missing.some(isNeeded)) {
    for (const column of missing) lost.add(column);
    faults.push({
      code: "data-invalid",
      span,
      message: lacks,
      expected,
      found: head.text,
      hint: `Write the header as: ${expected}`,
    });
  } else if (missing.length > 0) reader.collector.note(span, lacks, { expected });
  const known = header.filter((_, position) => positions.includes(position));
  const present = columns.filter((_, column) => positions[column] !== -1);
  if (known.some((name, index) => name !== present[index])) {
    reader.collector.note(
      span,
      "The table's columns are in another order or spelling, and were read by name.",
      { expected },
    );
  }
  return lost;
}
