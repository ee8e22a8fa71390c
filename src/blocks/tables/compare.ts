import { memoised } from "../../basics/collections.js";
import type { Json } from "../../data/json.js";
import { preview } from "../../data/print.js";
import { didYouMean, nearest } from "../../findings/nearest.js";
import { shortened, someOf } from "../../findings/wording.js";
import {
  type Excerpt,
  type FieldRow,
  type ListedValue,
  type ListingClaims,
  spanOfExcerpt,
} from "./claims.js";
import { type ListingDrift, mending } from "./drift.js";
import { additionTo, replacement, valueReplacement } from "./edits.js";
import type { SchemaField, SchemaValue } from "./fields.js";
import { flagInOwnWords, typeInOwnWords } from "./own-words.js";
import { valuesPassedOver } from "./remarks.js";
import { namesDefinition, typeFits, typeInWords } from "./type-names.js";
import { defaultFits, isAllowed, isRefused, isSameValue, mayMeanNone } from "./values.js";

/** A description that starts so, as in "This field is reserved", does not say that the schema has the property. */
const SET_ASIDE =
  /^\W*(?:(?:this|it)(?: \w+)? (?:is|was|has been) )?(?:reserved(?: for\b|\W*$|\.)|removed(?: in\b|\W*$|\.)|no longer (?:used|supported)\b)/i;

/** What each row says against the schema, and the claims that could not be compared with it. */
export function compareRows(claims: ListingClaims): { drifts: ListingDrift[]; unread: Excerpt[] } {
  const drifts: ListingDrift[] = [];
  const unread: Excerpt[] = [];
  for (const row of claims.rows) {
    const { field, isUnknown } = row.lookup;
    if (field === undefined) {
      if (isUnknown && !isSetAside(row)) drifts.push(unknownName(row, claims));
      else unread.push(row.name);
      continue;
    }
    drifts.push(...wrongType(row, field, claims), ...wrongFlag(row, field, claims));
    if (row.default) {
      const fits = defaultFits(row.default, field.value);
      if (fits === undefined) unread.push(row.default);
      else if (!fits) drifts.push(wrongDefault(row, row.default, field, claims));
      else drifts.push(...refusedDefault(row, row.default, field.value));
    }
    if (row.values) drifts.push(...wrongValues(row, row.values, field.value, claims));
    else drifts.push(...unexplainedValue(row, field.value, claims));
  }
  return { drifts, unread };
}

function isSetAside({ written, name }: FieldRow): boolean {
  const texts = "cells" in written ? written.cells : written.paragraphs;
  return texts.some((phrase) => phrase !== name.phrase && SET_ASIDE.test(phrase.text));
}

/** The property that a wrong name was probably meant for. One that has no row is the likelier. */
export function meantBy(row: FieldRow, claims: ListingClaims): SchemaField | undefined {
  return row.lookup.isUnknown ? guessesFor(claims).get(row) : undefined;
}

const guessesFor = memoised(({ rows }: ListingClaims) => {
  const listed = new Set(rows.map(({ lookup }) => lookup.field));
  return new Map(
    rows.filter(({ lookup }) => lookup.isUnknown).map((row) => [row, nearestField(row, listed)]),
  );
});

function nearestField(
  { lookup }: FieldRow,
  listed: ReadonlySet<SchemaField | undefined>,
): SchemaField | undefined {
  const last = lookup.segments.at(-1);
  if (last === undefined) return undefined;
  const { byName } = last.owner;
  const unlisted = [...byName.keys()].filter((name) => !listed.has(byName.get(name)));
  const folded = (name: string): string => name.toLowerCase().replace(/[-_ ]|(?:ies|y|s)$/g, "");
  const key = folded(last.key);
  const name =
    unlisted.find((one) => folded(one) === key) ??
    nearest(last.key, unlisted) ??
    nearest(last.key, byName.keys());
  return name === undefined ? undefined : byName.get(name);
}

function unknownName(row: FieldRow, claims: ListingClaims): ListingDrift {
  const { prefix = "", key = "" } = row.lookup.segments.at(-1) ?? {};
  const meant = meantBy(row, claims);
  return {
    kind: "name",
    key,
    span: spanOfExcerpt(row.name),
    message: `The schema has no property "${prefix}${key}"${row.parent ? ` in "${row.parent.name.value}"` : ""}.`,
    hint: meant ? `Did you mean "${prefix}${meant.name}"?` : "Correct the name, or remove it.",
  };
}

function wrongType({ type, name }: FieldRow, { value }: SchemaField, claims: ListingClaims): ListingDrift[] {
  if (type === undefined || typeFits(type.value, value) || namesDefinition(type.text, value)) return [];
  // `legs[]` may mean the array or one of its items.
  if (name.value.endsWith("]") && typeFits(type.value, value.items)) return [];
  const right = typeInOwnWords(value, claims);
  return [
    {
      kind: "detail",
      span: spanOfExcerpt(type),
      message: `"${name.value}" has the type ${typeInWords(value)}, but the doc says ${shortened(type.text.replace(/\s+/g, " "))}.`,
      mend: mending(`Change the type of "${name.value}" to ${right}`, replacement(type, right, claims)),
    },
  ];
}

function wrongFlag(row: FieldRow, { isRequired }: SchemaField, claims: ListingClaims): ListingDrift[] {
  const { required, name } = row;
  if (required === undefined || isRequired === undefined || required.value === isRequired) return [];
  if (isRequired && isUnderUnlistedOptional(row, claims)) return [];
  const [right, wrong] = isRequired ? ["required", "optional"] : ["optional", "required"];
  const edit = replacement(required, flagInOwnWords(isRequired, claims, required), claims);
  return [
    {
      kind: "detail",
      span: spanOfExcerpt(required),
      message: `"${name.value}" is ${right}, but the doc says that it is ${wrong}.`,
      mend: mending(`Mark "${name.value}" as ${right}`, edit),
    },
  ];
}

/** In a flat table with no row for an optional `shelf`, "optional" is a fair word for a required `shelf.width`. */
function isUnderUnlistedOptional({ lookup }: FieldRow, { rows }: ListingClaims): boolean {
  return lookup.segments
    .slice(0, -1)
    .some(({ field }) => !field?.isRequired && !rows.some((row) => row.lookup.field === field));
}

function wrongDefault(
  { name }: FieldRow,
  written: ListedValue,
  { value }: SchemaField,
  claims: ListingClaims,
): ListingDrift {
  const defaults = [...new Set(value.defaults.map((one) => preview(one)))];
  const edit =
    defaults.length === 1 ? valueReplacement(written, value.defaults[0] as Json, claims) : undefined;
  return {
    kind: "detail",
    span: spanOfExcerpt(written),
    message: `The default of "${name.value}" is ${someOf(defaults, "or")}, but the doc says ${shortened(written.text)}.`,
    mend: mending(`Change the default of "${name.value}" to ${defaults[0]}`, edit),
  };
}

/** It has no fix, since the schema does not say what the default is. */
function refusedDefault(
  { name, values }: FieldRow,
  written: ListedValue,
  value: SchemaValue,
): ListingDrift[] {
  if (value.defaults.length > 0 || !isRefused(written, value)) return [];
  // In the sentence after a list of the values, even `None` is meant as one of them.
  const isAmongValues =
    values?.[0]?.phrase === written.phrase &&
    /^\p{Lu}/u.test(values[0].value) &&
    /^\p{Lu}/u.test(written.value);
  if (mayMeanNone(written) && !isAmongValues) return [];
  const message = `"${name.value}" does not allow ${shortened(written.text)}, which the doc gives as its default.`;
  return [{ kind: "detail", span: spanOfExcerpt(written), message }];
}

function wrongValues(
  { name }: FieldRow,
  values: readonly ListedValue[],
  value: SchemaValue,
  claims: ListingClaims,
): ListingDrift[] {
  const { refused, missing } = compareValues(values, value, `"${name.value}"`);
  const [first] = values as [ListedValue];
  const last = values.findLast(({ phrase }) => phrase === first.phrase) as ListedValue;
  const span = { start: spanOfExcerpt(first).start, end: spanOfExcerpt(last).end };
  return [
    ...refused,
    ...missing.map(
      (one): ListingDrift => ({
        kind: "detail",
        span,
        message: `"${name.value}" also allows ${preview(one)}, which the doc leaves out.`,
        mend: mending(
          `Add ${preview(one)} to the values of "${name.value}"`,
          additionTo(values, one, claims),
        ),
      }),
    ),
  ];
}

/** It has no fix, since the value needs a sentence of its own. */
function unexplainedValue(
  { name, written }: FieldRow,
  value: SchemaValue,
  { table }: ListingClaims,
): ListingDrift[] {
  if (!("cells" in written)) return [];
  const cell = written.cells[table?.columns.description ?? -1];
  if (cell === undefined) return [];
  return valuesPassedOver(cell, value)
    .filter((word) => !written.source.includes(`\`${word}\``))
    .map((word) => ({
      kind: "detail",
      span: cell.span,
      message: `"${name.value}" also allows ${preview(word)}, which the doc leaves out.`,
    }));
}

/** A value that is misspelt is reported once, as refused, and not as missing too. */
export function compareValues(
  values: readonly ListedValue[],
  value: SchemaValue,
  subject: string,
): { refused: ListingDrift[]; missing: Json[] } {
  const choices = value.listedChoices ?? [];
  const unlisted = choices
    .map((choice) => choice.value)
    .filter((one) => one !== null && !values.some((written) => isSameValue(written, one)));
  const wrong = values.filter(
    (one) => !isAllowed(one, choices) && !(one.text === "null" && value.types?.includes("null")),
  );
  const words = unlisted.filter((one) => typeof one === "string");
  const meant = new Set<Json | undefined>(wrong.map((one) => nearest(one.value, words)));
  const allowed = (): string =>
    `The schema allows ${someOf(
      choices.map((choice) => preview(choice.value)),
      "and",
    )}.`;
  return {
    refused: wrong.map((one) => ({
      kind: "name",
      key: one.value,
      span: spanOfExcerpt(one),
      message: `${subject} does not allow the value "${shortened(one.value)}".`,
      hint: didYouMean(one.value, words) ?? allowed(),
    })),
    missing: unlisted.filter((one) => !meant.has(one) && !value.deprecates(one)),
  };
}
