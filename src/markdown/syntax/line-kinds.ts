import { lengthAt, matchAt, matchesAt } from "../../basics/search.js";

// Each test looks at the line from `offset` on. The caller has already skipped the line's indent.

/** A line indented by this many columns is indented code. */
export const CODE_INDENT = 4;

/** A bullet or an item's number, as a source for larger patterns. */
export const LIST_MARK = "(?:[-+*]|\\d{1,9}[.)])";

const LIST_MARK_THEN_SPACE = new RegExp(`${LIST_MARK}(?![^ \\t\\r\\n])`, "y");
const ATX_HEADING = /#{1,6}(?![^ \t\r\n])/y;
const SETEXT_UNDERLINE = /(?:=+|-+)[ \t]*(?![^\r\n])/y;
const THREE_BREAK_MARKS = /([-*_])[ \t]*\1[ \t]*\1/y;
const ONLY_BREAK_MARKS = /(?:-[- \t]*|\*[* \t]*|_[_ \t]*)(?![^\r\n])/y;
const FRONT_MATTER_OPENER = /(---|\+\+\+)[ \t]*(?=[\r\n])/y;
const FRONT_MATTER_CLOSERS: Record<string, RegExp> = {
  "---": /[\r\n]---[ \t]*(?:\r\n?|\n|$)/g,
  "+++": /[\r\n]\+\+\+[ \t]*(?:\r\n?|\n|$)/g,
};

/** 2 for `## Title`, and 0 for a line that is no such heading. */
export function headingLevel(text: string, offset = 0): number {
  return lengthAt(ATX_HEADING, text, offset);
}

/** 1 for `- item`, 3 for `10. item`, and 0 for a line that is no list item. */
export function listMarkLength(text: string, offset = 0): number {
  return lengthAt(LIST_MARK_THEN_SPACE, text, offset);
}

/** Whether a line is a list item with something in it. */
export function startsListItem(line: string): boolean {
  const length = listMarkLength(line);
  return length > 0 && length < line.length;
}

/** `===` or `---`, which makes a heading of the paragraph above it. */
export function isUnderline(text: string, offset = 0): boolean {
  return matchesAt(SETEXT_UNDERLINE, text, offset);
}

/** A horizontal rule, such as `---` or `* * *`. */
export function isThematicBreak(text: string, offset = 0): boolean {
  return matchesAt(THREE_BREAK_MARKS, text, offset) && matchesAt(ONLY_BREAK_MARKS, text, offset);
}

/** Where the line after the front matter starts; 0 when there is none. */
export function frontMatterEnd(text: string): number {
  const opener = matchAt(FRONT_MATTER_OPENER, text, 0)?.[1];
  const closer = opener && matchAt(FRONT_MATTER_CLOSERS[opener] as RegExp, text, opener.length);
  return closer ? closer.index + closer[0].length : 0;
}
