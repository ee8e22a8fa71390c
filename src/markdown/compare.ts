import type { Span } from "../findings/source.js";
import { LazyBody, linesIn } from "./body.js";
import { codeDifference } from "./compare/code.js";
import { movesLabel } from "./compare/label-lines.js";
import { excerpt, firstDifference, NOTHING, piecesOf, type TextPiece } from "./compare/pieces.js";
import { withoutAgreedRows } from "./compare/rows.js";
import { type EmbeddedCode, isWide, type MarkdownToken, tokensOf } from "./compare/tokens.js";
import { parsingHazard } from "./hazard.js";
import { mapAroundCode } from "./syntax/code-spans.js";
import type { TextDifference } from "./types.js";

const MARKDOWN = new Set(["markdown", "md", "mdx"]);
/** Each level parses all that is below it again, so Markdown fences deeper than this are compared as plain text. */
const MAX_NESTED_FENCES = 4;
const WORD = /[^\s|]+|\|/g;
/** Stands in for a space that counts. */
const SPACE_IN_CODE = "\uE000";
const DELIMITER_CELL = /^(:?)-+(:?)$/;
const ESCAPED_EMPHASIS = /\\([*_])/g;

/** The first difference in meaning between two texts. A formatter's changes, such as `*a*` to `_a_`, do not count. */
export function markdownDifference(expected: string, found: string): TextDifference | undefined {
  return differenceAt(0, expected, found);
}

/** Like `markdownDifference`, for a return in a fence. There, joining two `**Label:** value` lines is a difference. */
export function fencedDifference(expected: string, found: string): TextDifference | undefined {
  return differenceAt(1, expected, found);
}

/** `depth` counts the fences around the text. */
function differenceAt(depth: number, expected: string, found: string): TextDifference | undefined {
  if (expected === found) return undefined;
  const rest = withoutAgreedRows(expected, found);
  if (rest.isSame) return undefined;
  const difference =
    parsingHazard(rest.expected) || parsingHazard(rest.found.text)
      ? firstDifference(rest.expected, rest.found.text, roughWords)
      : treeDifference(depth, rest.expected, rest.found.text);
  return difference && { ...difference, span: rest.found.spanInDoc(difference.span) };
}

/** The fallback for text that is too much for remark. It ignores only spacing, `\*`, `\_` and the length of `---`. */
function roughWords(text: string): TextPiece[] {
  const keepingSpaces = (code: string): string => code.replaceAll(" ", SPACE_IN_CODE);
  const lines = text.split("\n").map((line) => mapAroundCode(line, (prose) => prose, keepingSpaces));
  return piecesOf(lines.join("\n"), WORD).map(({ key, span }) => ({
    key: key.replace(DELIMITER_CELL, "$1-$2").replace(ESCAPED_EMPHASIS, "$1"),
    span,
  }));
}

function treeDifference(depth: number, expected: string, found: string): TextDifference | undefined {
  const wanted = tokensOf(expected);
  const present = tokensOf(found);
  for (let index = 0; index < Math.max(wanted.length, present.length); index++) {
    const [left, right, before] = [wanted[index], present[index], present[index - 1]];
    if (left === undefined || right === undefined || left.key !== right.key) {
      return { span: placeOf(right, before), expected: shown(expected, left), found: shown(found, right) };
    }
    if (!haveSameGap(left, right, before)) {
      return {
        span: right.span,
        expected: shownWithGap(expected, wanted[index - 1], left),
        found: shownWithGap(found, before, right),
      };
    }
    if (depth > 0 && movesLabel(expected, left, right)) return movedLine(found, right);
    const inner = left.embedded && right.embedded && embeddedDifference(depth, left.embedded, right.embedded);
    if (inner) return { ...inner, span: spanOfEmbedded(found, right, inner.span) };
  }
  return undefined;
}

function movedLine(text: string, token: MarkdownToken): TextDifference {
  const [apart, joined] = ["on a new line", "on the same line"];
  const [wanted, present] = token.gap === "line" ? [joined, apart] : [apart, joined];
  const moved = excerpt(text, token.span);
  return { span: token.span, expected: `${moved} ${wanted}`, found: `${moved} ${present}` };
}

/** A space and a line break are the same gap. Beside a Chinese or Japanese character, a line break equals no gap. */
function haveSameGap(left: MarkdownToken, right: MarkdownToken, before: MarkdownToken | undefined): boolean {
  if ((left.gap === "none") === (right.gap === "none")) return true;
  return (left.gap === "line" || right.gap === "line") && (isWide(right) || isWide(before));
}

function embeddedDifference(
  depth: number,
  expected: EmbeddedCode,
  found: EmbeddedCode,
): TextDifference | undefined {
  if (expected.value === found.value) return undefined;
  const isMarkdown = MARKDOWN.has(found.language) && depth < MAX_NESTED_FENCES;
  return isMarkdown ? differenceAt(depth + 1, expected.value, found.value) : codeDifference(expected, found);
}

/** Where to report a token. If something is missing there: its cell, or else the end of the token before. */
function placeOf(token: MarkdownToken | undefined, before: MarkdownToken | undefined): Span {
  if (token && !token.closes) return token.span;
  const end = before?.span.end ?? 0;
  return token?.cell ?? { start: end, end };
}

function shown(text: string, token: MarkdownToken | undefined): string {
  if (token?.cell) return text[token.cell.start] === "|" ? NOTHING : excerpt(text, token.cell);
  return token?.closes ? NOTHING : excerpt(text, token?.span);
}

function shownWithGap(text: string, before: MarkdownToken | undefined, token: MarkdownToken): string {
  const start = before?.span.start ?? token.span.start;
  return excerpt(text.slice(start, token.span.end).replaceAll("\n", " "), {
    start: 0,
    end: token.span.end - start,
  });
}

/** Turns a span in a fence's content into one in `text`, where each line may have a prefix before it. */
function spanOfEmbedded(text: string, token: MarkdownToken, span: Span): Span {
  const sourceLines = linesIn(text, token.span);
  const contents = (token.embedded as EmbeddedCode).value.split("\n");
  const first = Number(sourceLines.length > contents.length);
  const lines = sourceLines
    .slice(first, first + contents.length)
    .map((line, index) => ({ ...line, content: contents[index] as string }));
  return new LazyBody(() => lines, token.span).spanInDoc(span);
}
