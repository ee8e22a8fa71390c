import { memoised } from "../../basics/collections.js";
import { type Block, fixedTextOf, type Pattern, type Row, type Table } from "../layout.js";
import { isDelimiterRow } from "../lines.js";
import { folded, saysNone } from "../values/dress.js";
import { encodeAt } from "../values/escape.js";
import { isVacant, writePattern } from "../values/write-pattern.js";
import { Writer } from "../writer.js";
import { meansEmpty } from "./line.js";

interface RowKey {
  readonly column: number;
  readonly text: string;
}

/** A row's first fixed cell, by which a row for a field is known. */
export function keyOf({ cells }: Row): RowKey | undefined {
  const column = cells.findIndex((cell) => fixedTextOf(cell));
  return column === -1 ? undefined : { column, text: fixedTextOf(cells[column] as Pattern) as string };
}

function rowsIn(blocks: readonly Block[]): Row[] {
  return blocks.flatMap((block) => {
    if (block.kind === "each" || block.kind === "if") return rowsIn([...block.body, ...block.otherwise]);
    return block.kind === "row" ? [block] : [];
  });
}

export const keysIn = memoised((table: Table): (RowKey & { row: Row })[] =>
  rowsIn(table.body).flatMap((row) => {
    const key = keyOf(row);
    return key ? [{ ...key, row }] : [];
  }),
);

/** A row for a field is left out when all its values are absent. */
export function writeRow(row: Row, table: Table, writer: Writer): string | undefined {
  const isField =
    keyOf(row) !== undefined && !rowsIn(table.body.filter(({ kind }) => kind === "each")).includes(row);
  if (isField && isVacant(row.cells, writer)) return undefined;
  const keys = keysIn(table).filter((key) => key.row !== row);
  const cells = row.cells.map((cell, column) => {
    const collides = (text: string): boolean =>
      keys.some((key) => key.column === column && folded(key.text) === folded(text));
    return writePattern(cell, writer, "cell", collides).replaceAll("|", "\\|");
  });
  const first = isDelimiterRow(`${cells.join("|")}|`)
    ? cells.findIndex((cell) => cell !== "")
    : fillerCell(cells, row.cells);
  if (keyOf(row) === undefined && first !== -1) cells[first] = encodeAt(cells[first] as string, 0);
  return `|${cells.map((cell) => (cell === "" ? " " : ` ${cell} `)).join("|")}|`;
}

export function blankOfRow(row: Row, table: Table): string {
  return writeRow(row, table, new Writer(undefined)) ?? "";
}

/** In a row such as `| none | — |`, which only fills an empty table, the first cell that says so. Else -1. */
export function fillerCell(cells: readonly string[], patterns: readonly Pattern[] = []): number {
  if (!cells.every((cell) => cell === "" || saysNone(cell))) return -1;
  return cells.findIndex(
    (cell, column) => cell !== "" && (!patterns[column] || meansEmpty(patterns[column], cell)),
  );
}
