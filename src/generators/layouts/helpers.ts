import { type Json, jsonEquals } from "../../data/json.js";
import { oneLineJson, printJson, printYaml } from "../../data/print.js";
import { codeSpan, tableCell } from "../../markdown/escape.js";
import { proseText } from "../../markdown/prose.js";

type Value = Json | undefined;

/** The helpers that a layout may call. Each takes exactly the arguments that it declares. */
export const HELPERS: Readonly<Record<string, (first: Value, second: Value) => unknown>> = {
  json: (value) => (value === undefined ? "" : printJson(value)),
  yaml: (value) => (value === undefined ? "" : printYaml(value)),
  code: (value) => (value === undefined ? "" : codeSpan(asText(value))),
  prose: (value) => proseText(asText(value)),
  cell: (value) => tableCell(proseText(asText(value))),
  join: (list, separator) => (Array.isArray(list) ? list.map(asText).join(asText(separator)) : asText(list)),
  eq: (left, right) => jsonEquals(left, right),
};

/** What `{{value}}` prints: a string as it is, nothing for what is absent, and JSON for the rest. */
export function asText(value: Value): string {
  if (value === undefined) return "";
  return typeof value === "string" ? value : oneLineJson(value);
}

/** What `{{#if value}}` asks. `0`, `false` and `null` are values; an empty text or list is nothing to show. */
export function isThere(value: Value): boolean {
  return value !== undefined && value !== "" && !(Array.isArray(value) && value.length === 0);
}

/** How many arguments a helper takes, or undefined if there is none of that name. */
export function arityOf(name: string, isBlock: boolean): number | undefined {
  if (isBlock) return BLOCK_HELPERS.includes(name) ? 1 : undefined;
  if (name === "lookup") return 2;
  return Object.hasOwn(HELPERS, name) ? HELPERS[name]?.length : undefined;
}

export const BLOCK_HELPERS = ["if", "unless", "each", "with"];
