/*
 * Pagefind keeps `run._schemaURL` whole and also splits it into "run", "schema" and "url", so a search for `schemaURL`
 * would miss it. So the pages and the query are both split before each name, in the same way.
 */

/** Signs that are part of a word, as in `$ref` and `@type`. */
export const WORD_SIGNS = "$@";

const BEFORE_A_NAME = /[./:#=([{,]["']?_*(?=[\p{L}$@])|(?<![\p{L}\p{N}_])_+(?=\p{L})/gu;
const MARKUP_OR_SPLIT = new RegExp(`(<(?:[^>"]|"[^"]*")*>|&[#\\w]+;)|${BEFORE_A_NAME.source}`, "gu");
/** The invisible character tells this space from those that the author wrote. */
const SPLIT = "\u2063 ";
const SPLITS = /\u2063(<\/mark>)? ?/g;
const WORD = /[\p{L}\p{N}$@](?:\S*[\p{L}\p{M}\p{N}])?/gu;

/** A page's HTML as it is indexed. */
export function splitAtNames(html: string): string {
  return html.replace(MARKUP_OR_SPLIT, (signs, markup) => markup ?? signs + SPLIT);
}

/** A title or an excerpt from the index, as the page has it. */
export function rejoined(indexed: string): string {
  return indexed.replace(SPLITS, "$1");
}

/** `"run._schemaURL":` gives `run` and `schemaURL`. */
export function searchWordsIn(text: string): string[] {
  return text.replace(BEFORE_A_NAME, " ").match(WORD) ?? [];
}

/** Without case and accents, as the index compares words. */
export function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
