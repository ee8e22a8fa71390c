import { appendTo } from "../basics/collections.js";
import type { Span } from "../findings/source.js";

const BACKTICK_RUN = /`+/g;

/** The code spans of one paragraph or cell, backticks included, in order. */
export function codeSpansIn(text: string): Span[] {
  const endOfSpan = codeSpanCloser(text);
  const spans: Span[] = [];
  for (const run of text.matchAll(BACKTICK_RUN)) {
    if (run.index < (spans.at(-1)?.end ?? 0)) continue;
    const start = run.index + Number(isEscaped(text, run.index));
    const end = endOfSpan({ start, end: run.index + run[0].length });
    if (end !== undefined) spans.push({ start, end });
  }
  return spans;
}

/** Gives the end of the code span that some backticks open. Ask from left to right: it never looks back. */
export function codeSpanCloser(text: string): (opener: Span) => number | undefined {
  const startsByLength = new Map<number, number[]>();
  for (const run of Array.from(text.matchAll(BACKTICK_RUN)).reverse()) {
    appendTo(startsByLength, run[0].length, run.index);
  }
  return (opener) => {
    const length = opener.end - opener.start;
    const starts = startsByLength.get(length) ?? [];
    while ((starts.at(-1) ?? opener.end) < opener.end) starts.pop();
    const start = starts.at(-1);
    return start === undefined ? undefined : start + length;
  };
}

/** Whether an odd number of backslashes stands before `offset`. */
export function isEscaped(text: string, offset: number): boolean {
  let first = offset;
  while (text[first - 1] === "\\") first--;
  return (offset - first) % 2 === 1;
}

export function longestBacktickRun(text: string): number {
  let longest = 0;
  for (const [run] of text.matchAll(BACKTICK_RUN)) longest = Math.max(longest, run.length);
  return longest;
}

/** Rewrites the code spans of a paragraph in one way, and the prose round them in another. */
export function mapAroundCode(
  text: string,
  inProse: (prose: string, isLast: boolean, isFirst: boolean) => string,
  inCode: (code: string) => string,
): string {
  let mapped = "";
  let done = 0;
  for (const { start, end } of codeSpansIn(text)) {
    mapped += inProse(text.slice(done, start), false, done === 0) + inCode(text.slice(start, end));
    done = end;
  }
  return mapped + inProse(text.slice(done), true, done === 0);
}
