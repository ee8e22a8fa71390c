import type { Span } from "./source.js";

/** A fix as data: put `text` in place of `span`. */
export interface Edit {
  readonly span: Span;
  readonly text: string;
}

/** Applies edits that do not overlap, in any order, and keeps every other character. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const pieces: string[] = [];
  let kept = 0;
  for (const edit of edits.toSorted((left, right) => left.span.start - right.span.start)) {
    if (edit.span.start < kept) throw new Error(`Two edits overlap at offset ${edit.span.start}.`);
    pieces.push(text.slice(kept, edit.span.start), edit.text);
    kept = edit.span.end;
  }
  return pieces.join("") + text.slice(kept);
}
