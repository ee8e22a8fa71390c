import type { MarkdownToken } from "./tokens.js";

const BOLD_LABEL = /^(?:\*\*|__)[^\n*]{1,80}?(?::(?:\*\*|__)|(?:\*\*|__):)/;
const PLAIN_LABEL = /^\p{L}[\p{L}\p{N} _-]{0,40}:\s/u;
const CONTAINER_PREFIX = /^[ \t>]*(?:[-*+] +)?/;
/** How many characters to search for a label. No label with its prefix is longer. */
const LABEL_ROOM = 160;

/**
 * Whether a line break was added or removed where that changes a return's values. To Markdown, `**A:** 1` and
 * `**B:** 2` on two lines are one paragraph, which may be wrapped anywhere. To `parse`, a value ends with its line.
 */
export function movesLabel(expected: string, wanted: MarkdownToken, present: MarkdownToken): boolean {
  if ((wanted.gap === "line") === (present.gap === "line")) return false;
  const { start } = wanted.span;
  if (wanted.gap !== "line") return BOLD_LABEL.test(expected.slice(start, start + LABEL_ROOM));
  const lineBreak = expected.lastIndexOf("\n", start);
  return hasLabelAt(expected, start) || hasLabelAt(expected, expected.lastIndexOf("\n", lineBreak - 1) + 1);
}

function hasLabelAt(text: string, offset: number): boolean {
  const opening = text.slice(offset, offset + LABEL_ROOM).replace(CONTAINER_PREFIX, "");
  return BOLD_LABEL.test(opening) || PLAIN_LABEL.test(opening);
}
