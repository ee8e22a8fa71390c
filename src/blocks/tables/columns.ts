import type { Phrase } from "../../markdown/phrase.js";
import type { WrittenRow } from "../../markdown/rows-and-items.js";
import { type ColumnRole, type TableColumns, wholeOf } from "./claims.js";
import type { SchemaField } from "./fields.js";
import { readNameCell } from "./names.js";
import type { TargetPaths } from "./paths.js";
import { valuesOfCell } from "./remarks.js";
import { readType, typeFits } from "./type-names.js";
import { defaultFits, readValue } from "./values.js";
import { answerIn, bareWord, type HeaderRole, isBlank, requirementIn } from "./vocabulary.js";

/** A cell of a row whose name the schema has. */
export interface CellOfField {
  readonly cell: Phrase;
  readonly field: SchemaField;
}

/** What the words of a `required` column mean. The empty word stands for a blank cell. */
export type FlagWords = ReadonlyMap<string, boolean>;

const ENGLISH_OR_SIGN = /^(?:yes|no|y|n|true|false|x|\P{L}*)$/u;

/** The column with the most names of the schema. A header such as "Field" settles a tie. */
export function nameColumn(
  roles: readonly (HeaderRole | undefined)[],
  rows: readonly WrittenRow[],
  paths: TargetPaths,
): number {
  const knownIn = (column: number): number =>
    rows.filter(({ cells }) => {
      const name = cells[column] && readNameCell(cells[column])?.name;
      return name !== undefined && paths.find(name.value).field !== undefined;
    }).length;
  const candidates = [...roles.keys()]
    .filter((column) => roles[column] === undefined || roles[column] === "name")
    .sort((left, right) => Number(roles[right] === "name") - Number(roles[left] === "name"));
  if (candidates.length <= 1) return candidates[0] ?? 0;
  const counts = candidates.map(knownIn);
  return candidates[counts.indexOf(Math.max(...counts))] as number;
}

/** Gives a role to each column whose header is not known, if what it holds mostly agrees with the schema in that role. */
export function addColumnsByContent(
  columns: TableColumns,
  unknown: readonly number[],
  cellsOf: (column: number) => CellOfField[],
): void {
  const tests: readonly (readonly [ColumnRole, (cells: readonly CellOfField[]) => boolean])[] = [
    ["type", holdsTypes],
    ["required", (cells) => learntFlagWords(cells) !== undefined],
    ["default", holdsDefaults],
    ["values", holdsValues],
  ];
  for (const column of unknown) {
    const cells = cellsOf(column);
    const [role] = tests.find(([one, test]) => columns[one] === undefined && test(cells)) ?? [];
    if (role !== undefined) columns[role] = column;
  }
}

function holdsTypes(cells: readonly CellOfField[]): boolean {
  return isMost(cells, ({ cell, field }) => {
    const type = readType(cell.text);
    return type !== undefined && typeFits(type, field.value);
  });
}

/** A column of examples may repeat the defaults, but it is filled in for the other properties too. */
function holdsDefaults(cells: readonly CellOfField[]): boolean {
  const having = cells.filter(({ field }) => field.value.defaults.length > 0);
  const lacking = cells.filter(({ field }) => field.value.defaults.length === 0);
  const agrees = ({ cell, field }: CellOfField): boolean => {
    const written = readValue(wholeOf(cell));
    return written !== undefined && defaultFits(written, field.value) === true;
  };
  const isFilled = ({ cell }: CellOfField): boolean => !isBlank(cell.text) && bareWord(cell.text) !== "null";
  return isMost(having, agrees) && !isMost(lacking, isFilled);
}

function holdsValues(cells: readonly CellOfField[]): boolean {
  const filled = cells.filter(({ cell }) => !isBlank(cell.text));
  const isList = ({ cell, field }: CellOfField): boolean =>
    (valuesOfCell(wholeOf(cell), field.value)?.length ?? 0) > 1;
  return filled.length < cells.length && filled.length > 0 && filled.every(isList);
}

function isMost<Item>(items: readonly Item[], test: (item: Item) => boolean): boolean {
  return items.filter(test).length * 2 > items.length;
}

export function flagWord(cell: Phrase): string {
  return isBlank(cell.text) ? "" : bareWord(cell.text);
}

/** The words of a column that is known to say what is required. */
export function knownFlagWords(cells: readonly Phrase[], isInverted: boolean): FlagWords {
  const words = new Map<string, boolean>();
  const written = new Set(cells.map(flagWord));
  for (const word of written) {
    const answer = answerIn(word);
    const meaning = requirementIn(word) ?? (answer === undefined ? undefined : answer !== isInverted);
    if (meaning !== undefined) words.set(word, meaning);
  }
  // A blank among ticks is the opposite of a tick. Where the author also writes "no", a blank says nothing.
  const meanings = new Set(words.values());
  if (written.has("") && meanings.size === 1 && meanings.has(!isInverted)) words.set("", isInverted);
  return words;
}

/**
 * The meaning of a column of two words in any language, if they follow the schema's `required` too closely for
 * chance. "Yes" and ticks could answer any question, so they need more rows than other words do.
 */
export function learntFlagWords(
  cells: readonly CellOfField[],
  isRequiredColumn = false,
): FlagWords | undefined {
  const written = [...new Set(cells.map(({ cell }) => flagWord(cell)))];
  const filled = written.filter((word) => word !== "");
  if (filled.length > 0 && filled.every((word) => requirementIn(word) !== undefined))
    return knownFlagWords(
      cells.map(({ cell }) => cell),
      false,
    );
  const certain = cells.filter(({ field }) => field.isRequired !== undefined);
  if (written.length !== 2 || certain.length < 3) return undefined;
  const rowsPerFault = !isRequiredColumn && written.every((word) => ENGLISH_OR_SIGN.test(word)) ? 8 : 4;
  const yes = filled.find((word) => {
    const agreeing = certain.filter(({ cell, field }) => (flagWord(cell) === word) === field.isRequired);
    const sides = new Set(agreeing.map(({ field }) => field.isRequired));
    const faults = certain.length - agreeing.length;
    return answerIn(word) !== false && sides.size === 2 && faults * rowsPerFault <= certain.length;
  });
  return yes === undefined ? undefined : new Map(written.map((word) => [word, word === yes]));
}
