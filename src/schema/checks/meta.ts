import { cached, memoised } from "../../basics/collections.js";
import {
  isContainer,
  isJsonObject,
  type Json,
  type JsonObject,
  jsonTypeOf,
  memberOf,
} from "../../data/json.js";
import type { DataFault } from "../../findings/finding.js";
import type { SchemaDialect } from "../dialects/dialect.js";
import { isBefore, uriOfDraft } from "../drafts.js";
import { constraintsOf } from "../load/dialect.js";
import { metaSchemasOf } from "../load/meta-schemas.js";
import { Registry } from "../registry.js";
import type { Draft, SchemaNode } from "../types.js";
import { isValid, validate } from "../validate.js";
import { KEYWORDS } from "../vocabulary.js";
import { entriesOf, keysOf, referenceChain } from "../walk.js";
import { OWN_KEYWORDS } from "./own-keywords-schema.js";
import { faultBelow, type SchemaFault } from "./schema-fault.js";

/** What the meta-schema demands of one keyword, and the signatures of the values that have already passed. */
interface KeywordForm {
  readonly schema: SchemaNode;
  readonly passed: Set<Json>;
}

const ONLY_ABOUT_TYPE: ReadonlySet<string> = new Set(["type", "format", "$ref"]);

const NAME_LISTS: ReadonlySet<string> = new Set(["required", "enum"]);

const asksOnlyForType = memoised((schema: SchemaNode): boolean =>
  referenceChain(schema).every((link) =>
    Object.keys(constraintsOf(link)).every((name) => ONLY_ABOUT_TYPE.has(name)),
  ),
);

/**
 * A cache key: values with the same signature all pass or all fail, so only one needs checking. Any text under
 * `description` gives "string", and `minItems: 1` gives 1. Undefined where no such key is cheap to make.
 */
function signatureOf(keyword: string, value: Json, form: SchemaNode): Json | undefined {
  if (asksOnlyForType(form)) return jsonTypeOf(value);
  // The quote keeps a string apart from the other signatures that are strings.
  if (!isContainer(value)) return typeof value === "string" ? `"${value}` : value;
  const holds = KEYWORDS.get(keyword)?.holds;
  // Lists of names, as under `required` and `enum`, can only be wrong by being empty or by repeating one.
  if (Array.isArray(value)) return NAME_LISTS.has(keyword) && areDistinctNames(value) ? "names" : undefined;
  if (holds === undefined) return undefined;
  return holds === "schemas" || Object.values(value).every(isJsonObject) ? "schemas" : undefined;
}

function areDistinctNames(list: readonly Json[]): boolean {
  return (
    list.length > 0 && list.every((item) => typeof item === "string") && new Set(list).size === list.length
  );
}

/**
 * Moves a meta-schema's `properties` to `keywords`, where they have no effect. A `$ref` to its root then demands only
 * an object or a boolean. So checking `items` does not descend into it, and each subschema is checked once, by itself.
 */
function withKeywordsAside(metaSchema: JsonObject, draft: Draft): JsonObject {
  const { properties, allOf: _vocabularies, dependencies: _checkedApart, ...rest } = metaSchema;
  const keywords = { ...(properties as JsonObject) };
  // Ajv's copies forbid an empty or repeating `enum`, which the standard allows after draft 04.
  if (keywords.enum && draft !== "04") keywords.enum = { type: "array" };
  // identifiers.ts checks what the meta-schema's pattern for `$id` does.
  if (keywords.$id) keywords.$id = { type: "string" };
  // Draft 04 left `$ref` to another standard, so its meta-schema lacks it.
  if (draft === "04") keywords.$ref = { type: "string" };
  return { ...rest, keywords };
}

function keywordFormsOf({ draft, keywords = {} }: SchemaDialect): ReadonlyMap<string, KeywordForm> {
  const registry = new Registry({ draft, formats: false });
  const roots = metaSchemasOf(draft).map(
    (metaSchema) => registry.add(withKeywordsAside(metaSchema, draft)).root,
  );
  const rows = Object.entries(keywords).flatMap(([name, { form }]) =>
    form === undefined ? [] : [[name, form]],
  );
  const added = { ...OWN_KEYWORDS, ...Object.fromEntries(rows) };
  roots.push(registry.add({ $schema: uriOfDraft("07"), keywords: added }).root);
  const forms = roots.flatMap((root) => entriesOf(root.child("keywords")));
  return new Map(forms.map(([name, schema]) => [name, { schema, passed: new Set() }]));
}

const formsByDialect = memoised(
  (_registry: Registry) => new Map<SchemaDialect, ReadonlyMap<string, KeywordForm>>(),
);

function formsFor({ document, dialect }: SchemaNode): ReadonlyMap<string, KeywordForm> {
  return cached(formsByDialect(document.registry), dialect, () => keywordFormsOf(dialect));
}

/** Whether `value` has the form that `keyword` takes under the node's draft. */
export function acceptsValue(node: SchemaNode, keyword: string, value: Json): boolean {
  const form = formsFor(node).get(keyword);
  return form !== undefined && isValid(form.schema, value);
}

/** Where a node's own keywords break the meta-schema of its draft. Its subschemas are not looked into. */
export function metaFaultsOf(node: SchemaNode): SchemaFault[] {
  const forms = formsFor(node);
  const keywords = node.value as JsonObject;
  const failing = keysOf(node).filter(
    (keyword) => !passes(forms.get(keyword), keyword, keywords[keyword] as Json),
  );
  if (failing.length === 0) return [];
  return failing.flatMap((keyword) => explained(node, keyword, (forms.get(keyword) as KeywordForm).schema));
}

function passes(form: KeywordForm | undefined, keyword: string, value: Json): boolean {
  if (!form) return true;
  const signature = signatureOf(keyword, value, form.schema);
  if (signature !== undefined && form.passed.has(signature)) return true;
  if (!isValid(form.schema, value)) return false;
  if (signature !== undefined) form.passed.add(signature);
  return true;
}

function explained(node: SchemaNode, keyword: string, form: SchemaNode): SchemaFault[] {
  const holder = node.child(keyword) as SchemaNode;
  return validate(form, holder.value, { name: keyword }).map((fault) =>
    faultBelow(holder, {
      ...fault,
      code: "schema-invalid",
      hint: hintFor(node, keyword, fault) ?? fault.hint,
    }),
  );
}

/** A better hint for a habit from another draft or language, such as `"required": true` on a property. */
function hintFor(node: SchemaNode, keyword: string, fault: DataFault): string | undefined {
  const value = memberOf(node.value, keyword);
  if (keyword === "required" && typeof value === "boolean") {
    return 'List the name of the property under "required" in the object that holds it.';
  }
  if (keyword === "$ref") return "Give it an address. In YAML, put one that starts with # in quotes.";
  if (keyword === "items" && Array.isArray(value) && !isBefore(node.draft, "2020-12")) {
    return 'In draft 2020-12 a list of schemas goes under "prefixItems". Or name an older draft in "$schema".';
  }
  if (keyword.startsWith("exclusiveM")) {
    if (node.draft === "04") return 'In draft 04 it is a flag beside "minimum" or "maximum".';
    if (typeof value === "boolean") return 'Give the limit itself, or name draft 04 in "$schema".';
  }
  if (keyword === "type" && (value === null || (Array.isArray(value) && value.includes(null)))) {
    return 'Put the name of the type in quotes: "null".';
  }
  const holdsSchemas =
    KEYWORDS.get(keyword)?.holds !== undefined && (fault.pointer !== "" || !isJsonObject(value));
  return holdsSchemas && fault.expected?.startsWith("an object")
    ? 'Write schemas as objects, such as { "type": "string" }.'
    : undefined;
}
