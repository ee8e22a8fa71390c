import type { SourceLine } from "../lines.js";
import { fieldsIn, type HeadingElement, isLabelled } from "../template/elements.js";
import { isExact, isRefused, type PatternReading } from "../values/capture.js";
import { namesChoice } from "../values/choice.js";
import {
  isNegated,
  normalised,
  symbolsIn,
  undecorated,
  withoutLeadingSymbols,
} from "../values/decoration.js";
import { readExactly, readPattern } from "../values/read-pattern.js";
import { blankOfPattern } from "../values/render-pattern.js";

/** How well a heading serves as a return's first one; lower is better. */
export const TitleFit = { exact: 0, repaired: 1, suffixed: 2, denied: 3, unreadable: 4 } as const;

export interface TitleMatch {
  readonly fit: (typeof TitleFit)[keyof typeof TitleFit];
  /** Absent when the heading is denied. */
  readonly reading?: PatternReading;
  /** What follows the template's words. */
  readonly suffix?: string;
}

/** A heading cut into the template's words and what follows them. */
interface TitleWords {
  readonly reading: PatternReading;
  readonly head: string;
  readonly suffix: string;
}

/** A heading that says that something is so, as against one that only names the report. */
const CLAIM = /(?:ed|complete|ready|done|pass|success)$/i;
const PREFIX = /^(?:result|status|outcome|verdict) ?[:—–-] ?/i;
const DENIAL =
  /^(?:not[\s_-]+(?:yet |fully |all )?|no[\s_]+|non-?|un-?|in(?=[a-z])|partially |partly |almost )/i;
const DENYING_SUFFIX = /^[\s:—–([-]*(?:not\b|no ?[,.;—–(-])/i;
const WORD = /[a-z\d]+/g;
const WORD_END = /(?<=\S)(?=[\s:,?([—–])/g;
const ALL_BOLD = /^\*\*[^*]+\*\*$/;
const LONGEST_TITLE = 300;

/**
 * Matches a line with a template's first heading.
 * @param rivals The words of the other variants' first headings. With any, the heading itself is a verdict.
 */
export function matchTitle(
  element: HeadingElement,
  line: SourceLine,
  rivals: readonly string[],
): TitleMatch | undefined {
  const { pattern } = element;
  const exact = readExactly(pattern, line.content);
  if (exact && isExact(exact)) {
    return { fit: line.level === element.level ? TitleFit.exact : TitleFit.repaired, reading: exact };
  }
  if (line.content.length > LONGEST_TITLE || !mayResemble(element, line.content)) return undefined;
  const words = withoutPrefix(line.content);
  const match = matchWords(element, words);
  if (match && isDenied(element, line, match, rivals)) return { fit: TitleFit.denied };
  if (match)
    return { ...match, fit: undecorated(match.suffix) === "" ? TitleFit.repaired : TitleFit.suffixed };
  if (DENIAL.test(words) && matchWords(element, words.replace(DENIAL, ""))) return { fit: TitleFit.denied };
  const reading = exact ?? readPattern(pattern, words);
  return reading && { fit: isLabelled(pattern) ? TitleFit.repaired : TitleFit.unreadable, reading };
}

/** A cheap test that spares most of a return's other headings the tolerant match. */
function mayResemble({ pattern }: HeadingElement, text: string): boolean {
  const lowered = text.toLowerCase();
  const isIn = (words: string): boolean =>
    (words.toLowerCase().match(WORD) ?? []).every((word) => lowered.includes(word));
  return pattern.some(({ parts: [lead] }) => typeof lead !== "string" || isIn(lead));
}

function isDenied(
  { pattern }: HeadingElement,
  line: SourceLine,
  { head, suffix }: TitleWords,
  rivals: readonly string[],
): boolean {
  const choices = fieldsIn(pattern).flatMap((field) => field.path.schema.choices ?? []);
  const isVerdict = rivals.length > 0 || choices.length > 0 || CLAIM.test(undecorated(head));
  if (!isVerdict) return isNegated(head, "", undecorated(suffix));
  const others = [
    ...choices,
    ...rivals.map((value) => ({ value, label: undefined, description: undefined })),
  ].filter(({ value }) => !normalised(head).includes(normalised(String(value))));
  const own = symbolsIn(blankOfPattern(pattern));
  const symbols = symbolsIn(line.content).filter((symbol) => !own.includes(symbol));
  const isDoubted = suffix.startsWith("?") || DENYING_SUFFIX.test(suffix) || namesChoice(others, suffix);
  return isDoubted || isNegated(head, symbols.join(""), undecorated(suffix));
}

function withoutPrefix(content: string): string {
  const unbold = ALL_BOLD.test(content) ? content.slice(2, -2) : content;
  return withoutLeadingSymbols(withoutLeadingSymbols(unbold).replace(PREFIX, ""));
}

/** The shortest start of a heading that is the template's, or all of it where a value takes the rest. */
function matchWords({ pattern }: HeadingElement, words: string): TitleWords | undefined {
  const takesRest = fieldsIn(pattern).some(
    (field) => field.path.schema.isFreeText && pattern[0].parts.at(-1) === field,
  );
  const ends = takesRest ? [] : Array.from(words.matchAll(WORD_END), (end) => end.index);
  const matches = [...ends, words.length].flatMap((end) => {
    const reading = readPattern(pattern, words.slice(0, end));
    const isWhole = reading?.captures.every((capture) => capture.text !== "") && !isRefused(reading);
    return reading && isWhole
      ? [{ reading, head: words.slice(0, end), suffix: words.slice(end).trim() }]
      : [];
  });
  // "DONE WITH CONCERNS" is one allowed value, though "DONE" is another.
  const valuesOf = (match: TitleWords | undefined): string =>
    String(match?.reading.captures.map(({ reading }) => reading.value));
  return matches.find((match) => valuesOf(match) === valuesOf(matches.at(-1)));
}
