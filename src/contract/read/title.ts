import { type Heading, holesIn, isLabelled } from "../layout.js";
import type { SourceLine } from "../lines.js";
import { namesChoice } from "../values/choice.js";
import { folded, glyphsIn, isNegated, undressed, withoutLeadingGlyphs } from "../values/dress.js";
import { isExact, isRefused, type PatternReading, readExactly, readPattern } from "../values/read-pattern.js";
import { blankOfPattern } from "../values/write-pattern.js";

/** How well a heading serves as a return's first one; lower is better. */
export const Fit = { exact: 0, repaired: 1, suffixed: 2, denied: 3, unreadable: 4 } as const;

export interface TitleMatch {
  readonly fit: (typeof Fit)[keyof typeof Fit];
  /** Absent when the heading is denied. */
  readonly reading?: PatternReading;
  /** What follows the template's words. */
  readonly suffix?: string;
}

/** A heading cut into the template's words and what follows them. */
interface Words {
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
  slot: Heading,
  line: SourceLine,
  rivals: readonly string[],
): TitleMatch | undefined {
  const { pattern } = slot;
  const exact = readExactly(pattern, line.content);
  if (exact && isExact(exact)) {
    return { fit: line.level === slot.level ? Fit.exact : Fit.repaired, reading: exact };
  }
  if (line.content.length > LONGEST_TITLE || !mayResemble(slot, line.content)) return undefined;
  const words = withoutPrefix(line.content);
  const match = matchWords(slot, words);
  if (match && isDenied(slot, line, match, rivals)) return { fit: Fit.denied };
  if (match) return { ...match, fit: undressed(match.suffix) === "" ? Fit.repaired : Fit.suffixed };
  if (DENIAL.test(words) && matchWords(slot, words.replace(DENIAL, ""))) return { fit: Fit.denied };
  const reading = exact ?? readPattern(pattern, words);
  return reading && { fit: isLabelled(pattern) ? Fit.repaired : Fit.unreadable, reading };
}

/** A cheap test that spares most of a return's other headings the tolerant match. */
function mayResemble({ pattern }: Heading, text: string): boolean {
  const lowered = text.toLowerCase();
  const isIn = (words: string): boolean =>
    (words.toLowerCase().match(WORD) ?? []).every((word) => lowered.includes(word));
  return pattern.some(({ parts: [lead] }) => typeof lead !== "string" || isIn(lead));
}

function isDenied(
  { pattern }: Heading,
  line: SourceLine,
  { head, suffix }: Words,
  rivals: readonly string[],
): boolean {
  const choices = holesIn(pattern).flatMap((hole) => hole.place.form.choices ?? []);
  const isVerdict = rivals.length > 0 || choices.length > 0 || CLAIM.test(undressed(head));
  if (!isVerdict) return isNegated(head, "", undressed(suffix));
  const others = [
    ...choices,
    ...rivals.map((value) => ({ value, label: undefined, description: undefined })),
  ].filter(({ value }) => !folded(head).includes(folded(String(value))));
  const own = glyphsIn(blankOfPattern(pattern));
  const glyphs = glyphsIn(line.content).filter((glyph) => !own.includes(glyph));
  const isDoubted = suffix.startsWith("?") || DENYING_SUFFIX.test(suffix) || namesChoice(others, suffix);
  return isDoubted || isNegated(head, glyphs.join(""), undressed(suffix));
}

function withoutPrefix(content: string): string {
  const unbold = ALL_BOLD.test(content) ? content.slice(2, -2) : content;
  return withoutLeadingGlyphs(withoutLeadingGlyphs(unbold).replace(PREFIX, ""));
}

/** The shortest start of a heading that is the template's, or all of it where a value takes the rest. */
function matchWords({ pattern }: Heading, words: string): Words | undefined {
  const takesRest = holesIn(pattern).some(
    (hole) => hole.place.form.isFreeText && pattern[0].parts.at(-1) === hole,
  );
  const ends = takesRest ? [] : Array.from(words.matchAll(WORD_END), (end) => end.index);
  const matches = [...ends, words.length].flatMap((end) => {
    const reading = readPattern(pattern, words.slice(0, end));
    const isWhole = reading?.fillings.every((filling) => filling.text !== "") && !isRefused(reading);
    return reading && isWhole
      ? [{ reading, head: words.slice(0, end), suffix: words.slice(end).trim() }]
      : [];
  });
  // "DONE WITH CONCERNS" is one allowed value, though "DONE" is another.
  const valuesOf = (match: Words | undefined): string =>
    String(match?.reading.fillings.map(({ reading }) => reading.value));
  return matches.find((match) => valuesOf(match) === valuesOf(matches.at(-1)));
}
