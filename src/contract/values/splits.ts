/**
 * Some lines can be split into their values in more than one way. For `{{from}} - {{to}}`, the line `a - b - c`
 * gives `a` and `b - c`, or `a - b` and `c`. This file finds those ways, and chooses one if the contract can.
 */

import { memoised } from "../../basics/collections.js";
import type { Span } from "../../findings/source.js";
import { isFreeText, isValueField, type PatternAlternative } from "../template/elements.js";
import { captureOf, type FieldCapture, isRefused, type PatternReading } from "./capture.js";
import { maskCodeSpans, maskReferences } from "./code-span.js";
import { reference } from "./escape.js";
import { findExact } from "./literal.js";

/** A line or a cell. In `mask`, its code spans and numeric references are hidden. */
interface MaskedLine {
  readonly text: string;
  readonly mask: string;
}

/** One capture for each field of the line. */
type LineSplit = readonly FieldCapture[];

const SPACED_DASH = / (?:[—–]|--?) /;
/** What authors type for a dash between two values. */
const DASHES = [" — ", " – ", " -- ", " - ", "—"];
const BRACKET = /[()]/;
/** Limits the work on a line that is full of separators. */
const MOST_TRIES = 1000;

/**
 * The separator after each field but the last: `[" - "]` for `Trip: {{from}} - {{to}}`.
 *
 * An entry is undefined if another rule says where that value ends. A plain space ends it after one word,
 * brackets are paired, and a separator that also joins a list belongs to the list after its first use.
 */
const separatorsOf = memoised(({ parts }: PatternAlternative): (string | undefined)[] => {
  if (!parts.some(isFreeText)) return [];
  const listSeparators = parts.filter(isValueField).flatMap(({ separator }) => separator ?? []);
  const hasOwnRule = (separator: string): boolean =>
    separator.trim() === "" ||
    BRACKET.test(separator) ||
    listSeparators.some((other) => other.includes(separator.trim()));
  return parts
    .slice(1, -1)
    .filter((part) => typeof part === "string")
    .map((separator) => (hasOwnRule(separator) ? undefined : separator));
});

export function mayHaveSeveralSplits(alternative: PatternAlternative): boolean {
  return alternative.parts.length > 2 && separatorsOf(alternative).some(Boolean);
}

/**
 * Checks a reading that was split at the first separators against the other ways to split the line.
 *
 * The schema decides first: if only one split gives valid values, that one wins. Next, a field with
 * `split="rest"` takes as much as it can. If neither decides, the reading gets `isAmbiguous`.
 *
 * @param found Where `first` found each separator.
 */
export function chooseSplit(first: PatternReading, found: readonly Span[], line: MaskedLine): PatternReading {
  // Another split must not rescue a refused value: `tests — fail — pass` is not a pass.
  if (isRefused(first) && !first.captures.some(takesRest)) return first;
  const choices = separatorsOf(first.alternative).map((separator, index) => {
    const own = found[index] as Span;
    return separator === undefined ? [own] : occurrencesOf(separator, own, line);
  });
  if (choices.every((spans) => spans.length === 1)) return first;

  const splits = validSplits(first.captures, choices, line.text);
  if (splits === undefined) return { ...first, isAmbiguous: true };
  const rest = first.captures.findIndex(takesRest);
  const restLength = (split: LineSplit): number => split[rest]?.text.length ?? 0;
  const [best, next] = splits.toSorted((left, right) => restLength(right) - restLength(left));
  if (best === undefined) return first;
  if (next !== undefined && restLength(next) === restLength(best)) return { ...first, isAmbiguous: true };
  const usesOtherSpelling = separatorsOf(first.alternative).some((separator, index) => {
    const between = line.text.slice(best[index]?.end, best[index + 1]?.start);
    return separator !== undefined && between.trim() !== separator.trim();
  });
  return { ...first, captures: best, isLoose: first.isLoose || usesOtherSpelling };
}

function takesRest({ field }: FieldCapture): boolean {
  return isValueField(field) && field.split === "rest";
}

/** `" - "` and the other ways to type it. A separator with no dash has no other spellings. */
function spellingsOf(separator: string): string[] {
  return SPACED_DASH.test(separator)
    ? DASHES.map((dash) => separator.replace(SPACED_DASH, dash))
    : [separator];
}

/**
 * Each place where a separator could stand, from left to right. Another dash counts only before `own`: in
 * `a - b — c` the hyphen may be meant as the template's `—`, but in `a — b - c` the author knew the right dash.
 */
function occurrencesOf(separator: string, own: Span, line: MaskedLine): Span[] {
  const typed = line.text.slice(own.start, own.end).trim();
  const others = spellingsOf(separator).flatMap((spelling) => {
    const spans = findAll(spelling, line);
    const isSame = spelling === separator || spelling === ` ${typed} `;
    return isSame ? spans : spans.filter(({ end }) => end <= own.start);
  });
  const byStart = new Map(others.map((span) => [span.start, span]));
  const apart = [...byStart.values()].filter(({ start, end }) => end <= own.start || start >= own.end);
  return [own, ...apart].sort((left, right) => left.start - right.start);
}

function findAll(separator: string, { text, mask }: MaskedLine): Span[] {
  const spans: Span[] = [];
  for (let from = 0; ; ) {
    const span = findExact(separator, { text, mask, from, anchor: "none" });
    if (!span) return spans;
    spans.push(span);
    from = span.end;
  }
}

/** The splits in which the schema accepts every value. Undefined if there are too many to try. */
function validSplits(
  first: LineSplit,
  choices: readonly (readonly Span[])[],
  text: string,
): LineSplit[] | undefined {
  const lineEnd = (first.at(-1) as FieldCapture).end;
  const splits: LineSplit[] = [];
  let tries = 0;
  const extend = (captures: LineSplit, from: number): void => {
    const original = first[captures.length];
    if (original === undefined) {
      splits.push(captures);
      return;
    }
    for (const { start, end } of choices[captures.length] ?? [{ start: lineEnd, end: lineEnd }]) {
      if (start < from && original !== first.at(-1)) continue;
      if (++tries > MOST_TRIES) return;
      const capture = captureOf(original.field, text, from, Math.max(start, from));
      if (isPlausible(capture, original)) extend([...captures, capture], end);
    }
  };
  extend([], (first[0] as FieldCapture).start);
  return tries > MOST_TRIES ? undefined : splits;
}

/** Whether the author could have meant this text as the value. `original` is the same field in the first split. */
function isPlausible({ field, text, reading }: FieldCapture, original: FieldCapture): boolean {
  if (reading.refusal) return false;
  // `3 - a` can be repaired to the number 3 with a remark, but that is no rival for a plain `3`.
  if (reading.isRepaired && text !== original.text) return false;
  if (!isValueField(field)) return true;
  return reading.value === undefined ? text === original.text : field.path.schema.accepts(reading.value);
}

/** Encodes what could be taken for a separator in a rendered value: `a - b` → `a &#45; b`, but `a-b` stays. */
export function encodeLineSeparators(value: string, alternative: PatternAlternative): string {
  const spellings = separatorsOf(alternative).flatMap((separator) =>
    separator ? spellingsOf(separator) : [],
  );
  let text = value;
  for (const spelling of new Set(spellings)) {
    const mask = maskReferences(maskCodeSpans(text));
    let encoded = "";
    let from = 0;
    for (const { start } of findAll(spelling, { text, mask })) {
      const character = String.fromCodePoint(text.codePointAt(start) as number);
      encoded += text.slice(from, start) + reference(character);
      from = start + character.length;
    }
    text = encoded + text.slice(from);
  }
  return text;
}
