import { isBefore } from "./drafts.js";
import type { Draft } from "./types.js";

export interface Keyword {
  /** Applicators, `unevaluated` and `validation` constrain data; a custom meta-schema can switch each off. */
  readonly role: "core" | "reference" | "applicator" | "unevaluated" | "validation" | "format" | "annotation";
  readonly since?: Draft;
  readonly until?: Draft;
  /** How it holds subschemas: one or a list (`not`, `allOf`), or a map from names to schemas (`properties`). */
  readonly holds?: "schemas" | "map";
  /** Whether its subschemas check the same value as their parent (`allOf`), and not a member of it (`items`). */
  readonly inPlace?: boolean;
}

function each(names: string, keyword: Keyword): [string, Keyword][] {
  return names.split(" ").map((name) => [name, keyword]);
}

/** Every keyword of the five drafts. */
export const KEYWORDS: ReadonlyMap<string, Keyword> = new Map([
  ...each("$schema", { role: "core" }),
  ...each("id", { role: "core", until: "04" }),
  ...each("$id", { role: "core", since: "06" }),
  ...each("$anchor $vocabulary", { role: "core", since: "2019-09" }),
  ...each("$recursiveAnchor", { role: "core", since: "2019-09", until: "2019-09" }),
  ...each("$dynamicAnchor", { role: "core", since: "2020-12" }),
  // Either name is used under any draft, and a pointer reaches both.
  ...each("definitions $defs", { role: "core", holds: "map" }),

  ...each("$ref", { role: "reference" }),
  ...each("$recursiveRef", { role: "reference", since: "2019-09", until: "2019-09" }),
  ...each("$dynamicRef", { role: "reference", since: "2020-12" }),

  ...each("allOf anyOf oneOf not", { role: "applicator", holds: "schemas", inPlace: true }),
  ...each("if then else", { role: "applicator", since: "07", holds: "schemas", inPlace: true }),
  ...each("dependencies", { role: "applicator", until: "07", holds: "map", inPlace: true }),
  ...each("dependentSchemas", { role: "applicator", since: "2019-09", holds: "map", inPlace: true }),
  ...each("properties patternProperties", { role: "applicator", holds: "map" }),
  ...each("additionalProperties items", { role: "applicator", holds: "schemas" }),
  ...each("propertyNames contains", { role: "applicator", since: "06", holds: "schemas" }),
  ...each("additionalItems", { role: "applicator", until: "2019-09", holds: "schemas" }),
  ...each("prefixItems", { role: "applicator", since: "2020-12", holds: "schemas" }),
  ...each("unevaluatedProperties unevaluatedItems", {
    role: "unevaluated",
    since: "2019-09",
    holds: "schemas",
  }),

  ...each("type enum required uniqueItems pattern multipleOf", { role: "validation" }),
  ...each("minimum maximum exclusiveMinimum exclusiveMaximum", { role: "validation" }),
  ...each("minLength maxLength minItems maxItems minProperties maxProperties", { role: "validation" }),
  ...each("const", { role: "validation", since: "06" }),
  ...each("minContains maxContains dependentRequired", { role: "validation", since: "2019-09" }),
  ...each("format", { role: "format" }),

  ...each("title description default examples $comment readOnly writeOnly deprecated", {
    role: "annotation",
  }),
  ...each("contentMediaType contentEncoding", { role: "annotation" }),
  ...each("contentSchema", { role: "annotation", since: "2019-09", holds: "schemas" }),
]);

export function isInDraft(keyword: Keyword, draft: Draft): boolean {
  return !isBefore(draft, keyword.since ?? draft) && !isBefore(keyword.until ?? draft, draft);
}

export function isConstraint(keyword: Keyword): boolean {
  return keyword.role !== "core" && keyword.role !== "annotation";
}
