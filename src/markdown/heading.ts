import { toString as textOf } from "mdast-util-to-string";
import { parseMarkdown } from "./remark.js";
import type { Fence } from "./types.js";

const LONGEST_HEADING = 500;
const LINE_BREAK = /[\r\n][\s>]*/g;
const OPENING_MARKS = /^#{1,6}(?:[ \t]+|$)/;
const ANCHOR_OR_COMMENT = /\{[#:/][^{}]*\}/g;
const MARKUP = /[#*_`~[<&\\]/;

/** The plain text of the nearest heading above a fence. */
export function headingAbove(text: string, fence: Fence): string | undefined {
  const { heading } = fence.layout;
  if (heading === undefined) return undefined;
  const source = text
    .slice(heading.start, Math.min(heading.end, heading.start + LONGEST_HEADING))
    .replace(LINE_BREAK, " ")
    .replace(OPENING_MARKS, "")
    .replace(ANCHOR_OR_COMMENT, "");
  const plain = MARKUP.test(source) ? textOf(parseMarkdown(`# ${source}`), { includeHtml: false }) : source;
  return plain.trim() || undefined;
}
