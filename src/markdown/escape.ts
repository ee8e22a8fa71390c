import { LINE_END } from "../basics/lines.js";
import { descriptionLines } from "./description-lines.js";
import {
  codeSpanContent,
  isEscaped,
  isPadded,
  longestBacktickRun,
  mapAroundCode,
} from "./syntax/code-spans.js";
import { startsListItem } from "./syntax/line-kinds.js";

const PIPE = /\|/g;
const MARKDOWN_PUNCTUATION = /[\\`*_~[\]<>{}&|$:@.]/g;

/** `text` as inline code. Line ends, which a code span cannot show, are written `\n`. */
export function codeSpan(text: string): string {
  const content = text.replace(LINE_END, "\\n") || " ";
  const ticks = "`".repeat(longestBacktickRun(content) + 1);
  const padding = needsPadding(content) ? " " : "";
  return `${ticks}${padding}${content}${padding}${ticks}`;
}

function needsPadding(content: string): boolean {
  return content.startsWith("`") || content.endsWith("`") || isPadded(content);
}

/** The backticks of a fence that can hold `content`. */
export function fenceFor(content: string): string {
  return "`".repeat(Math.max(3, longestBacktickRun(content) + 1));
}

/** Makes the output of `proseText` or `codeSpan` fit in a table's cell: one line, with its pipes escaped. */
export function tableCell(markdown: string): string {
  let cell = "";
  let separator = "";
  for (const { kind, text } of descriptionLines(markdown.trim())) {
    const content = text.trim();
    if (kind === "fence" || content === "") {
      separator = cell && "<br />";
      continue;
    }
    const standsAlone = kind === "code" || startsListItem(content);
    if (standsAlone) separator = cell && "<br />";
    cell += separator + (kind === "code" ? codeSpan(content) : content);
    separator = " ";
  }
  return escapePipes(cell);
}

/**
 * A table reads `\|` as a pipe, in code too, and `\\|` as a backslash and a cell's end. So code that holds
 * a backslash and then a pipe has no spelling as a code span, and is written as HTML.
 */
function escapePipes(cell: string): string {
  if (!cell.includes("|")) return cell;
  const inProse = (prose: string): string =>
    prose.replace(PIPE, (pipe, offset: number) => (isEscaped(prose, offset) ? pipe : "\\|"));
  const inCode = (code: string): string => {
    const splitsCell = Array.from(code.matchAll(PIPE)).some((pipe) => isEscaped(code, pipe.index));
    return splitsCell ? asCodeElement(code) : code.replace(PIPE, "\\|");
  };
  return mapAroundCode(cell, inProse, inCode);
}

/** A code span as HTML, which has a spelling for any character. */
export function asCodeElement(span: string): string {
  return `<code>${asReferences(codeSpanContent(span))}</code>`;
}

/** Writes each mark that Markdown could act on as a numeric reference: `a|b` gives `a&#124;b`. */
export function asReferences(text: string): string {
  return text.replace(MARKDOWN_PUNCTUATION, (mark) => `&#${mark.charCodeAt(0)};`);
}
