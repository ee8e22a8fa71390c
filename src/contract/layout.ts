import type { Span } from "../findings/source.js";
import type { Form } from "./form.js";
import type { Guard, Loop, Place } from "./place.js";

/** A letter or a digit, in most scripts. */
const WORD_CHARACTER = /[a-zA-Z\d\u00c0-\u1fff\u3040-\ud7ff]/;

/** Where a value is printed, and how. */
export interface ValueHole {
  readonly kind: "value";
  readonly place: Place;
  /** The template puts the value, or each item of a joined list, in a code span. */
  readonly isCode?: boolean;
  /** What stands between the items of a joined list. */
  readonly separator?: string;
  /** What is printed for an absent value. */
  readonly absentWord?: string;
  /** What a return may put before the value. */
  readonly prefix?: string;
  /** What is cut from the front of a value that is shown whole elsewhere. This mention only has to agree. */
  readonly dropped?: string;
}

/** A loop's row number. */
export interface NumberHole {
  readonly kind: "number";
  readonly loop: Loop;
  readonly from: 0 | 1;
}

export type Hole = ValueHole | NumberHole;
export type Part = string | Hole;

/** One way that a line can look. No two fixed parts are neighbours. */
export interface Phrase {
  readonly guards: readonly Guard[];
  readonly parts: readonly Part[];
}

/** A line or cell: one phrase for each outcome of the conditions inside it, the fullest first. */
export type Pattern = readonly [Phrase, ...Phrase[]];

export interface Heading {
  readonly kind: "heading";
  readonly level: number;
  readonly pattern: Pattern;
}

/** A label line, a list item, a value on a line of its own, or fixed prose. */
export interface Line {
  readonly kind: "line";
  readonly indent: number;
  /** `-`, `*`, `+` or `1.`, or nothing. */
  readonly bullet: string;
  /** The loop whose row number is the bullet. */
  readonly numberedBy?: Loop;
  readonly pattern: Pattern;
}

export interface Text {
  readonly kind: "text";
  readonly hole: ValueHole;
}

export interface Fence {
  readonly kind: "fence";
  readonly info: string;
  readonly content: { readonly as: "json" | "verbatim"; readonly hole: ValueHole } | Pattern;
}

/** What stands for an empty array or for `null` where items or members would be. */
export interface Empty {
  readonly kind: "empty";
  readonly place: Place;
  /** Set when something else already shows that the array is empty, such as a table's header. */
  readonly isSilent: boolean;
}

export interface Table {
  readonly kind: "table";
  readonly columns: readonly string[];
  /** The header and the delimiter row, as printed. */
  readonly head: readonly string[];
  /** The rows, with the loops and conditions round them. */
  readonly body: readonly Block[];
}

export interface Row {
  readonly kind: "row";
  readonly cells: readonly Pattern[];
}

export type FrontNode = { readonly guards: readonly Guard[] } & (
  | { readonly kind: "map"; readonly entries: readonly (readonly [string, FrontNode])[] }
  | { readonly kind: "list"; readonly loop: Loop; readonly item: FrontNode }
  | { readonly kind: "scalar"; readonly pattern: Pattern; readonly isQuoted: boolean }
);

export interface FrontMatter {
  readonly kind: "front-matter";
  readonly root: FrontNode;
}

/** Something that a return can be matched against. `origin` is its line in a user's template. */
export type Slot = (Heading | Line | Text | Fence | Empty | Table | Row | FrontMatter) & {
  readonly origin?: Origin;
};

export interface Origin {
  /** Which of the template's files. */
  readonly file: number;
  readonly span: Span;
}

export interface Each<Child> {
  readonly kind: "each";
  readonly loop: Loop;
  readonly body: readonly Child[];
  /** Shown for an empty array. */
  readonly otherwise: readonly Child[];
}

export interface If<Child> {
  readonly kind: "if";
  readonly place: Place;
  /** Set for `#with`, whose body has nothing to show of `null`. */
  readonly entersValue?: boolean;
  readonly body: readonly Child[];
  readonly otherwise: readonly Child[];
}

export type Block = Slot | { readonly kind: "gap" } | Each<Block> | If<Block>;

/** Headings, lines, tables and text with holes: what blank, render and parse all read. */
export interface Layout {
  readonly variant: string | undefined;
  readonly form: Form;
  readonly blocks: readonly Block[];
}

export function patternOf(...parts: Part[]): Pattern {
  return [{ guards: [], parts }];
}

export function isValueHole(part: Part | undefined): part is ValueHole {
  return typeof part === "object" && part.kind === "value";
}

/** The value that a pattern shows with nothing round it, if that is all it does. */
export function soleHoleOf(pattern: Pattern): ValueHole | undefined {
  const [part, ...others] = pattern[0].parts;
  return pattern.length === 1 && others.length === 0 && isValueHole(part) ? part : undefined;
}

/** The text of a pattern that has no hole and no condition. */
export function fixedTextOf(pattern: Pattern): string | undefined {
  const [part = "", ...others] = pattern[0].parts;
  return pattern.length === 1 && others.length === 0 && typeof part === "string" ? part : undefined;
}

/** Whether a pattern opens with words of its own, by which a line can be known anywhere. */
export function isLabelled(pattern: Pattern): boolean {
  const [lead] = pattern[0].parts;
  return typeof lead === "string" && (pattern[0].parts.length === 1 || WORD_CHARACTER.test(lead));
}

export function holesIn(pattern: Pattern): ValueHole[] {
  return pattern.flatMap((phrase) => phrase.parts.filter(isValueHole));
}

/** The values that a slot itself shows. A table's are its rows'. */
export function holesOf(slot: Slot): ValueHole[] {
  switch (slot.kind) {
    case "heading":
    case "line":
      return holesIn(slot.pattern);
    case "row":
      return slot.cells.flatMap(holesIn);
    case "text":
      return [slot.hole];
    case "fence":
      return "hole" in slot.content ? [slot.content.hole] : holesIn(slot.content);
    case "front-matter":
      return frontHoles(slot.root);
    default:
      return [];
  }
}

function frontHoles(node: FrontNode): ValueHole[] {
  if (node.kind === "scalar") return holesIn(node.pattern);
  return node.kind === "list"
    ? frontHoles(node.item)
    : node.entries.flatMap(([, entry]) => frontHoles(entry));
}
