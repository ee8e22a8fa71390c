import type { Phrase } from "../../markdown/phrase.js";
import type { WrittenItem } from "../../markdown/rows-and-items.js";
import { type FieldClaims, type FieldRow, type ListedValue, type ListingClaims, wholeOf } from "./claims.js";
import { detailsIn, readDetails } from "./details.js";
import type { SchemaValue } from "./fields.js";
import { afterLabels } from "./labels.js";
import { looksLikeKey, readItemName, withoutQuestionMark } from "./names.js";
import type { TargetPaths } from "./paths.js";
import { announcesValues, mayHoldClaims, readRemarks } from "./remarks.js";
import { isAllowed } from "./values.js";
import { roleOfHeader } from "./vocabulary.js";

export function readList(
  items: readonly WrittenItem[],
  paths: TargetPaths,
): Pick<ListingClaims, "rows" | "unnamed"> {
  const rows: FieldRow[] = [];
  const unnamed: Phrase[] = [];
  const readLevel = (level: readonly WrittenItem[], parent?: FieldRow): void => {
    const read = readNames(level, paths, parent);
    // Items under a property may be remarks. They are names only if one of them is plainly so.
    if (parent && !read.some(isPlainlyAProperty)) return;
    for (const [index, item] of level.entries()) {
      const row = read[index];
      if (row) rows.push(row);
      else unnamed.push(...item.paragraphs.slice(0, 1));
      // An item such as "Advanced options" may only group the items under it.
      const isGroup = !row && !parent && readNames(item.items, paths).some(isPlainlyAProperty);
      if (row?.lookup.field || isGroup) readLevel(item.items, row);
    }
  };
  readLevel(items);
  return { rows, unnamed };
}

/** Among names in code, a plain word that the schema lacks is a label such as "Note:", and no wrong name. */
function readNames(
  items: readonly WrittenItem[],
  paths: TargetPaths,
  parent?: FieldRow,
): (FieldRow | undefined)[] {
  const rows = items.map((item) => readItem(item, paths, parent));
  const usesCode = rows.some((row) => row?.name.isCode);
  const isName = ({ name, lookup }: FieldRow): boolean =>
    lookup.field !== undefined || (looksLikeKey(name) && (name.isCode || !usesCode));
  return rows.map((row) => (row && isName(row) ? row : undefined));
}

function isPlainlyAProperty(row: FieldRow | undefined): boolean {
  if (row === undefined) return false;
  const isLabelled = (row.type ?? row.required) !== undefined && roleOfHeader(row.name.value) === undefined;
  return row.lookup.field !== undefined || (row.lookup.isUnknown === true && isLabelled);
}

function readItem(item: WrittenItem, paths: TargetPaths, parent?: FieldRow): FieldRow | undefined {
  const [lead, second] = item.paragraphs;
  const named = lead && readItemName(lead);
  if (named === undefined) return undefined;
  const { name, flag } = withoutQuestionMark(named.name);
  const row: FieldRow = {
    written: item,
    name,
    lookup: paths.find(name.value, parent?.lookup),
    parent,
    required: flag,
  };
  const value = row.lookup.field?.value;
  const prose = afterLabels(named.rest, value, row);
  if (value === undefined) return row;
  readRemarks(prose, value, row);
  if (second && mayHoldClaims(second)) readRemarks(wholeOf(second), value, row);
  readDetails(item.paragraphs.flatMap(detailsIn), value, row);
  if (value.object.byName.size === 0) readSubitems(item, value, row);
  return row;
}

/** The items under a property that is no object: "Type: string", "Default: 3", or its allowed values. */
function readSubitems({ items, paragraphs }: WrittenItem, value: SchemaValue, claims: FieldClaims): void {
  const leads = items.flatMap((item) => item.paragraphs.slice(0, 1));
  readDetails(leads.flatMap(detailsIn), value, claims);
  const choices = value.listedChoices;
  const names = leads.map((lead) => readItemName(lead)?.name);
  if (choices === undefined || names.length === 0 || names.includes(undefined)) return;
  const allowed = names.filter((name) => name && isAllowed(name, choices)).length;
  const isAll = allowed * 2 > choices.length || (allowed > 0 && paragraphs.some(announcesValues));
  if (isAll) claims.values ??= names as ListedValue[];
}
