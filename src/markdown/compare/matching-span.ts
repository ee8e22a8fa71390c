import type { Span } from "../../findings/source.js";
import { parsingHazard } from "../hazard.js";
import { type MarkdownToken, tokensOf } from "./tokens.js";

/**
 * For two texts that differ only in formatting, finds a span of the first in the second.
 * For `* a *b*` and `-   a _b_`, the span of `*b*` gives that of `_b_`. Both texts have `\n` line ends.
 */
export function matchingSpan(text: string, span: Span, other: string): Span {
  const whole = { start: 0, end: other.length };
  if (parsingHazard(text) || parsingHazard(other)) return whole;
  const [tokens, otherTokens] = [tokensOf(text), tokensOf(other)];
  const isInside = (token: MarkdownToken): boolean =>
    span.start <= token.span.start && token.span.end <= span.end;
  const overlaps = (token: MarkdownToken): boolean =>
    !token.closes && token.span.start < span.end && span.start < token.span.end;
  const inside = [tokens.findIndex(isInside), tokens.findLastIndex(isInside)];
  // A span may be only a part of one token, such as one value in front matter.
  const indexes = inside[0] === -1 ? [tokens.findLastIndex(overlaps)] : inside;
  const [first, last = first] = indexes.map((index) => otherTokens[index]);
  return first && last ? { start: first.span.start, end: last.span.end } : whole;
}
