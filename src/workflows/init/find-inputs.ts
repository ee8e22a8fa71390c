import { isJsonObject, type Json, memberOf } from "../../data/json.js";
import { dataLanguageOfFile, readData } from "../../data/read.js";
import type { DiskStore } from "../../project/disk.js";
import { sourceIn } from "../../project/store.js";

const DATA_FILE = /\.(json|ya?ml)$/i;
const DOC_FILE = /\.mdx?$/i;
const NAMED_AS_SCHEMA = /\.schema\.(json|ya?ml)$/i;
const META_SCHEMA = /^https?:\/\/json-schema\.org\//;
const DECLARES_META_SCHEMA = /^\s*\{?\s*"?\$schema"?\s*:\s*["']?https?:\/\/json-schema\.org\//m;
const MAY_BE_SCHEMA = /\$schema|\$defs|definitions|properties/;
const SCHEMA_KEYWORDS = ["type", "$ref", "enum", "const", "properties", "oneOf", "anyOf", "allOf"];

/** Other people's files, build output, and test data that is often wrong on purpose. */
const SET_ASIDE =
  /(^|\/)(vendor|third[_-]party|dist|\.?venv|site-packages|tests?|__tests__|testdata|fixtures|__fixtures__|__snapshots__)\//i;
/** A changelog shows old versions, as it should. */
const HISTORY = /(^|\/)(changelog|changes|history)\.mdx?$/i;

export interface FoundSchemas {
  readonly schemas: string[];
  /** Files left out because an earlier one has the same `$id`, each with that one. */
  readonly copies: ReadonlyMap<string, string>;
}

export function findSchemas(disk: DiskStore, files: readonly string[]): FoundSchemas {
  const candidates = files.filter((file) => DATA_FILE.test(file));
  const inPlace = schemasAmong(
    disk,
    candidates.filter((file) => !SET_ASIDE.test(file)),
  );
  const found =
    inPlace.size > 0
      ? inPlace
      : schemasAmong(
          disk,
          candidates.filter((file) => SET_ASIDE.test(file)),
        );

  const fileById = new Map<string, string>();
  const copies = new Map<string, string>();
  for (const file of [...found.keys()].sort(likeliestOriginalFirst)) {
    const id = memberOf(found.get(file), "$id") ?? memberOf(found.get(file), "id");
    if (typeof id !== "string" || id.startsWith("#")) continue;
    const original = fileById.get(id);
    if (original === undefined) fileById.set(id, file);
    else copies.set(file, original);
  }
  return { schemas: [...found.keys()].filter((file) => !copies.has(file)), copies };
}

export function findDocs(disk: DiskStore, files: readonly string[]): string[] {
  return files.filter(
    (file) =>
      DOC_FILE.test(file) &&
      !SET_ASIDE.test(file) &&
      !HISTORY.test(file) &&
      sourceIn(disk, file) !== undefined,
  );
}

/** The value is absent for a schema that does not parse, which is kept so that `verify` reports it. */
function schemasAmong(disk: DiskStore, files: readonly string[]): Map<string, Json | undefined> {
  const schemas = new Map<string, Json | undefined>();
  for (const file of files) {
    const text = sourceIn(disk, file)?.text;
    if (text === undefined || !(MAY_BE_SCHEMA.test(text) || NAMED_AS_SCHEMA.test(file))) continue;
    const value = readData(text, dataLanguageOfFile(file)).document?.value;
    const isSchema = value === undefined ? DECLARES_META_SCHEMA.test(text) : looksLikeSchema(value);
    if (isSchema || NAMED_AS_SCHEMA.test(file)) schemas.set(file, value);
  }
  return schemas;
}

function looksLikeSchema(value: Json): boolean {
  const dialect = memberOf(value, "$schema");
  if (typeof dialect === "string") return META_SCHEMA.test(dialect);
  if (memberOf(value, "swagger") !== undefined || memberOf(value, "openapi") !== undefined) return false;
  if (![undefined, "object"].includes(memberOf(value, "type") as string | undefined)) return false;
  return ["properties", "$defs", "definitions"].some((keyword) => holdsSubschemas(memberOf(value, keyword)));
}

function holdsSubschemas(map: Json | undefined): boolean {
  const members = isJsonObject(map) ? Object.values(map) : [];
  const isSubschema = (member: Json): boolean => isJsonObject(member) || typeof member === "boolean";
  return (
    members.every(isSubschema) &&
    members.some((member) => SCHEMA_KEYWORDS.some((keyword) => memberOf(member, keyword) !== undefined))
  );
}

/** Of files with one `$id`, the others are usually published copies or old releases. */
function likeliestOriginalFirst(left: string, right: string): number {
  const isLatest = (file: string): number => Number(/latest|current/i.test(file));
  return (
    left.split("/").length - right.split("/").length ||
    isLatest(right) - isLatest(left) ||
    right.localeCompare(left, "en", { numeric: true })
  );
}
