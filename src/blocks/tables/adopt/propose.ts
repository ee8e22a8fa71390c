import { appendTo, memoised } from "../../../basics/collections.js";
import type { Source } from "../../../findings/source.js";
import { quoteWord } from "../../../markdown/marker-words.js";
import type { Listing } from "../../../markdown/types.js";
import { targetOf } from "../../../schema/target.js";
import type { SchemaNode } from "../../../schema/types.js";
import type { FieldRow } from "../claims.js";
import { keysNamedIn, rowsOf } from "../listing.js";
import { bestFit, fitAmong } from "./choose.js";
import { contextOf, type ListingContext } from "./context.js";
import { extentOf, namesLeftOutByHabit } from "./extent.js";
import type { FittedListing } from "./gaps.js";
import { possibleNames } from "./possible-names.js";
import type { ListingTargets } from "./targets.js";

const TABLES_PER_CHANCE = 8;

/** How one table or list should be marked. */
export interface ListingProposal {
  readonly doc: Source;
  readonly listing: Listing;
  readonly target: string;
  /** What follows `schemark:` in the marker. */
  readonly words: string;
  readonly confidence: number;
}

/** @param listings The doc's tables, lists and runs of headings, in order. */
export function fitListings(
  doc: Source,
  listings: readonly Listing[],
  targets: ListingTargets,
): FittedListing[] {
  const fitted: FittedListing[] = [];
  const left: { listing: Listing; context: ListingContext }[] = [];
  const unfitted: string[][] = [];
  for (const listing of listings) {
    if (fitted.some((outer) => isReadWith(outer, listing))) continue;
    const context = contextOf(doc, listing);
    const choice = bestFit(listing, context, targets);
    if (choice) fitted.push({ ...choice, doc, listing, context, unfitted });
    else left.push({ listing, context });
  }
  const sure = fitted.filter((one) => !isLookalike(one, fitted) && !isOddOneOut(one, fitted, listings));
  const nodes = sure.map(({ fit }) => fit.node);
  const weak = left.flatMap(({ listing, context }) => {
    const sharing = listing.kind === "table" ? targets.sharing(possibleNames(listing)) : undefined;
    const choice = fitAmong(
      listing,
      context,
      nodes.filter((node) => sharing?.has(node)),
    );
    if (choice === undefined) unfitted.push(possibleNames(listing));
    return choice ? { ...choice, doc, listing, context, unfitted } : [];
  });
  return [...sure, ...weak].sort((one, other) => one.listing.span.start - other.listing.span.start);
}

/** @param fitted Those of all docs, since what one leaves out may be left out everywhere. */
export function proposeListings(fitted: readonly FittedListing[]): ListingProposal[] {
  const byDoc = new Map<Source, FittedListing[]>();
  for (const one of fitted) appendTo(byDoc, one.doc, one);
  const byTarget = new Map<SchemaNode, FittedListing[]>();
  for (const one of fitted) appendTo(byTarget, one.fit.node, one);
  const habitual = namesLeftOutByHabit(fitted);
  return fitted.map((one) => {
    const { doc, listing, fit } = one;
    const target = targetOf(fit.node);
    const inline = fit.paths.inlined === undefined ? [] : `inline=${quoteWord(fit.paths.inlined)}`;
    const extent = extentOf(one, {
      ofDoc: byDoc.get(doc) ?? [],
      ofTarget: byTarget.get(fit.node) ?? [],
      habitual,
    });
    const words = ["check", quoteWord(target), inline, extent].flat().join(" ");
    return { doc, listing, target, words, confidence: fit.confidence };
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

const firstHeaderOf = memoised((listing: Listing) =>
  listing.kind === "table" ? rowsOf(listing)[0]?.cells[0]?.text : undefined,
);

/** Of a doc's many tables with one header, a few may share bare names with some schema by chance. */
function isOddOneOut(
  { listing, fit }: FittedListing,
  fitted: readonly FittedListing[],
  all: readonly Listing[],
): boolean {
  if (fit.hasDetails || listing.kind !== "table" || fit.agreement >= 0.9) return false;
  const isAlike = (one: Listing): boolean => firstHeaderOf(one) === firstHeaderOf(listing);
  return all.filter(isAlike).length > TABLES_PER_CHANCE * fitted.filter((one) => isAlike(one.listing)).length;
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
