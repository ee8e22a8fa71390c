import { memoised } from "../../basics/collections.js";
import type { Phrase } from "../../markdown/phrase.js";
import type { WrittenSection } from "../../markdown/sections.js";
import { type FieldRow, type ListingClaims, wholeOf } from "./claims.js";
import { type Detail, detailsIn, readDetails } from "./details.js";
import { afterLabels } from "./labels.js";
import { looksLikeKey, readHeadingName } from "./names.js";
import type { TargetPaths } from "./paths.js";
import { mayHoldClaims, readRemarks } from "./remarks.js";
import { readType } from "./type-names.js";
import { bareWord, requirementIn } from "./vocabulary.js";

/** Later paragraphs tend to speak of examples and special cases. */
const PARAGRAPHS_OF_REMARKS = 2;

/** Reads a reference in which each property has a heading. */
export function readSections(
  sections: readonly WrittenSection[],
  paths: TargetPaths,
): Pick<ListingClaims, "rows" | "unnamed"> {
  const rows: FieldRow[] = [];
  const unnamed: Phrase[] = [];
  const readLevel = (level: readonly WrittenSection[], parent?: FieldRow): void => {
    const read = level.map((section) => readSection(section, paths, parent));
    const known = read.filter((row) => row?.lookup.field) as FieldRow[];
    for (const [index, section] of level.entries()) {
      const row = read[index];
      const isName = row !== undefined && (row.lookup.field !== undefined || isLike(row, known));
      if (isName) rows.push(row);
      // Most other headings, such as "Examples", name nothing.
      else if (/`|,| \/ | and /.test(section.heading.text)) unnamed.push(section.heading);
      // A heading that is no name may group the names under it, as "As an object" does.
      if (!isName || row.lookup.field) readLevel(section.sections, isName ? row : parent);
    }
  };
  readLevel(sections);
  return { rows, unnamed };
}

/** Whether a heading that the schema lacks is written like those that it has, and so is meant as a name. */
function isLike(row: FieldRow, known: readonly FieldRow[]): boolean {
  const { name } = row;
  if (known.length === 0 || !looksLikeKey(name) || readType(name.value)) return false;
  const hasLabels = ({ written }: FieldRow): boolean => detailsOf(written as WrittenSection).some(isOfAField);
  if (known.filter(hasLabels).length * 2 > known.length) return hasLabels(row);
  return name.isCode && known.every((other) => other.name.isCode);
}

function isOfAField({ role }: Detail): boolean {
  return role === "type" || role === "default" || role === "required" || role === "optional";
}

const detailsOf = memoised(({ paragraphs, items }: WrittenSection): Detail[] => {
  // "- `type`: the kind of shelf" is a property of the value, and no label.
  const leads = leadsOf(items).filter(({ text }) => text[0] !== "`");
  // As under "Constraints:", a lone "REQUIRED" may stand one level down.
  const flags = items
    .filter(({ paragraphs: [lead] }) => /^[\p{L} ]+:$/u.test(lead?.text ?? ""))
    .flatMap((item) => leadsOf(item.items))
    .filter(({ source }) => requirementIn(bareWord(source)) !== undefined);
  return [...paragraphs, ...leads, ...flags].flatMap(detailsIn);
});

function leadsOf(items: WrittenSection["items"]): Phrase[] {
  return items.flatMap((item) => item.paragraphs.slice(0, 1));
}

function readSection(section: WrittenSection, paths: TargetPaths, parent?: FieldRow): FieldRow | undefined {
  const named = readHeadingName(section.heading);
  if (named === undefined) return undefined;
  const { name, flag, rest } = named;
  const lookup = paths.find(name.value, parent?.lookup);
  const row: FieldRow = { written: section, name, lookup, parent, required: flag };
  const value = lookup.field?.value;
  afterLabels(rest, value, row);
  if (value === undefined) return row;
  const details = detailsOf(section);
  readDetails(details, value, row);
  const prose = section.paragraphs.filter((one) => detailsIn(one).length === 0);
  for (const paragraph of prose.slice(0, PARAGRAPHS_OF_REMARKS))
    if (mayHoldClaims(paragraph)) readRemarks(wholeOf(paragraph), value, row);
  return row;
}
