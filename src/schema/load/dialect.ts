import { memoised } from "../../basics/collections.js";
import { isJsonObject, type Json, type JsonObject, memberOf } from "../../data/json.js";
import { plainDialect, type SchemaDialect } from "../dialects/dialect.js";
import { draftNamedBy, isBefore } from "../drafts.js";
import type { Draft, SchemaNode } from "../types.js";
import { isConstraint, isInDraft, KEYWORDS, type Keyword } from "../vocabulary.js";
import { splitFragment } from "./uri.js";

const LONGEST_META_CHAIN = 8;

/** A `$schema` counts at the root of a document, and beside the `$id` of a schema embedded in one. */
export function metaSchemaUriOf(node: SchemaNode): string | undefined {
  const uri = memberOf(node.value, "$schema");
  if (typeof uri !== "string") return undefined;
  const id = memberOf(node.value, "$id") ?? memberOf(node.value, "id");
  return !node.parent || typeof id === "string" ? uri : undefined;
}

/** The draft that a node's own `$schema` names, directly or through meta-schemas of the user's. */
export function declaredDraftOf(node: SchemaNode): Draft | undefined {
  let current: SchemaNode | undefined = node;
  for (let step = 0; current && step < LONGEST_META_CHAIN; step++) {
    const uri = metaSchemaUriOf(current);
    if (uri === undefined) return undefined;
    const draft = draftNamedBy(uri);
    if (draft) return draft;
    current = customMetaSchemaOf(current);
  }
  return undefined;
}

export function declaredDialectOf(node: SchemaNode): SchemaDialect | undefined {
  const draft = declaredDraftOf(node);
  return draft && plainDialect(draft);
}

/** The meta-schema that a node's own `$schema` names, when that is none of the drafts'. */
export function customMetaSchemaOf(node: SchemaNode): SchemaNode | undefined {
  const uri = metaSchemaUriOf(node);
  if (uri === undefined || draftNamedBy(uri)) return undefined;
  return node.document.registry.findRoot(splitFragment(uri).address, node.document.file)?.root;
}

/** The vocabularies that a custom meta-schema lists, by the end of their URIs: "core", "applicator" and so on. */
function vocabulariesOf(node: SchemaNode): ReadonlySet<string> | undefined {
  let declarer = node;
  while (declarer.parent && metaSchemaUriOf(declarer) === undefined) declarer = declarer.parent;
  return vocabulariesNamedBy(declarer);
}

const vocabulariesNamedBy = memoised((declarer: SchemaNode): ReadonlySet<string> | undefined => {
  const listed = memberOf(customMetaSchemaOf(declarer)?.value, "$vocabulary");
  if (!isJsonObject(listed) || isBefore(declarer.draft, "2019-09")) return undefined;
  return new Set(Object.keys(listed).map((uri) => uri.slice(uri.lastIndexOf("/") + 1)));
});

function isSwitchedOn(
  { role }: Keyword,
  draft: Draft,
  vocabularies: ReadonlySet<string> | undefined,
): boolean {
  if (!vocabularies || role === "reference" || role === "format") return true;
  return vocabularies.has(role === "unevaluated" && draft === "2019-09" ? "applicator" : role);
}

/** Up to draft 07, the keywords beside a `$ref` are ignored. */
export function isOnlyReference(node: SchemaNode): boolean {
  return typeof memberOf(node.value, "$ref") === "string" && isBefore(node.draft, "2019-09");
}

/** The keywords of a node that constrain data under its dialect and vocabularies, in standard terms. */
export const constraintsOf = memoised((node: SchemaNode): Readonly<JsonObject> => {
  const { value } = node;
  if (!isJsonObject(value)) return {};
  if (isOnlyReference(node)) return { $ref: value.$ref as Json };
  const { draft } = node;
  const vocabularies = vocabulariesOf(node);
  const constraints: JsonObject = {};
  for (const name of Object.keys(value)) {
    const keyword = KEYWORDS.get(name);
    if (
      keyword &&
      isConstraint(keyword) &&
      isInDraft(keyword, draft) &&
      isSwitchedOn(keyword, draft, vocabularies)
    ) {
      constraints[name] = value[name] as Json;
    }
  }
  return node.dialect.keywords ? inStandardTerms(constraints, node) : constraints;
});

function inStandardTerms(written: Readonly<JsonObject>, node: SchemaNode): Readonly<JsonObject> {
  let constraints = written;
  for (const [name, { means }] of rowsOf(node.dialect)) {
    if (means && memberOf(node.value, name) !== undefined) constraints = means(constraints, node);
  }
  return constraints;
}

const rowsOf = memoised(({ keywords = {} }: SchemaDialect) => Object.entries(keywords));

/** A keyword's node, unless the keyword is absent or has no effect here. */
export function keywordNode(node: SchemaNode, keyword: string): SchemaNode | undefined {
  return constraintsOf(node)[keyword] === undefined ? undefined : node.child(keyword);
}
