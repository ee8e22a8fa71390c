import { memoised, memoisedLatest } from "../../basics/collections.js";
import { widthOf } from "../../basics/width.js";
import { itemsOfList, rowsOfTable, type WrittenRow } from "../../markdown/rows-and-items.js";
import { sectionsOfRun, type WrittenSection } from "../../markdown/sections.js";
import type { Listing } from "../../markdown/types.js";
import type { SchemaNode } from "../../schema/types.js";
import type { Excerpt, ListingClaims, TableColumns, WrittenTable } from "./claims.js";
import { compareRows } from "./compare.js";
import type { ListingDrift } from "./drift.js";
import { compareValueRows, readValueRows } from "./enum-rows.js";
import type { SchemaField } from "./fields.js";
import { type Excuse, missingRows } from "./missing.js";
import type { TargetPaths } from "./paths.js";
import { readList } from "./read-list.js";
import { readSections } from "./read-sections.js";
import { readTable } from "./read-table.js";
import { roleOfHeader } from "./vocabulary.js";

// A table or list is checked in three steps, and `adopt` takes the same three for each candidate:
// 1. It is cut into cells or items (markdown/rows-and-items.ts).
// 2. Those are read into claims, such as "`heat` is required". What is not certain makes no claim.
// 3. Each claim is compared with the schema, and the schema's properties with the names that were read.

/** Markdown takes a line right under a table for a row, though it is a tag such as `{{% /wide %}}` or `{: .narrow }`. */
const TAG_LINE = /^[{<][^|]*[}>]$/;

export const rowsOf = memoisedLatest((listing: Listing) =>
  rowsOfTable(listing.body.text).filter(({ source }, index) => index === 0 || !TAG_LINE.test(source)),
);
export const itemsOf = memoised((listing: Listing) => itemsOfList(listing.body.text));
export const sectionsOf = memoised((listing: Listing) => sectionsOfRun(listing.body.text));

const hasEvenRows = memoised((listing: Listing) => {
  // Without a pipe at the end, the last cell is not padded.
  const [header = "", ...rows] = rowsOf(listing).map(({ source }) =>
    source.slice(0, source.lastIndexOf("|")),
  );
  // A formatter counts `名` and `✅` as two columns, and a simpler tool as one.
  const width = widthOf(header);
  return (
    rows.filter((row) => row.length === header.length || widthOf(row) === width).length * 2 > rows.length
  );
});

export function isEnum({ value }: TargetPaths): boolean {
  return value.listedChoices !== undefined && value.object.byName.size === 0;
}

/** @param given The columns that the marker names. */
export function readListing(listing: Listing, paths: TargetPaths, given: TableColumns = {}): ListingClaims {
  const { kind } = listing;
  if (kind === "sections") {
    const sections = sectionsOf(listing);
    const head = (sections[0] as WrittenSection).heading.span;
    const read = isEnum(paths) ? readValueRows(sections, paths.value, 0) : readSections(sections, paths);
    return { kind, head, unread: [], ...read };
  }
  if (kind === "list") {
    const items = itemsOf(listing);
    const { text } = listing.body;
    const [first, second] = items;
    const start = first?.span.start ?? 0;
    const head = { start, end: `${text}\n`.indexOf("\n", start) };
    const isLoose =
      first !== undefined && text.slice(first.span.end, second?.span.start).split("\n").length > 2;
    const read = isEnum(paths) ? readValueRows(items, paths.value, 0) : readList(items, paths);
    return { kind, head, isLoose, unread: [], ...read };
  }
  const [header, ...rows] = rowsOf(listing) as [WrittenRow, ...WrittenRow[]];
  const table = (columns: TableColumns): WrittenTable => ({
    header,
    rows,
    columns,
    // Not a getter: V8 would keep that, and all the rows with it, until a full garbage collection.
    isAligned: () => hasEvenRows(listing),
  });
  if (!isEnum(paths)) {
    const { columns, rows: named, unnamed, unread } = readTable(header, rows, paths, given);
    return { kind, head: header.span, table: table(columns), rows: named, unnamed, unread };
  }
  const name = given.values ?? given.name ?? 0;
  const description = header.cells.findIndex(({ text }) => roleOfHeader(text) === "description");
  const columns = { name, ...(description !== -1 && description !== name && { description }) };
  return {
    kind,
    head: header.span,
    table: table(columns),
    unread: [],
    ...readValueRows(rows, paths.value, name),
  };
}

/** @param isExcused Absent if nothing needs a row. */
export function compareListing(
  claims: ListingClaims,
  paths: TargetPaths,
  isExcused?: Excuse,
): { drifts: ListingDrift[]; unread: Excerpt[] } {
  if (isEnum(paths)) {
    const isOwed = ({ kind, key = "" }: ListingDrift): boolean =>
      kind !== "missing" || isExcused?.(key) === false;
    return { drifts: compareValueRows(claims, paths.value).filter(isOwed), unread: [] };
  }
  const { drifts, unread } = compareRows(claims);
  return {
    drifts: isExcused
      ? [...drifts, ...missingRows(claims, (key, path) => key === paths.inlined || isExcused(key, path))]
      : drifts,
    unread,
  };
}

/** The property of a target whose value is `node`. A table of that value stands in for its row. */
export function propertyAt(node: SchemaNode, { value }: TargetPaths): string | undefined {
  const isValueOf = (field: SchemaField): boolean =>
    [...field.value.shapes, ...field.value.items.shapes].some(({ nodes }) => nodes.includes(node));
  const [only, second] = [...value.object.byName.values()].filter(isValueOf);
  return second ? undefined : only?.name;
}

/** Each key in the names of a table or list: `shelf` and `width` for `shelf.width`. */
export function keysNamedIn({ rows }: ListingClaims): string[] {
  return rows.flatMap(({ name, lookup }) => [
    name.value,
    ...name.value.split(/[.[]/),
    ...lookup.segments.map(({ key }) => key),
  ]);
}
