import type { Span } from "../findings/source.js";
import type { LineCursor } from "./cursor.js";
import { closingRun, openingRun } from "./syntax/fence-lines.js";
import { CODE_INDENT } from "./syntax/line-kinds.js";
import type { Container, FenceLayout } from "./types.js";

export interface ScannedFence {
  readonly kind: "fence";
  readonly opening: Span;
  readonly layout: FenceLayout;
  /** The first line inside that would open a fence as long as this one. */
  readonly innerOpening: Span | undefined;
}

interface Surroundings {
  readonly containers: readonly Container[];
  readonly heading: Span | undefined;
  readonly mdx: boolean;
}

const SHORTEST_RUN = 3;

export function opensFence(cursor: LineCursor): boolean {
  return openingRun(cursor.text, cursor.contentStart) !== undefined;
}

/** Reads the fence that opens at the cursor, up to its closer or to the end of the container that holds it. */
export function readFence(cursor: LineCursor, { containers, heading, mdx }: Surroundings): ScannedFence {
  const { text, indent } = cursor;
  const opening = { start: cursor.contentStart, end: cursor.lineEnd };
  const run = openingRun(text, opening.start) as string;
  const maxClosingIndent = mdx ? Infinity : deepestCloser(indent);
  const inside = { start: cursor.nextLineStart, end: cursor.nextLineStart };
  let closing: Span | undefined;
  let innerOpening: Span | undefined;
  while (closing === undefined) {
    // With no container to end it, only a line with backticks or tildes can.
    if (containers.length === 0) cursor.skipToLineWith(run.slice(0, SHORTEST_RUN));
    inside.end = cursor.nextLineStart;
    if (!cursor.nextLineInside(containers)) break;
    const start = cursor.contentStart;
    if (cursor.indent > maxClosingIndent || !text.startsWith(run, start)) continue;
    const closer = closingRun(text, run, start);
    if (closer) closing = { start, end: start + closer.length };
    else if (opensFence(cursor)) innerOpening ??= { start, end: cursor.lineEnd };
  }
  const layout = { margin: { containers, indent }, run, inside, closing, maxClosingIndent, heading };
  return { kind: "fence", opening, layout, innerOpening };
}

/** A fence that opens as deep as indented code, as one under a tag may, is closed relative to its own indent. */
function deepestCloser(openingIndent: number): number {
  const base = openingIndent < CODE_INDENT ? 0 : openingIndent;
  return base + CODE_INDENT - 1;
}
