import { paddedTo, widthOf } from "../../basics/width.js";
import type { Json } from "../../data/json.js";
import { oneLineJson } from "../../data/print.js";
import type { Edit } from "../../findings/edit.js";
import type { Span } from "../../findings/source.js";
import { codeSpan, tableCell } from "../../markdown/escape.js";
import type { Phrase } from "../../markdown/phrase.js";
import { printMarkdown } from "../../markdown/remark.js";
import { type Excerpt, type ListedValue, type ListingClaims, spanOfExcerpt } from "./claims.js";

/** Text that Markdown and MDX show as it is, in code or outside. */
const HARMLESS = /^-?[\p{L}\d]+(?:[-_./+ ][\p{L}\d]+)*$/u;
const ONE_WORD = /^-?[\p{L}\d]+(?:[-_./+][\p{L}\d]+)*$/u;
/** What cannot be seen in a code span, or read back from it. */
const NEEDS_QUOTES = /^$|^[\s"']|\s$|\p{Cc}|\\\|/u;
const ONLY_MARKS = /^[`*_.]*$/;
/** The spaces that set a cell's text to the right or in the middle. */
const INDENT = /\|( {2,})$/;

/** Puts plain `text` in place of an excerpt. Undefined if that would also remove a link or other markup. */
export function replacement(old: Excerpt, text: string | undefined, claims: ListingClaims): Edit | undefined {
  const span = spanOfExcerpt(old);

  if (text === undefined || !isVerbatim(old)) return undefined;
  if (text === "")
    return old.text === old.phrase.text ? inCell(old.phrase, old.phrase.span, "", claims) : undefined;
  return inCell(old.phrase, span, isInCode(old) ? text : asText(text, claims), claims);
}

/** Whether an excerpt's span holds only its text, so that an edit there touches nothing else. */
export function isVerbatim(excerpt: Excerpt): boolean {
  const source = sourceOf(excerpt.phrase, spanOfExcerpt(excerpt));
  return source.replaceAll("\\", "") === excerpt.text && !excerpt.text.includes("`");
}

export function valueReplacement(old: ListedValue, value: Json, claims: ListingClaims): Edit | undefined {
  if (!old.isCode && !isVerbatim(old)) return undefined;
  const text =
    valueLike(old, value, claims) ?? (isInCode(old) ? undefined : asCode(spelt(value, old.quote), claims));
  return text === undefined ? undefined : inCell(old.phrase, outerSpan(old), text, claims);
}

/** Adds a value to a list: "`a`, `b`" gains it at the end, and "`a`, `b` or `c`" before the "or". */
export function additionTo(
  values: readonly ListedValue[],
  value: Json,
  claims: ListingClaims,
): Edit | undefined {
  const last = values.at(-1) as ListedValue;
  const previous = values.at(-2);
  const text = valueLike(last, value, claims);
  if (text === undefined) return undefined;
  if (previous && previous.phrase !== last.phrase) return valueItem(last, text, claims);
  const between = previous
    ? sourceOf(last.phrase, { start: outerSpan(previous).end, end: outerSpan(last).start })
    : ", ";
  const isPlain = /^(?:[\s,/、，]|\\?\||<br ?\/?>)+$/.test(between) && !between.includes("\n");
  // Before a value, a new one cannot come between that value and its remark.
  const isFollowed = /^`? ?\(/.test(last.phrase.text.slice(last.from + last.text.length));
  const isBare = (one: ListedValue): boolean =>
    !/[[*_]$/.test(sourceOf(one.phrase, { start: one.phrase.start, end: outerSpan(one).start }));
  if (!values.every((one) => isBare(one) && (one.isCode || isVerbatim(one)))) return undefined;
  const at = (offset: number, added: string): Edit => ({ span: { start: offset, end: offset }, text: added });
  if (isPlain && !isFollowed) return at(outerSpan(last).end, between + text);
  return at(outerSpan(previous ?? last).start, text + (isPlain ? between : ", "));
}

/** A new item for a value, where each value is an item under its property. */
function valueItem(last: ListedValue, text: string, { rows }: ListingClaims): Edit | undefined {
  const siblings = rows.flatMap(({ written }) => ("items" in written ? written.items : []));
  const item = siblings.find(({ paragraphs }) => paragraphs[0] === last.phrase);
  return item && { span: { start: item.span.end, end: item.span.end }, text: `\n${item.bullet}${text}` };
}

/** A value as Markdown, in the style of `model`. Undefined if that style cannot hold it. */
function valueLike(model: ListedValue, value: Json, claims: ListingClaims): string | undefined {
  const text = spelt(value, model.quote);
  if (model.isCode) return asCode(text, claims);
  return ONE_WORD.test(typeof value === "string" ? value : text) ? text : undefined;
}

/** `gas` is written `gas`, `"gas"` or `'gas'`, as `quote` asks. */
export function spelt(value: Json, quote: string): string {
  if (typeof value !== "string") return oneLineJson(value);
  if (quote === "'" && HARMLESS.test(value)) return `'${value}'`;
  return quote !== "" || NEEDS_QUOTES.test(value) ? oneLineJson(value) : value;
}

export function asCode(text: string, { table }: ListingClaims): string {
  return table ? tableCell(codeSpan(text)) : codeSpan(text);
}

/** Markdown that shows `text` as it is. */
export function asText(text: string, { table }: ListingClaims): string {
  if (HARMLESS.test(text) || /^[^ -~]+$|^\*$|^:\w+:$/.test(text)) return text;
  const paragraph = { type: "paragraph" as const, children: [{ type: "text" as const, value: text }] };
  const markdown = printMarkdown({ type: "root", children: [paragraph] })
    .trim()
    .replace(/[{}]/g, "\\$&");
  return table ? tableCell(markdown) : markdown;
}

export function isInCode({ phrase, from }: Excerpt): boolean {
  return phrase.text.slice(0, from).split("`").length % 2 === 0;
}

/** With its backticks. */
export function outerSpan(value: ListedValue): Span {
  const { phrase, from, text, isCode } = value;
  return isCode ? phrase.spanOf(from - 1, from + text.length + 1) : spanOfExcerpt(value);
}

export function sourceOf({ source, start }: Phrase, span: Span): string {
  return source.slice(span.start - start, span.end - start);
}

/** An edit inside a phrase. In a table with padded cells, the padding changes so that the next pipe stays in place. */
function inCell(phrase: Phrase, span: Span, text: string, { table }: ListingClaims): Edit | undefined {
  const row = table?.rows.find(({ cells }) => cells.includes(phrase));
  if (table === undefined || row === undefined) return { span, text };
  if (span.start === row.span.start && !canStartRow(text)) return { span, text: `| ${text}` };
  const after = row.source.slice(phrase.span.end - row.span.start);
  const padding = after.length - after.trimStart().length;
  if (phrase.source === "") {
    const withPadding = { start: span.start, end: span.end + padding };
    return { span: withPadding, text: padding === 0 ? text : paddedTo(padding, ` ${text} `) };
  }
  const rest = sourceOf(phrase, { start: span.end, end: phrase.span.end });
  // Other text in the cell may have an edit of its own, so only marks are rewritten with this one.
  if (!table.isAligned() || padding === 0 || !ONLY_MARKS.test(rest)) return { span, text };
  const lead = sourceOf(phrase, { start: phrase.span.start, end: span.start });
  const before = row.source.slice(0, phrase.span.start - row.span.start);
  const indent = ONLY_MARKS.test(lead) ? (INDENT.exec(before)?.[1]?.length ?? 0) : 0;
  const spare = indent + padding + widthOf(sourceOf(phrase, span)) - widthOf(text);
  const end = phrase.span.end + padding;
  if (indent === 0) return { span: { start: span.start, end }, text: text + rest + spaces(spare) };
  const left = padding === 1 ? spare - 1 : Math.floor(spare / 2);
  return {
    span: { start: phrase.span.start - indent, end },
    text: spaces(left) + lead + text + rest + spaces(spare - left),
  };
}

/** Without a pipe before it, an empty cell would be lost, and a `*` would start a list. */
export function canStartRow(cell: string): boolean {
  return /^(?:[A-Za-z]|`[^`]|[^ -~])/.test(cell);
}

/** At least one, so that the text does not touch a pipe. */
function spaces(count: number): string {
  return " ".repeat(Math.max(1, count));
}
