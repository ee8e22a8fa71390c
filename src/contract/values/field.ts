import { type Json, jsonEquals } from "../../data/json.js";
import { wholeCodeSpan } from "../../markdown/syntax/code-spans.js";
import { unescapePipes } from "../../markdown/syntax/table-rows.js";
import { nameOf } from "../template/data-path.js";
import type { ValueField } from "../template/elements.js";
import type { FieldSchema } from "../template/field-schema.js";
import { maskBrackets } from "./brackets.js";
import { printedChoice } from "./choice.js";
import { maskCodeSpans, maskReferences } from "./code-span.js";
import { normalised, remarkOnNone, saysNone, withoutEmphasis } from "./decoration.js";
import { encodeAt, encodeSeparator, escapeText, type ValueSetting } from "./escape.js";
import { isBracketed, keptWords } from "./remark.js";
import { expectationOf, NONE, readScalar, spellings, type ValueReading, type ValueStyle } from "./scalar.js";

const WORDS = /^[a-z\d](?:[a-z\d ,./:-]*[a-z\d.])?$/i;
const LEADING_MARK = /^[`*]/;
const ONE_WORD = /^[\w/]+$/;
const BRACKET = /[()]/;
/** `{the task name}`, but not a glob such as `{a,b}`, JSON or code. */
const BRACED_WORDS = /^\{(?![^ ]*,\S)(?!.*(?:: |[=;]))[a-z][^{}"\n]*\}$/i;
/** `<the task name>`, but not an HTML tag or a type. */
const ANGLED_WORDS = /^<[a-z]+ [a-z][^<>=\n]*>$/i;

/** The schema of what a field prints. For a joined list, that is the schema of its items. */
function shownSchema({ path: { schema }, separator }: ValueField): FieldSchema {
  return separator === undefined ? schema : schema.items;
}

/** What the blank prints for a field: its `x-placeholder`, its enum values as `{a | b}`, or `{name}`. */
export function placeholderOf(field: ValueField, setting: ValueSetting): string {
  const { schema } = field.path;
  const shown = shownSchema(field);
  const own = schema.placeholder ?? shown.placeholder;
  if (own !== undefined) return own;
  const words = shown.choices?.map(printedChoice) ?? (shown.is("boolean") ? ["true", "false"] : undefined);
  if (words?.length === 1) return escapeText(words[0] as string, setting);
  const inside = words?.join(setting === "cell" ? " / " : " | ") ?? nameOf(field.path);
  return `{${escapeText(inside, setting)}}`;
}

function isPlaceholder(field: ValueField, written: string): boolean {
  const { schema } = field.path;
  const text = wholeCodeSpan(written) ?? written;
  if (text.startsWith("{") && text === `{${nameOf(field.path)}}`) return schema.constant === undefined;
  const shown = shownSchema(field);
  if (shown.constant !== undefined) return false;
  const own = schema.placeholder ?? shown.placeholder;
  if (own !== undefined)
    return text === own || written === own || text === unescapePipes(own) || isOtherPlaceholder(field, text);
  if (!text.startsWith("{")) return false;
  const settings = ["line", "cell"] as const;
  return settings.some((setting) => [text, written].includes(placeholderOf(field, setting)));
}

/**
 * Whether a text is an unfilled placeholder from another prompt, such as `<your summary>`. Only for fields with
 * an `x-placeholder`.
 */
export function isOtherPlaceholder(field: ValueField, text: string): boolean {
  const own = field.path.schema.placeholder ?? shownSchema(field).placeholder;
  if (own === undefined) return false;
  if (text.startsWith("{")) return text === `{${own}}` || BRACED_WORDS.test(text);
  if (text.startsWith("<")) return !field.isCode && ANGLED_WORDS.test(text);
  // Real values use square brackets too, so refuse only the placeholder's own words or the property's name.
  if (!text.startsWith("[") || !text.endsWith("]")) return false;
  const words = text.slice(1, -1);
  return own === `{${words}}` || words === nameOf(field.path);
}

/** The most readable spelling that is read back as the same value. */
export function renderValue(field: ValueField, value: Json | undefined, style: ValueStyle): string {
  if (value === undefined) return field.absentWord ?? "";
  const { schema } = field.path;
  if (field.isRemark) return renderRemark(field, value, style);
  if (needsNoEscape(field, value)) return String(value);
  const ownStyle = field.isCode ? { ...style, isCode: true } : style;
  const texts =
    field.separator !== undefined && Array.isArray(value)
      ? listSpellings(value, field, ownStyle)
      : spellings(value, schema, ownStyle);
  return firstThatReadsBack(texts, value, (text) => readValue(field, text));
}

/** A remark is printed in brackets. Brackets of its own that do not pair up are encoded. */
function renderRemark(field: ValueField, value: Json, style: ValueStyle): string {
  const inner = { ...field, isRemark: false };
  const readable = `(${renderValue(inner, value, style)})`;
  if (isBracketed(readable)) return readable;
  const plain = renderValue(inner, value, { ...style, allowsCode: false });
  return `(${[..."()（）"].reduce(encodeSeparator, plain)})`;
}

/** A shortcut for the usual values, whole numbers and plain words, which need no round-trip check. */
function needsNoEscape({ path: { schema }, isCode, absentWord, prefix }: ValueField, value: Json): boolean {
  if (isCode || absentWord !== undefined || prefix !== undefined || schema.types?.size !== 1) return false;
  if (typeof value === "string" ? !WORDS.test(value) : !Number.isSafeInteger(value)) return false;
  return (
    schema.isScalar &&
    schema.placeholder === undefined &&
    !schema.choices?.some(({ label }) => label !== undefined)
  );
}

function firstThatReadsBack(
  texts: readonly string[],
  value: Json,
  read: (text: string) => ValueReading,
): string {
  const isSound = (text: string): boolean => {
    const reading = read(text);
    return !reading.isRepaired && jsonEquals(reading.value, value);
  };
  return texts.find(isSound) ?? encodeAt(texts.at(-1) as string, 0);
}

/**
 * The ways to print a joined list, the most readable first. The others are for brackets or backticks that pair
 * up across items.
 */
function listSpellings(
  items: readonly Json[],
  { path, separator = "" }: ValueField,
  style: ValueStyle,
): string[] {
  const readable = renderList(items, path.schema.items, separator, style);
  if (!readable.includes("(") && !readable.startsWith("`")) return [readable];
  const plain = renderList(items, path.schema.items, separator, { ...style, allowsCode: false });
  return [readable, plain, encodeSeparator(plain, "(")];
}

function renderList(
  items: readonly Json[],
  schema: FieldSchema,
  separator: string,
  style: ValueStyle,
): string {
  if (items.length === 0) return NONE;
  const renderItem = (item: Json): string => {
    const text = firstThatReadsBack(spellings(item, schema, style), item, (spelling) =>
      readScalar(spelling, schema),
    );
    if (splitList(`${text}${separator}x`, separator)[0] === text) return text;
    const [plain] = spellings(item, schema, { ...style, allowsCode: false });
    const encoded = encodeSeparator(plain as string, separator);
    return firstThatReadsBack([encoded], item, (spelling) => readScalar(spelling, schema));
  };
  return items.map(renderItem).join(separator);
}

export function readValue(field: ValueField, written: string): ValueReading {
  if (written === "" || written === field.absentWord) return {};
  if (field.isRemark) return readValue({ ...field, isRemark: false }, keptWords(written));
  const { schema } = field.path;
  if (isPlaceholder(field, written)) {
    const expected = expectationOf(shownSchema(field));
    return { refusal: { reason: "which is the template's placeholder", expected, isPlaceholder: true } };
  }
  const text = withoutPrefix(written, field.prefix);
  const reading =
    field.separator === undefined ? readScalar(text, schema) : readList(text, schema, field.separator);
  const meansAbsent = field.absentWord !== undefined && normalised(written) === normalised(field.absentWord);
  return meansAbsent ? { isRepaired: true } : reading;
}

function withoutPrefix(text: string, prefix: string | undefined): string {
  if (prefix === undefined) return text;
  const bare = LEADING_MARK.test(text) ? withoutEmphasis(text) : text;
  return bare.toLowerCase().startsWith(prefix.toLowerCase()) ? bare.slice(prefix.length).trim() : text;
}

function readList(text: string, schema: FieldSchema, separator: string): ValueReading {
  if (text === NONE) return { value: [] };
  if (text === "null" && schema.isNullable) return { value: null };
  const pieces = splitList(text, separator);
  const readings = pieces.filter((piece) => piece !== "").map((piece) => readScalar(piece, schema.items));
  const isChoice = schema.items.choices !== undefined && readings.every(({ refusal }) => !refusal);
  // In `none, a` the word is an item; in `None (a, b)` the rest is a remark.
  const isItem = pieces.length > 1 && ONE_WORD.test(pieces[0] as string);
  if (!isChoice && !isItem && saysNone(text))
    return { value: [], remark: remarkOnNone(text), isRepaired: true };
  const refused = readings.find(({ refusal }) => refusal);
  if (refused) return refused;
  return {
    value: readings.map(({ value }) => value as Json),
    remark: readings.find(({ remark }) => remark)?.remark,
    isRepaired: readings.length < pieces.length || readings.some(({ isRepaired }) => isRepaired),
  };
}

function splitList(text: string, separator: string): string[] {
  const unbracketed = maskReferences(maskCodeSpans(text));
  const mask = BRACKET.test(separator) ? unbracketed : maskBrackets(unbracketed);
  const pieces: string[] = [];
  let from = 0;
  for (let at = mask.indexOf(separator); at !== -1; at = mask.indexOf(separator, from)) {
    pieces.push(text.slice(from, at).trim());
    from = at + separator.length;
  }
  pieces.push(text.slice(from).trim());
  return pieces;
}
