import { matchAt } from "../../basics/search.js";
import { CODE_INDENT } from "./line-kinds.js";

// A fence's "run" is the row of backticks or tildes on its opening or closing line.

/** Every line that opens or closes a fence matches this. It is for quick tests that may say yes too often. */
export const FENCE_SIGN = /```|~~~/;

/** After opening backticks, the line may hold no other backtick: it would be a code span. */
const OPENING_RUN = /`{3,}(?!`)(?![^`\r\n]*`)|~{3,}/y;
const CLOSING_RUN = /(`{3,}|~{3,})[ \t]*(?![^\r\n])/y;

/** The run of a fence that opens at `offset`: `~~~` for `~~~json`. */
export function openingRun(text: string, offset = 0): string | undefined {
  return matchAt(OPENING_RUN, text, offset)?.[0];
}

/** The run at `offset`, if it closes a fence that `run` opened: it is no shorter, and alone on its line. */
export function closingRun(text: string, run: string, offset = 0): string | undefined {
  return text.startsWith(run, offset) ? matchAt(CLOSING_RUN, text, offset)?.[1] : undefined;
}

export function closesFence(line: string, run: string): boolean {
  return closingRun(line, run) !== undefined;
}

interface TrimmedLine {
  readonly text: string;
  readonly indent: number;
}

/**
 * Maps the index of each fence's opening line to that of its closing line. It is for text in which a fence that is
 * never closed counts as plain text, such as a return or a schema's description. Docs go through `scanBlocks`.
 */
export function findFences(lines: readonly TrimmedLine[], from = 0, to = lines.length): Map<number, number> {
  const fences = new Map<number, number>();
  // If nothing closes a run, nothing closes a longer one. This saves a search for each later opener.
  const shortestUnclosed = new Map<string | undefined, number>();
  for (let index = from; index < to; index++) {
    const opener = lines[index] as TrimmedLine;
    const run = openingRun(opener.text);
    if (run === undefined || run.length >= (shortestUnclosed.get(run[0]) ?? Infinity)) continue;
    const closes = (line: TrimmedLine): boolean =>
      closesFence(line.text, run) && line.indent < opener.indent + CODE_INDENT;
    let closer = index + 1;
    while (closer < to && !closes(lines[closer] as TrimmedLine)) closer++;
    if (closer === to) shortestUnclosed.set(run[0], run.length);
    else {
      fences.set(index, closer);
      index = closer;
    }
  }
  return fences;
}
