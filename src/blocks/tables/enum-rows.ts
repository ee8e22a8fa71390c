import { preview } from "../../data/print.js";
import type { Phrase } from "../../markdown/phrase.js";
import { type FieldRow, type ListedValue, type ListingClaims, listedValue, wholeOf } from "./claims.js";
import { compareValues } from "./compare.js";
import { type ListingDrift, mending } from "./drift.js";
import { spelt } from "./edits.js";
import type { SchemaValue } from "./fields.js";
import { LACKS, mentionsIn, missingHint } from "./missing.js";
import { readItemName, readNameCell } from "./names.js";
import { newRow } from "./new-row.js";
import { readType } from "./type-names.js";
import { isAllowed } from "./values.js";

// A table or list whose target is an enum: each row is one of its values.

export function readValueRows(
  written: readonly FieldRow["written"][],
  value: SchemaValue,
  column: number,
): Pick<ListingClaims, "rows" | "unnamed"> {
  const choices = value.listedChoices ?? [];
  const read = written.flatMap((row) => {
    const phrase = "cells" in row ? row.cells[column] : "heading" in row ? row.heading : row.paragraphs[0];
    if (phrase === undefined || phrase.source === "") return [];
    const whole = listedValue(wholeOf(phrase));
    const isWhole = whole.isCode || isAllowed(whole, choices);
    const name = isWhole ? whole : ("cells" in row ? readNameCell(phrase) : readItemName(phrase))?.name;
    return { row, phrase, name };
  });
  const usesCode = read.filter(({ name }) => name?.isCode).length * 2 > read.length;
  // A row such as `string` stands for any other value, unless the values are names of types.
  const listsTypes = choices.some((choice) => readType(String(choice.value)));
  const isValue = (name: ListedValue): boolean =>
    isAllowed(name, choices) || ((name.isCode || !usesCode) && (listsTypes || name.text !== "string"));
  const rows: FieldRow[] = [];
  const unnamed: Phrase[] = [];
  for (const { row, phrase, name } of read) {
    if (name && isValue(name)) rows.push({ written: row, name, lookup: { segments: [] } });
    else unnamed.push(phrase);
  }
  return { rows, unnamed };
}

export function compareValueRows(claims: ListingClaims, value: SchemaValue): ListingDrift[] {
  const { rows, unnamed, head, kind } = claims;
  const last = rows.at(-1);
  const { refused, missing } = compareValues(
    rows.map(({ name }) => name),
    value,
    "The schema",
  );
  const isMentioned = mentionsIn(unnamed);
  const absent = missing
    .map((one) => ({ one, name: spelt(one, "") }))
    .filter(({ name }) => !isMentioned(name))
    .map(({ one, name }): ListingDrift => {
      const description = value.listedChoices?.find((choice) => choice.value === one)?.description;
      const content = { name: typeof one === "string" ? one : name, description };
      return {
        kind: "missing",
        key: name,
        span: head,
        message: `${LACKS[kind]} for the value ${preview(one)}.`,
        hint: missingHint(kind),
        mend: mending(`Add ${preview(one)}`, last && newRow(content, { model: last, last }, claims)),
      };
    });
  return [...refused, ...absent];
}
