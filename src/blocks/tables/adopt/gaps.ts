import { memoised } from "../../../basics/collections.js";
import type { Source } from "../../../findings/source.js";
import type { Listing } from "../../../markdown/types.js";
import type { SchemaNode } from "../../../schema/types.js";
import { weightOfKey } from "../../adopt/words.js";
import type { SchemaField } from "../fields.js";
import { isEnum, keysNamedIn, propertyAt } from "../listing.js";
import type { ListingChoice } from "./choose.js";
import type { ListingContext } from "./context.js";
import { type ListingFit, missingKeys } from "./fit.js";

// The rows that a table lacks, and which of them the rest of its doc supplies.

export interface FittedListing extends ListingChoice {
  readonly doc: Source;
  readonly listing: Listing;
  readonly context: ListingContext;
  /** The names in each table, list and run of headings of the doc that fits no target. */
  readonly unfitted: readonly (readonly string[])[];
}

/** A property or value that has no row. */
export interface Gap {
  readonly key: string;
  readonly path: string;
  readonly field?: SchemaField;
}

export function gapsOf({ drifts }: ListingFit): Gap[] {
  return drifts.flatMap(({ kind, key, owed }) =>
    kind === "missing" && key !== undefined ? { key, path: key, ...owed } : [],
  );
}

/** The gaps that other tables of the doc fill, and whether this is the one of them that answers for the rest. */
export function restOf(
  own: FittedListing,
  ofDoc: readonly FittedListing[],
  gaps: readonly Gap[],
): { elsewhere: Gap[]; isMain: boolean } {
  const { fit } = own;
  const isAkin = ({ node, paths }: ListingFit): boolean =>
    node === fit.node || (node.document === fit.node.document && !isEnum(paths) && !isEnum(fit.paths));
  const others = ofDoc.filter((other) => other !== own && isAkin(other.fit));
  // Tables that repeat this one's rows describe something else, such as another event with the same envelope.
  const ownKeys = new Set(keysNamedIn(fit.claims));
  // Two that each have rows of their own, for one target, describe two uses of it.
  const isOtherUse = (other: FittedListing): boolean =>
    other.fit.node === fit.node &&
    other.listing.kind === own.listing.kind &&
    [...ownKeys].some((key) => !keysNamedIn(other.fit.claims).includes(key));
  const continuations = others.filter(
    (other) =>
      isOtherUse(other) ||
      other.fit.claims.rows.filter(({ name }) => ownKeys.has(name.value)).length * 2 < other.fit.known,
  );
  const withOwnTables = others.flatMap((other) => propertyAt(other.fit.node, fit.paths) ?? []);
  // A reader of a table that says what is required would take its silence for "optional".
  const hasFlags = fit.claims.rows.some(({ required }) => required?.value);
  const needsNoRow = ({ key, field }: Gap): boolean =>
    withOwnTables.includes(key) && !(hasFlags && field?.isRequired) && !givesObjectsRows(ofDoc);
  const isLarger = (other: FittedListing): boolean =>
    (other.fit.known - fit.known || own.listing.span.start - other.listing.span.start) > 0;
  const isOfSameObject = (other: FittedListing): boolean =>
    other.fit.node === fit.node || gaps.some((gap) => fills(other.fit, gap, fit));
  // Headings or items often say more about some rows of a table.
  const isExplainedHere = (other: FittedListing): boolean =>
    !fit.hasDetails &&
    fit.coverage < 0.9 &&
    other.fit.hasDetails &&
    other.listing.kind !== own.listing.kind &&
    isOfSameObject(other);
  return {
    elsewhere: gaps.filter(
      (gap) => needsNoRow(gap) || continuations.some((other) => fills(other.fit, gap, fit)),
    ),
    isMain:
      !continuations.some((other) => isLarger(other) && isOfSameObject(other)) &&
      !others.some(isExplainedHere),
  };
}

/** A row for the `width` of a shelf does not stand in for the `width` of a door. */
function fills({ claims }: ListingFit, { key, field }: Gap, { paths }: ListingFit): boolean {
  // A table of what several kinds share is bound to only one of them.
  const isOfAll =
    claims.rows.length > 1 && claims.rows.every(({ name }) => paths.value.object.byName.has(name.value));
  if (field === undefined || isOfAll) return claims.rows.some(({ name }) => name.value === key);
  const declarations = declarationsOf(field);
  return claims.rows.some(({ name, lookup: { segments } }) => {
    const prefix = segments[0]?.prefix ?? name.value;
    return (
      prefix.split(/[.[]/).includes(key) ||
      segments.some(
        (one) =>
          one.key === key &&
          one.field &&
          declarationsOf(one.field).some((node) => declarations.includes(node)),
      )
    );
  });
}

function declarationsOf({ value }: SchemaField): SchemaNode[] {
  return value.shapes.flatMap(({ nodes }) =>
    nodes.filter(({ parent }) => parent?.pointer.endsWith("/properties")),
  );
}

/** Whether a property that has a table of its own mostly has a row too, in this doc. */
const givesObjectsRows = memoised((ofDoc: readonly FittedListing[]): boolean => {
  const hasRow = ofDoc.flatMap(({ fit }) => {
    const keys = new Set(ofDoc.flatMap((other) => propertyAt(other.fit.node, fit.paths) ?? []));
    return [...keys].map((key) => !missingKeys(fit).includes(key));
  });
  const having = hasRow.filter(Boolean).length;
  return having >= 2 * Math.max(1, hasRow.length - having);
});

/** The keys that the doc gives in a place that takes no marker, such as a heading or a list of one item. */
export function keysNamedNearby(
  { fit, unfitted, listing, context }: FittedListing,
  ofDoc: readonly FittedListing[],
): Set<string> {
  const own = new Set(keysNamedIn(fit.claims));
  const { byName } = fit.paths.value.object;
  // Any object may have a `description`, so such a name counts only among others of this target.
  const isDistinct = (name: string): boolean => weightOfKey(name) > weightOfKey("description");
  const names = unfitted
    .filter((all) => !all.some((name) => own.has(name)))
    .flatMap((all) => (all.every((name) => byName.has(name)) ? all : all.filter(isDistinct)))
    // What has a row in other tables is owed one here too.
    .filter((name) => !keysWithRows(ofDoc).has(name));
  return new Set([...names, ...(listing.kind === "sections" ? context.subjects : [])]);
}

const keysWithRows = memoised(
  (ofDoc: readonly FittedListing[]) =>
    new Set(ofDoc.flatMap(({ listing, fit }) => (listing.kind === "table" ? keysNamedIn(fit.claims) : []))),
);
