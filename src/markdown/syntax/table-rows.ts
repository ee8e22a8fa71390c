import { matchesAt } from "../../basics/search.js";
import { isEscaped } from "./code-spans.js";

export interface TableCell {
  /** Trimmed, with `\|` read as a pipe. */
  readonly text: string;
  /** Where the trimmed text starts and ends in the row. */
  readonly start: number;
  readonly end: number;
}

const DELIMITER_ROW = /\|?[ \t]*:?-+:?[ \t]*(?:\|[ \t]*:?-+:?[ \t]*){0,9999}(?:\|[ \t]*)?(?![^\r\n])/y;

/** Whether the line from `offset` on is a row such as `|---|:-:|`, which stands under a table's header. */
export function isDelimiterRowAt(text: string, offset: number): boolean {
  return matchesAt(DELIMITER_ROW, text, offset);
}

/**
 * The cells of a trimmed row. `| a | b \| c |` and `a | b \| c` both give `a` and `b | c`.
 * @param mask A copy of the row, of the same length, in which the pipes that must not split it are hidden.
 */
export function tableCells(row: string, mask = row): TableCell[] {
  const cells: TableCell[] = [];
  for (let from = row.startsWith("|") ? 1 : 0; from < row.length; ) {
    const border = nextCellBorder(mask, from) ?? row.length;
    const padded = row.slice(from, border);
    const text = padded.trim();
    const start = text === "" ? from : border - padded.trimStart().length;
    cells.push({ text: unescapePipes(text), start, end: start + text.length });
    from = border + 1;
  }
  return cells;
}

/** The first pipe from `offset` on that ends a cell. `\|` does not, but `\\|` does. */
export function nextCellBorder(text: string, offset = 0): number | undefined {
  let pipe = text.indexOf("|", offset);
  while (pipe !== -1 && isEscaped(text, pipe)) pipe = text.indexOf("|", pipe + 1);
  return pipe === -1 ? undefined : pipe;
}

/** A table reads `\|` as a pipe, even inside a code span. */
export function unescapePipes(cell: string): string {
  return cell.includes("|") ? cell.replaceAll("\\|", "|") : cell;
}
