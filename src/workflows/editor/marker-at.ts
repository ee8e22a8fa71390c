import { lineEndAt, lineStartAt } from "../../basics/lines.js";
import type { Span } from "../../findings/source.js";
import { readWords } from "../../markdown/marker-words.js";
import type { MarkerOption } from "../../markdown/types.js";

/** A marker in any spelling, up to its closer or, while it is being typed, to the end of the line. */
const MARKER = /((?:<!--|\{\/\*|\[\/\/\]: # \()[ \t]*schemark:)(.*?)(?:-->|\*\/\}|\)\s*$|$)/g;

export interface MarkerAtCursor {
  /** All that follows `schemark:`. */
  readonly span: Span;
  /** The kind, the target, and then the options. */
  readonly words: readonly MarkerOption[];
}

/** The marker that the cursor is in. Unlike `findBlocks`, it also reads one that is half written or has no block yet. */
export function markerAt(text: string, offset: number): MarkerAtCursor | undefined {
  const lineStart = lineStartAt(text, offset);
  for (const match of text.slice(lineStart, lineEndAt(text, offset)).matchAll(MARKER)) {
    const [, opener = "", content = ""] = match;
    const start = lineStart + match.index + opener.length;
    const span = { start, end: start + content.length };
    if (!touches(span, offset)) continue;
    const { words } = readWords(content, 0, (word) => ({ start: start + word.start, end: start + word.end }));
    return { span, words };
  }
  return undefined;
}

/** A cursor stands between characters, so one just after a word is still on it. */
export function touches({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset <= end;
}
