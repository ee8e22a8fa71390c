import type { Span } from "../../findings/source.js";
import { counted, listOf } from "../../findings/wording.js";
import type { TableCell } from "../../markdown/syntax/table-rows.js";
import { isDelimiterRow, type SourceLine, splitCells } from "../lines.js";
import { quoted, spanOf } from "../parse/messages.js";
import type { ReturnParser } from "../parse/parser.js";
import { reportRemark } from "../parse/remarks.js";
import { rowLoopsOf, type Slot } from "../template/compiled-template.js";
import {
  fieldsIn,
  fixedTextOf,
  isValueField,
  type LinePattern,
  patternOf,
  type RowElement,
  type TableElement,
} from "../template/elements.js";
import type { FieldCapture, PatternReading } from "../values/capture.js";
import { maskCodeSpans } from "../values/code-span.js";
import { normalised, remarkOnNone, saysNone } from "../values/decoration.js";
import { readPattern } from "../values/read-pattern.js";
import { isHarmless } from "../values/remark.js";
import { blankOfPattern } from "../values/render-pattern.js";
import { blankOfRow, fillerCell, keyOf, keysIn } from "./row.js";

/** A table in a return, matched with a table of the template. */
export interface FoundTable {
  readonly slot: Slot<TableElement>;
  readonly rows: readonly Slot<RowElement>[];
  readonly header: readonly string[];
  readonly positions: readonly number[];
  /** The columns that are missing or given twice. The header has the finding, so their cells get none. */
  readonly lost: ReadonlySet<number>;
  readonly rowCount: number;
}

const FAILURE = /^(?:fail|error|block)/i;

export function parseRow(parser: ReturnParser, table: FoundTable, line: SourceLine): void {
  const written = cellsOf(parser, line, table.header.length);
  const cells = table.positions.map(
    (position) => written[position] ?? { text: "", start: line.text.length, end: line.text.length },
  );
  const texts = cells.map((cell) => cell.text);
  const keyed = matchByKey(parser, table, texts);
  if (!keyed && standsForNoRows(table, written)) {
    const remark = written.map(({ text }) => remarkOnNone(text)).find((words) => !isHarmless(words));
    if (remark) reportRemark(parser, remark, line);
    parser.collector.note(line, `The row ${quoted(line.text)} was read as an empty table.`);
    return;
  }
  if (isDelimiterRow(line.text) && line.text.includes("---")) {
    parser.collector.note(line, "A second delimiter row was not read.");
    return;
  }
  const slot = keyed ?? table.rows.find((row) => isForItems(row, table) || keyOf(row.element) === undefined);
  if (!slot) parseExtraRow(parser, table, texts, line);
  else if (written.length > table.header.length) refuseLongRow(parser, table, slot, line, written.length);
  else {
    if (written.length < table.header.length) {
      const counts = `${counted(written.length, "cell")} where its header has ${table.header.length}`;
      parser.collector.note(line, `The row has ${counts}; the rest were read as empty.`);
    }
    parseCells(parser, table, slot, withValueInPlace(parser, slot.element, cells, line), line);
  }
}

function standsForNoRows({ rowCount, slot, rows }: FoundTable, cells: readonly TableCell[]): boolean {
  if (rowCount !== 1 || rowLoopsOf(slot.element).length === 0) return false;
  const texts = cells.map(({ text }) => text);
  return fillerCell(texts, rows[0]?.element.cells) !== -1;
}

/** A row that the template lacks gets a warning. If it reports a failure, as `| Build | fail |` does, it is an error. */
function parseExtraRow(
  parser: ReturnParser,
  table: FoundTable,
  texts: readonly string[],
  line: SourceLine,
): void {
  const name = texts.find((text) => text !== "") ?? "";
  const isFailure = (text: string, column: number): boolean => {
    const values = table.rows.map(({ element: { cells } }) => {
      const [capture] = (cells[column] && readPattern(cells[column], text)?.captures) ?? [];
      return isValueField(capture?.field) && capture.field.path.schema.choices && capture.reading.value;
    });
    // This is a column of results only if at least two of the template's rows allow this failure in it.
    return values.filter((value) => typeof value === "string" && FAILURE.test(value)).length > 1;
  };
  if (!texts.some(isFailure)) parser.unread.reportNamed("row", name, line);
  else {
    const keys = keysIn(table.slot.element).map((key) => key.text);
    parser.collector.faults.push({
      code: "data-invalid",
      span: spanOf(line),
      message: `The row ${quoted(name)} reports a failure, but is not in the template.`,
      expected: listOf(keys, "or"),
      hint: `Report it in the row ${listOf(keys, "or")}.`,
    });
  }
}

function isForItems(row: Slot<RowElement>, table: FoundTable): boolean {
  return (
    row.loops.length > table.slot.loops.length &&
    !row.conditions.some((condition) => condition.state === "empty")
  );
}

function cellsOf(parser: ReturnParser, line: SourceLine, width: number): TableCell[] {
  const cells = splitCells(line.text);
  if (!line.text.includes("`")) return cells;
  const kept = splitCells(line.text, maskCodeSpans(line.text));
  // Keep the plain split if it gives the right number of cells, unless it cuts a code span in two.
  const isTorn = cells.some(({ text }) => text.startsWith("`") && text.length > 1 && !text.includes("`", 1));
  if (kept.length === cells.length || (cells.length === width && !isTorn)) return cells;
  parser.collector.note(line, "A pipe inside a code span was read as part of its cell.", { expected: "\\|" });
  return kept;
}

function matchByKey(
  parser: ReturnParser,
  table: FoundTable,
  texts: readonly string[],
): Slot<RowElement> | undefined {
  if (keysIn(table.slot.element).length === 0) return undefined;
  const find = (isSame: (key: string, text: string, cell: LinePattern) => boolean): Slot | undefined =>
    parser.cursor.nearest((slot) => {
      const key = slot.table === table.slot ? keyOf(slot.element as RowElement) : undefined;
      const cell = key && (slot.element as RowElement).cells[key.column];
      return key !== undefined && isSame(key.text, texts[key.column] ?? "", cell as LinePattern);
    });
  const slot =
    find((key, text) => key === text) ??
    find((key, text) => normalised(key) === normalised(text)) ??
    (table.rows.some((row) => isForItems(row, table))
      ? undefined
      : find((_, text, cell) => readPattern(cell, text) !== undefined));
  return slot as Slot<RowElement> | undefined;
}

function refuseLongRow(
  parser: ReturnParser,
  table: FoundTable,
  slot: Slot<RowElement>,
  line: SourceLine,
  count: number,
): void {
  if (!parser.enter(slot, line)) return;
  const message = `The row has ${count} cells where its header has ${table.header.length}; a pipe inside a cell is written \\|.`;
  parser.refuseAll(
    slot.element.cells,
    line,
    message,
    blankOfRow(slot.element, table.slot.element),
    line.text,
  );
}

/**
 * Repairs a value in the wrong column. For the row `| Total | {{n}} | |`, `| Total | | 5 |` is read as
 * `| Total | 5 | |`.
 */
function withValueInPlace(
  parser: ReturnParser,
  row: RowElement,
  cells: readonly TableCell[],
  line: SourceLine,
): readonly TableCell[] {
  const stray = cells.findIndex(
    (cell, column) => cell.text !== "" && row.cells[column] && fixedTextOf(row.cells[column]) === "",
  );
  if (stray === -1) return cells;
  const [own, ...others] = [...row.cells.keys()].filter(
    (column) => fieldsIn(row.cells[column] as LinePattern).length > 0,
  );
  if (own === undefined || others.length > 0 || cells[own]?.text !== "") return cells;
  parser.collector.note(
    line,
    `${quoted(cells[stray]?.text ?? "")} is not in the column where the template has it.`,
  );
  return cells.with(own, cells[stray] as TableCell).with(stray, cells[own]);
}

function parseCells(
  parser: ReturnParser,
  table: FoundTable,
  slot: Slot<RowElement>,
  cells: readonly TableCell[],
  line: SourceLine,
): void {
  const patterns = slot.element.cells;
  const readings = patterns.map((pattern, column) => readPattern(pattern, cells[column]?.text ?? ""));
  const captures: FieldCapture[] = [];
  for (const reading of readings) if (reading) captures.push(...reading.captures);
  if (!parser.enter(slot, line, captures)) return;
  const isItem = isForItems(slot, table);
  for (let column = 0; column < cells.length; column++) {
    const cell = cells[column] as TableCell;
    const pattern = patterns[column] ?? patternOf();
    const span = {
      start: line.start + cell.start,
      end: Math.min(line.start + cell.start + cell.text.length, line.end),
    };
    if (table.lost.has(column)) {
      for (const { path } of fieldsIn(pattern)) parser.collector.skip(parser.keysOf(path), spanOf(line));
    } else parseCell(parser, pattern, readings[column], cell.text, span, isItem);
  }
}

function parseCell(
  parser: ReturnParser,
  pattern: LinePattern,
  reading: PatternReading | undefined,
  text: string,
  span: Span,
  isItem: boolean,
): void {
  if (reading) parser.record(reading, span.start, span);
  if (text === "" || (reading && !reading.isLoose)) return;
  const expected = blankOfPattern(pattern, "cell");
  const fields = fieldsIn(pattern);
  const isAllLists = fields.length > 0 && fields.every((field) => field.separator !== undefined);
  if (reading || (fields.length === 0 && normalised(text) === normalised(expected))) {
    parser.collector.note(span, `${quoted(text)} was read as ${quoted(expected)}.`, { expected });
  } else if (isAllLists && saysNone(text)) {
    for (const field of fields)
      parser.recordValue(
        field,
        { value: [], remark: remarkOnNone(text), isRepaired: field === fields[0] },
        text,
        span,
      );
  } else if (fields.length === 0 && (expected === "" || !isItem)) {
    parser.collector.warn(span, `The cell ${quoted(text)} has no place in the template, and was not read.`);
  } else parser.refuseMismatch(pattern, span, `The cell ${quoted(text)}`, expected, text);
}
