import { literalPattern } from "../../basics/search.js";
import type { Span } from "../../findings/source.js";
import { isMasked } from "./code-span.js";

/** Where in a text the fixed words of a line are looked for. */
export interface LiteralSearch {
  readonly text: string;
  /** The text with what belongs to a value blotted out. */
  readonly mask: string;
  /** The start of the value before the words. */
  readonly from: number;
  /** They must start at `from`, must end the text, or may stand anywhere after `from`. */
  readonly anchor: "start" | "end" | "none";
}

const TOKEN = /\(s\)|\s+|[—–]|--?|[a-zA-Z\d\u00c0-\u1fff]+|./gsu;
const WORD = /[a-z]+/gi;
const LEADING_WORDS = /^(?: [a-z]+){1,8}/i;
const INFLECTION = /(?<=...)(?:e[sd]?|s)$/;
const EMPHASIS = /\*+|`|(?<![a-zA-Z\d])_+|_+(?![a-zA-Z\d])/g;
const WORD_START = /^[a-zA-Z\d]/;
const DASH = /^[—–-]/;
const MARKS = "[*_]{0,3}";
/** A quote mark, or a glyph that only adorns a label. */
const MARGIN = "(?:> ?)?(?:(?:✅|✓|✔|⚠|ℹ|➡|→|📁|📋|📊|📝|📌|🔍|🔒|🎯)\\ufe0f? ?)?";
const SPACE = "\\s{0,8}";
/** Emphasis that closes fixed words, as against the `**` of a glob or the `__` of a name that follows them. */
const CLOSING_MARKS = "(?:[*_]{1,3}(?=\\s|$)|\\*\\*(?=[^/*]*$))?";

/** The fixed words as the template prints them. The spaces at their edges may be gone beside an absent value. */
export function findExact(literal: string, { text, mask, from, anchor }: LiteralSearch): Span | undefined {
  const core = literal.trim();
  if (core === "") {
    const space = mask.indexOf(" ", from);
    return space === -1 ? undefined : { start: space, end: space + 1 };
  }
  const fits = (start: number): boolean => {
    const end = start + core.length;
    if (anchor === "start") return start === from && hasRoom(literal.at(-1), text[end]);
    const isInsideValue = isMasked(mask, start) && !core.includes("`");
    const before = start === from ? undefined : text[start - 1];
    return !isInsideValue && hasRoom(literal[0], before) && hasRoom(literal.at(-1), text[end]);
  };
  if (anchor !== "none") {
    const start = anchor === "start" ? from : text.length - core.length;
    return start >= from && text.startsWith(core, start) && fits(start)
      ? { start, end: start + core.length }
      : undefined;
  }
  for (let start = text.indexOf(core, from); start !== -1; start = text.indexOf(core, start + 1)) {
    if (fits(start)) return { start, end: start + core.length };
  }
  return undefined;
}

function hasRoom(edge: string | undefined, neighbour: string | undefined): boolean {
  return edge !== " " || neighbour === undefined || neighbour === " " || neighbour === "\t";
}

/** Matches fixed words in any case, with or without emphasis, and with any dash for a dash. */
export function looseExpression(literal: string, follows: "nothing" | "text" | "value"): RegExp {
  const bare = literal.replace(EMPHASIS, "");
  const tokens = bare.trim().match(TOKEN) ?? [];
  if (tokens.length === 0 && follows === "nothing") return /[*_`]{0,3}/g;
  if (tokens.length === 0) return bare === "" ? /[*_`]{0,3}$/g : /[*_`]{0,3}(?:\s|$)/g;
  const isWord = (token: string | undefined): boolean => token !== undefined && WORD_START.test(token);
  const words = tokens.map((token) => {
    if (token.trim() === "" || token === "_") return "[\\s_-]{0,8}";
    if (token === "(s)") return "(?:\\(s\\)|s)?";
    if (DASH.test(token)) return "(?:[—–]|--?)";
    return token === ":" ? `${SPACE}:` : literalPattern(token);
  });
  // Between two pieces of free text, the spaces are what tell a separator from a character of a value.
  const needsSpace = bare.startsWith(" ") && (follows === "text" || isWord(tokens[0]));
  const margin = follows === "nothing" ? MARGIN : "";
  const opening = needsSpace ? "(?:\\s|(?=[—–]))" : margin;
  const closing = isWord(tokens.at(-1)) && (bare.endsWith(" ") || needsSpace) ? "(?![a-zA-Z])" : "";
  const spaced =
    needsSpace && bare.endsWith(" ") && tokens.at(-1) !== ":" ? "(?:(?=[\\s*_]|$)|(?<=[—–]))" : "";
  return new RegExp(`${opening}${MARKS}${words.join("[*_`]{0,3}")}${closing}${spaced}${CLOSING_MARKS}`, "gi");
}

/** What is left of a line's closing words: some of them, perhaps inflected ("task completed"), or nothing. */
export function findPartialWords(literal: string, { text, from }: LiteralSearch): Span {
  const stems = new Set((literal.match(WORD) ?? []).map(stemOf));
  const start = text.indexOf(" ", text.length - text.slice(from).trimStart().length);
  const words = start === -1 ? "" : (LEADING_WORDS.exec(text.slice(start))?.[0] ?? "");
  const isPartial = words.match(WORD)?.every((word) => stems.has(stemOf(word)));
  return isPartial ? { start, end: start + words.length } : { start: text.length, end: text.length };
}

function stemOf(word: string): string {
  return word.toLowerCase().replace(INFLECTION, "");
}

/** Unlike an exact one, a loose match need not end the text: the caller judges what is left. */
export function findLoose(expression: RegExp, { text, mask, from, anchor }: LiteralSearch): Span | undefined {
  expression.lastIndex = from;
  for (let match = expression.exec(text); match; match = expression.exec(text)) {
    const span = { start: match.index, end: match.index + match[0].length };
    if (anchor === "start") return span.start === from ? span : undefined;
    if (!isMasked(mask, span.start)) return span;
    expression.lastIndex = span.start + 1;
  }
  return undefined;
}
