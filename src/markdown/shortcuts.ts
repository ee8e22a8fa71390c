import { anyOf, matchAt } from "../basics/search.js";
import { FENCE_SIGN } from "./syntax/fence-lines.js";

/** A sign of a fence, a comment, a tag, a heading, or nesting that may be too deep. */
const WORTH_READING = anyOf(
  [FENCE_SIGN, /<|\{[ \t]*\/|\]:|#[ \t]|[\r\n](?:[-=]+[ \t]*[\r\n]|[-+*>\d.) \t]{64})/],
  "g",
);

/**
 * Lets the scanner skip text that holds nothing of interest, which is most of a doc. A line that has no indent and
 * follows an empty line closes every open block. So the scanner can jump to the last such line before the next
 * fence, comment, tag or heading, and need not know what it skipped.
 */
export class Shortcuts {
  readonly #emptyLine: string;
  #nextSign = -1;

  constructor(private readonly text: string) {
    this.#emptyLine = text.includes("\r\n") ? "\n\r\n" : "\n\n";
  }

  /** The line to jump to from the blank line at `offset`. Undefined if nothing can be skipped. */
  from(offset: number): number | undefined {
    if (offset <= this.#nextSign) return undefined;
    const sign = matchAt(WORTH_READING, this.text, offset);
    if (sign === undefined) return this.text.length;
    this.#nextSign = sign.index;
    const before = this.text.slice(offset, sign.index);
    for (
      let gap = before.lastIndexOf(this.#emptyLine);
      gap > 0;
      gap = before.lastIndexOf(this.#emptyLine, gap - 1)
    ) {
      const lineStart = offset + gap + this.#emptyLine.length;
      if (this.text.charAt(lineStart) > " ") return lineStart;
    }
    return undefined;
  }
}
