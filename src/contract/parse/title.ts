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

/**
 * How well a heading matches a template's title. Lower is better. For `## SECURED`: `### Secured` is repaired,
 * `## SECURED: phase 3` is suffixed, and `## NOT SECURED` is denied. `unreadable` is for a title that starts
 * with a field, such as `## {{status}}`, when the heading is no allowed value.
 */
export const TitleFit = { exact: 0, repaired: 1, suffixed: 2, denied: 3, unreadable: 4 } as const;

export interface TitleMatch {
  readonly fit: (typeof TitleFit)[keyof typeof TitleFit];
  /** Absent when the heading is denied. */
  readonly reading?: PatternReading;
  /** What follows the template's words. */
  readonly suffix?: string;
}

/** `SECURED: phase 3`, cut into the head `SECURED` and the suffix `: phase 3`. */
interface TitleWords {
  readonly reading: PatternReading;
  readonly head: string;
  readonly suffix: string;
}

/**
 * The ending of a title that states a result (`VERIFIED`, `PLAN READY`), unlike one that is only a name
 * (`REPORT`).
 */
const CLAIM = /(?:ed|complete|ready|done|pass|success)$/i;
const PREFIX = /^(?:result|status|outcome|verdict) ?[:—–-] ?/i;
const DENIAL =
  /^(?:not[\s_-]+(?:yet |fully |all )?|no[\s_]+|non-?|un-?|in(?=[a-z])|partially |partly |almost )/i;
const DENYING_SUFFIX = /^[\s:—–([-]*(?:not\b|no ?[,.;—–(-])/i;
const WORD = /[a-z\d]+/g;
const WORD_END = /(?<=\S)(?=[\s:：,?(（[—–])/g;
const ALL_BOLD = /^\*\*[^*]+\*\*$/;
const LONGEST_TITLE = 300;

/**
 * Matches a heading with a template's title.
 * @param rivals The titles of the other variants. If there are any, the title states a result, so it is checked
 * for doubt.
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

/** A quick test that rules out most headings before the slower, lenient match. */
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

/**
 * Finds the shortest start of a heading that matches the title. If the title ends with free text, all of it
 * must match.
 */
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
  // The short match must give the same values as the longest: `DONE WITH CONCERNS` is not `DONE` with a suffix.
  const valuesOf = (match: TitleWords | undefined): string =>
    String(match?.reading.captures.map(({ reading }) => reading.value));
  return matches.find((match) => valuesOf(match) === valuesOf(matches.at(-1)));
}
