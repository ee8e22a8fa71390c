import { lineEndAt } from "../../basics/lines.js";
import { matchEnd } from "../../basics/search.js";
import type { Span } from "../../findings/source.js";
import { isGapComment } from "../placeholders.js";

type Punctuation = "{" | "}" | "[" | "]" | ":" | ",";

/** A `word` is any run without quotes: a number, a literal or a mistake. */
export type JsonTokenKind = Punctuation | "string" | "word" | "ellipsis" | "end";

export interface JsonToken extends Span {
  readonly kind: JsonTokenKind;
  /** How many line breaks stand between the previous token and this one. */
  readonly breaks: number;
  /** The comments that stand there. */
  readonly comments: readonly JsonComment[];
  /** A string with no closing quote on its line. */
  readonly unclosed?: boolean;
}

export interface JsonComment extends Span {
  readonly isGap: boolean;
  readonly unclosed: boolean;
}

const PUNCTUATION = "{}[]:,";
const WORD = /<[^<>\r\n"]{1,200}>(?:\[\]){0,9}|[^\s{}[\]:,"…/]{1,2000}|./suy;
/** Words after an ellipsis belong to it (`... more items`), unless they are a key or a value. */
const ELLIPSIS =
  /(?:\.{3,}|…+)(?:[ \t]*(?!(?:true|false|null)\b)[\p{L}(][\p{L}\d ().…'-]{0,200}(?=[\r\n,}\]]|$))?/uy;
const CLOSING_QUOTES: Readonly<Record<string, string>> = { '"': '"', "'": "'", "“": "”" };

/** The first token at or after `offset`. Every text has one, if only `end`. */
export function scanToken(text: string, offset: number): JsonToken {
  const comments: JsonComment[] = [];
  let breaks = 0;
  let start = offset;
  for (;;) {
    const character = text[start];
    if (character === "\n" || (character === "\r" && text[start + 1] !== "\n")) breaks++;
    else if (character !== " " && character !== "\t" && character !== "\r") {
      const comment = scanComment(text, start);
      if (comment === undefined) return tokenAt(text, start, breaks, comments);
      comments.push(comment);
      start = comment.end - 1;
    }
    start++;
  }
}

function scanComment(text: string, start: number): JsonComment | undefined {
  if (text[start] !== "/" && text[start] !== "#") return undefined;
  const opener = text[start] === "#" ? "#" : text.slice(start, start + 2);
  if (opener !== "#" && opener !== "//" && opener !== "/*") return undefined;
  const wordsEnd = opener === "/*" ? text.indexOf("*/", start + 2) : lineEndAt(text, start);
  if (wordsEnd === -1) return { start, end: text.length, isGap: false, unclosed: true };
  const isGap = isGapComment(text.slice(start + opener.length, wordsEnd));
  return { start, end: opener === "/*" ? wordsEnd + 2 : wordsEnd, isGap, unclosed: false };
}

function tokenAt(text: string, start: number, breaks: number, comments: JsonComment[]): JsonToken {
  const character = text[start];
  if (character === undefined) return { kind: "end", start, end: start, breaks, comments };
  if (PUNCTUATION.includes(character)) {
    return { kind: character as Punctuation, start, end: start + 1, breaks, comments };
  }
  const quote = CLOSING_QUOTES[character];
  if (quote !== undefined) {
    const stop = stringStop(text, start + 1, quote);
    const unclosed = text[stop] !== quote;
    return { kind: "string", start, end: unclosed ? stop : stop + 1, breaks, comments, unclosed };
  }
  const ellipsisEnd = matchEnd(ELLIPSIS, text, start);
  if (ellipsisEnd !== undefined) return { kind: "ellipsis", start, end: ellipsisEnd, breaks, comments };
  const word = text.slice(start, matchEnd(WORD, text, start));
  const length = word.includes("...") && !word.startsWith("<") ? word.indexOf("...") : word.length;
  return { kind: "word", start, end: start + length, breaks, comments };
}

/** The offset of the closing quote or, failing that, of the line's end. */
function stringStop(text: string, from: number, quote: string): number {
  let escaped = false;
  for (let offset = from; offset < text.length; offset++) {
    const character = text[offset];
    if (character === "\n" || character === "\r" || (character === quote && !escaped)) return offset;
    escaped = character === "\\" && !escaped;
  }
  return text.length;
}
