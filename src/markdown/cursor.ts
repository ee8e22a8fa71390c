import { lineStartAt } from "../basics/lines.js";
import type { Container } from "./types.js";

const TAB = 9;
const SPACE = 32;
const TAB_STOP = 4;

/** Walks a text line by line. Along a line it counts columns, since a list item's indent may take only half of a tab. */
export class LineCursor {
  lineStart = 0;
  /** Where the line's text ends, before its line break. */
  lineEnd = 0;
  nextLineStart: number;
  /** The first character that has not been wholly consumed. */
  offset = 0;
  /** The first character from `offset` on that is not white space, and its column. */
  contentStart = 0;
  #contentColumn = 0;
  #column = 0;
  #insideTab = false;
  #nextReturn = -1;
  #nextFeed = -1;

  constructor(
    readonly text: string,
    start = 0,
  ) {
    this.nextLineStart = start;
  }

  /** Moves to the next line; false at the end of the text. */
  nextLine(): boolean {
    const start = this.nextLineStart;
    if (start >= this.text.length) return false;
    if (this.#nextFeed < start) this.#nextFeed = this.#find("\n", start);
    if (this.#nextReturn < start) this.#nextReturn = this.#find("\r", start);
    this.lineStart = this.offset = start;
    this.lineEnd = Math.min(this.#nextFeed, this.#nextReturn);
    const isPair = this.#nextFeed === this.#nextReturn + 1;
    this.nextLineStart = Math.min(this.lineEnd + (isPair ? 2 : 1), this.text.length);
    this.#column = 0;
    this.#findContent();
    return true;
  }

  /** Moves to the next line, and past its prefixes, only if it continues every one of `containers`. */
  nextLineInside(containers: readonly Container[]): boolean {
    if (!this.nextLine()) return false;
    if (this.skipPrefixes(containers) === containers.length) return true;
    this.nextLineStart = this.lineStart;
    return false;
  }

  /** Skips ahead, so that `nextLine` moves to the first line that holds `sought`, or returns false if none does. */
  skipToLineWith(sought: string): void {
    const found = this.text.indexOf(sought, this.nextLineStart);
    this.nextLineStart = found === -1 ? this.text.length : lineStartAt(this.text, found);
  }

  /** How many columns of white space lie between the cursor and the content. */
  get indent(): number {
    return this.#contentColumn - this.#column;
  }

  get isBlank(): boolean {
    return this.contentStart === this.lineEnd;
  }

  /** Columns left of a tab that was consumed in part. They count as spaces. */
  get restOfTab(): number {
    return this.#insideTab ? TAB_STOP - (this.#column % TAB_STOP) : 0;
  }

  /** Consumes up to `columns` of white space. */
  skipIndent(columns: number): void {
    const target = Math.min(this.#column + columns, this.#contentColumn);
    while (this.#column < target) {
      const width = this.text.charCodeAt(this.offset) === TAB ? TAB_STOP - (this.#column % TAB_STOP) : 1;
      this.#insideTab = this.#column + width > target;
      this.#column = Math.min(this.#column + width, target);
      if (!this.#insideTab) this.offset++;
    }
  }

  /** Consumes the white space ahead and a mark, such as a bullet, of `length` characters. */
  skipMark(length: number): void {
    this.offset = this.contentStart + length;
    this.#column = this.#contentColumn + length;
    this.#findContent();
  }

  /** Consumes the prefixes of as many containers as this line continues, and counts them. */
  skipPrefixes(containers: readonly Container[]): number {
    let continued = 0;
    while (continued < containers.length && this.#skipPrefix(containers[continued] as Container)) continued++;
    return continued;
  }

  #skipPrefix(container: Container): boolean {
    if (container.kind === "indented") {
      if (this.indent < container.width && !this.isBlank) return false;
      this.skipIndent(container.width);
      return true;
    }
    if (this.text[this.contentStart] !== ">" || this.indent > container.maxIndent) return false;
    this.skipMark(1);
    this.skipIndent(1);
    return true;
  }

  #findContent(): void {
    let offset = this.offset;
    let column = this.#column;
    for (; offset < this.lineEnd; offset++) {
      const code = this.text.charCodeAt(offset);
      if (code === SPACE) column++;
      else if (code === TAB) column += TAB_STOP - (column % TAB_STOP);
      else break;
    }
    this.contentStart = offset;
    this.#contentColumn = column;
    this.#insideTab = false;
  }

  #find(character: string, from: number): number {
    const found = this.text.indexOf(character, from);
    return found === -1 ? this.text.length : found;
  }
}
