/**
 * What authors add to a value: emphasis, symbols and remarks, as in `✅ **pass** (twice)`. This file removes
 * such decoration, and detects when it contradicts the value, as in `❌ pass`.
 */

const SYMBOL = /[\u00d7\u203c\u2139\u2190-\u21ff\u2300-\u2bff\u{1f000}-\u{1faff}]|\ufe0f|\u200d/gu;
const CROSS = /[×❌❎✕✖✗✘⛔🚫🛑👎☒🔴🟥]/u;
const UNTICKED = /[☐❓❔≠]/u;
const EMPHASIS = /\*+|`+|(?<![a-zA-Z\d_])_+|(?<!_)_+(?![a-zA-Z\d_])/g;
/** `2*3` must not lose its `*` and become 23. */
const MARKS_IN_NUMBER = /\d[*`]+\.?\d|\d\.[*`]+\d/;
const REMARK_START = /\s?[([（]|\s(?:--?)\s|\s?[—–]/;
const NEGATION =
  /^(?:no|not|never|nope|false|negative|non|isn['’]t|not (?:yet|really|quite|at all|true|fully|achieved|met|reached))$|^no,/;
/** A remark that puts a good result in doubt: `READY (mostly)`. */
const DOUBT = /^(?:partial(?:ly)?|partly|mostly|almost|nearly|maybe|probably|possibly|unsure|i think)\??$/;
const QUESTION = /^[\s([—–-]*\?+[)\]]?$/;
/** Words for a bad result. `❌ failed` agrees with itself, but `❌ ready` does not. */
const BAD_NEWS =
  /fail|block|error|escalat|reject|refus|denied|deny|invalid|broken|bug|issue|missing|incomplete|critical|abort|cancel|flak|finding|threat|violat|gap|stop|crash|time ?out|chang.* re|partial|skip|\b(?:no|not|false|open|red|high|down|bad|un[a-z]{4,})\b/;
const GOOD_NEWS =
  /^(?:ok|ready|done|complete|pass|success|succeed|approve|accept|verified|secure|green|clean|healthy|valid)[a-z]{0,3}$/;
/** Words that turn bad news into good: "gaps filled", "no findings". */
const RELIEF = /\b(?:filled|closed|fixed|resolved|cleared|free|unblocked|mitigated)\b|^(?:no|zero) ./;
const MAY_SAY_NONE = /^[^a-z\d]{0,12}(?:n[o/]|$)/i;
const MOST_CUTS = 8;
const NONE =
  /^(?:none|nothing|n\/a|no (?:items|entries))(?: (?:found|identified|detected|reported|needed|required|yet|so far|at this time))?(?:$|[.!,;:](?:\s|$)|\s?[([—–]|\s--?\s)|^none (?:found |identified |detected |reported )?(?:in|for) /i;
/** `None except the cache` does not mean none. */
export const EXCEPTION = /\b(?:except|other than|apart from|aside from|besides)\b/i;
const FULL_WIDTH = /[（）：]/g;
const FULL_WIDTH_OFFSET = 0xfee0;
/** Symbols that qualify a result without denying it. */
const CAUTION = /[⚠🚧❗❕‼⏳⌛⏭🟡🟠🟨🤔🤷]/u;
/** A cell or a value that says "failed" and nothing else, or that has a cross. */
const FAILURE = /^(?:fail(?:s|ed|ing|ure)?|error|blocked|broken|open)(?:$|[:,]| ?[(—–]| - )/i;
const FINAL_STOP = /[.!]$/;
const WORD_GAP = /[\s_—–-]+/g;
const SPACED_MARK = / ?([/:]) ?/g;
const FINAL_COLON = /:$/;
const REMARK_OPENING = /^[\s([（—–:：,/|=?-]+/;
const REMARK_CLOSING = /[)\]）]\.?$/;
const IN_BRACKETS = /^\((.*)\)$/;
const SIGN_FOR_NONE = /^(?:--?|[—–]|\[\])$/;

/** A longer text is prose, not a word or a number with decoration. */
export const LONGEST_DECORATED = 2000;

/** `（a）：` → `(a):`. The length stays the same, and so do positions. */
export function withAsciiMarks(text: string): string {
  return text.replace(FULL_WIDTH, (mark) => String.fromCharCode(mark.charCodeAt(0) - FULL_WIDTH_OFFSET));
}

export function withoutEmphasis(text: string): string {
  return (MARKS_IN_NUMBER.test(text) ? text : text.replace(EMPHASIS, "")).trim();
}

/** Removes emphasis, symbols and a final full stop: `✅ **Pass**.` → `Pass`. */
export function undecorated(text: string): string {
  return withoutEmphasis(text.replace(SYMBOL, " ")).replace(FINAL_STOP, "").trim();
}

/** For comparing words and labels: `**Open_Threats:**` → `open threats`. */
export function normalised(text: string): string {
  return undecorated(withAsciiMarks(text))
    .toLowerCase()
    .replace(WORD_GAP, " ")
    .replace(SPACED_MARK, "$1")
    .replace(FINAL_COLON, "")
    .normalize();
}

export function symbolsIn(text: string): string[] {
  return (text.match(SYMBOL) ?? []).filter((symbol) => symbol !== "\ufe0f" && symbol !== "\u200d");
}

/** Each way to cut a text into a value and a remark, shortest value first: `pass (twice)` → `pass`, `(twice)`. */
export function remarkCuts(text: string): { head: string; remark: string }[] {
  if (!REMARK_START.test(text)) return [];
  return [...text.slice(0, LONGEST_DECORATED).matchAll(new RegExp(REMARK_START, "g"))]
    .filter(({ index }) => index > 0)
    .slice(0, MOST_CUTS)
    .map(({ index }) => ({ head: text.slice(0, index).trim(), remark: text.slice(index).trim() }));
}

export function isRemark(text: string): boolean {
  return ` ${text}`.search(REMARK_START) === 0;
}

/** A remark without its brackets or its leading punctuation. */
export function remarkWords(remark: string): string {
  return remark.replace(REMARK_OPENING, "").replace(REMARK_CLOSING, "").trim();
}

/** Whether a symbol or a remark contradicts a word or puts it in doubt: `❌ ready`, `ready (not yet)`, `ready ?`. */
export function isNegated(word: string, decoration: string, remark = ""): boolean {
  const meaning = normalised(word);
  const said = normalised(remarkWords(remark.slice(0, LONGEST_DECORATED)));
  if (QUESTION.test(remark) || (DOUBT.test(said) && isGoodNews(meaning))) return true;
  if (NEGATION.test(said) || `${said} `.startsWith(`not ${meaning} `)) return true;
  const symbols = said === "" ? decoration + remark : decoration;
  return UNTICKED.test(symbols) || (CROSS.test(symbols) && !isBadNews(meaning));
}

/** The symbols that put a word in doubt: `⚠` beside `pass`, but not beside `failed`. */
export function cautionsOn(word: string, symbols: readonly string[]): string {
  return symbols.filter((symbol) => CAUTION.test(symbol) && !isBadNews(word)).join("");
}

/** The symbols that put a number or the word for an empty list in doubt: `❓` in `3 ❓`. A cross may just count failures. */
export function doubtsIn(text: string): string {
  return symbolsIn(text)
    .filter((symbol) => CAUTION.test(symbol) || UNTICKED.test(symbol))
    .join("");
}

/** Whether a value that has no place in the template plainly reports a failure or an open item. */
export function reportsFailure(text: string): boolean {
  return CROSS.test(symbolsIn(text.slice(0, 6)).join("").replace("×", "")) || FAILURE.test(undecorated(text));
}

/** What qualifies the word for an empty list: `None (not checked)` → `not checked`, and `None ❓` → `❓`. */
export function remarkOnNone(text: string): string {
  const words = undecorated(text.slice(0, LONGEST_DECORATED)).replace(IN_BRACKETS, "$1");
  const remark = NONE.test(words) ? words.replace(NONE, "").replace(REMARK_CLOSING, "").trim() : "";
  return `${remark} ${doubtsIn(text)}`.trim();
}

export function isGoodNews(word: string): boolean {
  return GOOD_NEWS.test(normalised(word));
}

export function isBadNews(word: string): boolean {
  const meaning = normalised(word);
  return meaning.startsWith("not ") || (BAD_NEWS.test(meaning) && !RELIEF.test(meaning));
}

/** Whether a text means an empty list: `None.`, `n/a`, `—`, `none found (see below)`. */
export function saysNone(text: string): boolean {
  if (!MAY_SAY_NONE.test(text)) return false;
  const words = withoutEmphasis(text.slice(0, LONGEST_DECORATED).replace(SYMBOL, ""));
  if (EXCEPTION.test(words)) return false;
  return NONE.test(words.replace(IN_BRACKETS, "$1")) || SIGN_FOR_NONE.test(words);
}

export function withoutLeadingSymbols(text: string): string {
  const words = text.replace(SYMBOL, (symbol) => " ".repeat(symbol.length)).trimStart();
  return text.slice(text.length - words.length);
}
