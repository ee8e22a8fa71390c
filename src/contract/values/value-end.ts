/** Where a value ends when only a space follows it in the template. */

import type { ValueField } from "../template/elements.js";
import { choicesSpelt, decoratedChoice } from "./choice.js";
import { isRemark, remarkCuts, remarkWords, undecorated } from "./decoration.js";
import { readValue } from "./field.js";
import { isBracketed } from "./remark.js";

const WORD_END = /(?<=\S)(?=[\s([（—–:：;]|,\s|$)/g;
/** A value with its symbols is shorter than this. */
const LONGEST_VALUE = 120;

/**
 * For `{{status}} {{remark note}}`: the end of the longest start of the text that is a value. If there is none, or
 * the rest is just another value as in `pass / fail`, all the text is the value, which is then refused.
 */
export function endBeforeRemark(field: ValueField, text: string, from: number): number {
  const choices = field.path.schema.choices ?? [];
  const start = text.slice(from, from + LONGEST_VALUE);
  const ends = Array.from(start.matchAll(WORD_END), ({ index }) => from + index);
  const end = ends.findLast((at) => {
    const written = text.slice(from, at).trim();
    const { refusal, remark } = readValue(field, written);
    // `pass (2 s)` is read as a value too, but its remark must be kept. `n/a (skipped)` may be a value's own words.
    const hasRemark = remarkCuts(written).length > 0 && choicesSpelt(choices, written).length === 0;
    // In `✓ not verified`, the symbol is not a value with a remark.
    const isDecoration = undecorated(written) === "" && at < text.length && !isRemark(text.slice(at).trim());
    return !refusal && !remark && !hasRemark && !isDecoration;
  });
  if (end === undefined) return text.length;
  const rest = text.slice(end).trim();
  const other = isBracketed(rest) ? undefined : decoratedChoice(choices, remarkWords(rest));
  return other?.value !== undefined && !other.remark ? text.length : end;
}

/** For `Name: {{title}} {{name}}`: whether the first of several words is the optional value. */
export function startsWithValue(field: ValueField, text: string): boolean {
  const space = text.indexOf(" ");
  const { value } = space === -1 ? {} : readValue(field, text.slice(0, space));
  return value !== undefined && field.path.schema.accepts(value);
}
