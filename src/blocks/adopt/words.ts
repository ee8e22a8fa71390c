import { nearest } from "../../findings/nearest.js";

const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+/gu;
const VARIABLE = /^[A-Z\d]+(?:_[A-Z\d]+)+$/;
const LONGEST_NAME = 500;

/** Keys that most JSON has, so they say little about which schema it follows. */
const COMMONPLACE = new Set(
  `action address api-version args author body category code command config content count created-at data date
  default dependencies description details email enabled enum env error errors file files format headers host id
  image include exclude index input items key keywords kind label labels language level license limit links
  location main message meta metadata method mode name namespace options output page params path pattern port
  properties ref required result results schema scripts settings size source spec state status summary tags target
  text time timeout timestamp title token type updated-at uri url user username value values version`.split(
    /\s+/,
  ),
);

const WEIGHTS = { commonplace: 0.35, oneWord: 0.7, twoWords: 1, more: 1.5 };

/** The words of a name in any style, in lower case: `maxHTTPRetries` and `max_http_retries` give the same. */
export function wordsOf(name: string): string[] {
  return (name.slice(0, LONGEST_NAME).normalize().match(WORD) ?? []).map((word) => word.toLowerCase());
}

/** How unlikely it is that a block and a schema share this key by chance. */
export function weightOfKey(key: string): number {
  const words = wordsOf(key);
  if (key.length < 3 || words.length === 0 || COMMONPLACE.has(words.join("-"))) return WEIGHTS.commonplace;
  if (words.length === 1) return WEIGHTS.oneWord;
  return words.length === 2 ? WEIGHTS.twoWords : WEIGHTS.more;
}

export function isCommonplace(key: string): boolean {
  return weightOfKey(key) === WEIGHTS.commonplace;
}

/** The key that another is a slip for. `APP_MAX_HEAT` is none for `max-heat`: it is that setting's environment variable. */
export function keyMeantBy(key: string, declared: Iterable<string>): string | undefined {
  const meant = nearest(key, declared);
  return meant !== undefined && VARIABLE.test(key) && !VARIABLE.test(meant) ? undefined : meant;
}
