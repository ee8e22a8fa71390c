import type { Span } from "../findings/source.js";

const BACKTICK_RUN = /`+/g;

/** The code spans of one paragraph or cell, backticks included, in order. */
export function codeSpansIn(text: string): Span[] {
  const runs = Array.from(text.matchAll(BACKTICK_RUN), (run) => ({
    start: run.index,
    end: run.index + run[0].length,
  }));
  // Each length's runs, last first, so that finding a closer never scans the text again.
  const byLength = new Map<number, Span[]>();
  for (const run of runs.toReversed()) {
    const sameLength = byLength.get(run.end - run.start);
    if (sameLength) sameLength.push(run);
    else byLength.set(run.end - run.start, [run]);
  }

  const spans: Span[] = [];
  for (const run of runs) {
    if (run.start < (spans.at(-1)?.end ?? 0)) continue;
    const start = run.start + Number(isEscaped(text, run.start));
    const closers = byLength.get(run.end - start) ?? [];
    while ((closers.at(-1)?.start ?? run.end) < run.end) closers.pop();
    const closer = closers.at(-1);
    if (closer) spans.push({ start, end: closer.end });
  }
  return spans;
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
