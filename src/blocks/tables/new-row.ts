import { paddedTo, widthOf } from "../../basics/width.js";
import { applyEdits, type Edit } from "../../findings/edit.js";
import { tableCell } from "../../markdown/escape.js";
import { proseText } from "../../markdown/prose.js";
import type { WrittenItem, WrittenRow } from "../../markdown/rows-and-items.js";
import {
  type Excerpt,
  type FieldRow,
  type ListingClaims,
  spanOfExcerpt,
  type WrittenTable,
} from "./claims.js";
import { asCode, asText, canStartRow, isInCode, isVerbatim, outerSpan, spelt } from "./edits.js";
import type { SchemaField } from "./fields.js";
import { flagInOwnWords, typeInOwnWords } from "./own-words.js";

export interface RowContent {
  readonly name: string;
  /** Absent for the row of an enum's value. */
  readonly field?: SchemaField;
  readonly description: string | undefined;
}

/** The row to imitate, and the row to follow. */
interface Neighbours {
  readonly model: FieldRow;
  readonly last: FieldRow;
}

const PLAIN_NAME = /^[\p{L}\d]+(?:[-_.][\p{L}\d]+)*$/u;
const CLOSING_MARKS = /^[`*_)\]:.]*/;
const BEFORE_DESCRIPTION = /^(?: ?[-–—:])? /;

/** Adds a row or an item. It holds what the schema says, and leaves the other cells empty. A section needs an author. */
export function newRow(
  content: RowContent,
  { model, last }: Neighbours,
  claims: ListingClaims,
): Edit | undefined {
  const { kind, table, rows } = claims;
  if (kind === "sections") return undefined;
  const text = table ? tableRow(content, model, claims, table) : listItem(content, model, claims);
  // An item ends below its nested items. A row of the outermost object follows the rows that were not read too.
  const isOutermost = table !== undefined && last === rows.at(-1);
  const end = Math.max(
    model.written.span.end,
    (isOutermost ? (table.rows.at(-1) ?? last.written) : last.written).span.end,
  );
  return { span: { start: end, end }, text: `${claims.isLoose ? "\n" : ""}\n${text}` };
}

function tableRow(content: RowContent, model: FieldRow, claims: ListingClaims, table: WrittenTable): string {
  const { columns, header, isAligned } = table;
  const cells = header.cells.map(() => "");
  const put = (column: number | undefined, markdown: string | undefined): void => {
    if (column !== undefined && markdown !== undefined) cells[column] = markdown;
  };
  const indent = model.parent
    ? (/^(?:&\w+;|[^\p{L}\d`*_[$@])*/u.exec(model.name.phrase.source)?.[0] ?? "")
    : "";
  put(columns.name, indent + nameLike(model, content.name, claims));
  put(columns.description, content.description && tableCell(proseText(content.description)));
  if (content.field) {
    const { value, isRequired } = content.field;
    const styled = (text: string | undefined, like: Excerpt | undefined): string | undefined =>
      text && (like && isInCode(like) ? asCode(text, claims) : asText(text, claims));
    const quote = claims.rows.find((row) => row.default?.quote)?.default?.quote ?? "";
    const defaults = [...new Set(value.defaults.map((one) => asCode(spelt(one, quote), claims)))];
    put(columns.type, styled(typeInOwnWords(value, claims), model.type));
    put(
      columns.required,
      isRequired === undefined ? "" : styled(flagInOwnWords(isRequired, claims), model.required),
    );
    put(columns.default, defaults.length === 1 ? defaults[0] : "");
    put(columns.values, value.listedChoices?.map((one) => asCode(spelt(one.value, ""), claims)).join(", "));
  }
  const { source } = model.written as WrittenRow;
  const opens = source.startsWith("|") || cells.length === 1 || !canStartRow(cells[0] ?? "");
  const closes = source.endsWith("|") || cells.at(-1) === "";
  const widths = isAligned() ? header.source.replace(/^\|/, "").split("|").map(widthOf) : [];
  const padded = (cell: string, column: number): string =>
    paddedTo(widths[column] ?? 0, cell === "" ? " " : `${column > 0 || opens ? " " : ""}${cell} `);
  const inside = (/\| | \|/.test(source) ? cells.map(padded) : cells).join("|");
  return `${opens ? "|" : ""}${closes ? `${inside}|` : inside.trimEnd()}`;
}

function nameLike({ name: model }: FieldRow, name: string, claims: ListingClaims): string {
  const text = spelt(name, model.quote);
  return model.isCode || !PLAIN_NAME.test(name) ? asCode(text, claims) : text;
}

function listItem(content: RowContent, model: FieldRow, claims: ListingClaims): string {
  const { bullet } = model.written as WrittenItem;
  const { head, separator } = headLike(content, model, claims) ?? {
    head: asCode(spelt(content.name, ""), claims),
    separator: ": ",
  };
  const description = content.description && proseText(content.description.replace(/\s+/g, " "));
  const nextBullet = bullet.replace(/\d+/, (number) => String(Number(number) + 1));
  return nextBullet + head + (description ? separator + description : "");
}

/** The start of the model's item, "**`a`** *(int, required)*", with another name, type and flag. Undefined if it says more. */
function headLike(
  { name, field }: RowContent,
  model: FieldRow,
  claims: ListingClaims,
): { head: string; separator: string } | undefined {
  if (!isVerbatim(model.name)) return undefined;
  const { phrase } = model.name;
  const edits: Edit[] = [{ span: outerSpan(model.name), text: nameLike(model, name, claims) }];
  const flag = field?.isRequired === undefined ? undefined : flagInOwnWords(field.isRequired, claims);
  const type = field && typeInOwnWords(field.value, claims);
  for (const [old, text] of [
    [model.type, type],
    [model.required, flag],
  ] as const) {
    if (old?.phrase !== phrase) continue;
    if (text === undefined || !isVerbatim(old)) return undefined;
    edits.push({ span: spanOfExcerpt(old), text: isInCode(old) ? text : asText(text, claims) });
  }
  const local = edits.map(({ span, text }) => ({
    span: { start: span.start - phrase.start, end: span.end - phrase.start },
    text,
  }));
  let end = Math.max(...local.map(({ span }) => span.end));
  end += CLOSING_MARKS.exec(phrase.source.slice(end))?.[0].length ?? 0;
  const source = phrase.source.slice(0, end);
  const frame = applyEdits(
    source,
    local.map(({ span }) => ({ span, text: "" })),
  );
  const isBalanced = frame.split("(").length === frame.split(")").length;
  if (!/^[ `*_(),:.–—-]*$/.test(frame) || !isBalanced) return undefined;
  return {
    head: applyEdits(source, local),
    separator: BEFORE_DESCRIPTION.exec(phrase.source.slice(end))?.[0] ?? " - ",
  };
}
