import { lineStartAt } from "../basics/lines.js";
import { matchAt } from "../basics/search.js";
import type { Span } from "../findings/source.js";
import { Phrase } from "./phrase.js";
import { Scanner, type StructureListener } from "./scanner.js";
import { tableCells } from "./syntax/table-rows.js";
import type { Container, Margin } from "./types.js";

// Both functions take the text of a `Listing`'s body, and give offsets in it.

const BULLET = /\S+[ \t]{1,4}/y;

export interface WrittenRow {
  readonly span: Span;
  readonly source: string;
  readonly cells: readonly Phrase[];
}

export interface WrittenItem {
  /** From the bullet to the end of the last line, nested items included. */
  readonly span: Span;
  /** Its indent, its bullet and the space after that. */
  readonly bullet: string;
  /** Its own blocks of text. The first is on the bullet's line. */
  readonly paragraphs: readonly Phrase[];
  readonly items: readonly WrittenItem[];
}

/** The header and the rows of a table, without the line of dashes between them. */
export function rowsOfTable(table: string): WrittenRow[] {
  const rows: WrittenRow[] = [];
  let start = 0;
  for (const [index, line] of table.split("\n").entries()) {
    const row = line.trimEnd();
    if (index !== 1) {
      const cells = tableCells(row).map(({ start: from, text }) => {
        // Each pipe in the text was written with a backslash.
        const length = text.includes("|") ? text.replaceAll("|", "\\|").length : text.length;
        return new Phrase(row.slice(from, from + length), start + from, true);
      });
      rows.push({ span: { start, end: start + row.length }, source: row, cells });
    }
    start += line.length + 1;
  }
  return rows;
}

export function itemsOfList(list: string): WrittenItem[] {
  const collector = new ItemCollector(list);
  new Scanner(list, false, collector).scan();
  collector.closeFrom(0, list.length);
  return collector.items;
}

interface OpenItem {
  readonly start: number;
  /** How many containers stand around it. */
  readonly depth: number;
  readonly paragraphs: Phrase[];
  readonly items: WrittenItem[];
}

class ItemCollector implements StructureListener {
  readonly items: WrittenItem[] = [];
  /** Outermost first. */
  readonly #open: OpenItem[] = [];
  #textStart: number | undefined;

  constructor(private readonly text: string) {}

  onTable(): void {}

  onBlankLine(lineStart: number, depth: number): void {
    this.closeFrom(depth, lineStart);
  }

  onBlock(lineStart: number, start: number, margin: Margin, container: Container | undefined): void {
    const depth = margin.containers.length;
    this.closeFrom(depth, lineStart);
    if (container?.kind === "indented" && container.bullet !== undefined)
      this.#open.push({ start, depth, paragraphs: [], items: [] });
    else if (container === undefined && this.#open.at(-1)?.depth === depth - 1) this.#textStart = start;
  }

  /** Ends, before the offset `limit`, the open text and each item inside `depth` or more containers. */
  closeFrom(depth: number, limit: number): void {
    if (this.#textStart !== undefined) {
      const source = this.text.slice(this.#textStart, limit).trimEnd();
      this.#open.at(-1)?.paragraphs.push(new Phrase(source, this.#textStart, false));
      this.#textStart = undefined;
    }
    while ((this.#open.at(-1)?.depth ?? -1) >= depth) {
      const { start, paragraphs, items } = this.#open.pop() as OpenItem;
      const span = { start, end: start + this.text.slice(start, limit).trimEnd().length };
      const indent = this.text.slice(lineStartAt(this.text, start), start).replace(/[^\s>]/g, " ");
      const bullet = indent + (matchAt(BULLET, this.text, start)?.[0] ?? "- ");
      (this.#open.at(-1)?.items ?? this.items).push({ span, bullet, paragraphs, items });
    }
  }
}
