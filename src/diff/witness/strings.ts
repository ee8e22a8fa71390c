import { literalPattern } from "../../basics/search.js";
import { FORMAT_SPECIMENS, patternsOf, specimensOf } from "../strings/formats.js";
import type { Language } from "../strings/patterns.js";
import { sizeRangeOf } from "../view/limits.js";
import { listedValuesOf, stringsOf } from "../view/values.js";
import type { View } from "../view/view.js";
import { firstOf } from "./first-of.js";

/** One more than the largest `maxLength` that a witness can exceed. */
const LONGEST_STRING = 2 ** 20 + 1;
/** The same under a pattern or a format, which may be slow on a long text. */
const LONGEST_MATCHED_STRING = 100_001;
const MAX_SHOWN_STRINGS = 3;
const LONGEST_LIST_PATTERN = 2000;
const CANDIDATES_PER_SEARCH = 12;
const PLAIN_WORDS = ["a", "b", "text", "other", "", "A", "1", "two words"];
/** What a lookahead asks for is most often a mix of characters. */
const MIXES = [12, 8, 6, 16].flatMap((length) => ["Aa1!", "Aa1"].map((mix) => mix.padEnd(length, "a")));
/** What a lookahead forbids is most often one of these at an end, or two in a row. */
const AWKWARD_CHARACTERS = [..."-_./ 0"];
const DIGIT = /\d/g;

/** Strings that follow the patterns, formats and lengths of a view, the plainest first. The caller checks them. */
export function* stringCandidates(view: View): Generator<string> {
  const { least, most } = sizeRangeOf(view, "Length");
  const hasFormat = view.stated("format").length > 0;
  const hasPattern = view.stated("pattern").length > 0;
  if (least > (hasFormat || hasPattern ? LONGEST_MATCHED_STRING : LONGEST_STRING)) return;
  const refused = view.excluded.map((node) => view.universe.of([node]));

  yield* shownStrings(view);
  for (const specimen of hasFormat ? new Set([...specimensOf(view), ...FORMAT_SPECIMENS]) : [])
    yield* lengthened(specimen, least);
  if (!hasPattern) yield* PLAIN_WORDS.map((word) => word.padEnd(least, "a").slice(0, most));
  yield* patterned(view, {
    matching: patternsOf(view),
    avoiding: refused.flatMap(patternsToAvoid),
    least,
    most,
  });
  if (!hasFormat && refused.some((other) => other.stated("format").length > 0))
    yield* FORMAT_SPECIMENS.toReversed();
}

function* patterned({ universe }: View, language: Required<Language>): Generator<string> {
  if (language.matching.length + language.avoiding.length === 0) return;
  let shortest: string | undefined;
  for (const candidate of firstOf(universe.patterns.candidatesIn(language), CANDIDATES_PER_SEARCH)) {
    shortest ??= candidate;
    yield candidate;
  }
  yield* MIXES.map((mix) => mix.padEnd(language.least, "a"));
  if (shortest !== undefined) yield* nearMisses(shortest);
}

/**
 * Variants of a string that the automata may not tell from it, though a format or a lookahead can: `a` gives `-a`,
 * `a-`, `a--a`.
 */
function nearMisses(text: string): string[] {
  const awkward = AWKWARD_CHARACTERS.flatMap((odd) => [odd + text, text + odd, text + odd + odd + text]);
  return [text.replace(DIGIT, "9"), ...awkward];
}

function patternsToAvoid(refused: View): string[] {
  const listed = [...(listedValuesOf(refused)?.values() ?? [])].filter((value) => typeof value === "string");
  const list = listed.map(literalPattern).join("|");
  if (listed.length > 0 && list.length <= LONGEST_LIST_PATTERN) return [`^(?:${list})$`];
  return refused.stated("type").length > 0 ? [] : stringsOf(refused, "pattern");
}

/** The strings in the schema's `examples` and `default`. */
function shownStrings({ parts }: View): string[] {
  const shown = parts.flatMap((part) => [part.child("examples")?.value, part.child("default")?.value].flat());
  return shown.filter((value) => typeof value === "string").slice(0, MAX_SHOWN_STRINGS);
}

function lengthened(specimen: string, least: number): string[] {
  const padding = "a".repeat(Math.max(0, least - specimen.length));
  return padding === "" ? [specimen] : [padding + specimen, `${specimen}/${padding.slice(1)}`];
}
