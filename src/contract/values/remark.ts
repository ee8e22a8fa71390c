/** A remark is what follows a value: `(twice)` in `pass (twice)`. */

import { bracketPairs } from "./brackets.js";
import { maskCodeSpans } from "./code-span.js";
import { LONGEST_DECORATED, normalised, remarkWords, withAsciiMarks } from "./decoration.js";

const DURATION = /^(?:in |~)?(?:\d+(?:[.,]\d+)? ?(?:ms|s|secs?|seconds?|m|mins?|minutes?|h|hours?) ?){1,3}$/;
/** `12/12` or `100%`. */
const FULL_COUNT = /^(?:([1-9]\d*) ?\/ ?\1|100 ?%)$/;
const COUNTED_WORD = /^(?<count>0|[1-9]\d*|([1-9]\d*)\/\2) (?<word>.+)$/;
const ENDINGS = ["", "s", "ed", "es", "ing", "ures"];
/** A code span, as `maskCodeSpans` hides it. */
const CODE = /^\uE000+$/;
const CLAUSE_BREAK = /[,;] |[()[\]]| [—–-] /;
const DASH_FIRST = /^(?:[—–:：,;]|--?(?= ))\s*/;
/** Bad news that is mentioned only to be ruled out: "no errors", "0 failed", "not blocked". */
const NO_BAD_NEWS =
  /\b(?:no|not|never|nothing|none|zero|0|without|\w+n['’]t)(?: \w+)? (?:fail|err|crash|block|broke|skip|miss|flak)\w*/gi;
const DENIES =
  /\b(?:not|never|cannot|no tests?|un(?:tested|verified)|(?:fail|error|crash|block|broken|skipp|missing|partial)\w*)\b|n['’]t\b/i;
const SETS_CONDITION =
  /\b(?:if|once|unless|until|except|but|assum\w+|pending|provided|as long as|subject to)\b/i;

/**
 * Whether a remark can be shown not to change its value: it has only durations, code spans and counts that agree.
 * Anything else may change it, in whatever language it is written.
 *
 * @param own The words for the value. For `pass`, `12 passed` agrees.
 * @param rivals The words for the other values. For `fail`, `0 failed` agrees.
 */
export function isHarmless(
  remark: string,
  own: readonly string[] = [],
  rivals: readonly string[] = [],
): boolean {
  if (remark.length > LONGEST_DECORATED) return false;
  const isOneOf = (words: readonly string[], said: string): boolean =>
    words.some((word) => ENDINGS.some((ending) => normalised(word) + ending === said));
  return remarkWords(maskCodeSpans(withAsciiMarks(remark)))
    .split(CLAUSE_BREAK)
    .every((clause) => {
      const said = normalised(clause);
      if (said === "") return !/[^\s.!*_`:✅✓✔🟢🎉]/u.test(clause.replaceAll("\ufe0f", ""));
      if ([DURATION, FULL_COUNT, CODE].some((form) => form.test(said)) || isOneOf(own, said)) return true;
      const { count, word } = COUNTED_WORD.exec(said)?.groups ?? {};
      return word !== undefined && isOneOf(count === "0" ? rivals : own, word);
    });
}

/**
 * Whether a remark denies a good result or sets a condition on it. This knows only English, so it may only turn a
 * warning into an error. A remark that it does not know is never taken to be harmless.
 */
export function takesBack(remark: string): boolean {
  const words = maskCodeSpans(remark.slice(0, LONGEST_DECORATED)).replace(NO_BAD_NEWS, "");
  return DENIES.test(words) || SETS_CONDITION.test(words);
}

export function isBracketed(text: string): boolean {
  return bracketPairs(withAsciiMarks(text)).get(text.length - 1) === 0 || /^\[[^[\]]*\]$/.test(text);
}

/** The words that `{{remark …}}` keeps: `(a)` and `— a` give `a`. `(a) or (b)` stays whole. */
export function keptWords(remark: string): string {
  return isBracketed(remark) ? remark.slice(1, -1).trim() : remark.replace(DASH_FIRST, "");
}
