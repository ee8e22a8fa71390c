import type { Json } from "../../data/json.js";
import type { Span } from "../../findings/source.js";
import type { DataPath, PathCondition, TemplateLoop } from "./data-path.js";

/** A letter or a digit, in most scripts. */
const WORD_CHARACTER = /[a-zA-Z\d\u00c0-\u1fff\u3040-\ud7ff]/;

/** A tag that prints a value, such as `{{name}}` or `{{join tags ", "}}`. */
export interface ValueField {
  readonly kind: "value";
  readonly path: DataPath;
  /** The template puts the value, or each item of a joined list, in a code span. */
  readonly isCode?: boolean;
  /** From `join`: the text between the items. */
  readonly separator?: string;
  /** From `optional`: the word for an absent value. */
  readonly absentWord?: string;
  /** From `prefixed`: text that a return may put before the value. */
  readonly prefix?: string;
  /** From `short`: the prefix that is not printed. Another field gives the whole value, and the two must agree. */
  readonly droppedPrefix?: string;
  /** From `remark`: the field keeps the remark on the value before it. */
  readonly isRemark?: boolean;
  /** For a line with too many separators: `rest` gives the extra ones to this value, and `refuse` is an error. */
  readonly split?: "rest" | "refuse";
}

/** `{{@number}}` or `{{@index}}`. */
export interface RowNumberField {
  readonly kind: "number";
  readonly loop: TemplateLoop;
  readonly from: 0 | 1;
}

export type TemplateField = ValueField | RowNumberField;
export type PatternPart = string | TemplateField;

/** One way that a line can look, as fixed text and fields in turn: `["Done: ", done, "/", total]`. */
export interface PatternAlternative {
  readonly conditions: readonly PathCondition[];
  readonly parts: readonly PatternPart[];
}

/**
 * What a line or a cell may look like: one alternative for each result of its `#if` and `either` tags, the
 * longest first.
 */
export type LinePattern = readonly [PatternAlternative, ...PatternAlternative[]];

export interface HeadingElement {
  readonly kind: "heading";
  readonly level: number;
  readonly pattern: LinePattern;
}

/** A label line, a list item, a value on a line of its own, or fixed prose. */
export interface LineElement {
  readonly kind: "line";
  readonly indent: number;
  /** `-`, `*`, `+` or `1.`, or nothing. */
  readonly bullet: string;
  /** The loop whose row number is the bullet. */
  readonly numberedBy?: TemplateLoop;
  readonly pattern: LinePattern;
}

export interface TextElement {
  readonly kind: "text";
  readonly field: ValueField;
}

export interface FenceElement {
  readonly kind: "fence";
  readonly info: string;
  readonly content: { readonly as: "json" | "verbatim"; readonly field: ValueField } | LinePattern;
}

/** Prints `none` for an empty array, or `null`. The compiler adds one after each loop. */
export interface EmptyElement {
  readonly kind: "empty";
  readonly path: DataPath;
  /** Set when `none` is not needed, because something else shows the empty array, such as a table header. */
  readonly isSilent: boolean;
}

/** `{{skip}}`: whatever else its section holds is expected, and is not read. */
export interface SkipElement {
  readonly kind: "skip";
}

export interface TableElement {
  readonly kind: "table";
  readonly columns: readonly string[];
  /** For each column, all its names, if the header has an `either`. */
  readonly names?: readonly (readonly string[])[];
  /** The indexes of the columns that may be left out: `{{optional "Severity"}}`. */
  readonly optionalColumns?: readonly number[];
  /** The header and the delimiter row, as printed. */
  readonly head: readonly string[];
  /** The rows, with the loops and conditions round them. */
  readonly body: readonly TemplateNode[];
}

export interface RowElement {
  readonly kind: "row";
  readonly cells: readonly LinePattern[];
}

export type FrontMatterNode = { readonly conditions: readonly PathCondition[] } & (
  | SkipElement
  | { readonly kind: "map"; readonly entries: readonly (readonly [string, FrontMatterNode])[] }
  | { readonly kind: "list"; readonly loop: TemplateLoop; readonly item: FrontMatterNode }
  | { readonly kind: "scalar"; readonly pattern: LinePattern; readonly isQuoted: boolean }
);

export interface FrontMatterElement {
  readonly kind: "front-matter";
  readonly root: FrontMatterNode;
  /** The template's lines, with `x` for each value. A return may repeat their comments. */
  readonly sketches: readonly string[];
}

/** A piece of Markdown that a template prints. `origin` is its position in the template file. */
export type TemplateElement = (
  | HeadingElement
  | LineElement
  | TextElement
  | FenceElement
  | EmptyElement
  | SkipElement
  | TableElement
  | RowElement
  | FrontMatterElement
) & {
  readonly origin?: TemplateOrigin;
};

export interface TemplateOrigin {
  /** The index of the file: 0 is the template, and the others are its partials. */
  readonly file: number;
  readonly span: Span;
}

export interface EachBlock<Child> {
  readonly kind: "each";
  readonly loop: TemplateLoop;
  readonly body: readonly Child[];
  /** Shown for an empty array. */
  readonly otherwise: readonly Child[];
}

export interface IfBlock<Child> {
  readonly kind: "if";
  readonly path: DataPath;
  /** Set for `#with`. Unlike `#if`, it skips its body when the value is `null`. */
  readonly entersValue?: boolean;
  /** The value in `(eq path value)`. Without it, the block tests presence. */
  readonly equals?: Json | undefined;
  readonly body: readonly Child[];
  readonly otherwise: readonly Child[];
}

export type TemplateNode =
  TemplateElement | { readonly kind: "gap" } | EachBlock<TemplateNode> | IfBlock<TemplateNode>;

export function patternOf(...parts: PatternPart[]): LinePattern {
  return [{ conditions: [], parts }];
}

export function isValueField(part: PatternPart | undefined): part is ValueField {
  return typeof part === "object" && part.kind === "value";
}

/** Whether a field can hold any words, and so also a separator: a string that is no enum, or a joined list. */
export function isFreeText(part: PatternPart | undefined): boolean {
  return isValueField(part) && (part.path.schema.isFreeText || part.separator !== undefined);
}

/** The field of a pattern that is one field and nothing else, such as `{{name}}`. */
export function soleFieldOf(pattern: LinePattern): ValueField | undefined {
  const [part, ...others] = pattern[0].parts;
  return pattern.length === 1 && others.length === 0 && isValueField(part) ? part : undefined;
}

/** The text of a pattern that has no field and no condition. */
export function fixedTextOf(pattern: LinePattern): string | undefined {
  const [part = "", ...others] = pattern[0].parts;
  return pattern.length === 1 && others.length === 0 && typeof part === "string" ? part : undefined;
}

/**
 * Whether a pattern starts with fixed words, which identify its line: `Owner: {{name}}` does, `{{name}}` does
 * not.
 */
export function isLabelled(pattern: LinePattern): boolean {
  const [lead] = pattern[0].parts;
  return typeof lead === "string" && (pattern[0].parts.length === 1 || WORD_CHARACTER.test(lead));
}

export function fieldsIn(pattern: LinePattern): ValueField[] {
  return pattern.flatMap((alternative) => alternative.parts.filter(isValueField));
}

/** The value fields of an element. A table has none, since they belong to its rows. */
export function fieldsOf(element: TemplateElement): ValueField[] {
  switch (element.kind) {
    case "heading":
    case "line":
      return fieldsIn(element.pattern);
    case "row":
      return element.cells.flatMap(fieldsIn);
    case "text":
      return [element.field];
    case "fence":
      return "field" in element.content ? [element.content.field] : fieldsIn(element.content);
    case "front-matter":
      return frontMatterFields(element.root);
    default:
      return [];
  }
}

function frontMatterFields(node: FrontMatterNode): ValueField[] {
  if (node.kind === "skip") return [];
  if (node.kind === "scalar") return fieldsIn(node.pattern);
  return node.kind === "list"
    ? frontMatterFields(node.item)
    : node.entries.flatMap(([, entry]) => frontMatterFields(entry));
}
