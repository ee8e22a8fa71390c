import type { Phrase } from "../../markdown/phrase.js";
import { UNREADABLE } from "../../markdown/phrase-pieces.js";
import {
  type Claim,
  claimOf,
  type Excerpt,
  type ListedValue,
  listedValue,
  partOf,
  wholeOf,
} from "./claims.js";
import { requirementIn } from "./vocabulary.js";

/** The name in a cell, and what stands around it. */
export interface NameCell {
  readonly name: ListedValue;
  /** The width of an indent such as `↳ ` before it. */
  readonly depth: number;
  /** From `name?` or `name (required)`. */
  readonly flag?: Claim<boolean> | undefined;
  /** A `*` after it, which may mean "required" or point to a footnote. */
  readonly star?: Excerpt | undefined;
}

const INDENT = /^(?:[\s↳└├│─»›→⮑]|[->] )*/;
const NAME = /^(?:`[^`]+`|"[^"]+"|[\p{L}\d_$@.[<{](?:[\p{L}\p{M}\d_$@:/[\]<>{}+-]|\.\*?|(?<=[[_-])\*)*)/u;
/** Signs, a footnote or a remark in brackets. */
const AFTER_NAME = /^(?:[^\p{L}\d`(<[]|\([^()]*\)|\[\^?\w+\]|<sup>.*?<\/sup>)*$/u;
const LOOKS_LIKE_A_KEY = /^(?!-)(?=.*\p{L})[^\s=,()|]+$/u;
const LONGEST_CELL = 500;

/** Undefined for a cell that holds a sentence, several names, or nothing. */
export function readNameCell(cell: Phrase): NameCell | undefined {
  if (cell.source.length > LONGEST_CELL) return undefined;
  const whole = wholeOf(cell);
  const depth = INDENT.exec(whole.text)?.[0].length ?? 0;
  const length = NAME.exec(whole.text.slice(depth))?.[0].length;
  if (length === undefined || whole.text.includes(UNREADABLE)) return undefined;
  const name = listedValue(partOf(whole, depth, depth + length));
  const after = partOf(whole, depth + length);
  if (after.text === "") return { ...withoutQuestionMark(name), depth };
  if (!AFTER_NAME.test(after.text)) return undefined;
  const word = after.text.startsWith("(") ? partOf(after, 1, after.text.indexOf(")")) : after;
  const isRequired = after.text === "?" ? false : requirementIn(word.text.toLowerCase());
  const flag = isRequired === undefined ? undefined : claimOf(word, isRequired);
  return { name, depth, flag, star: after.text === "*" ? after : undefined };
}

/** TypeScript's `width?` is an optional `width`. */
export function withoutQuestionMark(name: ListedValue): Pick<NameCell, "name" | "flag"> {
  if (!/\w\?$/.test(name.text)) return { name };
  const text = name.text.slice(0, -1);
  return { name: { ...name, text, value: text }, flag: claimOf(partOf(name, text.length), false) };
}

/** False for `--flag`, `a = 1` or `42`, which are not reported as wrong names. */
export function looksLikeKey({ value }: ListedValue): boolean {
  return LOOKS_LIKE_A_KEY.test(value);
}

const ITEM_NAME = /^(?:`[^`]+`|"[^"]+"|[\p{L}\d_$@][\p{L}\p{M}\d_$@/[\]+-]*(?:\.[\p{L}\d_$@[\]-]+)*)/u;
const EMPHASISED = /^\[?(\*\*|__|\*|_)([^\s*]+?):?\1/;
const ENDS_A_PLAIN_NAME = /^(?:$|\s*[:：(]| [-–—] )/;
const SECOND_NAME = /^\s*(?:[,/|&]|and |or )\s*`/;

/** The name that a list item starts with. A plain word counts only if `:`, `(` or a dash follows it. */
export function readItemName(lead: Phrase): { name: ListedValue; rest: Excerpt } | undefined {
  const whole = wholeOf(lead);
  const found = ITEM_NAME.exec(whole.text)?.[0];
  if (found === undefined || found.includes(UNREADABLE)) return undefined;
  const name = listedValue(partOf(whole, 0, found.length));
  const after = whole.text.slice(found.length);
  const isSetApart = name.isCode || EMPHASISED.exec(lead.source)?.[2]?.replaceAll("\\", "") === found;
  if (isSetApart ? SECOND_NAME.test(after) : !ENDS_A_PLAIN_NAME.test(after)) return undefined;
  return { name, rest: partOf(whole, found.length) };
}

const AFTER_HEADING_NAME = /^(?:$|[:：(<[]|[-–—] |\P{L}*$)/u;

/** The name that a heading gives, if no more than labels follow it: "`width` (number)", but not "`width` and wear". */
export function readHeadingName(
  heading: Phrase,
): (Pick<NameCell, "name" | "flag"> & { rest: Excerpt }) | undefined {
  const named = readItemName(heading);
  // Signs may follow a plain name too: "width ✅".
  const cell = named ? undefined : readNameCell(heading);
  if (cell) return { name: cell.name, flag: cell.flag, rest: partOf(wholeOf(heading), heading.text.length) };
  if (named === undefined || !AFTER_HEADING_NAME.test(named.rest.text)) return undefined;
  return { ...withoutQuestionMark(named.name), rest: named.rest };
}
