import { memoised } from "../../basics/collections.js";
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

/** Cheap checks come first. `unevaluated…` needs the results of the others, so it comes last. */
const PREPARERS: readonly PrepareCheck[] = [
  prepareType,
  prepareConst,
  prepareEnum,
  prepareBounds,
  prepareMultipleOf,
  prepareFormat,
  preparePattern,
  prepareLength,
  prepareRequired,
  preparePropertyCount,
  prepareItemCount,
  prepareProperties,
  preparePropertyNames,
  prepareItems,
  prepareUniqueItems,
  prepareContains,
  prepareReferences,
  prepareAllOf,
  prepareAnyOf,
  prepareOneOf,
  prepareNot,
  prepareIf,
  prepareDependencies,
  prepareUnevaluatedProperties,
  prepareUnevaluatedItems,
];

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
    node.value === false ? [refuseEverything] : PREPARERS.map((prepare) => prepare(keywords, node));
  const hasRules = node.child("x-rules") !== undefined || targetWithOwnRules(node) !== undefined;
  return {
    checks: checks.filter((check) => check !== undefined),
    dynamicAnchors: anchorsAround(node).dynamic,
    hasRules,
    hasRoutes: node.child("x-routes") !== undefined,
    readsRecord: (keywords.unevaluatedProperties ?? keywords.unevaluatedItems) !== undefined,
  };
}
