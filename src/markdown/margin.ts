import { lineBreakIn, lineStartAt } from "../basics/lines.js";
import { linesIn } from "./body.js";
import { LineCursor } from "./cursor.js";
import { LIST_MARK } from "./syntax/line-kinds.js";
import type { Margin } from "./types.js";

const MARKS = new RegExp(`^[ \\t>]*(?:${LIST_MARK}[ \\t][ \\t>]*){0,256}`);
const BULLET_CHARACTER = /[^ \t>]/g;
/** A sample line. If a prefix is right, removing the margin from prefix + sample leaves exactly the sample. */
const PROBE = " x";

/**
 * What new lines must start with to stay in the block at `offset`: under `> - text` it is `>   `.
 * It copies that line's own tabs and spaces where they give the right margin.
 */
export function prefixFor(text: string, offset: number, margin: Margin): string {
  const marks = MARKS.exec(text.slice(lineStartAt(text, offset), offset))?.[0] ?? "";
  const own = marks.replace(BULLET_CHARACTER, " ");
  if (isExactly(own, margin)) return own;
  const prefixes = margin.containers.map((container) =>
    container.kind === "quote" ? "> " : " ".repeat(container.width),
  );
  return prefixes.join("") + " ".repeat(margin.indent);
}

function isExactly(prefix: string, margin: Margin): boolean {
  const line = prefix + PROBE;
  const cursor = new LineCursor(line);
  cursor.nextLine();
  if (cursor.skipPrefixes(margin.containers) < margin.containers.length) return false;
  return linesIn(line, { start: 0, end: line.length }, margin)[0]?.content === PROBE;
}

/** The line end of the line that holds `offset`; for a last line without one, the doc's first. */
export function lineEndNear(text: string, offset: number): string {
  return lineBreakIn(text, offset) ?? lineBreakIn(text) ?? "\n";
}

/** Where the text ends on the line above the one that holds `offset`. There must be such a line. */
export function lineEndAbove(text: string, offset: number): number {
  const lineStart = lineStartAt(text, offset);
  return lineStart - (text.endsWith("\r\n", lineStart) ? 2 : 1);
}
