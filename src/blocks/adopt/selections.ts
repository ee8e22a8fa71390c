import { appendTo, memoised } from "../../basics/collections.js";
import { isContainer, isJsonObject, type Json, memberOf } from "../../data/json.js";
import { childPointer } from "../../data/pointer.js";
import { isForeignSection } from "./elsewhere.js";
import { MOST_ITEMS } from "./evidence.js";
import { hintsIn, labelOf } from "./hints.js";

const MOST_SELECTIONS = 200;
/** The items of a list of mixed things are tried one by one, but only the first few. */
const MOST_SINGLE_ITEMS = 5;
const LABEL_KEY = /(?:tool|name|method|type|kind|action|op|operation|command|event|function|schema)$/i;
export const JSON_TYPES = new Set<Json>([
  "object",
  "array",
  "string",
  "number",
  "integer",
  "boolean",
  "null",
]);
export const META_SCHEMA = /^https?:\/\/json-schema\.org\//;

/** What one `within` would select in a block. */
export interface Selection {
  readonly within: string;
  readonly values: readonly Json[];
  /** How many keys the values have, at any depth. */
  readonly size: number;
  /** What the wrapper calls the values: `"tool": "create_shelf"` labels the `arguments` beside it. */
  readonly labels?: ReadonlySet<string>;
  /** The objects or lists that hold the values. */
  readonly wrappers?: readonly Json[];
}

/** The block itself, then what is nested in it, outermost first. A JSON Schema or another tool's section in it is not entered. */
export function selectionsIn(documents: readonly Json[], isKnown: (key: string) => boolean): Selection[] {
  const selections = [selectionOf("", documents)];
  for (const { within, values } of selections) {
    if (values.some(looksLikeSchema)) continue;
    const labels = labelsIn(values);
    for (const [step, below] of stepsFrom(values)) {
      if (selections.length >= MOST_SELECTIONS) return selections;
      if (isForeignSection(step, below, isKnown)) continue;
      const selection = selectionOf(childPointer(within, step), below);
      if (selection.size > 0) selections.push({ ...selection, labels, wrappers: values });
    }
  }
  return selections;
}

function selectionOf(within: string, values: readonly Json[]): Selection {
  return { within, values, size: values.reduce<number>((sum, value) => sum + sizeOf(value), 0) };
}

function labelsIn([first, ...others]: readonly Json[]): Set<string> {
  const labels = Object.entries(isJsonObject(first) ? first : {}).flatMap(([key, value]) =>
    typeof value === "string" &&
    LABEL_KEY.test(key) &&
    others.every((other) => memberOf(other, key) === value)
      ? [labelOf(hintsIn([value]))]
      : [],
  );
  return new Set(labels.filter(Boolean));
}

function stepsFrom(values: readonly Json[]): [step: string, values: Json[]][] {
  const byKey = new Map<string, Json[]>();
  const all: Json[] = [];
  for (const value of values) {
    const entries = isContainer(value) ? Object.entries(value) : [];
    const isList = Array.isArray(value);
    for (const [index, [key, member]] of entries.entries()) {
      if (all.length < MOST_ITEMS) all.push(member);
      if (!isList || (entries.length > 1 && index < MOST_SINGLE_ITEMS)) appendTo(byKey, key, member);
    }
  }
  const isCollection =
    values.some(Array.isArray) || (byKey.size > 1 && (all.every(isJsonObject) || all.every(Array.isArray)));
  return isCollection ? [["*", all], ...byKey] : [...byKey];
}

const sizeOfContainer = memoised((container: object): number =>
  Object.values(container).reduce<number>(
    (sum, member) => sum + sizeOf(member) + Number(!Array.isArray(container)),
    0,
  ),
);

/** How many keys a value has, at any depth. */
export function sizeOf(value: Json): number {
  return isContainer(value) ? sizeOfContainer(value) : 0;
}

/**
 * Whether a value is a JSON Schema, or the inside of its `properties`. That has the same keys as data, but is
 * none.
 */
export function looksLikeSchema(value: Json): boolean {
  const dialect = memberOf(value, "$schema");
  if (typeof dialect === "string" && META_SCHEMA.test(dialect)) return true;
  return (
    holdsSubschemas(value) ||
    ["properties", "$defs", "definitions"].some((keyword) => holdsSubschemas(memberOf(value, keyword)))
  );
}

function holdsSubschemas(value: Json | undefined): boolean {
  const members = isJsonObject(value) ? Object.values(value) : [];
  return members.every(isJsonObject) && members.filter(isSubschema).length * 2 > members.length;
}

function isSubschema(value: Json): boolean {
  const isTyped = [memberOf(value, "type") ?? 0].flat().some((type) => JSON_TYPES.has(type));
  return (
    isTyped ||
    ["$ref", "enum", "const", "oneOf", "anyOf", "allOf"].some(
      (keyword) => memberOf(value, keyword) !== undefined,
    )
  );
}
