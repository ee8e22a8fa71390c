import { JSON_TYPES } from "../../blocks/adopt/places.js";
import { isJsonObject, type Json, type JsonObject, memberOf } from "../../data/json.js";
import { dataLanguageOfFile, readData } from "../../data/read.js";
import type { DiskStore } from "../../project/disk.js";
import { sourceIn } from "../../project/store.js";
import { draftNamedBy } from "../../schema/drafts.js";
import { KEYWORDS } from "../../schema/vocabulary.js";

const DATA_FILE = /\.(json|ya?ml)$/i;
const DOC_FILE = /\.(mdx?|markdown)$/i;
const NAMED_AS_SCHEMA = /\.schema\.(json|ya?ml)$/i;
const META_SCHEMA = /^https?:\/\/json-schema\.org\//;
const DECLARES_META_SCHEMA = /^\s*\{?\s*"?\$schema"?\s*:\s*["']?https?:\/\/json-schema\.org\//m;
const MAY_BE_SCHEMA = /\$schema|\$defs|definitions|properties/;
const EARLY_DRAFT = /\/draft-0[0-3]\//;
const SCHEMA_KEYWORDS = ["$ref", "enum", "const", "properties", "oneOf", "anyOf", "allOf"];

/** Other people's files, build output, and test data that is often wrong on purpose. */
const SET_ASIDE =
  /(^|\/)(vendor|third[_-]party|dist|\.?venv|site-packages|tests?|__tests__|testdata|fixtures|__fixtures__|__snapshots__)\//i;
/** A changelog or a dated post shows old versions, as it should. */
const HISTORY =
  /(^|\/)((changelog[\w.-]*|changes|history|news|release[_-]?notes[\w.-]*)\.mdx?$|(\.changeset|changelogs?|release[_-]?notes|blog|_posts)\/)/i;

export interface FoundSchemas {
  readonly schemas: string[];
  /** Schemas that cannot be used, each with the reason. */
  readonly leftOut: ReadonlyMap<string, string>;
}

export interface FoundDocs {
  readonly docs: string[];
  /** Docs that cannot be read, each with the reason. */
  readonly leftOut: ReadonlyMap<string, string>;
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
  const leftOut = new Map<string, string>();
  for (const file of [...found.keys()].sort(likeliestOriginalFirst)) {
    if (EARLY_DRAFT.test(dialectOf(found.get(file)) ?? "")) {
      leftOut.set(file, "its draft is older than 04");
      continue;
    }
    const id = memberOf(found.get(file), "$id") ?? memberOf(found.get(file), "id");
    if (typeof id !== "string" || id.startsWith("#")) continue;
    const original = fileById.get(id);
    if (original === undefined) fileById.set(id, file);
    else leftOut.set(file, `it has the $id of ${original}`);
  }
  return { schemas: [...found.keys()].filter((file) => !leftOut.has(file)), leftOut };
}

export function findDocs(disk: DiskStore, files: readonly string[]): FoundDocs {
  const candidates = files.filter(
    (file) => DOC_FILE.test(file) && !SET_ASIDE.test(file) && !HISTORY.test(file),
  );
  const leftOut = new Map<string, string>();
  for (const file of candidates) {
    const read = disk.read(file);
    if (read !== undefined && "code" in read) leftOut.set(file, read.message);
  }
  return { docs: candidates.filter((file) => sourceIn(disk, file) !== undefined), leftOut };
}

/** The value is absent for a schema that does not parse, which is kept so that `verify` reports it. */
function schemasAmong(disk: DiskStore, files: readonly string[]): Map<string, Json | undefined> {
  const schemas = new Map<string, Json | undefined>();
  for (const file of files) {
    const text = sourceIn(disk, file)?.text;
    if (text === undefined || !(MAY_BE_SCHEMA.test(text) || NAMED_AS_SCHEMA.test(file))) continue;
    const value = readData(text, dataLanguageOfFile(file)).document?.value;
    const isNamed = NAMED_AS_SCHEMA.test(file);
    const isSchema =
      value === undefined ? isNamed || DECLARES_META_SCHEMA.test(text) : looksLikeSchema(value, isNamed);
    if (isSchema) schemas.set(file, value);
  }
  return schemas;
}

/** Avro, table schemas, search mappings and sample data with a stray `$schema` all come close. */
function looksLikeSchema(value: Json, isNamed: boolean): boolean {
  if (!isJsonObject(value)) return false;
  const dialect = dialectOf(value);
  if (dialect !== undefined && (META_SCHEMA.test(dialect) || draftNamedBy(dialect)))
    return hasStructure(value) || isMostlyKeywords(value);
  if (Object.hasOwn(value, "swagger") || Object.hasOwn(value, "openapi")) return false;
  if (isNamed) return hasStructure(value) || (isSubschema(value) && isMostlyKeywords(value));
  return dialect === undefined && (value.type ?? "object") === "object" && hasStructure(value);
}

function dialectOf(value: Json | undefined): string | undefined {
  const dialect = memberOf(value, "$schema");
  return typeof dialect === "string" ? dialect : undefined;
}

function isMostlyKeywords(object: JsonObject): boolean {
  const keys = Object.keys(object).filter((key) => !key.startsWith("x-"));
  return keys.filter((key) => KEYWORDS.has(key)).length * 2 >= keys.length;
}

function hasStructure(object: JsonObject): boolean {
  return (
    ["properties", "$defs", "definitions"].some((keyword) => holdsSubschemas(memberOf(object, keyword))) ||
    (dialectOf(object) !== undefined && SCHEMA_KEYWORDS.some((keyword) => Object.hasOwn(object, keyword)))
  );
}

function holdsSubschemas(map: Json | undefined): boolean {
  const members = isJsonObject(map) ? Object.values(map) : [];
  return (
    members.every((member) => isJsonObject(member) || typeof member === "boolean") &&
    members.filter(isSubschema).length > members.filter(hasForeignType).length
  );
}

function isSubschema(value: Json): boolean {
  return (
    !hasForeignType(value) &&
    ["type", ...SCHEMA_KEYWORDS].some((keyword) => memberOf(value, keyword) !== undefined)
  );
}

function hasForeignType(value: Json): boolean {
  return [memberOf(value, "type") ?? []].flat().some((type) => !JSON_TYPES.has(type));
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
