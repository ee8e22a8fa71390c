import { partitionPoint } from "../basics/collections.js";
import { LINE_END, lineEndAt } from "../basics/lines.js";
import { countOf } from "../basics/search.js";

/** A stretch of a text in UTF-16 offsets; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Both count from 1. Columns count UTF-16 code units, as editors and SARIF do. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** A text with its name. It never holds a BOM, and keeps its own line ends. */
export class Source {
  #lineStarts: Uint32Array | undefined;

  /** @param file The path from the project's root, with forward slashes; absent for text held in memory. */
  constructor(
    readonly text: string,
    readonly file?: string,
  ) {}

  positionAt(offset: number): Position {
    const starts = this.#starts();
    const inside = Math.max(0, Math.min(offset, this.text.length));
    const line = partitionPoint(starts, (start) => start <= inside);
    return { line, column: inside - (starts[line - 1] as number) + 1 };
  }

  get lineCount(): number {
    return this.#starts().length;
  }

  /** The text of a line without its line end, or undefined outside the text. */
  lineText(line: number): string | undefined {
    const start = this.#starts()[line - 1];
    return start === undefined ? undefined : this.text.slice(start, lineEndAt(this.text, start));
  }

  /** Built on first use: a clean file never needs a position. */
  #starts(): Uint32Array {
    this.#lineStarts ??= lineStartsIn(this.text);
    return this.#lineStarts;
  }
}

/** Counts the lines first: an array that grows to millions of items takes several times the memory. */
function lineStartsIn(text: string): Uint32Array {
  const starts = new Uint32Array(countOf(LINE_END, text) + 1);
  const lineEnd = new RegExp(LINE_END);
  for (let line = 1; lineEnd.test(text); line++) starts[line] = lineEnd.lastIndex;
  return starts;
}
