import { anyOf, matchAt } from "../basics/search.js";
import { FENCE_SIGN } from "./syntax/fence-lines.js";

/** A sign of a fence, a comment, a tag, a heading, or nesting that may be too deep. */
const WORTH_READING = anyOf(
  [FENCE_SIGN, /<|\{[ \t]*\/|\]:|#[ \t]|[\r\n](?:[-=]+[ \t]*[\r\n]|[-+*>\d.) \t]{64})/],
  "g",
);

/**
 * A line that follows an empty one and has no indent closes every open block, whatever they are. So prose, lists and
 * tables need not be read: the scan can go on from the last such line before the next thing worth reading.
 */
export class Shortcuts {
  readonly #emptyLine: string;
  #nextSign = -1;

  constructor(private readonly text: string) {
    this.#emptyLine = text.includes("\r\n") ? "\n\r\n" : "\n\n";
  }

  /** Where to go on from the blank line at `offset`, if anything can be left out. */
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
