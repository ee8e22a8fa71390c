import type { Json } from "../../data/json.js";
import { isNumeric, type Numeric } from "../../schema/keywords/numbers.js";
import { FORMAT_SPECIMENS } from "../strings/formats.js";
import { limitOf, measureNamed, rounded, sizeRangeOf } from "../view/limits.js";
import { type Kind, kindOf, stringsOf } from "../view/values.js";
import type { View } from "../view/view.js";

const LONGEST_STRING = 100_000;
const PLAIN_NUMBERS = [1, 0, 2, -1, 3, 7, 100, 0.5, 1.5, -0.5, 0.001, 2 ** 31, -(2 ** 31) - 1];
const PLAIN_WORDS = ["a", "b", "text", "other", "", "A", "1", "two words"];

/** Numbers in the range of a view, from its ends inwards. The caller checks them. */
export function* numberDrafts(view: View, kind: Kind): Generator<Json> {
  const ends = ["minimum", "maximum"].map(measureNamed).flatMap((measure) => {
    const limit = limitOf(view, measure);
    return limit ? { limit, whole: rounded(measure, limit).value, inwards: measure.isLower ? 1 : -1 } : [];
  });
  // The end nearer to zero gives the number that is easier to read.
  ends.sort((left, right) => Math.abs(Number(left.limit.value)) - Math.abs(Number(right.limit.value)));
  const steps = view.stated("multipleOf").flatMap(({ value }) => (isNumeric(value) ? Number(value) : []));
  const product = steps.reduce((total, step) => total * step, 1);
  const candidates: Numeric[] = [1];
  for (const step of steps.length === 0 ? [] : new Set([...steps, product])) {
    for (const { limit, inwards } of ends.length > 0 ? ends : [{ limit: { value: step }, inwards: 1 }]) {
      const first = Math.round(Number(limit.value) / step);
      for (const count of [0, 1, 2, 3, 5, 10]) candidates.push(tidy((first + count * inwards) * step));
    }
  }
  for (const { limit, whole, inwards } of ends) {
    const near = [1, 2, 0.5, 0.25, 0.001].map((distance) => tidy(Number(limit.value) + distance * inwards));
    candidates.push(whole, limit.value, ...near);
  }
  if (ends.length === 2) candidates.push(ends.reduce((sum, { limit }) => sum + Number(limit.value) / 2, 0));
  for (const number of new Set([...candidates, ...PLAIN_NUMBERS])) {
    if (Number.isFinite(Number(number)) && kindOf(number) === kind) yield number;
  }
}

/** Less the noise of binary arithmetic, and never `-0`. */
function tidy(number: number): number {
  return Number(number.toPrecision(15)) + 0;
}

/** Strings that follow the patterns, formats and lengths of a view. The caller checks them. */
export function* stringDrafts(view: View): Generator<string> {
  const { universe } = view;
  const { least, most } = sizeRangeOf(view, "Length");
  if (least > LONGEST_STRING) return;
  const refused = view.excluded.map((node) => universe.of([node]));
  const matching = stringsOf(view, "pattern");
  const avoiding = refused.flatMap((other) =>
    other.stated("type").length > 0 ? [] : stringsOf(other, "pattern"),
  );
  const hasFormat = view.stated("format").length > 0;

  yield* shownStrings(view);
  if (hasFormat) yield* FORMAT_SPECIMENS.flatMap((specimen) => lengthened(specimen, least));
  if (matching.length === 0) yield* PLAIN_WORDS.map((word) => word.padEnd(least, "a").slice(0, most));
  if (matching.length + avoiding.length > 0) {
    yield* firstOf(universe.patterns.candidatesIn({ matching, avoiding, least, most }), 12);
    // What a lookahead asks for is most often a mix of characters.
    yield* ["Aa1!", "Aa1"].map((mix) => mix.padEnd(Math.max(least, 12), "a"));
  }
  if (!hasFormat && refused.some((other) => other.stated("format").length > 0))
    yield* FORMAT_SPECIMENS.toReversed();
}

/** The strings that the schema itself shows. */
function shownStrings({ parts }: View): string[] {
  const shown = parts.flatMap((part) => [part.child("examples")?.value, part.child("default")?.value].flat());
  return shown.filter((value) => typeof value === "string").slice(0, 3);
}

function lengthened(specimen: string, least: number): string[] {
  const padding = "a".repeat(Math.max(0, least - specimen.length));
  return padding === "" ? [specimen] : [padding + specimen, `${specimen}/${padding.slice(1)}`];
}

export function* firstOf<Item>(items: Iterable<Item>, count: number): Generator<Item> {
  let left = count;
  for (const item of items) {
    yield item;
    if (--left <= 0) return;
  }
}
