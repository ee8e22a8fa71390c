import { splitLines } from "../basics/lines.js";

export const LIST_ITEM = /^(?:[-*+]|\d{1,9}[.)]) /;
const FENCE_LINE = /^\s*(`{3,}|~{3,})(.*)$/;

interface Line {
  kind: "prose" | "fence" | "code";
  readonly text: string;
}

/** The backticks or tildes with which a line would open a fence. */
export function fenceRunOf(line: string): string | undefined {
  const [, run, info] = FENCE_LINE.exec(line) ?? [];
  return run?.startsWith("`") && info?.includes("`") ? undefined : run;
}

/** Tells the lines of closed fences from the rest. */
export function descriptionLines(markdown: string): Line[] {
  const lines = splitLines(markdown).map((text): Line => ({ kind: "prose", text }));
  let open: { run: string; index: number } | undefined;
  for (const [index, line] of lines.entries()) {
    const run = fenceRunOf(line.text);
    if (run === undefined) continue;
    if (open === undefined) {
      open = { run, index };
    } else if (run.startsWith(open.run) && line.text.trim() === run) {
      for (const inner of lines.slice(open.index, index)) inner.kind = "code";
      (lines[open.index] as Line).kind = line.kind = "fence";
      open = undefined;
    }
  }
  return lines;
}
