import type { Span } from "./source.js";

/** Put `text` in place of `span`. */
export interface Edit {
  readonly span: Span;
  readonly text: string;
}

/** How to mend a fault. The faults of one block may share a fix, which then mends them all. */
export interface Fix {
  /** What it does, as a menu would say it: `Update the block to example 0 of order`. */
  readonly title: string;
  /** Spans lie in the text in which the fault was found. A function, so that only those who apply a fix pay for it. */
  edits(): readonly Edit[];
}

/** The edits that mend the faults or findings of one file. A fix that several share is counted once. */
export function editsOf(faults: readonly { readonly fix?: Fix | undefined }[]): Edit[] {
  return [...new Set(faults.map(({ fix }) => fix))].flatMap((fix) => fix?.edits() ?? []);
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
