import type { Json } from "../../data/json.js";
import { preview } from "../../data/print.js";
import { capitalised, shortened, someOf } from "../../findings/wording.js";
import { codeSpan } from "../../markdown/escape.js";
import { typeWords } from "../../schema/report/words.js";
import type { MemberKey } from "../view/keys.js";
import { KINDS, typesOf, type ValueKind } from "../view/values.js";

/** How messages name a place. */
export interface Label {
  /** `lines[].quantity`; empty at the top. */
  readonly path: string;
  /** What an empty path is called: "the document". */
  readonly top: string;
  /** The branches taken on the way: "`kind` is `card`". */
  readonly conditions: readonly string[];
  /** The innermost test that the place is in: "the `not` of `id`". */
  readonly test?: string;
}

const LONGEST_PATH = 120;
const MOST_CONDITIONS = 2;

export function subjectOf({ path, top }: Label): string {
  return path === "" ? top : codeSpan(path.length > LONGEST_PATH ? `…${path.slice(-LONGEST_PATH)}` : path);
}

/** @param isRest Whether an index stands for all further items. */
export function memberLabel(label: Label, key: MemberKey, isRest = false): Label {
  if (typeof key === "number") return { ...label, path: `${label.path}[${isRest ? "" : key}]` };
  const wildcard = typeof key === "object" && key.pattern !== undefined ? `/${key.pattern}/` : "*";
  const name = typeof key === "string" ? key || '""' : wildcard;
  return { ...label, path: label.path === "" ? name : `${label.path}.${name}` };
}

/** The label under one more condition. Only the innermost are kept, or the message would be too long to read. */
export function when(label: Label, condition: string | undefined): Label {
  if (condition === undefined) return label;
  return { ...label, conditions: [...label.conditions, condition].slice(-MOST_CONDITIONS) };
}

export function inTest(label: Label, keyword: string): Label {
  return { ...label, test: `the \`${keyword}\` of ${subjectOf(label)}` };
}

/** Adds the label's test and conditions to a clause, and a capital letter. It adds no full stop. */
export function sentence({ test, conditions }: Label, clause: string): string {
  const start = test === undefined ? clause : `in ${test}, ${clause}`;
  const end = conditions.length === 0 ? "" : ` when ${conditions.join(" and ")}`;
  return capitalised(start) + end;
}

export function code(text: string): string {
  return codeSpan(shortened(text, LONGEST_PATH));
}

export function valuesInWords(values: Iterable<Json>): string {
  const shown = [...values].map((value) => codeSpan(preview(value)));
  return shown.length === 0 ? "one of no values" : someOf(shown, "or");
}

export function kindsInWords(kinds: readonly ValueKind[]): string {
  if (kinds.length === KINDS.length) return "any value";
  if (kinds.length === 0) return "of no type";
  const named = kinds.filter((kind) => kind !== "integer" || !kinds.includes("fraction"));
  return typeWords(typesOf(named));
}
