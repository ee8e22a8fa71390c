import { memberOf } from "../data/json.js";
import { entryOf } from "./entries.js";
import { shortName } from "./file-names.js";
import { writtenAddressOf } from "./load/resources.js";
import type { SchemaNode } from "./types.js";

const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+/gu;
/** A number that is plainly a version: `v2` or `1.2.0`, but not the `256` of `sha-256`. */
const PLAIN_VERSION = /(?<![a-z\d])(?:v\d+(?:\.\d+)*|\d+(?:\.\d+)+)(?![a-z\d])/gi;
/** Names that do not say which schema this is, as in `invoice/schema.json` or `invoice/2/index.json`. */
const SAYS_NOTHING = /^(?:schema|index|latest|current|\d*)$/;

/**
 * Whether a text ends with what a schema is called: its file name, its title or the last part of its `$id`.
 * Letter case and separators do not count, so `acme.WorkOrder` ends with the name of `work-order.v2.json`.
 */
export function endsWithOwnName(text: string, schema: SchemaNode): boolean {
  const words = wordsIn(text);
  const names = ownNamesOf(schema);
  return words.some((_, index) => names.includes(words.slice(index).join("")));
}

function ownNamesOf(schema: SchemaNode): string[] {
  const title = memberOf(schema.value, "title");
  const paths = [schema.document.file, writtenAddressOf(schema) ?? ""];
  return [
    ...paths.map((path) => lastNameIn(path.split(/[/:]/).map(shortName))),
    lastNameIn([entryOf(schema)?.key ?? ""]),
    typeof title === "string" ? lastNameIn([title]) : undefined,
  ].filter((name) => name !== undefined);
}

/** `workorder` for `schemas`, `work-order`, `v2`. */
function lastNameIn(parts: readonly string[]): string | undefined {
  return parts
    .map((part) => wordsIn(part.replace(PLAIN_VERSION, " ")).join(""))
    .findLast((name) => !SAYS_NOTHING.test(name));
}

function wordsIn(text: string): string[] {
  return (text.normalize().match(WORD) ?? []).map((word) => word.toLowerCase());
}
