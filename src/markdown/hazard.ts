import type { TextFault } from "../findings/finding.js";
import { MAX_DEPTH } from "../findings/limits.js";
import type { Span } from "../findings/source.js";
import { LineCursor } from "./cursor.js";
import { scanBlocks } from "./scan.js";
import { matchesAt } from "./search.js";

/** Each is about where remark needs a few seconds, since its time grows with the square of these counts. */
const MAX_CHARACTERS = 2 ** 20;
const MAX_ITEMS = 10_000;
const MAX_MARKS_IN_PARAGRAPH = 2000;
const MAX_MARK_PAIRS = 16e6;

const ITEM = /\||>|(?:[-+*]|\d{1,9}[.)])(?![^ \t\r\n])/y;
const INLINE_MARK = /[*_~[\]<]/g;

/** Says why remark would crawl on a text or overflow the stack, if it would. */
export function parsingHazard(text: string): TextFault | undefined {
  if (text.length > MAX_CHARACTERS)
    return limit({ start: 0, end: 0 }, "This Markdown is over 1 MiB, too long to parse in full.");
  const { blocks, tooDeep } = scanBlocks(text, false);
  if (tooDeep) return tooDeepFault(tooDeep);
  const fences = blocks.flatMap((block) => (block.kind === "fence" ? block.layout.inside : []));
  return crowding(text, fences);
}

export function tooDeepFault(span: Span): TextFault {
  return limit(span, `Lists and quotes are nested more than ${MAX_DEPTH} deep.`);
}

function crowding(text: string, fences: readonly Span[]): TextFault | undefined {
  const cursor = new LineCursor(text);
  let nextFence = 0;
  let items = 0;
  let marks = 0;
  let markPairs = 0;
  while (cursor.nextLine()) {
    while ((fences[nextFence]?.end ?? Infinity) <= cursor.lineStart) nextFence++;
    if (cursor.lineStart >= (fences[nextFence]?.start ?? Infinity)) continue;
    const span = { start: cursor.contentStart, end: cursor.lineEnd };
    const startsItem = matchesAt(ITEM, text, span.start);
    if (startsItem && ++items > MAX_ITEMS) {
      return limit(
        span,
        `There are over ${MAX_ITEMS} list items, table rows and quoted lines, too many to parse.`,
      );
    }
    if (cursor.isBlank || (startsItem && text[span.start] !== ">")) marks = 0;
    const added = text.slice(span.start, span.end).match(INLINE_MARK)?.length ?? 0;
    marks += added;
    markPairs += added * marks;
    if (marks > MAX_MARKS_IN_PARAGRAPH || markPairs > MAX_MARK_PAIRS) {
      return limit(span, "There are too many emphasis marks and brackets here to parse.");
    }
  }
  return undefined;
}

function limit(span: Span, message: string): TextFault {
  return { code: "limit-exceeded", span, message };
}
