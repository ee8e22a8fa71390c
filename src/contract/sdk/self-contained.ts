import { isJsonObject, type Json, type JsonObject } from "../../data/json.js";
import { keysOfPointer } from "../../data/pointer.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import { shortName } from "../../schema/target.js";
import type { SchemaNode } from "../../schema/types.js";
import { KEYWORDS } from "../../schema/vocabulary.js";
import { allSubschemas } from "../../schema/walk.js";

const META_SCHEMAS = {
  "07": "http://json-schema.org/draft-07/schema#",
  "2020-12": "https://json-schema.org/draft/2020-12/schema",
};

type TargetDraft = keyof typeof META_SCHEMAS;

/** The schema as it was written if it needs no other file, and otherwise a copy that holds all it refers to. */
export function selfContained(node: SchemaNode): JsonObject {
  const { value, parent, document } = node;
  const staysInFile = (inner: SchemaNode): boolean => (inner.referenced() ?? inner).document === document;
  const namesItsDraft = isJsonObject(value) && ("$schema" in value || node.draft === "2020-12");
  return namesItsDraft && !parent && allSubschemas(node).every(staysInFile)
    ? structuredClone(value)
    : copyInDraft(node, "2020-12", (name) => name.startsWith("x-") || isAnnotation(name));
}

/** A self-contained copy for other tools. It has no examples, which a model would pay for, and no `x-` keywords. */
export function portableSchema(node: SchemaNode, draft: TargetDraft): JsonObject {
  return copyInDraft(node, draft, (name) => name !== "examples" && isAnnotation(name));
}

function isAnnotation(name: string): boolean {
  const keyword = KEYWORDS.get(name);
  return keyword?.role === "annotation" && !keyword.holds;
}

/** Each target of a reference becomes a definition of the copy. @param keeps Chooses among the annotations. */
function copyInDraft(root: SchemaNode, draft: TargetDraft, keeps: (name: string) => boolean): JsonObject {
  const holder = draft === "07" ? "definitions" : "$defs";
  const names = new Map<SchemaNode, string>();
  const taken = new Set<string>();

  const referenceTo = (target: SchemaNode): string => {
    if (target === root) return "#";
    if (!names.has(target)) {
      const stem = (keysOfPointer(target.pointer).at(-1) ?? shortName(target.document.file)).replace(
        /\W/g,
        "_",
      );
      let name = stem || "_";
      for (let number = 2; taken.has(name); number++) name = `${stem}${number}`;
      taken.add(name);
      names.set(target, name);
    }
    return `#/${holder}/${names.get(target)}`;
  };

  const copy = (node: SchemaNode): Json => {
    if (!isJsonObject(node.value)) return structuredClone(node.value);
    const schema = structuredClone(
      Object.fromEntries(Object.entries(node.value).filter(([name]) => keeps(name))),
    );
    for (const [name, value] of Object.entries(constraintsOf(node))) {
      if (KEYWORDS.get(name)?.role === "reference") continue;
      schema[name] = mapSubschemas(name, value, (...keys) => copy(node.child(name, ...keys) as SchemaNode));
    }
    const target = node.referenced();
    if (target) schema.$ref = referenceTo(target);
    toDraft2020(schema);
    if (draft === "07") toDraft07(schema, node === root);
    return schema;
  };

  const top = copy(root);
  const definitions: [string, Json][] = [];
  // Copying a definition may add more, and the loop reaches those too.
  for (const [target, name] of names) definitions.push([name, copy(target)]);
  return {
    $schema: META_SCHEMAS[draft],
    ...(isJsonObject(top) ? top : !top && { not: {} }),
    ...(definitions.length > 0 && { [holder]: Object.fromEntries(definitions) }),
  };
}

/** A keyword's value, with a copy in place of each subschema. */
function mapSubschemas(name: string, value: Json, copyAt: (...keys: (string | number)[]) => Json): Json {
  const holds = KEYWORDS.get(name)?.holds;
  if (!holds || typeof value !== "object") return structuredClone(value);
  if (Array.isArray(value)) return value.map((_, index) => copyAt(index));
  if (holds === "schemas") return copyAt();
  return Object.fromEntries(Object.keys(value ?? {}).map((key) => [key, copyAt(key)]));
}

function rename(schema: JsonObject, from: string, to: string): void {
  if (from in schema) schema[to] = schema[from] as Json;
  delete schema[from];
}

function toDraft2020(schema: JsonObject): void {
  for (const [limit, exclusive] of [
    ["minimum", "exclusiveMinimum"],
    ["maximum", "exclusiveMaximum"],
  ] as const) {
    if (schema[exclusive] === true) rename(schema, limit, exclusive);
    if (typeof schema[exclusive] === "boolean") delete schema[exclusive];
  }
  if (Array.isArray(schema.items)) {
    rename(schema, "items", "prefixItems");
    rename(schema, "additionalItems", "items");
  }
  for (const [name, needs] of Object.entries(schema.dependencies ?? {})) {
    const keyword = Array.isArray(needs) ? "dependentRequired" : "dependentSchemas";
    schema[keyword] = { ...(schema[keyword] as JsonObject), [name]: needs };
  }
  delete schema.dependencies;
  delete schema.additionalItems;
}

function toDraft07(schema: JsonObject, isRoot: boolean): void {
  const addCondition = (condition: Json): void => {
    schema.allOf = [...((schema.allOf ?? []) as Json[]), condition];
  };
  if (schema.prefixItems) {
    rename(schema, "items", "additionalItems");
    rename(schema, "prefixItems", "items");
  }
  for (const keyword of ["dependentRequired", "dependentSchemas"]) {
    if (schema[keyword]) addCondition({ dependencies: schema[keyword] });
    delete schema[keyword];
  }
  // Draft 07 ignores whatever stands beside a `$ref`.
  if (schema.$ref && (isRoot || Object.keys(schema).length > 1)) {
    addCondition({ $ref: schema.$ref });
    delete schema.$ref;
  }
}
