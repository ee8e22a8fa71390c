import type { Span } from "../findings/source.js";
import type { LineCursor } from "./cursor.js";
import { closingRun, openingRun } from "./syntax/fence-lines.js";
import { CODE_INDENT } from "./syntax/line-kinds.js";
import type { Container, FenceLayout } from "./types.js";

export interface ScannedFence {
  readonly kind: "fence";
  readonly opening: Span;
  readonly layout: FenceLayout;
  /** The first line inside that looks like another fence's opening. It suggests that this fence lost its closing line. */
  readonly innerOpening: Span | undefined;
}

interface FenceContext {
  readonly containers: readonly Container[];
  readonly heading: Span | undefined;
  readonly mdx: boolean;
}

const SHORTEST_RUN = 3;

export function opensFence(cursor: LineCursor): boolean {
  return openingRun(cursor.text, cursor.contentStart) !== undefined;
}

/** Reads the fence that opens at the cursor, up to its closer or to the end of the container that holds it. */
export function readFence(cursor: LineCursor, { containers, heading, mdx }: FenceContext): ScannedFence {
  const { text, indent } = cursor;
  const opening = { start: cursor.contentStart, end: cursor.lineEnd };
  const run = openingRun(text, opening.start) as string;
  const maxClosingIndent = mdx ? Infinity : deepestCloser(indent);
  const inside = { start: cursor.nextLineStart, end: cursor.nextLineStart };
  let closing: Span | undefined;
  let innerOpening: Span | undefined;
  while (closing === undefined) {
    // Outside containers, only a line with backticks or tildes can end the fence, so skip to the next such line.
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

/** A closing line may be indented by 3 columns. For a fence that is indented by 4 or more, as in a tag, by 3 more. */
function deepestCloser(openingIndent: number): number {
  const base = openingIndent < CODE_INDENT ? 0 : openingIndent;
  return base + CODE_INDENT - 1;
}
