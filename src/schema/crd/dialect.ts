import { isJsonObject, type Json, type JsonObject, memberOf, stringsIn } from "../../data/json.js";
import { keysOfPointer } from "../../data/pointer.js";
import { re2Expression } from "../cel/re2.js";
import type { DialectKeyword, SchemaDialect } from "../dialects/dialect.js";
import { nullableKeyword } from "../dialects/nullable.js";
import { entryAround, pointerInSchema } from "../entries.js";
import { foreignEscapeIn, patternError } from "../keywords/patterns.js";
import type { SchemaNode } from "../types.js";
import { KEYWORDS } from "../vocabulary.js";
import { withDefaults } from "./cel-values.js";
import { crdVersionsAt } from "./definitions.js";
import { VALIDATIONS, validationsOf } from "./rules.js";
import { validationFaults } from "./validations.js";

type Constraints = Readonly<JsonObject>;

const PRESERVES = "x-kubernetes-preserve-unknown-fields";
const EMBEDS = "x-kubernetes-embedded-resource";
const FLAG = { type: "boolean" };
const TEXT = { type: "string" };
const NAMES = { type: "array", items: TEXT };

/** Kubernetes gives these names another meaning: its `duration` is `1h30m`, and its `uri` may be only a path. */
const FORMATS: Readonly<Record<string, string>> = { duration: "Go duration", uri: "uri-reference" };

const asObject: DialectKeyword["means"] = (constraints, node) =>
  closed(withResourceFields(constraints, node), node);

/** A structural schema, as the API server applies it with `kubectl`'s strict field validation. */
export const CRD_DIALECT: SchemaDialect = {
  name: "Kubernetes CRD",
  draft: "04",
  implies: ["properties", "additionalProperties", "pattern"],
  keywords: {
    type: { means: asObject },
    properties: { means: asObject },
    [PRESERVES]: { form: FLAG, means: asObject },
    [EMBEDS]: { form: FLAG, means: asObject },
    required: { form: NAMES, means: withoutDefaulted },
    enum: { form: { type: "array" } },
    "x-kubernetes-int-or-string": { form: FLAG, means: asIntOrString },
    nullable: nullableKeyword("nullable"),
    format: { means: withOwnFormat },
    pattern: { means: withRe2Pattern },
    "x-kubernetes-list-type": { form: { enum: ["atomic", "set", "map"] }, means: withListType },
    "x-kubernetes-list-map-keys": { form: NAMES },
    [VALIDATIONS]: {
      form: {
        type: "array",
        items: {
          type: "object",
          required: ["rule"],
          properties: { rule: TEXT, message: TEXT, messageExpression: TEXT, fieldPath: TEXT },
        },
      },
    },
  },
  withDefaults,
  rules: { keyword: VALIDATIONS, of: validationsOf, run: validationFaults },
};

/** Every resource has `apiVersion`, `kind` and `metadata`, whether or not its schema lists them. */
function withResourceFields(constraints: Constraints, node: SchemaNode): Constraints {
  const versions = crdVersionsAt(node);
  const [first] = versions;
  if (first === undefined && memberOf(node.value, EMBEDS) !== true) return constraints;
  const written = constraints.properties ?? {};
  if (!isJsonObject(written)) return constraints;
  const field = (name: string, added: JsonObject): [string, Json] => {
    const own = written[name] ?? {};
    return [name, isJsonObject(own) ? { ...own, ...added } : own];
  };
  const standard = Object.fromEntries([
    field("apiVersion", { ...TEXT, ...(first && { enum: versions.map(({ apiVersion }) => apiVersion) }) }),
    field("kind", { ...TEXT, ...(first && { enum: [first.kind] }) }),
    field("metadata", { type: "object", additionalProperties: true }),
  ]);
  const required: JsonObject = first
    ? {}
    : { required: [...new Set(["apiVersion", "kind", ...stringsIn(constraints.required)])] };
  return { ...constraints, ...required, properties: { ...standard, ...written, ...standard } };
}

/** An object refuses the fields that it does not list, unless it preserves them. */
function closed(constraints: Constraints, node: SchemaNode): Constraints {
  const isObject = (constraints.type ?? (constraints.properties && "object")) === "object";
  if (!isObject || constraints.additionalProperties !== undefined) return constraints;
  return ownerOf(node) !== node || keepsUnknownFields(node)
    ? constraints
    : { ...constraints, additionalProperties: false };
}

function keepsUnknownFields(node: SchemaNode): boolean {
  if (memberOf(node.value, PRESERVES) === true) return true;
  // On a list, the flag is about its items.
  const list = node.parent?.child("items") === node ? node.parent : undefined;
  if (list !== undefined && keepsUnknownFields(list)) return true;
  const root = entryAround(node)?.node;
  return root !== undefined && crdVersionsAt(root).some((version) => version.keepsUnknownFields);
}

/**
 * The schema that declares the fields of the value which a node checks. Under `allOf`, `anyOf`, `oneOf` and `not` there
 * are only further conditions, so `/oneOf/0/properties/lid` gives `/properties/lid`. Any other node gives itself.
 */
function ownerOf(node: SchemaNode): SchemaNode | undefined {
  const keys = keysOfPointer(pointerInSchema(node));
  const path: string[] = [];
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as string;
    if (!KEYWORDS.get(key)?.inPlace) path.push(key);
    if (key === "properties") path.push(keys[++index] as string);
    else if (key.endsWith("Of")) index++;
  }
  return path.length === keys.length ? node : entryAround(node)?.node.child(...path);
}

/** The API server fills in defaults before it validates. */
function withoutDefaulted(constraints: Constraints, node: SchemaNode): Constraints {
  if (!Array.isArray(constraints.required)) return constraints;
  const properties = memberOf(ownerOf(node)?.value, "properties");
  const isNeeded = (name: string): boolean => memberOf(memberOf(properties, name), "default") === undefined;
  return { ...constraints, required: stringsIn(constraints.required).filter(isNeeded) };
}

function asIntOrString(constraints: Constraints, node: SchemaNode): Constraints {
  if (memberOf(node.value, "x-kubernetes-int-or-string") !== true) return constraints;
  // Generators also write an `anyOf` that says the same.
  const { anyOf, ...rest } = constraints;
  const repeatsIt = JSON.stringify(anyOf) === '[{"type":"integer"},{"type":"string"}]';
  return { ...(repeatsIt ? rest : constraints), type: ["integer", "string"] };
}

function withOwnFormat(constraints: Constraints): Constraints {
  const format = memberOf(FORMATS, String(constraints.format));
  return format === undefined ? constraints : { ...constraints, format };
}

/** Go reads patterns as RE2. One that JavaScript would refuse or misread, such as `(?i)^get$`, is translated. */
function withRe2Pattern(constraints: Constraints): Constraints {
  const { pattern } = constraints;
  if (typeof pattern !== "string") return constraints;
  if (!patternError(pattern) && !foreignEscapeIn(pattern) && !/\[:\^?[a-z]+:\]/.test(pattern))
    return constraints;
  try {
    return { ...constraints, pattern: re2Expression(pattern).source };
  } catch {
    // The schema check reports the pattern as it is written.
    return constraints;
  }
}

function withListType(constraints: Constraints, node: SchemaNode): Constraints {
  return memberOf(node.value, "x-kubernetes-list-type") === "set"
    ? { ...constraints, uniqueItems: true }
    : constraints;
}
