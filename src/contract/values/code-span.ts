import type { Span } from "../../findings/source.js";

const BACKTICKS = /`+/g;
const REFERENCE = /&#(?:\d{1,7}|[xX][\da-fA-F]{1,6});/g;
const BLOT = "\uE000";

/** The closed code spans of one line, backticks included. */
export function codeSpansOf(text: string): Span[] {
  if (!text.includes("`")) return [];
  const runs = Array.from(text.matchAll(BACKTICKS), (run) => ({
    start: run.index,
    end: run.index + run[0].length,
  }));
  const closers = new Map<Span, Span | undefined>();
  const nextOfLength = new Map<number, Span>();
  for (const run of runs.toReversed()) {
    closers.set(run, nextOfLength.get(run.end - run.start));
    nextOfLength.set(run.end - run.start, run);
  }
  const spans: Span[] = [];
  for (const run of runs) {
    const closer = closers.get(run);
    if (closer && run.start >= (spans.at(-1)?.end ?? 0)) spans.push({ start: run.start, end: closer.end });
  }
  return spans;
}

/** What a text holds if all of it is one code span. */
export function insideCodeSpan(text: string): string | undefined {
  if (!text.startsWith("`") || codeSpansOf(text)[0]?.end !== text.length) return undefined;
  let ticks = 1;
  while (text[ticks] === "`") ticks++;
  const inside = text.slice(ticks, -ticks);
  const isPadded = inside.startsWith(" ") && inside.endsWith(" ") && inside.trim() !== "";
  return isPadded ? inside.slice(1, -1) : inside;
}

/** A text of the same length in which nothing inside a code span can be taken for a separator. */
export function maskCodeSpans(text: string): string {
  let masked = "";
  for (const { start, end } of codeSpansOf(text)) {
    masked += text.slice(masked.length, start) + BLOT.repeat(end - start);
  }
  return masked + text.slice(masked.length);
}

/** Likewise for numeric references, whose `#`, digits and `;` are no separators either. */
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
