import { appendTo } from "../../basics/collections.js";
import type { Span } from "../../findings/source.js";

/**
 * The code spans of one paragraph or cell, backticks included, in order.
 * @param backslash In Markdown, a backtick after a backslash opens no span. With `"literal"` it does.
 */
export function codeSpansIn(text: string, backslash: "escapes" | "literal" = "escapes"): Span[] {
  if (!text.includes("`")) return [];
  const runs = backtickRuns(text);
  const endOfSpan = codeSpanCloser(text, runs);
  const spans: Span[] = [];
  for (const run of runs) {
    if (run.start < (spans.at(-1)?.end ?? 0)) continue;
    const start = run.start + Number(backslash === "escapes" && isEscaped(text, run.start));
    const end = endOfSpan({ start, end: run.end });
    if (end !== undefined) spans.push({ start, end });
  }
  return spans;
}

/**
 * Returns a function that takes a run of opening backticks and gives the end of its code span, if it is closed.
 * Call that function from left to right, since it forgets the runs that it has passed.
 */
export function codeSpanCloser(
  text: string,
  runs = backtickRuns(text),
): (opener: Span) => number | undefined {
  const startsByLength = new Map<number, number[]>();
  for (const { start, end } of runs.toReversed()) appendTo(startsByLength, end - start, start);
  return (opener) => {
    const length = opener.end - opener.start;
    const starts = startsByLength.get(length) ?? [];
    while ((starts.at(-1) ?? opener.end) < opener.end) starts.pop();
    const start = starts.at(-1);
    return start === undefined ? undefined : start + length;
  };
}

/** What a code span shows: its text without the backticks, and without the one space that may pad each side. */
export function codeSpanContent(span: string): string {
  const ticks = endOfRun(span, 0);
  const inside = span.slice(ticks, -ticks);
  return isPadded(inside) ? inside.slice(1, -1) : inside;
}

/** What a text shows, if all of it is one code span. */
export function wholeCodeSpan(text: string): string | undefined {
  const isOneSpan = text.startsWith("`") && codeSpansIn(text)[0]?.end === text.length;
  return isOneSpan ? codeSpanContent(text) : undefined;
}

/** Whether Markdown would strip a space from each end of this text inside a code span. */
export function isPadded(inside: string): boolean {
  return inside.startsWith(" ") && inside.endsWith(" ") && inside.trim() !== "";
}

/** Whether an odd number of backslashes stands before `offset`. */
export function isEscaped(text: string, offset: number): boolean {
  let first = offset;
  while (text[first - 1] === "\\") first--;
  return (offset - first) % 2 === 1;
}

export function longestBacktickRun(text: string): number {
  return backtickRuns(text).reduce((longest, { start, end }) => Math.max(longest, end - start), 0);
}

/** Rewrites a paragraph: each code span with `inCode`, and the prose between the spans with `inProse`. */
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

function backtickRuns(text: string): Span[] {
  const runs: Span[] = [];
  for (let start = text.indexOf("`"); start !== -1; ) {
    const end = endOfRun(text, start);
    runs.push({ start, end });
    start = text.indexOf("`", end);
  }
  return runs;
}

function endOfRun(text: string, start: number): number {
  let end = start;
  while (text[end] === "`") end++;
  return end;
}
