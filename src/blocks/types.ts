import type { Codec } from "../contract/types.js";
import type { Fault, TextFault } from "../findings/finding.js";
import type { Source } from "../findings/source.js";
import type { Layouts } from "../generators/layouts.js";
import type { Fence, Listing, MarkedBlock, Marker, Region } from "../markdown/types.js";
import type { Example, SchemaNode } from "../schema/types.js";

/** What must be free of errors before a block is checked: its target's whole file, or only the subschemas that validate its data. */
export type Need = "file" | "data";

/** How a block finds its project's schemas, templates and layouts. */
export interface Catalog {
  readonly layouts: Layouts;
  /** Undefined for a schema with errors of its own, which are reported in the schema's file. */
  resolve(target: string, need?: Need): { readonly node: SchemaNode } | { readonly fault: Fault } | undefined;
  /** Undefined when the schema's templates have errors, likewise. */
  codecOf(node: SchemaNode): Codec | undefined;
}

/** What came of checking one block. Spans lie in the doc. */
export interface Outcome {
  readonly faults: readonly TextFault[];
  /** The examples that the block shows, and all that its target has. One that no block shows is `example-unshown`. */
  readonly examples?: { readonly shown: readonly Example[]; readonly all: readonly Example[] };
  /** Set when the block could not be checked against its schema, so it does not count as checked. */
  readonly skipped?: true;
  /** Set when it was skipped because it is marked `ignore`. */
  readonly ignored?: true;
  /** A note for each cell of a table that could not be read, which only `--verbose` shows. */
  readonly unread?: readonly TextFault[];
}

export const CLEAN: Outcome = { faults: [] };
export const SKIPPED: Outcome = { faults: [], skipped: true };
export const IGNORED: Outcome = { ...SKIPPED, ignored: true };

/** Whether a block went unchecked because of a fault in another file, such as its schema. */
export function isSkippedForFaultElsewhere({ skipped, ignored, faults }: Outcome): boolean {
  return skipped === true && !ignored && faults.length === 0;
}

/** The outcome of a block that could not be checked because of `fault`. */
export function refusal(fault: TextFault): Outcome {
  return { faults: [fault], skipped: true };
}

interface BlockInDoc {
  readonly doc: Source;
  readonly marker: Marker;
  /** The marker's target. */
  readonly node: SchemaNode;
  readonly catalog: Catalog;
}

export interface FenceBlock extends BlockInDoc {
  readonly fence: Fence;
}

export interface RegionBlock extends BlockInDoc {
  readonly region: Region;
}

export interface ListingBlock extends BlockInDoc {
  readonly listing: Listing;
  /** All the marked blocks of the doc. */
  neighbours(): readonly MarkedBlock[];
}

export interface OptionRule {
  /** How its value is written in a usage line, such as `POINTER`. Absent for a bare flag. */
  readonly value?: string;
  readonly valueIsOptional?: true;
  readonly required?: true;
}

interface Kind<KindScope, MarkedText> {
  readonly name: string;
  readonly scope: KindScope;
  readonly options: Readonly<Record<string, OptionRule>>;
  /** Set when the target may be any value in a schema file, not only a subschema. */
  readonly takesAnyValue?: true;
  /** By default, "file". */
  readonly needs?: Need;
  /** Absent for a marker that takes no target and checks nothing. */
  check?(block: MarkedText): Outcome | Promise<Outcome>;
}

export type ListingKind = Kind<"listing", ListingBlock>;
export type FenceKind = Kind<"fence", FenceBlock> & {
  /** What the marker does above a table or a list, if it may stand there. */
  readonly ofListing?: ListingKind;
};
export type RegionKind = Kind<"region" | "inline", RegionBlock>;
export type MarkerKind = FenceKind | RegionKind;
