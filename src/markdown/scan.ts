import type { Span } from "../findings/source.js";
import type { ScannedFence } from "./fences.js";
import { Scanner } from "./scanner.js";
import type { Margin } from "./types.js";

/** A block that is not a fence. */
export interface ScannedText {
  /** `raw` is HTML or a comment, in which no fence can open. `line` is a heading, a rule, a tag or a title. */
  readonly kind: "paragraph" | "table" | "raw" | "line";
  readonly span: Span;
  readonly margin: Margin;
}

export interface Scan {
  /** Every fence, and each block of text that may hold a comment, in order. */
  readonly blocks: readonly (ScannedFence | ScannedText)[];
  /** The lines of indented code that start with a marker. */
  readonly indentedMarkers: readonly Span[];
  /** The bullet or `>` at which nesting passes the limit. The scan stops there. */
  readonly tooDeep: Span | undefined;
}

/**
 * Reads a doc's block structure in one pass, by the rules of CommonMark and GFM. It differs from them in two ways:
 * it finds Markdown inside tags and admonitions too, and it sees no indented code inside a tag or in MDX.
 */
export function scanBlocks(text: string, mdx: boolean): Scan {
  return new Scanner(text, mdx).scan();
}

/** Returns a test for whether an offset lies between a fence's opening and closing lines. Call it with rising offsets. */
export function insideFence({ blocks }: Scan): (offset: number) => boolean {
  const insides = blocks.flatMap((block) => (block.kind === "fence" ? block.layout.inside : []));
  let next = 0;
  return (offset) => {
    while ((insides[next]?.end ?? Infinity) <= offset) next++;
    return offset >= (insides[next]?.start ?? Infinity);
  };
}
