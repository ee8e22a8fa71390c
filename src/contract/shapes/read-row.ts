import type { Span } from "../../findings/source.js";
import { counted, listOf } from "../../findings/wording.js";
import {
  fixedTextOf,
  holesIn,
  isValueHole,
  type Pattern,
  patternOf,
  type Row,
  type Table,
} from "../layout.js";
import { type Cell, isDelimiterRow, type SourceLine, splitCells } from "../lines.js";
import { rowLoopsOf, type Stop } from "../outline.js";
import { quoted, type Reader, spanOf } from "../read/reader.js";
import { maskCodeSpans } from "../values/code-span.js";
import { folded, saysNone } from "../values/dress.js";
import { type Filling, type PatternReading, readPattern } from "../values/read-pattern.js";
import { blankOfPattern } from "../values/write-pattern.js";
import { blankOfRow, fillerCell, keyOf, keysIn } from "./row.js";

/** A table of a return, matched with the template's. */
export interface Grid {
  readonly table: Stop<Table>;
  readonly rows: readonly Stop<Row>[];
  readonly header: readonly string[];
  readonly positions: readonly number[];
  /** The columns that a fault in the header has already accounted for. */
  readonly lost: ReadonlySet<number>;
  readonly rowCount: number;
}

const FAILURE = /^(?:fail|error|block)/i;

export function takeRow(reader: Reader, grid: Grid, line: SourceLine): void {
  const written = cellsOf(reader, line, grid.header.length);
  const cells = grid.positions.map((position) => written[position] ?? { text: "", start: line.text.length });
  const texts = cells.map((cell) => cell.text);
  const keyed = claimByKey(reader, grid, texts);
  if (!keyed && standsForNoRows(grid, written)) {
    reader.collector.note(line, `The row ${quoted(line.text)} was read as an empty table.`);
    return;
  }
  if (isDelimiterRow(line.text) && line.text.includes("---")) {
    reader.collector.note(line, "A second delimiter row was not read.");
    return;
  }
  const stop = keyed ?? grid.rows.find((row) => isForItems(row, grid) || keyOf(row.slot) === undefined);
  if (!stop) takeExtraRow(reader, grid, texts, line);
  else if (written.length > grid.header.length) refuseLongRow(reader, grid, stop, line, written.length);
  else {
    if (written.length < grid.header.length) {
      const counts = `${counted(written.length, "cell")} where its header has ${grid.header.length}`;
      reader.collector.note(line, `The row has ${counts}; the rest were read as empty.`);
    }
    takeCells(reader, grid, stop, withValueInPlace(reader, stop.slot, cells, line), line);
  }
}

function standsForNoRows({ rowCount, table, rows }: Grid, cells: readonly Cell[]): boolean {
  if (rowCount !== 1 || rowLoopsOf(table.slot).length === 0) return false;
  const texts = cells.map(({ text }) => text);
  return fillerCell(texts, rows[0]?.slot.cells) !== -1;
}

/** A row that the template lacks is only noted, unless that would hide a failure among the others' results. */
function takeExtraRow(reader: Reader, grid: Grid, texts: readonly string[], line: SourceLine): void {
  const name = texts.find((text) => text !== "") ?? "";
  const isFailure = (text: string, column: number): boolean => {
    const values = grid.rows.map(({ slot: { cells } }) => {
      const [filling] = (cells[column] && readPattern(cells[column], text)?.fillings) ?? [];
      return isValueHole(filling?.hole) && filling.hole.place.form.choices && filling.reading.value;
    });
    // Only a column that several rows give their result in can be said to hold this row's.
    return values.filter((value) => typeof value === "string" && FAILURE.test(value)).length > 1;
  };
  if (!texts.some(isFailure)) reader.extra("row", name, line);
  else {
    const keys = keysIn(grid.table.slot).map((key) => key.text);
    reader.collector.faults.push({
      code: "data-invalid",
      span: spanOf(line),
      message: `The row ${quoted(name)} reports a failure, but is not in the template.`,
      expected: listOf(keys, "or"),
      hint: `Report it in the row ${listOf(keys, "or")}.`,
    });
  }
}

function isForItems(row: Stop<Row>, grid: Grid): boolean {
  return row.loops.length > grid.table.loops.length && !row.guards.some((guard) => guard.state === "empty");
}

function cellsOf(reader: Reader, line: SourceLine, width: number): Cell[] {
  const cells = splitCells(line.text);
  if (!line.text.includes("`")) return cells;
  const kept = splitCells(line.text, maskCodeSpans(line.text));
  // A row of the right width stands as it is, unless one of its cells plainly opens a span that the next closes.
  const isTorn = cells.some(({ text }) => text.startsWith("`") && text.length > 1 && !text.includes("`", 1));
  if (kept.length === cells.length || (cells.length === width && !isTorn)) return cells;
  reader.collector.note(line, "A pipe inside a code span was read as part of its cell.", { expected: "\\|" });
  return kept;
}

function claimByKey(reader: Reader, grid: Grid, texts: readonly string[]): Stop<Row> | undefined {
  if (keysIn(grid.table.slot).length === 0) return undefined;
  const find = (isSame: (key: string, text: string, cell: Pattern) => boolean): Stop | undefined =>
    reader.cursor.nearest((stop) => {
      const key = stop.table === grid.table ? keyOf(stop.slot as Row) : undefined;
      const cell = key && (stop.slot as Row).cells[key.column];
      return key !== undefined && isSame(key.text, texts[key.column] ?? "", cell as Pattern);
    });
  const found =
    find((key, text) => key === text) ??
    find((key, text) => folded(key) === folded(text)) ??
    (grid.rows.some((row) => isForItems(row, grid))
      ? undefined
      : find((_, text, cell) => readPattern(cell, text) !== undefined));
  return found as Stop<Row> | undefined;
}

function refuseLongRow(reader: Reader, grid: Grid, stop: Stop<Row>, line: SourceLine, count: number): void {
  if (!reader.enter(stop, line)) return;
  const message = `The row has ${count} cells where its header has ${grid.header.length}; a pipe inside a cell is written \\|.`;
  reader.refuseAll(stop.slot.cells, line, message, blankOfRow(stop.slot, grid.table.slot), line.text);
}

/** Moves a field's only value from a cell that the template leaves empty to its own, if that one is empty. */
function withValueInPlace(
  reader: Reader,
  row: Row,
  cells: readonly Cell[],
  line: SourceLine,
): readonly Cell[] {
  const stray = cells.findIndex(
    (cell, column) => cell.text !== "" && row.cells[column] && fixedTextOf(row.cells[column]) === "",
  );
  if (stray === -1) return cells;
  const [own, ...others] = [...row.cells.keys()].filter(
    (column) => holesIn(row.cells[column] as Pattern).length > 0,
  );
  if (own === undefined || others.length > 0 || cells[own]?.text !== "") return cells;
  reader.collector.note(
    line,
    `${quoted(cells[stray]?.text ?? "")} stands in another column than the template has it in.`,
  );
  return cells.with(own, cells[stray] as Cell).with(stray, cells[own]);
}

function takeCells(
  reader: Reader,
  grid: Grid,
  stop: Stop<Row>,
  cells: readonly Cell[],
  line: SourceLine,
): void {
  const patterns = stop.slot.cells;
  const readings = patterns.map((pattern, column) => readPattern(pattern, cells[column]?.text ?? ""));
  const fillings: Filling[] = [];
  for (const reading of readings) if (reading) fillings.push(...reading.fillings);
  if (!reader.enter(stop, line, fillings)) return;
  const isItem = isForItems(stop, grid);
  for (let column = 0; column < cells.length; column++) {
    const cell = cells[column] as Cell;
    const pattern = patterns[column] ?? patternOf();
    const span = {
      start: line.start + cell.start,
      end: Math.min(line.start + cell.start + cell.text.length, line.end),
    };
    if (grid.lost.has(column)) {
      for (const { place } of holesIn(pattern)) reader.collector.skip(reader.keysOf(place), spanOf(line));
    } else takeCell(reader, pattern, readings[column], cell.text, span, isItem);
  }
}

function takeCell(
  reader: Reader,
  pattern: Pattern,
  reading: PatternReading | undefined,
  text: string,
  span: Span,
  isItem: boolean,
): void {
  if (reading) reader.take(reading, span.start, span);
  if (text === "" || (reading && !reading.isLoose)) return;
  const expected = blankOfPattern(pattern, "cell");
  const holes = holesIn(pattern);
  const isAllLists = holes.length > 0 && holes.every((hole) => hole.separator !== undefined);
  if (reading || (holes.length === 0 && folded(text) === folded(expected))) {
    reader.collector.note(span, `${quoted(text)} was read as ${quoted(expected)}.`, { expected });
  } else if (isAllLists && saysNone(text)) {
    for (const hole of holes)
      reader.takeValue(hole, { value: [], isRepaired: hole === holes[0] }, text, span);
  } else if (holes.length === 0 && (expected === "" || !isItem)) {
    reader.collector.note(span, `The cell ${quoted(text)} has no place in the template, and was not read.`);
  } else reader.refuseMisfit(pattern, span, `The cell ${quoted(text)}`, expected, text);
}
