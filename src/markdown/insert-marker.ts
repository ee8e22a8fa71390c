import { lineStartAt } from "../basics/lines.js";
import type { Edit } from "../findings/edit.js";
import { lineEndAbove, lineEndNear, prefixFor } from "./margin.js";
import type { Fence, Listing } from "./types.js";

const ONLY_PREFIX = /^[ \t>]*$/;
/** A comment such as `<!-- prettier-ignore -->`, which applies to the next block. The marker must go above it. */
const NEXT_BLOCK_COMMENT =
  /^([ \t>]*)(?:<!--|\{\/\*) *(?:prettier-ignore|[\w:-]{1,40}-next-line\b[^<>]*?) *(?:-->|\*\/\}) *$/;
const TITLE_PUNCTUATION = /[\\()]/g;

export interface MarkerSpelling {
  readonly mdx: boolean;
  /** Whether the doc's renderer fails on an HTML comment. */
  readonly refusesComments?: boolean | undefined;
}

/**
 * Adds a marker above a fence, a table or a list. `words` is what follows `schemark:`. A comment ends a paragraph by
 * itself, so it adds no blank line where there was none, which would loosen a list.
 */
export function insertMarker(
  text: string,
  block: Fence | Listing,
  words: string,
  options: MarkerSpelling,
): Edit {
  const isFence = "opening" in block;
  const { start: blockStart } = isFence ? block.opening : block.span;
  const margin = isFence ? block.layout.margin : block.margin;
  const lineEnd = lineEndNear(text, blockStart);
  const prefix = prefixFor(text, blockStart, margin);
  const marker = spell(words, options);
  let start = lineStartAt(text, blockStart);
  const ownPrefix = text.slice(start, blockStart);
  // On a list item's first line the marker takes the block's place after the bullet.
  if (!ONLY_PREFIX.test(ownPrefix)) return insertion(blockStart, marker + lineEnd + prefix);

  let above = lineAbove(text, start);
  while (above && NEXT_BLOCK_COMMENT.exec(above.text)?.[1] === ownPrefix) {
    start = above.start;
    above = lineAbove(text, start);
  }
  const blank = prefix.trimEnd() + lineEnd;
  const followsText = above !== undefined && !ONLY_PREFIX.test(above.text);
  // Some renderers, such as Jekyll's, see a table only after a blank line.
  const keepsBlankLine = !isFence && !followsText;
  const before = marker.startsWith("[") && followsText ? blank : "";
  return insertion(start, before + ownPrefix + marker + lineEnd + (keepsBlankLine ? blank : ""));
}

/** An HTML or MDX comment, as suits the file. Where that cannot be used, a link comment, which every renderer hides. */
function spell(words: string, { mdx, refusesComments }: MarkerSpelling): string {
  const holdsDelimiter = words.includes(mdx ? "*/" : "-->") || words.includes(mdx ? "{/" : "<!--");
  if (holdsDelimiter || (refusesComments && !mdx)) {
    return `[//]: # (schemark:${words.replace(TITLE_PUNCTUATION, "\\$&")})`;
  }
  return mdx ? `{/* schemark:${words} */}` : `<!-- schemark:${words} -->`;
}

function lineAbove(text: string, lineStart: number): { start: number; text: string } | undefined {
  if (lineStart === 0) return undefined;
  const end = lineEndAbove(text, lineStart);
  const start = lineStartAt(text, end);
  return { start, text: text.slice(start, end) };
}

function insertion(offset: number, text: string): Edit {
  return { span: { start: offset, end: offset }, text };
}
