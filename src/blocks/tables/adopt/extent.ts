import { cached, memoised } from "../../../basics/collections.js";
import type { Source } from "../../../findings/source.js";
import { quoteWord } from "../../../markdown/marker-words.js";
import type { Listing } from "../../../markdown/types.js";
import type { SchemaNode } from "../../../schema/types.js";
import { isEnum, keysNamedIn, propertyAt } from "../listing.js";
import { listedObjects, owedBy } from "../missing.js";
import { roleOfHeader } from "../vocabulary.js";
import type { ListingChoice } from "./choose.js";
import { announcesSelection, type ListingContext } from "./context.js";
import type { ListingFit } from "./fit.js";

// Whether the rows that a table lacks are drift, or are left out on purpose.

export interface FittedListing extends ListingChoice {
  readonly doc: Source;
  readonly listing: Listing;
  readonly context: ListingContext;
}

const LEAST_FOR_A_HABIT = 3;
/** Nobody selects this many rows and leaves out one. */
const NEARLY_WHOLE = 5;

/** Properties such as `extensions`, which many schemas have and most of their tables pass over. */
export function namesLeftOutByHabit(all: readonly FittedListing[]): Set<string> {
  const lacking = new Map<string, Set<SchemaNode>>();
  const listing = new Map<string, Set<SchemaNode>>();
  for (const { fit } of all.filter(({ fit }) => !isEnum(fit.paths) && fit.coverage >= 0.5)) {
    for (const key of missingKeys(fit)) cached(lacking, key, () => new Set()).add(fit.node);
    for (const key of keysNamedIn(fit.claims)) cached(listing, key, () => new Set()).add(fit.node);
  }
  const isHabit = (key: string): boolean =>
    (lacking.get(key)?.size ?? 0) >= Math.max(LEAST_FOR_A_HABIT, listing.get(key)?.size ?? 0);
  return new Set([...lacking.keys()].filter(isHabit));
}

/**
 * The options that excuse a table's missing rows. One that lacks a few has drifted. One that lacks many is a selection,
 * or goes on in other tables.
 * @param ofDoc All that were fitted in its doc, itself included.
 */
export function extentOf(
  own: FittedListing,
  ofDoc: readonly FittedListing[],
  habitual: ReadonlySet<string>,
): string[] {
  const { fit } = own;
  const keys = missingKeys(fit);
  const omitted = isEnum(fit.paths)
    ? []
    : keys.filter((key) => !key.includes(",") && (habitual.has(key) || isTag(key, fit)));
  const omits = omitted.length > 0 ? [`omits=${quoteWord([...new Set(omitted)].join(","))}`] : [];
  const missing = keys.filter((key) => !omitted.includes(key));
  if (missing.length === 0) return omits;

  const { elsewhere, continuations } = restOf(own, ofDoc);
  const lacking = missing.filter((key) => !elsewhere.has(key));
  const isLarger = (other: FittedListing): boolean =>
    (other.fit.known - fit.known || own.listing.span.start - other.listing.span.start) > 0;
  const isMain = !continuations.some(
    (other) => isLarger(other) && (other.fit.node === fit.node || lacking.length < missing.length),
  );
  const isThin = listedObjects(fit.claims).some((object) =>
    isSelection(object.named.size, owedBy(object).filter(({ name }) => lacking.includes(name)).length - 1),
  );
  if (isSelective(own, missing.length) || isThin || isSelection(fit.known, lacking.length) || !isMain)
    return ["partial"];
  return lacking.length < missing.length ? ["split", ...omits] : omits;
}

function missingKeys({ drifts }: ListingFit): string[] {
  return drifts.flatMap(({ kind, key }) => (kind === "missing" && key !== undefined ? key : []));
}

/** A constant that says which kind of object this is, where the heading has said that already. */
function isTag(key: string, { paths, agreement }: ListingFit): boolean {
  return agreement >= 0.3 && paths.value.object.byName.get(key)?.value.choices?.length === 1;
}

/** The other tables of the doc that go on with this one, and the keys that are dealt with there. */
function restOf(
  own: FittedListing,
  ofDoc: readonly FittedListing[],
): { continuations: FittedListing[]; elsewhere: Set<string> } {
  const { fit } = own;
  const isAkin = ({ node, paths }: ListingFit): boolean =>
    node === fit.node || (node.document === fit.node.document && !isEnum(paths) && !isEnum(fit.paths));
  const others = ofDoc.filter((other) => other !== own && isAkin(other.fit));
  // Tables that repeat this one's rows describe something else, such as another event with the same envelope.
  const ownKeys = new Set(keysNamedIn(fit.claims));
  const continuations = others.filter(
    (other) =>
      other.fit.claims.rows.filter(({ name }) => ownKeys.has(name.value)).length * 2 < other.fit.known,
  );
  const withOwnTables = others.flatMap((other) => propertyAt(other.fit.node, fit.paths) ?? []);
  const isOwedAnyway = withOwnTables.length > 0 && givesObjectsRows(ofDoc);
  const elsewhere = new Set([
    ...continuations.flatMap((other) => keysNamedIn(other.fit.claims)),
    ...(isOwedAnyway ? [] : withOwnTables),
  ]);
  return { continuations, elsewhere };
}

/** Whether a property that has a table of its own has a row too, with at most one exception in the doc. */
const givesObjectsRows = memoised((ofDoc: readonly FittedListing[]): boolean => {
  const hasRow = ofDoc.flatMap(({ fit }) => {
    const keys = new Set(ofDoc.flatMap((other) => propertyAt(other.fit.node, fit.paths) ?? []));
    return [...keys].map((key) => !missingKeys(fit).includes(key));
  });
  const having = hasRow.filter(Boolean).length;
  return having >= LEAST_FOR_A_HABIT && hasRow.length - having <= 1;
});

/** Whether something other than its size says that it lists only some of its target. */
function isSelective({ listing, context, fit, isShared }: FittedListing, missing: number): boolean {
  const isAnnounced = context.announcesSelection && (missing > 1 || fit.known < NEARLY_WHOLE);
  // A short list of bare names, under a heading about something else, does not claim to be whole.
  const isInPassing = listing.kind !== "table" && !fit.hasDetails && fit.agreement < 0.7 && fit.known < 8;
  return isAnnounced || isShared || isInPassing || hasSelectiveItem(fit) || showsOneCase(fit);
}

/** A table that gives each name a value, and says no more of it, shows some data and is no reference. */
function showsOneCase({ claims: { table } }: ListingFit): boolean {
  if (table === undefined || (table.columns.required ?? table.columns.default) !== undefined) return false;
  const headers = table.header.cells.map(({ text }) => text);
  return (
    /\bvalue$/i.test(headers.at(-1) ?? "") && !headers.some((one) => roleOfHeader(one) === "description")
  );
}

/** Whether an item says that the items under it are not all, as in "A shelf, with these additional properties:". */
function hasSelectiveItem({ claims }: ListingFit): boolean {
  return listedObjects(claims).some((object) => {
    const item = object.model.parent?.written;
    const lead = item && "paragraphs" in item ? item.paragraphs.at(-1) : undefined;
    return lead !== undefined && owedBy(object).length > 0 && announcesSelection(lead.text);
  });
}

/** Of three properties a table may lack one by mistake, and of twelve three. */
function isSelection(listed: number, lacking: number): boolean {
  return lacking > (listed < 2 ? 0 : Math.max(1, listed / 3));
}
