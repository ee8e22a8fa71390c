import type { Phrase } from "../../markdown/phrase.js";
import type { WrittenItem } from "../../markdown/rows-and-items.js";
import {
  claimOf,
  type Excerpt,
  type FieldClaims,
  type FieldRow,
  insideCode,
  type ListedValue,
  type ListingClaims,
  partOf,
  wholeOf,
} from "./claims.js";
import type { SchemaValue } from "./fields.js";
import { looksLikeKey, readItemName, withoutQuestionMark } from "./names.js";
import type { TargetPaths } from "./paths.js";
import { announcesValues, mayHoldClaims, readRemarks, valuesOfCell } from "./remarks.js";
import { readType } from "./type-names.js";
import { isAllowed, readValue } from "./values.js";
import { bareWord, requirementIn, roleOfHeader } from "./vocabulary.js";

const SEPARATOR = /^[\s:：,–—-]*/;
const IN_BRACKETS = /^(?:\((?:[^()]|\([^()]*\))*\)|\[(?:required|optional)\])/i;
const LABELS_END = /[:：.](?:\s|$)| [-–—] |\n|$/;
/** One label of `string, required`. Commas inside code and brackets do not end it. */
const LABEL = /(?:`[^`]*`|<[^<>]*>|\[[^[\]]*\]|[^,;()])+/g;
const DEFAULT_LABEL = /^default(?:s to|:| =| is)?\s*/i;
const DETAIL = /^([\p{L} ]{1,30})[:：]\s*/u;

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
  if (value.object.byName.size === 0) readDetails(item, value, row);
  return row;
}

/** Reads the labels in "(string, required) - text" or "string, REQUIRED: text", and returns the text. */
function afterLabels(afterName: Excerpt, value: SchemaValue | undefined, claims: FieldClaims): Excerpt {
  const skipSeparator = (excerpt: Excerpt): Excerpt =>
    partOf(excerpt, SEPARATOR.exec(excerpt.text)?.[0].length ?? 0);
  let rest = skipSeparator(afterName);
  for (let group = IN_BRACKETS.exec(rest.text); group; group = IN_BRACKETS.exec(rest.text)) {
    readLabels(partOf(rest, 1, group[0].length - 1), value, claims);
    rest = skipSeparator(partOf(rest, group[0].length));
  }
  const end = rest.text.search(LABELS_END);
  const bare: FieldClaims = {};
  // Outside brackets the words may be a sentence, such as "List of shelves", so each must be a label.
  if (!readLabels(partOf(rest, 0, end), value, bare)) return rest;
  const isSentence =
    /^[A-Z]|^(?!array|list|map)\S+ [^|]/.test(bare.type?.text ?? "") && bare.required === undefined;
  const isAfterSeparator = /^[:：–—-]/.test(afterName.text) || claims.type !== undefined;
  if (isSentence && isAfterSeparator) return rest;
  claims.type ??= bare.type;
  claims.required ??= bare.required;
  claims.default ??= bare.default;
  claims.values ??= bare.values;
  return skipSeparator(partOf(rest, Math.min(end + 1, rest.text.length)));
}

/** Adds the labels of "string, required, default: 3" to `claims`. False if one of them is not understood. */
export function readLabels(labels: Excerpt, value: SchemaValue | undefined, claims: FieldClaims): boolean {
  let isUnderstood = true;
  let types: Excerpt | undefined;
  for (const { 0: found, index } of labels.text.matchAll(LABEL)) {
    const label = partOf(labels, index, index + found.length);
    const isRequired = requirementIn(bareWord(label.text));
    const lead = DEFAULT_LABEL.exec(label.text)?.[0];
    if (isRequired !== undefined) claims.required ??= claimOf(insideCode(label), isRequired);
    else if (lead !== undefined) claims.default ??= readValue(partOf(label, lead.length));
    else if (readType(label.text))
      types = partOf(labels, (types ?? label).from - labels.from, index + found.length);
    else if (value && label.text.includes("|") && valuesOfCell(label, value))
      claims.values ??= valuesOfCell(label, value);
    else if (label.text !== "") isUnderstood = false;
  }
  const type = types && readType(types.text);
  if (types && type) claims.type = claimOf(insideCode(types), type);
  return isUnderstood;
}

/** The items under a property that is no object: "Type: string", "Default: 3", or its allowed values. */
function readDetails({ items, paragraphs }: WrittenItem, value: SchemaValue, claims: FieldClaims): void {
  const leads = items.flatMap((item) => item.paragraphs.slice(0, 1));
  for (const lead of leads) {
    const [label = "", word = ""] = DETAIL.exec(lead.text) ?? [];
    const detail = partOf(wholeOf(lead), label.length);
    const role = roleOfHeader(word);
    if (role === "type") readLabels(detail, value, claims);
    else if (role === "default") claims.default ??= readValue(detail);
    else if (role === "values") claims.values ??= valuesOfCell(detail, value);
  }
  const choices = value.listedChoices;
  const names = leads.map((lead) => readItemName(lead)?.name);
  if (choices === undefined || names.length === 0 || names.includes(undefined)) return;
  const allowed = names.filter((name) => name && isAllowed(name, choices)).length;
  const isAll = allowed * 2 > choices.length || (allowed > 0 && paragraphs.some(announcesValues));
  if (isAll) claims.values ??= names as ListedValue[];
}
