import { unicodeEscape } from "../findings/wording.js";

/** Controls, lone surrogates, and the invisible characters that reorder or hide text. */
const UNSAFE =
  /[\p{Cc}\p{Cs}\p{Bidi_Control}\u00ad\u200b\u2028\u2029\u2060-\u2064\ufeff\ufff9-\ufffb\ufffe\uffff]/gu;
/** GitHub's and Azure's runners obey `##[…]` and `##vso[…]` anywhere in a line of a log. */
const LOG_COMMAND = /(?<=##(?:vso)?)\[/gi;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Makes a user's text inert: one line with its control characters escaped, so that no terminal or CI log obeys it. */
export function inert(text: string): string {
  return text
    .replace(UNSAFE, (character) => SHORT_ESCAPES[character] ?? unicodeEscape(character))
    .replace(LOG_COMMAND, "\\[");
}

/** Likewise for JSON text. It uses `\u` escapes, so the value stays the same. */
export function inertJson(json: string): string {
  return json
    .replace(UNSAFE, (character) => (character === "\n" ? character : unicodeEscape(character)))
    .replace(LOG_COMMAND, unicodeEscape);
}
