import type { Span } from "../findings/source.js";
import { lineEndAbove } from "./margin.js";
import type { ScannedText } from "./scan.js";
import { isDelimiterRowAt, tableCells } from "./syntax/table-rows.js";

/** The block of text, such as a paragraph, to which the scanner is still adding lines. */
export class OpenText {
  /** Undefined between blocks. */
  kind: ScannedText["kind"] | undefined;
  start = 0;
  end = 0;
  #indent = 0;
  #lastLineStart = 0;

  constructor(
    private readonly text: string,
    private readonly onClose: (kind: ScannedText["kind"], span: Span, indent: number) => void,
  ) {}

  begin(kind: ScannedText["kind"], start: number, end: number, indent: number): void {
    this.kind = kind;
    this.start = start;
    this.#indent = indent;
    this.addLine(start, end);
  }

  addLine(start: number, end: number): void {
    this.#lastLineStart = start;
    this.end = end;
  }

  /**
   * If the next line is a delimiter row with as many cells as the paragraph's last line, that last line becomes a
   * table's header. Any lines above it stay a paragraph.
   */
  becomeTableIfHeaderOf(rowStart: number, rowEnd: number): boolean {
    const { text, end } = this;
    const header = this.#lastLineStart;
    if (!isDelimiterRowAt(text, rowStart)) return false;
    const cellCount = (from: number, to: number): number => tableCells(text.slice(from, to).trimEnd()).length;
    if (cellCount(rowStart, rowEnd) !== cellCount(header, end)) return false;
    if (this.start < header) {
      this.end = lineEndAbove(text, header);
      this.close();
    }
    this.begin("table", header, end, this.#indent);
    return true;
  }

  close(): void {
    if (this.kind !== undefined) this.onClose(this.kind, { start: this.start, end: this.end }, this.#indent);
    this.kind = undefined;
  }
}
