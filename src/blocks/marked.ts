import { memoised } from "../basics/collections.js";
import type { Source } from "../findings/source.js";
import { findBlocks } from "../markdown/find-blocks.js";
import type { DocBlocks, Fence, Listing, MarkedBlock, Region } from "../markdown/types.js";
import { faultAsSchema } from "../schema/check.js";
import { targetName, targetSpan } from "./generated-block.js";
import { MARKER_KINDS } from "./kinds/index.js";
import { markerFaults } from "./marker-options.js";
import {
  type Catalog,
  IGNORED,
  type ListingKind,
  type MarkerKind,
  type Outcome,
  refusal,
  SKIPPED,
} from "./types.js";

const KIND_NAMES = [...MARKER_KINDS.keys()];

export function isMdx(file: string | undefined): boolean {
  return file?.toLowerCase().endsWith(".mdx") ?? false;
}

export function blocksOf(doc: Source): DocBlocks {
  return findBlocks(doc.text, {
    mdx: isMdx(doc.file),
    kinds: KIND_NAMES,
    scopeOf: (kind) => MARKER_KINDS.get(kind)?.scope,
    takesListing: (kind) => listingKind(kind) !== undefined,
    picksPart: ({ kind, options }) =>
      kind.text === "check" && options.some(({ name }) => name.text === "within" || name.text === "document"),
  });
}

function listingKind(name: string): ListingKind | undefined {
  const kind = MARKER_KINDS.get(name);
  return kind?.scope === "fence" ? kind.ofListing : undefined;
}

const markedIn = memoised((doc: Source) => blocksOf(doc).marked);

export function checkMarked(
  doc: Source,
  { marker, fence, region, listing }: MarkedBlock,
  catalog: Catalog,
): Outcome | Promise<Outcome> {
  const name = marker.kind.text;
  const kind = (listing && listingKind(name)) ?? (MARKER_KINDS.get(name) as MarkerKind);
  const faults = markerFaults(marker, kind);
  if (faults.length > 0) return { faults, skipped: true };
  if (kind.check === undefined) return IGNORED;
  const target = catalog.resolve(targetName(marker), kind.needs);
  if (target === undefined) return SKIPPED;
  if ("fault" in target) return refusal({ ...target.fault, span: targetSpan(marker) });
  const { node } = target;
  const notASchema = kind.takesAnyValue ? undefined : faultAsSchema(node);
  if (notASchema !== undefined) return refusal({ ...notASchema, span: targetSpan(marker) });
  // `findBlocks` gave the marker what its scope asks for, so these casts are safe.
  if (kind.scope === "listing")
    return kind.check({
      doc,
      marker,
      node,
      catalog,
      listing: listing as Listing,
      neighbours: () => markedIn(doc),
    });
  if (kind.scope === "fence") return kind.check({ doc, marker, node, catalog, fence: fence as Fence });
  return kind.check({ doc, marker, node, catalog, region: region as Region });
}
