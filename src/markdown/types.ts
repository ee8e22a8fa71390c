import type { TextFault } from "../findings/finding.js";
import type { Span } from "../findings/source.js";

/** The inside of a fence or region, freed of its list, quote and admonition prefixes. */
export interface Body {
  /** Lines joined by `\n`, with no line end after the last. */
  readonly text: string;
  /** Where a span of `text` lies in the doc. */
  spanInDoc(span: Span): Span;
}

export interface Fence {
  /** The opening line, from its first backtick or tilde. */
  readonly opening: Span;
  readonly info: string;
  /** The first word of the info string, in lower case. */
  readonly language: string;
  readonly body: Body;
}

/** What stands between a marker and its `schemark:end`. */
export interface Region {
  /** True when both markers stand inside a sentence. */
  readonly inline: boolean;
  readonly body: Body;
}

/** A word of a marker: its kind, its target or an option's value. */
export interface MarkerWord {
  readonly text: string;
  readonly span: Span;
}

export interface MarkerOption {
  readonly name: MarkerWord;
  /** Absent for a bare flag such as `partial`. */
  readonly value?: MarkerWord;
}

export interface Marker {
  readonly span: Span;
  readonly kind: MarkerWord;
  readonly target?: MarkerWord;
  readonly options: readonly MarkerOption[];
}

export type MarkedBlock =
  | { readonly marker: Marker; readonly fence: Fence; readonly region?: undefined }
  | { readonly marker: Marker; readonly region: Region; readonly fence?: undefined };

export interface DocBlocks {
  readonly marked: readonly MarkedBlock[];
  /** Fences that no marker governs and no region holds. */
  readonly unmarked: readonly Fence[];
  /** Markers that cannot be used. Their blocks are in neither list. */
  readonly faults: readonly TextFault[];
}
