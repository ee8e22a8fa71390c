import { memoised } from "../../basics/collections.js";
import { isJsonObject, type Json, memberOf } from "../../data/json.js";
import { keysOfPointer } from "../../data/pointer.js";
import { entryAround, pointerInSchema, wholeSchemaAround } from "../../schema/entries.js";
import { shortName } from "../../schema/target.js";
import type { SchemaDocument, SchemaNode } from "../../schema/types.js";
import { wordsOf } from "./words.js";

const VERSION =
  /(?<![a-z\d.])(?:v\d{1,9}(?:[._-]\d{1,9}){0,3}|\d{1,9}(?:[.-]\d{1,9}){1,3})(?:(?:alpha|beta)\d{0,3})?/gi;
const VERSION_SEPARATOR = /[._-]/g;
const ZEROS_AFTER_MINOR = /(?<=\.\d+)(?:\.0)+$/;
const MOVING_VERSION =
  /\b(?:latest|current|stable|draft|next|dev|unreleased|unstable|experimental|nightly)\b/gi;
const UNRELEASED_FOLDER = /(?:^|\/)(?:draft|next|dev|unreleased)\//i;
export const FOLDER_OF_VERSIONS = /(?<=^|\/)(?:versions?|releases?|archive)\/(?=v?\d)/i;
const UNRELEASED = "unreleased";
const NAMES_A_VERSION = /^(?:\$schema|.{0,40}(?:spec|schema|api|format|protocol)[_-]?version)$/i;
const PLURAL_ENDING = /(?<=\p{L}{2}[^s])s$/u;
const FILLER = new Set([
  "schema",
  "json",
  "yaml",
  "yml",
  "md",
  "mdx",
  "doc",
  "def",
  "definition",
  "v",
  "the",
  "a",
  "base",
  "latest",
  "current",
]);
/** Words that say which way a message goes, and not what it is about. */
const ROLES = new Set(
  "request response param parameter arg argument input output result payload body message".split(" "),
);
/** `workshopjson` in the name of a page is `workshop.json`. */
const FILE_ENDING = /(?<=\p{L}{3})(?:json|yaml)$/u;
const STRUCTURE = new Set([
  "$defs",
  "definitions",
  "properties",
  "items",
  "additionalProperties",
  "allOf",
  "oneOf",
  "anyOf",
]);

/** What a schema is called, or what the text around a block speaks of. */
export interface Hints {
  readonly words: ReadonlySet<string>;
  /** Without `v`, and `2.0.0` is `2.0`. That stays apart from `2`, which may mean any 2.x. */
  readonly versions: readonly string[];
}

export function hintsIn(texts: readonly string[]): Hints {
  return { words: new Set(texts.flatMap(stemsOf)), versions: texts.flatMap(versionsIn) };
}

/**
 * The format versions that data names: `{"specVersion": "2.1"}` gives `2.1`. A plain `version` key is the
 * version of the data itself, so it does not count.
 */
export function versionsClaimedBy(value: Json): string[] {
  return (isJsonObject(value) ? Object.entries(value) : []).flatMap(([key, member]) =>
    NAMES_A_VERSION.test(key) && typeof member === "string" ? versionsIn(member) : [],
  );
}

/**
 * The name and version of a target. `bill.json#/$defs/line` is "line"; `bill.json` and `bill/schema.json` are
 * "bill".
 */
export function hintsOfNode(node: SchemaNode): Hints {
  const { document } = node;
  const folders = document.file.split("/").slice(0, -1);
  const keys = keysOfPointer(pointerInSchema(node)).filter((key) => !STRUCTURE.has(key));
  const stems = [...folders, shortName(document.file), entryAround(node)?.key ?? "", ...keys].map(stemsOf);
  const id = memberOf(wholeSchemaAround(node).value, "$id");
  const inPath = versionsIn(document.file);
  return {
    words: new Set(stems.findLast((words) => words.length > 0)),
    versions: inPath.length === 0 && typeof id === "string" ? versionsIn(id) : inPath,
  };
}

/** The share of a name's words that turn up around a block. */
export function nameAgreement(name: Hints, around: readonly Hints[]): number {
  const isThere = (word: string): boolean => around.some(({ words }) => words.has(word));
  let mentioned = 0;
  let previous = "";
  let wasMentioned = true;
  for (const word of name.words) {
    // `devContainer` may be written as one word.
    const isJoined: boolean = previous !== "" && isThere(previous + word);
    if (isJoined && !wasMentioned) mentioned++;
    wasMentioned = isJoined || isThere(word) || around.some((hints) => joinedPairsIn(hints).has(word));
    mentioned += Number(wasMentioned);
    previous = word;
  }
  return mentioned === 0 ? 0 : mentioned / name.words.size;
}

/** Each word joined to the next, since what a text calls "Kiln plan" may be the file `kilnplan.json`. */
const joinedPairsIn = memoised(
  ({ words }: Hints) => new Set([...words].map((word, index, all) => word + (all[index + 1] ?? ""))),
);

/** A name as a message gives it: the schema `create-shelf-request` and the tool `create_shelf` have one label. */
export function labelOf({ words }: Hints): string {
  return [...words].filter((word) => !ROLES.has(word)).join("");
}

export function isSameVersion(left: string, right: string): boolean {
  return left === right || left === `${right}.0` || right === `${left}.0`;
}

/** Whether the text around a block names this version: "v2" names 2.0 and 2.1, but "2.0" does not name 2.1. */
export function isVersionNamed(name: Hints, around: Hints): boolean {
  return around.versions.some((named) =>
    name.versions.some((own) => isSameVersion(own, named) || own.startsWith(`${named}.`)),
  );
}

/** A key that all versions share: `v1/bill.json#/$defs/line` and `v2/bill.json#/$defs/line` give the same. */
export function familyOf({ document, pointer }: SchemaNode): string {
  return `${familyOfFile(document)}#${pointer}`;
}

/** Sorts `bill.json` (no version, so the current one), then `v2/bill.json`, `v1/bill.json` and `draft/bill.json`. */
export function newestFirst(left: SchemaNode, right: SchemaNode): number {
  const [leftVersion, rightVersion] = [versionOfFile(left.document), versionOfFile(right.document)];
  const byRelease = Number(leftVersion.includes(UNRELEASED)) - Number(rightVersion.includes(UNRELEASED));
  if (byRelease !== 0) return byRelease;
  if (!leftVersion || !rightVersion) return Number(Boolean(leftVersion)) - Number(Boolean(rightVersion));
  return leftVersion === rightVersion ? 0 : rightVersion.localeCompare(leftVersion, "en", { numeric: true });
}

const versionOfFile = memoised(({ file }: SchemaDocument): string => versionsIn(file).join(" "));

/** A key that all versions of a file share. A bare number in its name, as in `form-39.json`, is no version. */
export const familyOfFile = memoised(({ file }: SchemaDocument): string => {
  const rest = file.replace(FOLDER_OF_VERSIONS, "").replace(VERSION, "").replace(MOVING_VERSION, "");
  return [...wordsOf(rest), ...(shortName(rest).match(/\d+/g) ?? [])].join(" ");
});

function stemsOf(text: string): string[] {
  return wordsOf(text.replace(VERSION, " "))
    .map((word) => word.replace(FILE_ENDING, "").replace(PLURAL_ENDING, ""))
    .filter((word) => !FILLER.has(word));
}

function versionsIn(text: string): string[] {
  const numbered = (text.match(VERSION) ?? []).map((version) =>
    version.toLowerCase().replace("v", "").replace(VERSION_SEPARATOR, ".").replace(ZEROS_AFTER_MINOR, ""),
  );
  return UNRELEASED_FOLDER.test(text) ? [...numbered, UNRELEASED] : numbered;
}
