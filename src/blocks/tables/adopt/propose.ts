import type { Source } from "../../../findings/source.js";
import { quoteWord } from "../../../markdown/marker-words.js";
import type { Listing } from "../../../markdown/types.js";
import { targetOf } from "../../../schema/target.js";
import type { FieldRow } from "../claims.js";
import { isEnum, keysNamedIn, propertyAt } from "../listing.js";
import { listedObjects, owedBy } from "../missing.js";
import { roleOfHeader } from "../vocabulary.js";
import { bestFit } from "./choose.js";
import { announcesSelection, contextOf } from "./context.js";
import type { ListingFit } from "./fit.js";
import type { ListingTargets } from "./targets.js";

/** How one table or list should be marked. */
export interface ListingProposal {
  readonly listing: Listing;
  readonly target: string;
  /** What follows `schemark:` in the marker. */
  readonly words: string;
  readonly confidence: number;
}

interface FittedListing {
  readonly listing: Listing;
  readonly fit: ListingFit;
  /** Whether something other than its size says that it lists only some of its target. */
  readonly isSelective: boolean;
}

/** @param listings The doc's tables, lists and runs of headings, in order. */
export function proposeListings(
  doc: Source,
  listings: readonly Listing[],
  targets: ListingTargets,
): ListingProposal[] {
  const fitted: FittedListing[] = [];
  for (const listing of listings) {
    if (fitted.some((outer) => isReadWith(outer, listing))) continue;
    const context = contextOf(doc, listing);
    const choice = bestFit(listing, context, targets);
    if (choice === undefined) continue;
    const { fit, isShared } = choice;
    // A short list of bare names, under a heading about something else, does not claim to be whole.
    const isInPassing = listing.kind !== "table" && !fit.hasDetails && fit.agreement < 0.7 && fit.known < 8;
    const isSelective =
      context.announcesSelection || isShared || isInPassing || hasSelectiveItem(fit) || showsOneCase(fit);
    fitted.push({ listing, fit, isSelective });
  }
  const kept = fitted.filter((one) => !isLookalike(one, fitted));
  return kept.map((one) => {
    const { node, paths, confidence } = one.fit;
    const target = targetOf(node);
    const inline = paths.inlined === undefined ? undefined : `inline=${quoteWord(paths.inlined)}`;
    const words = ["check", quoteWord(target), inline, extentOf(one, kept)].filter(Boolean).join(" ");
    return { listing: one.listing, target, words, confidence };
  });
}

/** A list is read with the lists inside it, and a heading with those subheadings that name the properties of its value. */
function isReadWith({ listing: outer, fit }: FittedListing, { kind, span }: Listing): boolean {
  if (kind !== outer.kind || span.start >= outer.span.end) return false;
  const isInside = ({ name }: FieldRow): boolean => {
    const { start } = outer.body.spanInDoc(name.phrase.span);
    return span.start <= start && start < span.end;
  };
  return kind !== "sections" || fit.claims.rows.some(isInside);
}

/** A table that gives each name a value, and says no more of it, shows some data and is no reference. */
function showsOneCase({ claims: { table } }: ListingFit): boolean {
  if (table === undefined || (table.columns.required ?? table.columns.default) !== undefined) return false;
  const headers = table.header.cells.map(({ text }) => text);
  return (
    /\bvalue$/i.test(headers.at(-1) ?? "") && !headers.some((one) => roleOfHeader(one) === "description")
  );
}

/** Two tables with the same rows under different headings describe two things. The target is the one that is named. */
function isLookalike({ listing, fit }: FittedListing, all: readonly FittedListing[]): boolean {
  const isNamedTwin = (other: FittedListing): boolean =>
    other.fit.node === fit.node &&
    other.listing.kind === listing.kind &&
    other.fit.agreement >= 0.5 &&
    keysNamedIn(fit.claims).every((key) => keysNamedIn(other.fit.claims).includes(key));
  return fit.agreement < 0.2 && all.some(isNamedTwin);
}

/** Whether an item says that the items under it are not all, as in "A shelf, with these additional properties:". */
function hasSelectiveItem({ claims }: ListingFit): boolean {
  return listedObjects(claims).some((object) => {
    const item = object.model.parent?.written;
    const lead = item && "paragraphs" in item ? item.paragraphs.at(-1) : undefined;
    return lead !== undefined && owedBy(object).length > 0 && announcesSelection(lead.text);
  });
}

/** A table that lacks a few rows has drifted. One that lacks many is a selection, or goes on in other tables. */
function extentOf(own: FittedListing, all: readonly FittedListing[]): "partial" | "split" | undefined {
  const { fit, isSelective } = own;
  const missing = fit.drifts.flatMap(({ kind, key }) => (kind === "missing" && key !== undefined ? key : []));
  if (missing.length === 0) return undefined;
  const isAkin = ({ node, paths }: ListingFit): boolean =>
    node === fit.node || (node.document === fit.node.document && !isEnum(paths) && !isEnum(fit.paths));
  const others = all.filter((other) => other !== own && isAkin(other.fit));
  // Tables that repeat this one's rows describe something else, such as another event with the same envelope.
  const ownKeys = new Set(keysNamedIn(fit.claims));
  const continuations = others.filter(
    (other) =>
      other.fit.claims.rows.filter(({ name }) => ownKeys.has(name.value)).length * 2 < other.fit.known,
  );
  const elsewhere = new Set([
    ...continuations.flatMap((other) => keysNamedIn(other.fit.claims)),
    ...others.flatMap((other) => propertyAt(other.fit.node, fit.paths) ?? []),
  ]);
  const lacking = missing.filter((key) => !elsewhere.has(key));
  const isMain = !continuations.some(
    (other) =>
      other.fit.known > fit.known && (other.fit.node === fit.node || lacking.length < missing.length),
  );
  const isThin = listedObjects(fit.claims).some((object) =>
    isSelection(object.named.size, owedBy(object).filter(({ name }) => lacking.includes(name)).length - 1),
  );
  if (isSelective || isThin || isSelection(fit.known, lacking.length) || !isMain) return "partial";
  return lacking.length < missing.length ? "split" : undefined;
}

/** Of three properties a table may lack one by mistake, and of twelve three. */
function isSelection(listed: number, lacking: number): boolean {
  return lacking > (listed < 2 ? 0 : Math.max(1, listed / 3));
}
