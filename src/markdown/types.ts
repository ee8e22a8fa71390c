import type { TextFault } from "../findings/finding.js";
import type { Span } from "../findings/source.js";

/** The inside of a fence or region, without the `> ` or indent that quotes, lists and admonitions put on each line. */
export interface Body {
  /** Lines joined by `\n`, with no line end after the last. */
  readonly text: string;
  /** Where a span of `text` lies in the doc. */
  spanInDoc(span: Span): Span;
}

/** A block that holds other blocks. Each of its lines starts with a prefix: a `>`, or `width` columns of indent. */
export type Container =
  | { readonly kind: "quote"; readonly maxIndent: number }
  /** A list item, a footnote or an admonition. Only an item has a `bullet`: `-`, `+`, `*`, or the `.` or `)` after its number. */
  | { readonly kind: "indented"; readonly width: number; readonly bullet?: string };

/** What stands before the text on each line of a block. */
export interface Margin {
  /** Outermost first. */
  readonly containers: readonly Container[];
  /** Columns of white space after the containers' own prefixes. */
  readonly indent: number;
}

/** Which of the three kinds of comment carries a marker: `<!-- -->`, MDX's braces, or `[//]: #`. */
export type CommentSpelling = "html" | "mdx" | "link";

/** How a fence lies in its doc. Splicing needs it; nothing outside this folder should. */
export interface FenceLayout {
  readonly margin: Margin;
  /** The opening backticks or tildes. */
  readonly run: string;
  /** The whole lines between the opening and closing lines. */
  readonly inside: Span;
  /** The closing backticks or tildes; absent when the doc or a container ends first. */
  readonly closing: Span | undefined;
  /** A line indented further than this does not close the fence. */
  readonly maxClosingIndent: number;
  /** The nearest heading above. */
  readonly heading: Span | undefined;
}

/** How a region lies in its doc. Splicing needs it; nothing outside this folder should. */
export interface RegionLayout {
  readonly margin: Margin;
  /** Everything between the two markers. */
  readonly between: Span;
  readonly inTable: boolean;
}

export interface Fence {
  /** The opening line, from its first backtick or tilde. */
  readonly opening: Span;
  readonly info: string;
  /** The first word of the info string, in lower case. */
  readonly language: string;
  readonly body: Body;
  readonly layout: FenceLayout;
}

/** What stands between a marker and its `schemark:end`. */
export interface Region {
  /** True when both markers stand inside a sentence. */
  readonly inline: boolean;
  /** Without the blank lines at its edges, unless it is inline. */
  readonly body: Body;
  readonly layout: RegionLayout;
}

/** A table, a list, or a run of headings of one level with the text under them. */
export interface Listing {
  readonly kind: "table" | "list" | "sections";
  /** A table or list goes from its header row or first bullet to the end of its last line that is not blank. */
  readonly span: Span;
  readonly margin: Margin;
  /** Its text without the prefixes of the quotes and list items around it. */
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
  | {
      readonly marker: Marker;
      readonly fence: Fence;
      readonly region?: undefined;
      readonly listing?: undefined;
    }
  | {
      readonly marker: Marker;
      readonly region: Region;
      readonly fence?: undefined;
      readonly listing?: undefined;
    }
  | {
      readonly marker: Marker;
      readonly listing: Listing;
      readonly fence?: undefined;
      readonly region?: undefined;
    };

/** What a kind of marker applies to: the next fence, the blocks up to `schemark:end`, or a part of a sentence. */
type MarkerScope = "fence" | "region" | "inline";

export interface FindOptions {
  readonly mdx: boolean;
  /** Every kind of marker but `end`. */
  readonly kinds: readonly string[];
  scopeOf(kind: string): MarkerScope | undefined;
  /** Whether a marker for a fence may stand above a table or a list too. */
  takesListing?(kind: string): boolean;
  /** Whether a marker is about only a part of its fence, so that others like it may stand above the same one. */
  picksPart?(marker: Marker): boolean;
}

export interface DocBlocks {
  readonly marked: readonly MarkedBlock[];
  /** Fences that have no marker and are in no region. */
  readonly unmarked: readonly Fence[];
  /** Markers that cannot be used. Their blocks are in neither list. */
  readonly faults: readonly TextFault[];
}

/** The first place where a text differs from the expected one. */
export interface TextDifference {
  /** In the text that was found. */
  readonly span: Span;
  /** Both sides, short enough for a message. */
  readonly expected: string;
  readonly found: string;
  readonly hint?: string;
}
