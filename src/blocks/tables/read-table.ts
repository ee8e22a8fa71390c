import type { Phrase } from "../../markdown/phrase.js";
import type { WrittenRow } from "../../markdown/rows-and-items.js";
import {
  claimOf,
  type Excerpt,
  type FieldRow,
  insideCode,
  type ListingClaims,
  listedValue,
  partOf,
  type TableColumns,
  wholeOf,
} from "./claims.js";
import {
  addColumnsByContent,
  type CellOfField,
  type FlagWords,
  flagWord,
  knownFlagWords,
  learntFlagWords,
  nameColumn,
} from "./columns.js";
import { defaultOfCell } from "./defaults.js";
import type { SchemaValue } from "./fields.js";
import { readLabels } from "./labels.js";
import { looksLikeKey, type NameCell, readNameCell } from "./names.js";
import type { TargetPaths } from "./paths.js";
import { mayHoldClaims, readRemarks, valuesOfCell } from "./remarks.js";
import { readType } from "./type-names.js";
import { isAllowed } from "./values.js";
import { type HeaderRole, isBlank, roleOfHeader } from "./vocabulary.js";

const SPEAKS_OF_NEED = /requir|mandatory|\bmust\b|\balways\b/i;
const VALUES_AFTER_TYPE = /^`?\w+`? ?\((?:one of:? |enum: )?/i;

interface NamedRow extends FieldRow {
  readonly written: WrittenRow;
  readonly cell: NameCell;
}

/** @param given The columns that the marker names. */
export function readTable(
  header: WrittenRow,
  body: readonly WrittenRow[],
  paths: TargetPaths,
  given: TableColumns,
): Pick<ListingClaims, "rows" | "unnamed" | "unread"> & { columns: TableColumns } {
  const taken = Object.values(given);
  const headerRoles = header.cells.map(({ text }) => roleOfHeader(text));
  const roles = headerRoles.map((role, column) => (taken.includes(column) ? "other" : role));
  const name = given.name ?? nameColumn(roles, body, paths);
  roles[name] = "other";
  const columns = Object.assign(columnsByHeader(roles), given, { name });
  const { rows, unnamed } = namedRows(body, name, paths);
  const cellsOf = (column: number): CellOfField[] =>
    rows.flatMap(({ written, lookup: { field } }) => {
      const cell = written.cells[column];
      return cell && field ? { cell, field } : [];
    });
  const byHeader = columns.required;
  addColumnsByContent(
    columns,
    [...roles.keys()].filter((column) => roles[column] === undefined),
    cellsOf,
  );

  const known =
    byHeader === undefined
      ? undefined
      : knownFlagWords(
          body.flatMap(({ cells }) => cells[byHeader] ?? []),
          headerRoles[byHeader] === "optional",
        );
  const isUnknown = columns.required !== undefined && !known?.size;
  const flags = isUnknown
    ? learntFlagWords(cellsOf(columns.required as number), byHeader !== undefined)
    : known;

  const read = Object.values(columns);
  const prose = [...roles.keys()].filter(
    (column) => roles[column] === "description" || (roles[column] === undefined && !read.includes(column)),
  );
  columns.description ??= prose.at(-1);
  const unread: Excerpt[] = [];
  for (const row of rows) {
    const value = row.lookup.field?.value;
    if (value === undefined) continue;
    unread.push(...readCells(row, value, columns, flags));
    for (const cell of prose.map((column) => row.written.cells[column]))
      if (cell && mayHoldClaims(cell)) readRemarks(wholeOf(cell), value, row);
  }
  if (columns.required === undefined) {
    readStars(rows);
    readUnflagged(rows);
  }
  return { rows, unnamed, unread, columns };
}

/** A role that two headers claim, as in "Default (Linux)" and "Default (Windows)", goes to neither. */
function columnsByHeader(roles: readonly (HeaderRole | undefined)[]): TableColumns {
  const columns: TableColumns = {};
  for (const [column, role] of roles.entries()) {
    if (role === undefined || role === "other" || roles.indexOf(role) !== roles.lastIndexOf(role)) continue;
    columns[role === "optional" ? "required" : role] = column;
  }
  return columns;
}

function namedRows(
  body: readonly WrittenRow[],
  column: number,
  paths: TargetPaths,
): { rows: NamedRow[]; unnamed: Phrase[] } {
  const rows: NamedRow[] = [];
  const unnamed: Phrase[] = [];
  const cells = body.map((row) => row.cells[column] && nameIn(row.cells[column], paths));
  const usesCode = cells.filter((cell) => cell?.name.isCode).length * 2 > body.length;
  for (const [index, written] of body.entries()) {
    const cell = cells[index];
    const phrase = written.cells[column];
    if (phrase === undefined || phrase.source === "") continue;
    const parent = cell?.depth
      ? rows.findLast((row) => row.cell.depth < cell.depth)
      : cell && unmarkedParent(cell.name.value, rows.at(-1), paths);
    const lookup = cell && paths.find(cell.name.value, parent?.lookup);
    // A row such as "| **Advanced** | | |" is a subheading. So is "shelf {", which opens the object itself.
    const isSubheading = (): boolean =>
      phrase.source.endsWith("{") || written.cells.every((other) => other === phrase || other.source === "");
    const isName =
      cell &&
      (lookup?.field || (looksLikeKey(cell.name) && (cell.name.isCode || !(usesCode || isSubheading()))));
    if (cell && lookup && isName)
      rows.push({ written, cell, name: cell.name, lookup, parent, required: cell.flag });
    else unnamed.push(phrase);
  }
  return { rows, unnamed };
}

/** Some tables put an object's properties right under its row, with no indent. The target's own come first. */
function unmarkedParent(name: string, above: FieldRow | undefined, paths: TargetPaths): FieldRow | undefined {
  for (let row = above; row; row = row.parent)
    if (row.lookup.field?.value.object.byName.has(name)) return paths.find(name).field ? undefined : row;
  return undefined;
}

/** A property's name may be any text, such as `Start date`, so the whole cell is tried too. */
function nameIn(cell: Phrase, paths: TargetPaths): NameCell | undefined {
  const name = listedValue(wholeOf(cell));
  return paths.value.object.byName.has(name.value) ? { name, depth: 0 } : readNameCell(cell);
}

/** Adds the claims of a row's cells to it, and returns the cells that cannot be read. */
function readCells(row: NamedRow, value: SchemaValue, columns: TableColumns, flags?: FlagWords): Excerpt[] {
  const unread: Excerpt[] = [];
  const read = (column: number | undefined, take: (cell: Excerpt) => unknown): void => {
    const cell = column === undefined ? undefined : row.written.cells[column];
    if (cell !== undefined && !take(wholeOf(cell)) && !isBlank(cell.text)) unread.push(wholeOf(cell));
  };
  read(columns.required, (cell) => {
    const isRequired = flags?.get(flagWord(cell.phrase));
    row.required = isRequired === undefined ? undefined : claimOf(insideCode(cell), isRequired);
    return row.required;
  });
  read(columns.default, (cell) => {
    // What is required has no default, so some tables say that here.
    if (columns.required === undefined && /^required$/i.test(cell.text)) {
      row.required = claimOf(cell, true);
      return row.required;
    }
    row.default = defaultOfCell(cell);
    return row.default;
  });
  read(columns.values, (cell) => {
    row.values = valuesOfCell(cell, value);
    return row.values;
  });
  read(columns.type, (cell) => readTypeCell(cell, value, row));
  return unread;
}

/** Beside a type, the cell may hold the allowed values (`a | b`, `enum (a, b)`) or a flag (`string, required`). */
function readTypeCell(cell: Excerpt, value: SchemaValue, row: FieldRow): boolean {
  const type = readType(cell.text);
  if (type) row.type = claimOf(insideCode(cell), type);
  if (/\b(?:required|optional)\)?$/i.test(cell.text)) readLabels(cell, value, row);
  if (type === undefined && value.listedChoices !== undefined) {
    const lead = /^`?enum`?\s*[:([]\s*/i.exec(cell.text)?.[0] ?? "";
    const values = valuesOfCell(partOf(cell, lead.length), value);
    // One name alone may be that of a type, and `string` among the values allows any.
    if (values && values.length > 1 && (lead || !values.some((one) => !one.quote && readType(one.text))))
      row.values ??= values;
  }
  const lead = type && VALUES_AFTER_TYPE.exec(cell.text)?.[0];
  const listed = lead ? valuesOfCell(partOf(cell, lead.length), value) : undefined;
  if (listed && listed.filter((one) => isAllowed(one, value.listedChoices ?? [])).length > 1)
    row.values ??= listed;
  return row.type !== undefined || row.values !== undefined;
}

/**
 * Where descriptions say "REQUIRED." for the other required rows, and none says "optional", a row that says nothing
 * is optional. A table that flags fewer than half of its required rows has no such habit.
 */
function readUnflagged(rows: readonly NamedRow[]): void {
  if (rows.some(({ required }) => required?.value === false)) return;
  const demanded = rows.filter((row) => row.lookup.field?.isRequired && !isNested(row));
  const flagged = demanded.filter(({ required }) => required !== undefined);
  // A constant goes without saying.
  const silent = demanded.filter(
    ({ required, lookup }) => !required && lookup.field?.value.choices?.length !== 1,
  );
  if (silent.length > flagged.length) return;
  for (const row of silent)
    if (!SPEAKS_OF_NEED.test(row.written.source)) row.required = claimOf(row.name, false);
}

/** A property of an inlined object is not written as nested. */
function isNested({ lookup: { segments }, parent }: FieldRow): boolean {
  return parent !== undefined || segments.some(({ prefix }) => prefix !== segments[0]?.prefix);
}

/** Stars after names mean "required" if most of them stand at required properties. Otherwise they point to a footnote. */
function readStars(rows: readonly NamedRow[]): void {
  const starred = rows.filter(({ cell }) => cell.star);
  if (starred.filter(({ lookup }) => lookup.field?.isRequired).length * 2 <= starred.length) return;
  for (const row of rows) row.required ??= claimOf(row.cell.star ?? row.name, row.cell.star !== undefined);
}
