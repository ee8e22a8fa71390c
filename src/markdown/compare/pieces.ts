import type { Span } from "../../findings/source.js";
import { shortened } from "../../findings/wording.js";
import type { TextDifference } from "../types.js";

/** A word or sign of a text. Two pieces are equal if their keys are. */
export interface TextPiece {
  readonly key: string;
  readonly span: Span;
}

export const NOTHING = "(nothing)";

/** The first line of a span, short enough for a message. */
export function excerpt(text: string, span: Span | undefined): string {
  const line = span && text.slice(span.start, span.end).trim().split("\n", 1)[0];
  return line ? shortened(line) : NOTHING;
}

/** The first pair of pieces that differ when both texts are cut up in the same way. */
export function firstDifference(
  expected: string,
  found: string,
  cut: (text: string) => TextPiece[],
): TextDifference | undefined {
  const wanted = cut(expected);
  const present = cut(found);
  for (let index = 0; index < Math.max(wanted.length, present.length); index++) {
    if (wanted[index]?.key === present[index]?.key) continue;
    return {
      span: present[index]?.span ?? { start: found.length, end: found.length },
      expected: excerpt(expected, wanted[index]?.span),
      found: excerpt(found, present[index]?.span),
    };
  }
  return undefined;
}

export function piecesOf(text: string, pattern: RegExp): TextPiece[] {
  return Array.from(text.matchAll(pattern), ({ 0: key, index }) => ({
    key,
    span: { start: index, end: index + key.length },
  }));
}
