import type { Json } from "../../data/json.js";
import type { FieldChoice as Choice } from "../template/field-schema.js";
import { decodeReferences } from "./code-span.js";
import {
  cautionsOn,
  isBadNews,
  isGoodNews,
  isNegated,
  LONGEST_DECORATED,
  normalised,
  remarkCuts,
  remarkWords,
  symbolsIn,
  undecorated,
} from "./decoration.js";
import { inlineJson } from "./inline-json.js";
import { isHarmless, takesBack } from "./remark.js";

/** A word that is mentioned only to be ruled out: "not blocked", "0 failed". */
const RULED_OUT =
  /\b(?:not|no|never|nothing|none|zero|0|without|[a-z]{2,6}n['’]t)(?: (?:be|longer|yet|tests?|an?))? \w+(?:-\w+)?/gi;
const PUNCTUATION = /[\s（）：()[\],;:./|?!"']+/g;
const LEADING_HEDGE = /^(?:or|and|maybe|possibly|probably|actually|now|but) /;

export function printedChoice(choice: Choice): string {
  return choice.label ?? bareChoice(choice);
}

function bareChoice({ value }: Choice): string {
  if (value === "") return '""';
  return typeof value === "string" ? value : inlineJson(value);
}

function wordsFor(choice: Choice): string[] {
  return [printedChoice(choice), bareChoice(choice), ...(choice.aliases ?? [])];
}

/** The choice that a text spells exactly. If both `1` and `"1"` are choices, the string is written `&#49;`. */
export function exactChoice(choices: readonly Choice[], text: string): Choice | undefined {
  const isWord = (choice: Choice): boolean => typeof choice.value === "string" && choice.value !== "";
  const decoded = decodeReferences(text);
  const matches = choices.filter((choice) => printedChoice(choice) === decoded);
  return matches.find((choice) => isWord(choice) === (decoded !== text)) ?? matches[0];
}

/** The enum value that a text means, or why it means none. */
export type ChoiceReading =
  | { readonly value: Json; readonly remark?: string | undefined; readonly refusal?: undefined }
  | {
      readonly value?: undefined;
      readonly remark?: undefined;
      readonly refusal: "unknown" | "several" | "negated";
    };

/** Reads an enum value in another case, in bold, with a symbol or with a remark: `✅ **Pass** (twice)` → `pass`. */
export function decoratedChoice(choices: readonly Choice[], text: string): ChoiceReading {
  for (const { head, remark } of [{ head: text, remark: "" }, ...remarkCuts(text)]) {
    const [choice, ...others] = choicesSpelt(choices, head);
    if (!choice) continue;
    if (others.length > 0) return { refusal: "several" };
    return judgeDecoration(
      choice,
      choices.filter((rival) => rival !== choice),
      head,
      remark,
    );
  }
  const named = choices.filter((choice) => namesChoice([choice], text));
  return { refusal: named.length > 1 ? "several" : "unknown" };
}

/** Refuses a value that its symbols or its remark contradict, and passes on a remark that may change it. */
function judgeDecoration(
  choice: Choice,
  rivals: readonly Choice[],
  head: string,
  remark: string,
): ChoiceReading {
  if (namesChoice(rivals, remark) || bringsBadNews(choice, rivals, remark)) return { refusal: "several" };
  const { value } = choice;
  const word = bareChoice(choice);
  const own = symbolsIn(wordsFor(choice).join(""));
  const added = symbolsIn(head).filter((symbol) => !own.includes(symbol));
  const isBorrowed = added.some((symbol) => rivals.some((rival) => rival.label?.includes(symbol)));
  if (isBorrowed || isNegated(word, added.join(""), remark)) return { refusal: "negated" };
  if (remark === "" || isHarmless(remark, wordsFor(choice), rivals.flatMap(wordsFor)))
    return { value, remark: cautionsOn(word, added) };
  return (value === true || isGoodNews(word)) && takesBack(remark)
    ? { refusal: "negated" }
    : { value, remark };
}

export function choicesSpelt(choices: readonly Choice[], text: string): Choice[] {
  if (text.length > LONGEST_DECORATED) return [];
  const spelt = (spell: (word: string) => string): Choice[] => {
    const wanted = spell(text);
    // An alias may be only a symbol, such as ✓.
    if (wanted === "") return choices.filter(({ aliases }) => aliases?.includes(text));
    return choices.filter((choice) => wordsFor(choice).some((word) => spell(word) === wanted));
  };
  const sameCase = spelt(undecorated);
  return sameCase.length > 0 ? sameCase : spelt(normalised);
}

/** Whether a good result has a remark that names a bad one, as in `pass (2 failed)`. */
function bringsBadNews(choice: Choice, rivals: readonly Choice[], remark: string): boolean {
  if (remark === "" || !isGoodNews(bareChoice(choice))) return false;
  const said = spaced(normalised(remark.slice(0, LONGEST_DECORATED).replace(RULED_OUT, "")));
  return rivals
    .map((rival) => normalised(bareChoice(rival)))
    .some((word) => isBadNews(word) && ["", "s", "ed"].some((ending) => said.includes(` ${word}${ending} `)));
}

/** `a, (b)` → ` a b `, so that `includes(" b ")` finds whole words. */
function spaced(text: string): string {
  return ` ${undecorated(text)} `.replace(PUNCTUATION, " ");
}

/** Whether a remark is one of the choices, or has one among its words. */
export function namesChoice(choices: readonly Choice[], remark: string): boolean {
  if (remark === "") return false;
  const words = remarkWords(remark.slice(0, LONGEST_DECORATED));
  const alone = normalised(words).replace(LEADING_HEDGE, "");
  const inRemark = spaced(words.replace(RULED_OUT, ""));
  return choices.some((choice) => {
    const bare = bareChoice(choice);
    if (alone !== "" && wordsFor(choice).some((word) => alone === normalised(word))) return true;
    return (
      typeof choice.value === "string" &&
      [bare, bare.toUpperCase()].some((word) => inRemark.includes(spaced(word)))
    );
  });
}
