import { listOf } from "../../findings/wording.js";
import { isDelimiterRow, type SourceLine, splitCells } from "../lines.js";
import { quoted, spanOf } from "../parse/messages.js";
import type { ReturnParser } from "../parse/parser.js";
import { reportRemark } from "../parse/remarks.js";
import { isSlotOf, rowLoopsOf, type Slot } from "../template/compiled-template.js";
import { fieldsIn, type RowElement, type TableElement } from "../template/elements.js";
import { normalised, remarkCuts } from "../values/decoration.js";

export interface TableMatch {
  readonly slot: Slot<TableElement>;
  readonly header: readonly string[];
  /** For each column of the template, its index in the return's header, or -1. */
  readonly positions: readonly number[];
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
    const positions = positionsOf(slot.element, header);
    const count = positions.filter((position) => position !== -1).length;
    const isWhole = hasColumns(slot.element, positions);
    const isLikely =
      isWhole ||
      (hasDelimiter &&
        count * 2 >= positions.length - (slot.element.optionalColumns?.length ?? 0) &&
        !isFinished(parser, slot));
    if (isLikely && count > bestCount) [best, bestCount] = [{ slot, header, positions }, count];
    return isWhole && count === header.length;
  });
  return best;
}

/** Each table of the template, in any section, whose columns the header at `index` has. */
export function tablesWithHeader(parser: ReturnParser, index: number): TableMatch[] {
  const { text } = parser.input.lines[index] as SourceLine;
  if (!text.includes("|") || !isDelimiterRow(parser.input.lines[index + 1]?.text)) return [];
  const header = splitCells(text).map((cell) => cell.text);
  return parser.template.slots.flatMap((slot) => {
    // `| Field | Value |` is the header of many tables, so only a table with a row for each item counts.
    if (!isSlotOf(slot, "table") || rowLoopsOf(slot.element).length === 0) return [];
    const positions = positionsOf(slot.element, header);
    return hasColumns(slot.element, positions) ? { slot, header, positions } : [];
  });
}

/** Whether a table under an unknown heading can only be this one: its list is required, but its heading is not. */
export function isMissingTable(parser: ReturnParser, slot: Slot<TableElement>): boolean {
  const { cursor } = parser;
  const isRequired =
    slot.conditions.length > 0 && rowLoopsOf(slot.element).every(({ path }) => path.isRequired);
  const isUnderOtherTable = parser.template.slots.some(
    (other) => other.element.kind === "table" && cursor.isInSection(other),
  );
  return (
    isRequired && slot.loops.length === 0 && !cursor.hasSeen(slot) && !isUnderOtherTable && !parser.isSkipping
  );
}

function hasColumns({ optionalColumns }: TableElement, positions: readonly number[]): boolean {
  return positions.every((position, column) => position !== -1 || optionalColumns?.includes(column));
}

function isFinished(parser: ReturnParser, slot: Slot): boolean {
  return slot.loops.length === 0 && parser.cursor.hasSeen(slot);
}

function positionsOf({ columns, names: allNames }: TableElement, header: readonly string[]): number[] {
  if (columns.every((column, index) => column === header[index])) return columns.map((_, index) => index);
  const names = header.map(normalised);
  const positions: number[] = [];
  for (const [index, column] of columns.entries()) {
    const isFree = (position: number): boolean => !positions.includes(position);
    const exact = header.findIndex((name, position) => name === column && isFree(position));
    const loose = (): number | undefined =>
      (allNames?.[index] ?? [column])
        .map((word) => names.findIndex((name, position) => name === normalised(word) && isFree(position)))
        .find((position) => position !== -1);
    // `Name (short)` is the column `Name`, unless there is a `Name (long)` too.
    const remarked = (): number => {
      const [only = -1, ...others] = [...header.keys()].filter(
        (position) =>
          isFree(position) && remarkOnName(header[position] as string, allNames?.[index] ?? [column]),
      );
      return others.length > 0 || columns.some((name) => normalised(name) === names[only]) ? -1 : only;
    };
    positions.push(exact === -1 ? (loose() ?? remarked()) : exact);
  }
  return positions;
}

/** The remark in a header cell that is one of the names with a remark. */
function remarkOnName(cell: string, names: readonly string[]): string | undefined {
  const [cut] = remarkCuts(cell);
  return cut && names.some((name) => normalised(name) === normalised(cut.head)) ? cut.remark : undefined;
}

/** Reports extra, missing, repeated and reordered columns. Returns the columns that cannot be read. */
export function checkHeader(
  parser: ReturnParser,
  match: TableMatch,
  rows: readonly Slot<RowElement>[],
  head: SourceLine,
  lines: readonly SourceLine[],
): Set<number> {
  const { slot, header, positions } = match;
  const { columns, optionalColumns } = slot.element;
  const { faults } = parser.collector;
  const expected = `| ${columns.join(" | ")} |`;
  const span = spanOf(head);
  const lost = new Set<number>();
  for (const [position, name] of header.entries()) {
    const column = positions.indexOf(position);
    if (column !== -1) {
      const remark =
        name !== columns[column] &&
        remarkOnName(name, slot.element.names?.[column] ?? [columns[column] as string]);
      if (remark) reportRemark(parser, remark, span);
      continue;
    }
    const twin = columns.findIndex((column) => normalised(column) === normalised(name));
    if (twin === -1) {
      const values = lines.map(({ text }) => splitCells(text)[position]?.text ?? "");
      parser.unread.reportNamed("column", name, span, { values });
    } else {
      lost.add(twin);
      faults.push({
        code: "return-ambiguous",
        span,
        message: `The table has the column ${quoted(name)} twice.`,
        expected,
      });
    }
  }
  const missing = [...columns.keys()].filter(
    (column) => positions[column] === -1 && !optionalColumns?.includes(column),
  );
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
  const present = (slot.element.names ?? columns.map((name) => [name])).filter(
    (_, column) => positions[column] !== -1,
  );
  if (known.some((name, index) => !present[index]?.includes(name))) {
    parser.collector.note(
      span,
      "The table's columns are in another order or spelling, and were read by name.",
      { expected },
    );
  }
  return lost;
}
