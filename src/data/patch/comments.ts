import { partitionPoint } from "../../basics/collections.js";
import type { Span } from "../../findings/source.js";
import type { DataLanguage } from "../document.js";
import { annotationsIn } from "../non-data.js";

/** Gives the comments that stand in `span` of the old text, but not in the text that replaces it. */
export type DroppedComments = (span: Span, replacement: string) => string[];

/** With this, a patcher keeps the comments of a value that it removes or replaces, on lines of their own. */
export function droppedCommentsIn(text: string, language: DataLanguage): DroppedComments {
  const spans = annotationsIn(text, language).flatMap(({ kind, span }) => (kind === "comment" ? span : []));
  const firstFrom = (offset: number): number => partitionPoint(spans, ({ start }) => start < offset);
  return (span, replacement) => {
    let searched = 0;
    return spans.slice(firstFrom(span.start), firstFrom(span.end)).flatMap(({ start, end }) => {
      const comment = text.slice(start, end).trimEnd();
      const found = replacement.indexOf(comment, searched);
      if (found === -1) return comment;
      searched = found + comment.length;
      return [];
    });
  };
}

/** `replacement`, below the comments that it would drop. `newline` is a line break and the indentation after it. */
export function belowComments(comments: readonly string[], replacement: string, newline: string): string {
  return [...comments, replacement].join(newline);
}
