import { literalPattern } from "../../basics/search.js";
import type { TextFault } from "../../findings/finding.js";
import type { Span } from "../../findings/source.js";
import type { Body } from "../../markdown/types.js";
import type { Choice } from "../../schema/shape.js";

/** The text under a `handles` marker. */
export interface ConsumerText {
  readonly body: Body;
  readonly target: string;
  readonly markerSpan: Span;
}

/** The ways in which a return spells a value. */
export function spellingsOf({ value, label }: Choice): string[] {
  return label === undefined ? [String(value)] : [label, String(value)];
}

/** Matches the words only where they stand whole: `pass` is not in `passed`, nor in `pass-through`. */
export function wholeWords(words: string): RegExp {
  const spaced = literalPattern(words).replaceAll(" ", "\\s+");
  return new RegExp(
    `(?<![\\p{L}\\p{N}#]|[\\p{L}\\p{N}][-_])${spaced}(?![\\p{L}\\p{N}]|[-_][\\p{L}\\p{N}])`,
    "gu",
  );
}

/** Whether the text has the words, other than as a part of a longer rival: `NOT READY` does not name `READY`. */
export function isNamed(text: string, words: string, rivals: readonly string[]): boolean {
  const longer = rivals.filter((rival) => rival !== words && rival.includes(words));
  return wholeWords(words).test(longer.reduce((rest, rival) => rest.replace(wholeWords(rival), " "), text));
}

export function unnamedValues(consumer: ConsumerText, choices: readonly Choice[]): TextFault[] {
  const all = choices.flatMap(spellingsOf);
  return choices
    .map(spellingsOf)
    .filter((spellings) => !spellings.some((words) => isNamed(consumer.body.text, words, all)))
    .map(([words]) => neverNamed(consumer, words as string, "be"));
}

export function neverNamed({ target, markerSpan }: ConsumerText, words: string, verb: string): TextFault {
  return {
    code: "consumer-drift",
    span: markerSpan,
    message: `${target} can ${verb} \`${words}\`, but this text never names it.`,
    expected: words,
    hint: "Say what to do in that case, or add `partial` to the marker.",
  };
}
