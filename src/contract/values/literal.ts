import { literalPattern } from "../../basics/search.js";
import type { Span } from "../../findings/source.js";
import { isMasked } from "./code-span.js";
import { withAsciiMarks } from "./decoration.js";

/** A search for the fixed text of a pattern (a "literal") in a line. */
export interface LiteralSearch {
  readonly text: string;
  /** The same text with code spans and numeric references hidden. */
  readonly mask: string;
  /** Where the search starts. */
  readonly from: number;
  /** `start`: the literal must be at `from`. `end`: it must end the text. `none`: it may be anywhere after `from`. */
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
/** What may stand before a label: `>`, or a symbol such as ✅. */
const MARGIN = "(?:> ?)?(?:(?:✅|✓|✔|⚠|ℹ|➡|→|📁|📋|📊|📝|📌|🔍|🔒|🎯)\\ufe0f? ?)?";
const SPACE = "\\s{0,8}";
const IN_EITHER_WIDTH = new Map([
  [":", `${SPACE}[:：]`],
  ["(", "[(（]"],
  [")", "[)）]"],
]);
/** The `**` that closes a bold label. Not the start of a value such as `**.ts` or `__init__`. */
const CLOSING_MARKS = "(?:[*_]{1,3}(?=\\s|$)|\\*\\*(?=[^/*]*$))?";

/**
 * Finds a literal as the template prints it. A space at its edge may be missing when the value next to it is
 * absent.
 */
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

/**
 * A regular expression for a literal in any case, with or without emphasis, and with any kind of dash.
 * @param follows What stands before the literal: nothing, free text, or another kind of value.
 */
export function looseExpression(literal: string, follows: "nothing" | "text" | "value"): RegExp {
  const bare = withAsciiMarks(literal).replace(EMPHASIS, "");
  const tokens = bare.trim().match(TOKEN) ?? [];
  if (tokens.length === 0 && follows === "nothing") return /[*_`]{0,3}/g;
  if (tokens.length === 0) return bare === "" ? /[*_`]{0,3}$/g : /[*_`]{0,3}(?:\s|$)/g;
  const isWord = (token: string | undefined): boolean => token !== undefined && WORD_START.test(token);
  const words = tokens.map((token) => {
    if (token.trim() === "" || token === "_") return "[\\s_-]{0,8}";
    if (token === "(s)") return "(?:\\(s\\)|s)?";
    if (DASH.test(token)) return "(?:[—–]|--?)";
    return IN_EITHER_WIDTH.get(token) ?? literalPattern(token);
  });
  // After free text, a separator needs its spaces: the hyphen in `log-in` is not the separator ` - `.
  const needsSpace = bare.startsWith(" ") && (follows === "text" || isWord(tokens[0]));
  const margin = follows === "nothing" ? MARGIN : "";
  const opening = needsSpace ? "(?:\\s|(?=[—–（]))" : margin;
  const closing = isWord(tokens.at(-1)) && (bare.endsWith(" ") || needsSpace) ? "(?![a-zA-Z])" : "";
  const spaced =
    needsSpace && bare.endsWith(" ") && tokens.at(-1) !== ":" ? "(?:(?=[\\s*_]|$)|(?<=[—–]))" : "";
  return new RegExp(`${opening}${MARKS}${words.join("[*_`]{0,3}")}${closing}${spaced}${CLOSING_MARKS}`, "gi");
}

/**
 * Finds a line's closing words when they are changed or missing: `task completed` for `tasks complete`. If
 * there are none, gives an empty span at the end.
 */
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

/** Finds a literal by its `looseExpression`. The match need not end the text: the caller checks what is left. */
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
