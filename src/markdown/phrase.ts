import type { Span } from "../findings/source.js";
import { type PhrasePiece, piecesByRemark, simplePieces } from "./phrase-pieces.js";

/** No markup, or just one name in code. Most cells are like this, and need no pieces. */
const PLAIN = /^(?:[^\\`*_[<&\n]*|`[\w.-]{1,200}`)$/;

/**
 * A cell or a paragraph as a reader sees it. Emphasis, link targets and escapes are gone, and code keeps one backtick
 * on each side: "**[`a`](x.md)** is 1\.5" gives "`a` is 1.5". It is read on first use.
 */
export class Phrase {
  #pieces: readonly PhrasePiece[] | undefined;
  #text: string | undefined;

  /** @param start Where `source` starts in its table or list. */
  constructor(
    readonly source: string,
    readonly start: number,
    private readonly isCell: boolean,
  ) {}

  get span(): Span {
    return { start: this.start, end: this.start + this.source.length };
  }

  get text(): string {
    if (this.#text === undefined) {
      this.#text = PLAIN.test(this.source) ? this.source : "";
      if (this.#text === "") for (const { text } of this.#allPieces()) this.#text += text;
    }
    return this.#text;
  }

  /** Where the characters of `text` from `from` to `to` were written. */
  spanOf(from: number, to: number): Span {
    if (this.text === this.source) return { start: this.start + from, end: this.start + to };
    let { start, end } = this.span;
    let offset = 0;
    for (const piece of this.#allPieces()) {
      const next = offset + piece.text.length;
      const isVerbatim = piece.text.length === piece.end - piece.start;
      if (from >= offset && from < next) start = this.start + piece.start + (isVerbatim ? from - offset : 0);
      if (to > offset && to <= next) end = this.start + piece.end - (isVerbatim ? next - to : 0);
      offset = next;
    }
    return { start, end };
  }

  #allPieces(): readonly PhrasePiece[] {
    this.#pieces ??= simplePieces(this.source) ?? piecesByRemark(this.source, this.isCell);
    return this.#pieces;
  }
}
