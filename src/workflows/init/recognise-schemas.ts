import { JSON_TYPES, META_SCHEMA } from "../../blocks/adopt/selections.js";
import { isJsonObject, type Json, type JsonObject, memberOf } from "../../data/json.js";
import type { DiskStore } from "../../project/disk.js";
import { dataIn, type FileStore, sourceIn } from "../../project/store.js";
import { draftNamedBy } from "../../schema/drafts.js";
import { readSchemaFile } from "../../schema/load/read-file.js";
import { sourceKindOf } from "../../schema/sources/index.js";
import { jsonSchemaSource } from "../../schema/sources/json-schema.js";
import { isWrapper } from "../../schema/sources/wrapped.js";
import { KEYWORDS } from "../../schema/vocabulary.js";

const NAMED_AS_SCHEMA = /\.schema\.(json|ya?ml)$/i;

const DECLARES_META_SCHEMA = /^\s*\{?\s*"?\$schema"?\s*:\s*["']?https?:\/\/json-schema\.org\//m;
const MAY_BE_SCHEMA =
  /\$schema|\$defs|definitions|properties|openAPIV3Schema|(?:openapi|swagger|asyncapi)["']?\s*:/;
const SCHEMA_KEYWORDS = ["$ref", "enum", "const", "properties", "oneOf", "anyOf", "allOf"];

/**
 * The schemas among the files, each with its content. One that does not parse has none, and is kept so that `verify`
 * reports it.
 */
export function schemasAmong(disk: DiskStore, files: readonly string[]): Map<string, Json | undefined> {
  const schemas = new Map<string, Json | undefined>();
  for (const file of files) {
    const text = sourceIn(disk, file)?.text;
    if (text === undefined || !(MAY_BE_SCHEMA.test(text) || NAMED_AS_SCHEMA.test(file))) continue;
    const value = readSchemaFile(text, file).document?.value;
    const isNamed = NAMED_AS_SCHEMA.test(file);
    const isSchema =
      value === undefined ? isNamed || DECLARES_META_SCHEMA.test(text) : looksLikeSchema(value, isNamed);
    if (isSchema) schemas.set(file, value);
  }
  return schemas;
}

/**
 * Must say no to files that only look like JSON Schema: Avro, table schemas, search mappings, and data with a
 * `$schema`.
 */
function looksLikeSchema(value: Json, isNamed: boolean): boolean {
  if (sourceKindOf(value) !== jsonSchemaSource) return true;
  if (!isJsonObject(value)) return false;
  if (isNamed && isWrapper(value)) return true;
  const dialect = dialectOf(value);
  if (dialect !== undefined && (META_SCHEMA.test(dialect) || draftNamedBy(dialect)))
    return hasStructure(value) || isMostlyKeywords(value);
  if (isNamed) return hasStructure(value) || (isSubschema(value) && isMostlyKeywords(value));
  return dialect === undefined && (value.type ?? "object") === "object" && hasStructure(value);
}

export function dialectOf(value: Json | undefined): string | undefined {
  const dialect = memberOf(value, "$schema");
  return typeof dialect === "string" ? dialect : undefined;
}

/** False for a file that is plainly data, such as a sample that has the name of its schema. */
export function mayBeSchema(store: FileStore, file: string): boolean {
  const value = dataIn(store, file);
  return !isJsonObject(value) || isMostlyKeywords(value);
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

/** Whether `type` is one that JSON Schema does not have, such as Avro's `record`. */
function hasForeignType(value: Json): boolean {
  return [memberOf(value, "type") ?? []].flat().some((type) => !JSON_TYPES.has(type));
}
