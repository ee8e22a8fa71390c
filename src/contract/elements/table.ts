import { memoised } from "../../basics/collections.js";
import { openingRun } from "../../markdown/syntax/fence-lines.js";
import { isDelimiterRow, type SourceLine, splitCells } from "../lines.js";
import { spanOf } from "../parse/messages.js";
import type { ReturnParser } from "../parse/parser.js";
import type { TemplateRenderer } from "../render/renderer.js";
import { rowLoopsOf, type Slot } from "../template/compiled-template.js";
import { fieldsIn, isFreeText, type RowElement, type TableElement } from "../template/elements.js";
import { looksLikeLabel } from "./label.js";
import { type FoundTable, parseRow } from "./parse-row.js";
import { printRow, renderCells } from "./row.js";
import { checkHeader, matchTable, type TableMatch } from "./table-header.js";

const OUTER_PIPES = /^\||\|$/g;
const CELL_BREAK = /(?<!\\)\|/;

/** If the array is absent, the table is left out: a header alone means an empty array. */
export function renderTable(element: TableElement, renderer: TemplateRenderer): void {
  const loops = rowLoopsOf(element);
  const isWithoutArray = loops.length > 0 && !loops.some(({ path }) => Array.isArray(renderer.valueAt(path)));
  const rows: string[][] = [];
  renderer.walk(element.body, (node) => {
    const cells = node.kind === "row" ? renderCells(node, element, renderer) : undefined;
    if (cells) rows.push(cells);
  });
  if (rows.length === 0 && isWithoutArray && !renderer.isBlank) return;
  const unused = element.optionalColumns?.filter((column) => rows.every((cells) => !cells[column])) ?? [];
  const used = (cells: string[]): string[] => cells.filter((_, column) => !unused.includes(column));
  const narrowed = (line: string): string =>
    `|${used(line.replace(OUTER_PIPES, "").split(CELL_BREAK)).join("|")}|`;
  for (const line of element.head) renderer.write(unused.length > 0 ? narrowed(line) : line);
  for (const cells of rows) renderer.write(printRow(unused.length > 0 ? used(cells) : cells));
  // A line right under a table would be one more row.
  renderer.gap();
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
  const { lines, next } = rowsFrom(parser, index + (hasDelimiter ? 2 : 1), head);
  const lost = checkHeader(parser, match, rows, head, lines);
  const found: FoundTable = { slot, rows, header, positions, lost, rowCount: lines.length };
  resume(parser, found, lines, head);
  for (const line of lines) parseRow(parser, found, line);
  const last = lines.at(-1);
  if (last && !parser.lineAt(parser.skipBlanks(next)) && isCutShort(last, head)) {
    const hint = "Give the row all its cells, and end it with |.";
    parser.collector.warn(last, "The return ends inside this row, so it may be cut off.", { hint });
  }
  return next;
}

function isCutShort(row: SourceLine, head: SourceLine): boolean {
  return (
    (head.text.endsWith("|") && !row.text.endsWith("|")) ||
    splitCells(row.text).length < splitCells(head.text).length
  );
}

/** For each table of the template, the rows that the return has given. Names are worked out only for a second table. */
const givenRows = memoised((_parser: ReturnParser) => new Map<Slot, () => Set<string>>());

/**
 * Lets a second table with the same header add its rows to the first. If it names a row again, it may be a
 * correction instead. It then starts from the first row, so that each difference is reported.
 */
function resume(
  parser: ReturnParser,
  table: FoundTable,
  lines: readonly SourceLine[],
  head: SourceLine,
): void {
  const [loop, ...others] = rowLoopsOf(table.slot.element);
  const row = loop && table.rows.findLast(({ loops }) => loops.includes(loop));
  if (!row || others.length > 0 || table.slot.loops.length > 0) return;
  // A row's name is its first cell of free text, or else all of it.
  const column = row.element.cells.findIndex((cell) => isFreeText(fieldsIn(cell)[0]));
  const names = (): string[] =>
    lines.map(({ text }) => splitCells(text)[table.positions[column] ?? -1]?.text ?? text);
  const earlier = givenRows(parser).get(table.slot)?.();
  givenRows(parser).set(table.slot, () => earlier ?? new Set(names()));
  if (!earlier) return;
  const isRepeat = names().some((name) => earlier.has(name));
  for (const name of names()) earlier.add(name);
  const items = parser.collector.valueAt(parser.keysOf(loop.path));
  if (isRepeat || !Array.isArray(items) || items.length === 0) return;
  parser.cursor.current = row;
  parser.cursor.indexes.set(loop, items.length - 1);
  parser.collector.note(head, "The table continues an earlier one, and its rows were added.");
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
