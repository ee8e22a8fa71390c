import type { Edit } from "../../findings/edit.js";
import type { Span } from "../../findings/source.js";
import type { SchemaField } from "./fields.js";

/** A place where a table or list and its schema disagree. Spans and edits lie in its body. */
export interface ListingDrift {
  /** `name` is a name or value that the schema lacks, `missing` one that the doc lacks, and `detail` anything else. */
  readonly kind: "name" | "missing" | "detail";
  readonly span: Span;
  readonly message: string;
  readonly hint?: string | undefined;
  /** The name or value at fault. */
  readonly key?: string;
  /** The property that has no row, and its path from the target: `shelf.width`. */
  readonly owed?: { readonly field: SchemaField; readonly path: string };
  /** Absent where mending takes judgement. */
  readonly mend?: { readonly title: string; readonly edit: Edit } | undefined;
}

export function mending(title: string, edit: Edit | undefined): ListingDrift["mend"] {
  return edit && { title, edit };
}
