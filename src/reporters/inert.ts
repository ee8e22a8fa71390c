import { unicodeEscape } from "../findings/wording.js";

/** Controls, lone surrogates, and the invisible characters that reorder or hide text. */
const UNSAFE =
  /[\p{Cc}\p{Cs}\p{Bidi_Control}\u00ad\u200b\u2028\u2029\u2060-\u2064\ufeff\ufff9-\ufffb\ufffe\uffff]/gu;
/** GitHub's and Azure's runners obey `##[…]` and `##vso[…]` anywhere in a line of a log. */
const LOG_COMMAND = /(?<=##(?:vso)?)\[/gi;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** A user's text as one line that a terminal or a CI log can only display. */
export function inert(text: string): string {
  return text
    .replace(UNSAFE, (character) => SHORT_ESCAPES[character] ?? unicodeEscape(character))
    .replace(LOG_COMMAND, "\\[");
}

/** The same JSON value, spelled so that it is as harmless. */
export function inertJson(json: string): string {
  return json
    .replace(UNSAFE, (character) => (character === "\n" ? character : unicodeEscape(character)))
    .replace(LOG_COMMAND, unicodeEscape);
}
