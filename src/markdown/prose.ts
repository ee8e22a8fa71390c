import type { Link } from "mdast";
import { anyOf } from "../basics/search.js";
import { descriptionLines } from "./description-lines.js";
import { codeSpan } from "./escape.js";
import { printMarkdown } from "./remark.js";
import { mapAroundCode } from "./syntax/code-spans.js";
import { openingRun } from "./syntax/fence-lines.js";
import { LIST_MARK, startsListItem } from "./syntax/line-kinds.js";

const ESCAPE = /\\[!-/:-@[-`{-~]/;
const LINK = /<(https?:\/\/[^\s<>]*)>|(?:https?:\/\/|\bwww\.)[^\s<]*/;
/** What would start HTML, JSX, an MDX expression, a code span or a link comment; and a `!` or `\` before a URL. */
const NEEDS_ESCAPE = /[<{}`]|\[(?=[^[\]]{1,99}\]:\s*[#<])|[\\!](?=<?https?:|www\.)/;
/** A `*` or `_` between spaces. CommonMark reads it as text, but in MDX Prettier takes two for emphasis. */
const LONE_MARK = /(?<=[^\s>] )[*_](?=\s|$)/;
const PROSE_TOKEN = anyOf([ESCAPE, LINK, NEEDS_ESCAPE, LONE_MARK], "g");
const CONTAINER_MARKS = new RegExp(`^[\\s>]*(?:${LIST_MARK}\\s[\\s>]*){0,99}`);
const BRACE = /[{}]/;
const UNSAFE_IN_DESTINATION = /[{}`\\]/g;
const UNSAFE_AFTER_LINK = /[{}`\\]/;
/** The `[label](` before a URL. If the label holds a code span, its `[` is in an earlier piece of prose. */
const LINK_LABEL = /(?:(?<!\\)\[|^)[^[\]]*\]\($/;
const LONGEST_LABEL = 200;
const AFTER_URL = /[`\\]/;
const MARKUP_AFTER_URL = /[\\`{}]|(?<=https?):|(?<=www)\./g;
const URL_TAIL = ".,;:!?)]'\"*_";
/** What would make a line a heading, a rule, a link definition or, in MDX, a module statement. */
const BLOCK_START = /^(?:#{1,6}(?: |$)|[-=]+$|\[[^\]]*\]:|:::|(?:import|export) )/;

/**
 * A schema's description as Markdown that is safe in GFM and MDX. Its emphasis, links, lists, code spans and
 * fences stay as written; what would be read as HTML, JSX, an expression or a heading is escaped.
 */
export function proseText(description: string): string {
  const output: string[] = [];
  let paragraph: string[] = [];
  const flush = (): void => {
    if (paragraph.length > 0) output.push(mapAroundCode(paragraph.join("\n"), escapeProse, onOneLine));
    paragraph = [];
  };
  for (const { kind, text } of descriptionLines(description.trim())) {
    const isProse = kind === "prose" && text.trim() !== "";
    if (!isProse || startsListItem(text.trimStart())) flush();
    if (isProse) paragraph.push(escapeBlockStart(text.trimEnd()));
    else output.push(kind === "prose" ? "" : text);
  }
  flush();
  return output.join("\n");
}

function onOneLine(code: string): string {
  return code.replaceAll("\n", " ");
}

function escapeBlockStart(line: string): string {
  const marks = CONTAINER_MARKS.exec(line)?.[0] ?? "";
  const content = line.slice(marks.length);
  // A fence that is never closed would swallow the rest of the page.
  const run = openingRun(content);
  if (run) return marks + `\\${run[0]}`.repeat(run.length) + content.slice(run.length);
  if (!BLOCK_START.test(content)) return line;
  const isLetter = content.startsWith("i") || content.startsWith("e");
  return marks + (isLetter ? `&#${content.charCodeAt(0)};${content.slice(1)}` : `\\${content}`);
}

/** Escapes one piece of a paragraph. A code span stands before it unless `isFirst`, and after it unless `isLast`. */
function escapeProse(prose: string, isLast: boolean, isFirst: boolean): string {
  const [opening, closing] = [isFirst ? "" : "`", isLast ? "" : "`"];
  const escapeToken = (token: string, autolink: string | undefined, offset: number): string => {
    if (token.length === 1) return `\\${token}`;
    if (token.startsWith("\\")) return token;
    const before = prose.slice(Math.max(0, offset - LONGEST_LABEL), offset);
    const previous = before.at(-1) ?? opening;
    const next = prose[offset + token.length] ?? closing;
    if (autolink !== undefined)
      return apartFromCode(BRACE.test(autolink) ? codeSpan(autolink) : linkTo(autolink), previous, next);
    if (isDestination(token, before)) return token.replace(UNSAFE_IN_DESTINATION, encodeURIComponent);
    return apartFromCode(bareUrl(token, next === "<" || next === "`"), previous, "");
  };
  const escaped = prose.replace(PROSE_TOKEN, escapeToken);
  // A link's destination would take in the backticks of the code span that follows.
  return !isLast && escaped.endsWith("](") ? `${escaped.slice(0, -1)}\\(` : escaped;
}

/** Whether a URL is the destination of a written link, and nothing follows that link but plain text. */
function isDestination(token: string, before: string): boolean {
  const isClosed = token.includes(")") && !UNSAFE_AFTER_LINK.test(token.slice(token.lastIndexOf(")")));
  return isClosed && LINK_LABEL.test(before);
}

/** GFM reads a bare URL up to the next space, so a `\` in it escapes nothing. If it needs one, write it as a link. */
function bareUrl(token: string, touchesMarkup: boolean): string {
  const length = token.search(AFTER_URL);
  if (length === -1 && !touchesMarkup && !BRACE.test(token)) return token;
  let end = length === -1 ? token.length : length;
  while (URL_TAIL.includes(token.charAt(end - 1))) end--;
  const url = token.slice(0, end);
  const rest = token.slice(end).replace(MARKUP_AFTER_URL, "\\$&");
  // A URL with a placeholder leads nowhere, so it is shown as code.
  if (!BRACE.test(url)) return linkTo(url) + rest;
  return touchesMarkup && rest === "" ? `${codeSpan(url)} ` : codeSpan(url) + rest;
}

/** Two code spans that touch would join their backticks, and no longer be code. */
function apartFromCode(markdown: string, before: string, after: string): string {
  const touches = (edge: string | undefined, next: string): string =>
    edge === "`" && (next === "`" || next === "<" || next === ">") ? " " : "";
  return touches(markdown[0], before) + markdown + touches(markdown.at(-1), after);
}

/** Writes `[url](url)`, since MDX has no `<https://…>`. */
function linkTo(shown: string): string {
  const url = shown.startsWith("www.") ? `http://${shown}` : shown;
  const link: Link = { type: "link", url, children: [{ type: "text", value: shown }] };
  return printMarkdown({ type: "root", children: [{ type: "paragraph", children: [link] }] }).trimEnd();
}
