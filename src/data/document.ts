import type { DataFault, TextFault } from "../findings/finding.js";
import type { Span } from "../findings/source.js";
import type { Json } from "./json.js";

export type DataLanguage = "json" | "jsonc" | "json5" | "yaml";

/** What the author of a hand-written block left out. All of it is unknown, not wrong. */
export interface Gaps {
  /** Pointers of values that stand for anything: an ellipsis or `<some words>`. */
  readonly unknown: ReadonlySet<string>;
  /** Those of `unknown` that are known to be strings, such as `"sha256:4f..."`. */
  readonly strings?: ReadonlySet<string>;
  /** Pointers of objects and arrays with members left out, each with how many members precede the first gap. */
  readonly open: ReadonlyMap<string, number>;
}

/** A value that remembers where in its text each part stands. */
export interface DataDocument {
  readonly value: Json;
  /** Absent when nothing was left out. */
  readonly gaps?: Gaps;
  /** The span of the value (or its key) at a pointer, else of its nearest ancestor. Slow on first use. */
  locate(pointer: string, part?: "key" | "value"): Span;
}

/** Gives a fault in a document's value its span in the document's text. */
export function located(document: DataDocument, fault: DataFault): TextFault {
  return { ...fault, span: document.locate(fault.pointer, fault.atKey ? "key" : "value") };
}
