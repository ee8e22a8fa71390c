import { splitLines } from "../basics/lines.js";
import { findFences } from "./syntax/fence-lines.js";

interface DescriptionLine {
  /** `fence` is a fence's opening or closing line, and `code` is a line between the two. */
  kind: "prose" | "fence" | "code";
  readonly text: string;
}

/** The lines of a schema's description. A fence that is never closed counts as prose. */
export function descriptionLines(markdown: string): DescriptionLine[] {
  const lines = splitLines(markdown).map((text): DescriptionLine => ({ kind: "prose", text }));
  const trimmed = lines.map(({ text }) => ({
    text: text.trim(),
    indent: text.length - text.trimStart().length,
  }));
  for (const [opener, closer] of findFences(trimmed)) {
    for (let index = opener; index <= closer; index++) {
      (lines[index] as DescriptionLine).kind = index === opener || index === closer ? "fence" : "code";
    }
  }
  return lines;
}
