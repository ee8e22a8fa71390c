import type { Span } from "../../findings/source.js";
import { codeSpansIn } from "../../markdown/syntax/code-spans.js";

const REFERENCE = /&#(?:\d{1,7}|[xX][\da-fA-F]{1,6});/g;
const BLOT = "\uE000";

/** The code spans of one line, backticks included. A backslash in a return escapes nothing. */
export function codeSpansOf(text: string): Span[] {
  return codeSpansIn(text, "literal");
}

/** Hides code spans from a search for separators. The result has the same length as the text. */
export function maskCodeSpans(text: string): string {
  let masked = "";
  for (const { start, end } of codeSpansOf(text)) {
    masked += text.slice(masked.length, start) + BLOT.repeat(end - start);
  }
  return masked + text.slice(masked.length);
}

/** Hides numeric references such as `&#35;` in the same way. */
export function maskReferences(text: string): string {
  return text.includes("&#") ? text.replace(REFERENCE, (reference) => BLOT.repeat(reference.length)) : text;
}

export function decodeReferences(text: string): string {
  if (!text.includes("&#")) return text;
  return text.replace(REFERENCE, (reference) => {
    const codePoint = Number(`0${reference.slice(2, -1)}`);
    return codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : reference;
  });
}

export function isMasked(mask: string, index: number): boolean {
  return mask[index] === BLOT;
}
