import { cached, memoised } from "../../basics/collections.js";
import type { JsonObject } from "../../data/json.js";
import { targetWithOwnRules } from "../dialects/dialect.js";
import { prepareAllOf, prepareAnyOf, prepareNot, prepareOneOf } from "../keywords/combinators.js";
import { prepareDependencies, prepareIf } from "../keywords/conditions.js";
import { prepareContains } from "../keywords/contains.js";
import { prepareItemCount, preparePropertyCount } from "../keywords/counts.js";
import { prepareItems, prepareUniqueItems } from "../keywords/items.js";
import { prepareBounds, prepareMultipleOf } from "../keywords/numbers.js";
import { prepareProperties, preparePropertyNames, prepareRequired } from "../keywords/properties.js";
import { prepareReferences } from "../keywords/references.js";
import { prepareFormat, prepareLength, preparePattern } from "../keywords/strings.js";
import { prepareType } from "../keywords/type.js";
import { prepareUnevaluatedItems, prepareUnevaluatedProperties } from "../keywords/unevaluated.js";
import { refuseEverything } from "../keywords/unwanted.js";
import { prepareConst, prepareEnum } from "../keywords/values.js";
import { constraintsOf } from "../load/dialect.js";
import { anchorsAround } from "../load/resources.js";
import type { SchemaNode } from "../types.js";
import type { KeywordCheck, PrepareCheck } from "./check.js";

/**
 * Each check, under its keywords: it is prepared for a subschema that has any one of them. Cheap checks come first.
 * `unevaluated…` needs the results of the others, so it comes last.
 */
const PREPARERS: Readonly<Record<string, PrepareCheck>> = {
  type: prepareType,
  const: prepareConst,
  enum: prepareEnum,
  "minimum maximum exclusiveMinimum exclusiveMaximum": prepareBounds,
  multipleOf: prepareMultipleOf,
  format: prepareFormat,
  pattern: preparePattern,
  "minLength maxLength": prepareLength,
  required: prepareRequired,
  "minProperties maxProperties": preparePropertyCount,
  "minItems maxItems": prepareItemCount,
  "properties patternProperties additionalProperties": prepareProperties,
  propertyNames: preparePropertyNames,
  "items prefixItems": prepareItems,
  uniqueItems: prepareUniqueItems,
  contains: prepareContains,
  "$ref $dynamicRef $recursiveRef": prepareReferences,
  allOf: prepareAllOf,
  anyOf: prepareAnyOf,
  oneOf: prepareOneOf,
  not: prepareNot,
  "if then else": prepareIf,
  "dependencies dependentRequired dependentSchemas": prepareDependencies,
  unevaluatedProperties: prepareUnevaluatedProperties,
  unevaluatedItems: prepareUnevaluatedItems,
};

const preparersByKeywords = new Map<string, PrepareCheck[]>();

/** Most subschemas have the same few keywords, so the choice is made once for each list of them. */
function preparersFor(names: readonly string[]): PrepareCheck[] {
  return cached(preparersByKeywords, names.join(" "), () =>
    Object.entries(PREPARERS)
      .filter(([keywords]) => keywords.split(" ").some((keyword) => names.includes(keyword)))
      .map(([, prepare]) => prepare),
  );
}

export interface SchemaPlan {
  readonly checks: readonly KeywordCheck[];
  readonly dynamicAnchors: ReadonlyMap<string, SchemaNode>;
  readonly hasRules: boolean;
  readonly hasRoutes: boolean;
  /** Whether it has an `unevaluated…` keyword, which must know every subschema that passed. */
  readonly readsRecord: boolean;
}

/** A node's checks, prepared when the first value reaches it. */
export const planOf = memoised((node: SchemaNode): SchemaPlan => planFor(node, constraintsOf(node)));

export function planFor(node: SchemaNode, keywords: Readonly<JsonObject>): SchemaPlan {
  const checks =
    node.value === false
      ? [refuseEverything]
      : preparersFor(Object.keys(keywords)).map((prepare) => prepare(keywords, node));
  const hasRules = node.child("x-rules") !== undefined || targetWithOwnRules(node) !== undefined;
  return {
    checks: checks.filter((check) => check !== undefined),
    dynamicAnchors: anchorsAround(node).dynamic,
    hasRules,
    hasRoutes: node.child("x-routes") !== undefined,
    readsRecord: (keywords.unevaluatedProperties ?? keywords.unevaluatedItems) !== undefined,
  };
}
