import type { TextFault } from "../findings/finding.js";
import { editDistance, nearest } from "../findings/nearest.js";
import type { Span } from "../findings/source.js";
import { asciiSpelling, describeLookAlike, isAscii } from "./look-alikes.js";
import { END, markerFault } from "./marker-words.js";
import type { Body, FindOptions } from "./types.js";

/** A comment that is no marker, but was probably meant as one. */
export interface LikelyMarker {
  readonly kind: string;
  /** An error if the comment can be nothing else, like `shemark:check`. A warning if it can, like `schema:check`. */
  readonly fault: TextFault;
}

interface MarkerGuess {
  readonly kind: string;
  readonly span: Span;
  readonly isCertain: boolean;
}

const NAME = "schemark";
const MOST_TYPOS = 2;
/** Two typos in the name leave at least one of these pieces whole. */
const PART_OF_NAME = /sch|ema|rk/i;
/** Real words that are close to the name. People and other tools use them in comments. */
const SIMILAR_WORDS = new Set(["schema", "schemas", "schemata", "scheme"]);
/** A name, a separator and a kind, at the start of any line of a comment. */
const NAME_AND_KIND =
  /^[^\w\n`<{[]{0,9}([a-z]{6,11})([ \t]{0,3}:[ \t]{0,3}|[ \t\-_./;=]{1,3})([a-z-]{1,20})(?!\S)/gim;
/** The same at the start of a comment, with a name that may be split (`schema-mark`). */
const LOOSE_NAME_AND_KIND = /^[\s*]*([a-z]+(?:[-_. ]?mark)?)( ?: ?|[-_./;= ])([a-z-]{1,20})(?!\S)/i;
/** A pointer in a target, or an option: `ticket#/seat`, `pick=1`. */
const POINTER_OR_OPTION = /^\s+\S*#|\s[a-z]+=/;
const ONE_WORD = /^\s+\S+\s*$/;
/** How much of a comment is searched for look-alike characters. */
const LONGEST_START = 100;

/** A quick test that spares most text the search for comments. */
export function mayHoldMarker(text: string): boolean {
  return PART_OF_NAME.test(text) || !isAscii(text);
}

/** @param comment The text between a comment's delimiters. */
export function likelyMarker(comment: Body, options: FindOptions): LikelyMarker | undefined {
  const { text } = comment;
  const start = text.slice(0, LONGEST_START);
  const guess =
    certainGuess(text, options) ??
    (isAscii(start) ? uncertainGuess(start, options) : guessThroughLookAlikes(start, options));
  if (guess === undefined) return undefined;
  const { kind, span, isCertain } = guess;
  const written = text.slice(span.start, span.end).trimStart();
  const lookAlike = describeLookAlike(written);
  const reason = lookAlike ? `it has ${lookAlike}` : "it is not one";
  const message = `"${written}" looks like a marker, but ${reason}, so it checks nothing.`;
  const hint = `${lookAlike ? "Type it again, and start" : "Start"} the comment with "${NAME}:${kind}".`;
  const fault = markerFault(
    comment.spanInDoc({ start: span.end - written.length, end: span.end }),
    message,
    hint,
  );
  return { kind, fault: isCertain ? fault : { ...fault, severity: "warning" } };
}

/** A known kind after the name with typos and a colon, or after the exact name and another separator. */
function certainGuess(text: string, { kinds }: FindOptions): MarkerGuess | undefined {
  for (const match of text.matchAll(NAME_AND_KIND)) {
    const [whole, name = "", separator = "", kind = ""] = match.map((part) => part.toLowerCase());
    if (kind !== END && !kinds.includes(kind)) continue;
    const hasColon = separator.includes(":");
    // Below a comment's first line, words without the colon are prose.
    if (!hasColon && text.slice(0, match.index).trim() !== "") continue;
    if (SIMILAR_WORDS.has(name) || editDistance(name, NAME) > (hasColon ? MOST_TYPOS : 0)) continue;
    return {
      kind,
      span: { start: match.index, end: match.index + (whole as string).length },
      isCertain: true,
    };
  }
  return undefined;
}

/** `schema:example a`, or two mistakes at once. Never `end`, which other tools write too, as in `schema:end`. */
function uncertainGuess(text: string, options: FindOptions): MarkerGuess | undefined {
  const [whole, written = "", separator = "", word = ""] = LOOSE_NAME_AND_KIND.exec(text) ?? [];
  if (whole === undefined || !PART_OF_NAME.test(written)) return undefined;
  const name = written.toLowerCase().replace(/[^a-z]/, "");
  const isSimilarWord = SIMILAR_WORDS.has(name);
  if (!isSimilarWord && editDistance(name, NAME) > MOST_TYPOS) return undefined;
  const rest = text.slice(whole.length);
  const kind = isSimilarWord
    ? options.kinds.find((known) => known === word.toLowerCase())
    : nearest(word, options.kinds);
  if (kind === undefined) return undefined;
  // `schema: example below` is a sentence, and `schema:fields` alone may be another tool's marker.
  const hasMarkerShape = separator.endsWith(":")
    ? rest.trim() !== "" || options.scopeOf(kind) === "fence"
    : POINTER_OR_OPTION.test(rest) || (!isSimilarWord && name !== NAME && ONE_WORD.test(rest));
  return hasMarkerShape ? { kind, span: { start: 0, end: whole.length }, isCertain: false } : undefined;
}

function guessThroughLookAlikes(original: string, options: FindOptions): MarkerGuess | undefined {
  const { text, origins } = asciiSpelling(original);
  const guess = certainGuess(text, options) ?? uncertainGuess(text, options);
  if (guess === undefined) return undefined;
  const { start, end } = guess.span;
  return {
    kind: guess.kind,
    span: { start: origins[start] as number, end: origins[end] as number },
    isCertain: guess.isCertain && text.slice(start, end).includes(":"),
  };
}
