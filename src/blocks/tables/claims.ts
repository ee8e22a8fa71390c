import type { Span } from "../../findings/source.js";
import type { Phrase } from "../../markdown/phrase.js";
import type { WrittenItem, WrittenRow } from "../../markdown/rows-and-items.js";
import type { WrittenSection } from "../../markdown/sections.js";
import type { Listing } from "../../markdown/types.js";
import type { FieldLookup } from "./paths.js";
import type { WrittenType } from "./type-names.js";

// What a table or list says, once it is read. Spans lie in its body.

/** A part of a phrase's text. */
export interface Excerpt {
  readonly phrase: Phrase;
  /** Where it starts in the phrase's text. */
  readonly from: number;
  readonly text: string;
}

/** One thing that the author says, and where. */
export interface Claim<Value> extends Excerpt {
  readonly value: Value;
}

/** A default or an allowed value. The excerpt is without its backticks, and the value without its quotes too. */
export interface ListedValue extends Claim<string> {
  readonly isCode: boolean;
  readonly quote: string;
}

export interface FieldClaims {
  required?: Claim<boolean> | undefined;
  type?: Claim<WrittenType> | undefined;
  default?: ListedValue | undefined;
  /** All the allowed values. */
  values?: readonly ListedValue[] | undefined;
}

/** A row or an item, and what it says of the property that it names. */
export interface FieldRow extends FieldClaims {
  readonly written: WrittenRow | WrittenItem | WrittenSection;
  readonly name: ListedValue;
  readonly lookup: FieldLookup;
  /** Set when the row is indented under another, whose name it does not repeat. */
  readonly parent?: FieldRow | undefined;
}

export const COLUMN_ROLES = ["name", "type", "required", "default", "values"] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];

/** The index of each column that was recognised. */
export type TableColumns = { [Role in ColumnRole | "description"]?: number };

export interface ListingClaims {
  readonly kind: Listing["kind"];
  /** A table's header, or the first line of a list or of a run of headings. */
  readonly head: Span;
  readonly rows: readonly FieldRow[];
  /** The cells and items that should name a property, but cannot be read for certain. */
  readonly unnamed: readonly Phrase[];
  /** Other cells that cannot be read for certain. */
  readonly unread: readonly Excerpt[];
  readonly table?: WrittenTable;
  /** True for a list with blank lines between its items. */
  readonly isLoose?: boolean;
}

export interface WrittenTable {
  readonly header: WrittenRow;
  readonly rows: readonly WrittenRow[];
  readonly columns: TableColumns;
  /** Whether its cells are padded to the width of their columns. */
  isAligned(): boolean;
}

export function wholeOf(phrase: Phrase): Excerpt {
  return { phrase, from: 0, text: phrase.text };
}

/** The part of an excerpt from `start` to `end`, without the white space at its edges. */
export function partOf({ phrase, from, text }: Excerpt, start: number, end = text.length): Excerpt {
  const part = text.slice(start, end).trimStart();
  return { phrase, from: from + end - part.length, text: part.trimEnd() };
}

export function claimOf<Value>({ phrase, from, text }: Excerpt, value: Value): Claim<Value> {
  return { phrase, from, text, value };
}

export function spanOfExcerpt({ phrase, from, text }: Excerpt): Span {
  return text === "" ? phrase.span : phrase.spanOf(from, from + text.length);
}

/** An excerpt without its backticks, if all of it is one piece of code. */
export function insideCode(excerpt: Excerpt): Excerpt {
  const { text } = excerpt;
  const isCode = text.length > 2 && text[0] === "`" && text.indexOf("`", 1) === text.length - 1;
  return isCode ? partOf(excerpt, 1, text.length - 1) : excerpt;
}

export function listedValue(excerpt: Excerpt): ListedValue {
  const { phrase, from, text } = insideCode(excerpt);
  const quote = /^(?:"[^"]*"|'[^']*')$/.test(text) ? text.charAt(0) : "";
  return {
    phrase,
    from,
    text,
    value: quote ? text.slice(1, -1) : text,
    isCode: text !== excerpt.text,
    quote,
  };
}
