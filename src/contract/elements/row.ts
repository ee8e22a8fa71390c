import { memoised } from "../../basics/collections.js";
import { isDelimiterRow } from "../lines.js";
import { TemplateRenderer } from "../render/renderer.js";
import {
  fixedTextOf,
  type LinePattern,
  type RowElement,
  type TableElement,
  type TemplateNode,
} from "../template/elements.js";
import { normalised, saysNone } from "../values/decoration.js";
import { encodeAt } from "../values/escape.js";
import { hasOnlyAbsentValues, renderPattern } from "../values/render-pattern.js";
import { meansEmpty } from "./line.js";

interface RowKey {
  readonly column: number;
  readonly text: string;
}

/** The first cell with fixed text, which identifies a row: `Lint` in `| Lint | {{result}} |`. */
export function keyOf({ cells }: RowElement): RowKey | undefined {
  const column = cells.findIndex((cell) => fixedTextOf(cell));
  return column === -1 ? undefined : { column, text: fixedTextOf(cells[column] as LinePattern) as string };
}

function rowsIn(nodes: readonly TemplateNode[]): RowElement[] {
  return nodes.flatMap((node) => {
    if (node.kind === "each" || node.kind === "if") return rowsIn([...node.body, ...node.otherwise]);
    return node.kind === "row" ? [node] : [];
  });
}

export const keysIn = memoised((table: TableElement): (RowKey & { row: RowElement })[] =>
  rowsIn(table.body).flatMap((row) => {
    const key = keyOf(row);
    return key ? [{ ...key, row }] : [];
  }),
);

/** A row with a fixed cell, such as `| Lint | {{result}} |`, is left out when all its values are absent. */
export function renderCells(
  row: RowElement,
  table: TableElement,
  renderer: TemplateRenderer,
): string[] | undefined {
  const isField =
    keyOf(row) !== undefined && !rowsIn(table.body.filter(({ kind }) => kind === "each")).includes(row);
  if (isField && hasOnlyAbsentValues(row.cells, renderer)) return undefined;
  const keys = keysIn(table).filter((key) => key.row !== row);
  const cells = row.cells.map((cell, column) => {
    const isMisread = (text: string): boolean =>
      keys.some((key) => key.column === column && normalised(key.text) === normalised(text));
    const text = renderPattern(cell, renderer, "cell", isMisread);
    // An `x-placeholder` may have escaped its pipe already.
    return (renderer.isBlank ? text.replaceAll("\\|", "|") : text).replaceAll("|", "\\|");
  });
  const first = isDelimiterRow(`${cells.join("|")}|`)
    ? cells.findIndex((cell) => cell !== "")
    : fillerCell(cells, row.cells);
  if (keyOf(row) === undefined && first !== -1) cells[first] = encodeAt(cells[first] as string, 0);
  return cells;
}

export function printRow(cells: readonly string[]): string {
  return `|${cells.map((cell) => (cell === "" ? " " : ` ${cell} `)).join("|")}|`;
}

export function blankOfRow(row: RowElement, table: TableElement): string {
  const cells = renderCells(row, table, new TemplateRenderer(undefined));
  return cells ? printRow(cells) : "";
}

/** For a row that only says "no rows", such as `| none | — |`: the index of the first such word. Otherwise -1. */
export function fillerCell(cells: readonly string[], patterns: readonly LinePattern[] = []): number {
  if (!cells.every((cell) => cell === "" || saysNone(cell))) return -1;
  return cells.findIndex(
    (cell, column) => cell !== "" && (!patterns[column] || meansEmpty(patterns[column], cell)),
  );
}
