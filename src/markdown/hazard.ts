import type { TextFault } from "../findings/finding.js";
import { MAX_DEPTH } from "../findings/limits.js";
import type { Span } from "../findings/source.js";
import { LineCursor } from "./cursor.js";
import { insideFence, scanBlocks } from "./scan.js";
import { isUnderline, LIST_MARK } from "./syntax/line-kinds.js";

// remark's time grows with the square of each of these counts. At each limit it needs a few seconds.
const MAX_CHARACTERS = 2 ** 20;
const MAX_WEIGHT = 20_000;
const MAX_PARAGRAPH = { characters: 100_000, marks: 2000 };
const MAX_MARK_PAIRS = 16e6;

/** A text's weight estimates remark's work. A line outside a fence weighs 1, plus those of these that apply. */
const WEIGHTS = { containerMark: 2, newContainer: 3, row: 2, underline: 4, codeLine: 0.1 };

const CONTAINER_MARK = new RegExp(`[ \\t]*(?:>|${LIST_MARK}(?![^ \\t]))`, "gy");
const INLINE_MARK = /[*_~[\]<]/g;

/** Says why remark would be very slow on a text, or overflow the stack. Undefined if the text is safe to parse. */
export function parsingHazard(text: string): TextFault | undefined {
  if (text.length > MAX_CHARACTERS)
    return limit({ start: 0, end: 0 }, "This Markdown is over 1 MiB, too long to parse in full.");
  const scan = scanBlocks(text, false);
  return scan.tooDeep ? tooDeepFault(scan.tooDeep) : sizeFault(text, insideFence(scan));
}

export function tooDeepFault(span: Span): TextFault {
  return limit(span, `Lists and quotes are nested more than ${MAX_DEPTH} deep.`);
}

function sizeFault(text: string, isCode: (offset: number) => boolean): TextFault | undefined {
  const cursor = new LineCursor(text);
  let paragraph = { characters: 0, marks: 0 };
  let weight = 0;
  let markPairs = 0;
  let followsContainer = false;
  while (cursor.nextLine()) {
    if (isCode(cursor.lineStart)) {
      weight += WEIGHTS.codeLine;
      continue;
    }
    const span = { start: cursor.contentStart, end: cursor.lineEnd };
    const line = text.slice(span.start, span.end);
    const containerMarks = line.match(CONTAINER_MARK) ?? [];
    weight += weightOf(cursor, containerMarks.length, followsContainer);
    if (weight > MAX_WEIGHT)
      return limit(span, "This Markdown has too many lines, lists and table rows to parse.");
    followsContainer = containerMarks.length > 0;

    const startsAfresh =
      line === "" || line.startsWith("|") || containerMarks.some((mark) => !mark.endsWith(">"));
    if (startsAfresh) paragraph = { characters: 0, marks: 0 };
    const marks = line.match(INLINE_MARK)?.length ?? 0;
    paragraph.characters += line.length;
    paragraph.marks += marks;
    markPairs += marks * paragraph.marks;
    if (paragraph.characters > MAX_PARAGRAPH.characters)
      return limit(span, "This paragraph is too long to parse.");
    if (paragraph.marks > MAX_PARAGRAPH.marks || markPairs > MAX_MARK_PAIRS) {
      return limit(span, "There are too many emphasis marks and brackets here to parse.");
    }
  }
  return undefined;
}

function weightOf(cursor: LineCursor, containerMarks: number, followsContainer: boolean): number {
  if (cursor.isBlank) return 0;
  if (containerMarks > 0)
    return 1 + containerMarks * WEIGHTS.containerMark + (followsContainer ? 0 : WEIGHTS.newContainer);
  if (cursor.text[cursor.contentStart] === "|") return 1 + WEIGHTS.row;
  return isUnderline(cursor.text, cursor.contentStart) ? 1 + WEIGHTS.underline : 1;
}

function limit(span: Span, message: string): TextFault {
  return { code: "limit-exceeded", span, message };
}
