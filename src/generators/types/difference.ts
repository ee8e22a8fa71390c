import type { Span } from "../../findings/source.js";
import { shortened } from "../../findings/wording.js";
import type { TextDifference } from "../../markdown/types.js";

interface Token extends Span {
  /** The token without formatting: `'a'`, `"a"` and the key `a` are all `"a"`. */
  readonly meaning: string;
}

/** A comment, a string, a number, a word, or one mark. An unclosed comment or string runs as far as it can. */
const TOKEN =
  /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\d[\d.]*(?:[eE][+-]?\d+)?|[\p{ID_Continue}$]+|\S/gu;
const COMMENT_MARGIN = /^[ \t]*\*(?!\/)/gm;
const ESCAPE = /\\(.)/g;
const QUOTE = /^["']/;
const WORD_START = /^[\p{ID_Continue}$]/u;
const NUMBER_START = /^\d/;
/** After one of these, a `|` or `&` is only formatting: `= | A | B` equals `= A | B`. */
const BEFORE_A_TYPE = new Set(["=", ":", "(", "[", ",", "<"]);
const CLOSERS = new Set(["]", "}", ")", ">"]);

/** The first place where two texts of types differ by more than a formatter's choices. */
export function typesDifference(expected: string, found: string): TextDifference | undefined {
  if (expected === found) return undefined;
  const wanted = tokensOf(expected);
  const present = tokensOf(found);
  let index = 0;
  while (index < wanted.length && wanted[index]?.meaning === present[index]?.meaning) index++;
  if (index === wanted.length && index === present.length) return undefined;
  const end = found.trimEnd().length;
  const { start, end: stop } = present[index] ?? { start: end, end };
  const [wantedLine, presentLine] = differingLines(expected, wanted[index], found, present[index]);
  return { span: { start, end: stop }, expected: wantedLine, found: presentLine };
}

function tokensOf(text: string): Token[] {
  const matches = [...text.matchAll(TOKEN)];
  const tokens: Token[] = [];
  for (const [index, match] of matches.entries()) {
    const [spelling] = match;
    const next = matches[index + 1]?.[0] ?? "";
    const isLeadingMark =
      (spelling === "|" || spelling === "&") && BEFORE_A_TYPE.has(tokens.at(-1)?.meaning ?? "");
    if (spelling === ";" || isLeadingMark || (spelling === "," && CLOSERS.has(next))) continue;
    const isKey = next === ":" || next === "?";
    tokens.push({
      start: match.index,
      end: match.index + spelling.length,
      meaning: meaningOf(spelling, isKey),
    });
  }
  return tokens;
}

function meaningOf(spelling: string, isKey: boolean): string {
  if (spelling.startsWith("/")) return spelling.replace(COMMENT_MARGIN, "").replace(/\s+/g, " ");
  if (QUOTE.test(spelling)) {
    const content = spelling
      .slice(1, -1)
      .replace(ESCAPE, (pair, mark) => (`"'`.includes(mark) ? mark : pair));
    return `"${content}"`;
  }
  if (isKey && WORD_START.test(spelling)) return `"${spelling}"`;
  return NUMBER_START.test(spelling) ? String(Number(spelling)) : spelling;
}

/** The lines that hold the two tokens; of two long comments, the first lines that differ. */
function differingLines(
  expected: string,
  wanted: Span | undefined,
  found: string,
  present: Span | undefined,
): [string, string] {
  const wantedLines = linesAround(expected, wanted);
  const presentLines = linesAround(found, present);
  const index = Math.max(
    0,
    wantedLines.findIndex((line, at) => line !== presentLines[at]),
  );
  return [shortened(wantedLines[index] ?? ""), shortened(presentLines[index] ?? "")];
}

function linesAround(text: string, span: Span | undefined): string[] {
  if (span === undefined) return ["(nothing more)"];
  const end = text.indexOf("\n", span.end);
  const lines = text.slice(text.lastIndexOf("\n", span.start) + 1, end === -1 ? undefined : end).split("\n");
  return lines.map((line) => line.trim());
}
