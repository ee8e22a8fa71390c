import { listOf } from "../../findings/wording.js";
import { openingRun } from "../../markdown/syntax/fence-lines.js";
import { isDelimiterRow, type SourceLine, splitCells } from "../lines.js";
import { quoted, spanOf } from "../parse/messages.js";
import type { ReturnParser } from "../parse/parser.js";
import type { TemplateRenderer } from "../render/renderer.js";
import { isSlotOf, rowLoopsOf, type Slot } from "../template/compiled-template.js";
import { fieldsIn, type RowElement, type TableElement } from "../template/elements.js";
import { normalised } from "../values/decoration.js";
import { looksLikeLabel } from "./label.js";
import { type FoundTable, parseRow } from "./parse-row.js";
import { renderRow } from "./row.js";

export interface TableMatch {
  readonly slot: Slot<TableElement>;
  readonly header: readonly string[];
  /** For each column of the template, its index in the return's header, or -1. */
  readonly positions: readonly number[];
}

/** If the array is absent, the table is left out: a header alone means an empty array. */
export function renderTable(element: TableElement, renderer: TemplateRenderer): void {
  const loops = rowLoopsOf(element);
  const isWithoutArray = loops.length > 0 && !loops.some(({ path }) => Array.isArray(renderer.valueAt(path)));
  let hasHead = false;
  const write = (line: string | undefined): void => {
    if (!hasHead) renderer.write(element.head.join("\n"));
    hasHead = true;
    if (line !== undefined) renderer.write(line);
  };
  if (renderer.isBlank || !isWithoutArray) write(undefined);
  renderer.walk(element.body, (node) => {
    const row = node.kind === "row" ? renderRow(node, element, renderer) : undefined;
    if (row !== undefined) write(row);
  });
  // A line right under a table would be one more row.
  if (hasHead) renderer.gap();
}

/** Finds the slot for the table header at `index`: the table of this section with the most columns in common. */
export function matchTable(parser: ReturnParser, index: number): TableMatch | undefined {
  const { cursor } = parser;
  const line = parser.lineAt(index) as SourceLine;
  const hasDelimiter = isDelimiterRow(parser.lineAt(index + 1)?.text);
  if (!line.text.includes("|") || !(hasDelimiter || line.text.startsWith("|"))) return undefined;
  const header = splitCells(line.text).map((cell) => cell.text);
  let best: TableMatch | undefined;
  let bestCount = 0;
  cursor.nearest((slot) => {
    if (!isSlotOf(slot, "table") || !cursor.isInSection(slot)) return false;
    const positions = positionsOf(slot.element.columns, header);
    const count = positions.filter((position) => position !== -1).length;
    const isWhole = count === positions.length;
    const isLikely = isWhole || (hasDelimiter && count * 2 >= positions.length && !isFinished(parser, slot));
    if (isLikely && count > bestCount) [best, bestCount] = [{ slot, header, positions }, count];
    return isWhole && count === header.length;
  });
  return best;
}

function isFinished(parser: ReturnParser, slot: Slot): boolean {
  return slot.loops.length === 0 && parser.cursor.hasSeen(slot);
}

function positionsOf(columns: readonly string[], header: readonly string[]): number[] {
  if (columns.every((column, index) => column === header[index])) return columns.map((_, index) => index);
  const names = header.map(normalised);
  const positions: number[] = [];
  for (const column of columns) {
    const isFree = (position: number): boolean => !positions.includes(position);
    const exact = header.findIndex((name, position) => name === column && isFree(position));
    positions.push(
      exact === -1
        ? names.findIndex((name, position) => name === normalised(column) && isFree(position))
        : exact,
    );
  }
  return positions;
}

/** Reads a table and gives the index of the line after it. */
export function parseTable(parser: ReturnParser, match: TableMatch, index: number): number {
  const { slot, header, positions } = match;
  const head = parser.lineAt(index) as SourceLine;
  parser.enter(slot, head);
  const rows = parser.template.slots.filter((row): row is Slot<RowElement> => row.table === slot);
  for (const loop of rowLoopsOf(slot.element)) {
    if (!loop.path.isForeign) parser.collector.imply(parser.keysOf(loop.path), [], spanOf(head));
  }
  const hasDelimiter = isDelimiterRow(parser.lineAt(index + 1)?.text);
  if (!hasDelimiter) parser.collector.note(head, "The table has no delimiter row under its header.");
  const lost = checkHeader(parser, match, rows, head);
  const { lines, next } = rowsFrom(parser, index + (hasDelimiter ? 2 : 1), head);
  const found: FoundTable = { slot, rows, header, positions, lost, rowCount: lines.length };
  for (const line of lines) parseRow(parser, found, line);
  return next;
}

/** A table's rows, and the index of the line after them. Rows after a blank line or one line of text count too. */
function rowsFrom(
  parser: ReturnParser,
  from: number,
  head: SourceLine,
): { lines: SourceLine[]; next: number } {
  const lines: SourceLine[] = [];
  for (let next = from; ; ) {
    const start = parser.skipBlanks(next);
    const at = isRow(parser, start, start > next, head) ? start : rowAfterRemark(parser, start, head);
    if (at === undefined) return { lines, next };
    const line = parser.lineAt(at) as SourceLine;
    if (at > start) parser.unread.reportLines(start, start + 1);
    else if (at > next)
      parser.collector.note(line, "A blank line breaks the table; the rows after it were read too.");
    lines.push(line);
    next = at + 1;
  }
}

/** If the line at `index` is text in the middle of a table, the index of the row after it. */
function rowAfterRemark(parser: ReturnParser, index: number, head: SourceLine): number | undefined {
  const remark = parser.lineAt(index);
  if (remark?.kind !== "text" || remark.text.startsWith("|") || openingRun(remark.text)) return undefined;
  const at = parser.skipBlanks(index + 1);
  const isAsWide = splitCells(parser.lineAt(at)?.text ?? "").length === splitCells(head.text).length;
  const goesOn =
    isAsWide && isRow(parser, at, true, head) && !looksLikeLabel(parser.template, remark.content);
  return goesOn && !matchTable(parser, at) ? at : undefined;
}

function isRow(parser: ReturnParser, index: number, followsGap: boolean, head: SourceLine): boolean {
  const line = parser.lineAt(index);
  if (!line || (line.kind !== "text" && line.kind !== "item") || !line.text.includes("|")) return false;
  if (line.text.startsWith("<!--")) return false;
  if (isDelimiterRow(parser.lineAt(index + 1)?.text) && (followsGap || matchTable(parser, index)))
    return false;
  if (line.text.startsWith("|")) return true;
  return !followsGap && (!head.text.startsWith("|") || !looksLikeLabel(parser.template, line.content));
}

/** Reports extra, missing, repeated and reordered columns. Returns the columns that cannot be read. */
function checkHeader(
  parser: ReturnParser,
  match: TableMatch,
  rows: readonly Slot<RowElement>[],
  head: SourceLine,
): Set<number> {
  const { slot, header, positions } = match;
  const { columns } = slot.element;
  const { faults } = parser.collector;
  const expected = `| ${columns.join(" | ")} |`;
  const span = spanOf(head);
  const lost = new Set<number>();
  for (const [position, name] of header.entries()) {
    if (positions.includes(position)) continue;
    const twin = columns.findIndex((column) => normalised(column) === normalised(name));
    if (twin === -1) parser.unread.reportNamed("column", name, span);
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
      ({ element }) =>
        element.cells[column] && fieldsIn(element.cells[column]).some(({ path }) => path.isRequired),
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
  } else if (missing.length > 0) parser.collector.note(span, lacks, { expected });
  const known = header.filter((_, position) => positions.includes(position));
  const present = columns.filter((_, column) => positions[column] !== -1);
  if (known.some((name, index) => name !== present[index])) {
    parser.collector.note(
      span,
      "The table's columns are in another order or spelling, and were read by name.",
      { expected },
    );
  }
  return lost;
}
