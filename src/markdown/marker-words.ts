import { matchAt } from "../basics/search.js";
import type { TextFault } from "../findings/finding.js";
import type { Span } from "../findings/source.js";
import type { MarkerOption, MarkerWord } from "./types.js";

/** The word of the marker that closes a region. */
export const END = "end";

/** A word, or `name=value`. Either may be quoted. */
const WORD = /\s*(?:([A-Za-z][\w-]*)=|(?=\S))(?:"((?:[^"\\]|\\.)*)"(?!\S)|'([^']*)'(?!\S)|(\S*))/y;
const QUOTE_ESCAPE = /\\(["\\])/g;
const NEEDS_QUOTES = /^$|^["']|\s/;

export interface MarkerWords {
  /** In order. A bare word has a name and no value. */
  readonly words: readonly MarkerOption[];
  /** The first word whose quote is never closed. */
  readonly badQuote?: MarkerWord;
}

/** Splits what follows `schemark:` into words. `inDoc` turns a span of `text` into one of the doc. */
export function readWords(text: string, start: number, inDoc: (span: Span) => Span): MarkerWords {
  const words: MarkerOption[] = [];
  let offset = start;
  for (let match = matchAt(WORD, text, offset); match; match = matchAt(WORD, text, offset)) {
    const { 0: whole, 1: name, 2: doubleQuoted, 3: singleQuoted, 4: bare } = match;
    offset += whole.length;
    const length = bare?.length ?? (doubleQuoted ?? (singleQuoted as string)).length + 2;
    const valueStart = offset - length;
    const value = {
      text: bare ?? singleQuoted ?? (doubleQuoted as string).replace(QUOTE_ESCAPE, "$1"),
      span: inDoc({ start: valueStart, end: offset }),
    };
    if (bare?.startsWith('"') || bare?.startsWith("'")) return { words, badQuote: value };
    if (name === undefined) {
      words.push({ name: value });
    } else {
      const span = inDoc({ start: valueStart - name.length - 1, end: valueStart - 1 });
      words.push({ name: { text: name, span }, value });
    }
  }
  return { words };
}

/** Quotes a target or an option's value if a marker needs that: `two words` gives `"two words"`. */
export function quoteWord(word: string): string {
  return NEEDS_QUOTES.test(word) ? `"${word.replace(/["\\]/g, "\\$&")}"` : word;
}

export function markerFault(span: Span, message: string, hint: string): TextFault {
  return { code: "marker-invalid", span, message, hint };
}
