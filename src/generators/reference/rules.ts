import { cached } from "../../basics/collections.js";
import { memberOf } from "../../data/json.js";
import { keysOfPointer } from "../../data/pointer.js";
import { codeSpan } from "../../markdown/escape.js";
import { canRoute, ownRoutesOf } from "../../schema/routes.js";
import { rulesOf } from "../../schema/rules.js";
import type { SchemaNode } from "../../schema/types.js";
import { inPlaceSubschemasOf, subschemasOf, subschemasUnder } from "../../schema/walk.js";
import type { PlacedRoute, PlacedRule } from "./model.js";
import { nameOfDefinition } from "./type-words.js";

interface RuleSite {
  readonly node: SchemaNode;
  readonly path: string;
  /** Such as "in variant `ci`". */
  readonly remark: string;
}

const UNAPPLIED = ["$defs", "definitions", "if", "not", "propertyNames"];
const ITEM_KEYWORDS = ["items", "additionalItems", "unevaluatedItems", "contains"];
const OTHER_KEYWORDS = ["additionalProperties", "unevaluatedProperties", "patternProperties"];
const CONDITIONAL_KEYWORDS = ["then", "else", "oneOf", "anyOf", "dependentSchemas", "dependencies", "if"];
/** The order in which `nextStep` meets the subschemas of one schema, after the target of its reference. */
const ROUTE_ORDER = ["allOf", "then", "else", "dependencies", "dependentSchemas", "anyOf", "oneOf", "if"];

/**
 * Every rule that applies somewhere in a value, the outermost first, each with the first path where it applies.
 * @param unused Definitions whose rules are listed even if the value never reaches them.
 */
export function placedRules(start: SchemaNode, unused: readonly SchemaNode[] = []): PlacedRule[] {
  const rules: PlacedRule[] = [];
  const seen = new Set<SchemaNode>();
  for (const origin of [start, ...unused]) {
    const pending: RuleSite[] = [
      { node: origin, path: origin === start ? "" : nameOfDefinition(origin), remark: "" },
    ];
    for (const visit of pending) {
      if (seen.has(visit.node)) continue;
      seen.add(visit.node);
      for (const rule of rulesOf(visit.node)) rules.push({ ...rule, place: placeOf(visit) });
      for (const next of visitsBelow(visit)) pending.push(next);
    }
  }
  return rules;
}

/** The routes that a value may take, in the order in which they are tried. */
export function placedRoutes(start: SchemaNode): PlacedRoute[] {
  const routes: PlacedRoute[] = [];
  const seen = new Map<SchemaNode, Set<string>>();
  const pending = [{ node: start, place: "" }];
  for (const { node, place } of pending) {
    const places = cached(seen, node, () => new Set());
    if (places.has("") || places.has(place) || !canRoute(node)) continue;
    places.add(place);
    const own = ownRoutesOf(node);
    routes.push(...own.map((route) => ({ ...route, place })));
    if (place === "" && own.some(({ when }) => when.trim() === "true")) break;
    for (const next of routeSitesBelow(node, place)) pending.push(next);
  }
  return routes;
}

function routeSitesBelow(node: SchemaNode, place: string): { node: SchemaNode; place: string }[] {
  const [target, applied] = [node.referenced(), new Set(inPlaceSubschemasOf(node))];
  const below = ROUTE_ORDER.flatMap((keyword) =>
    subschemasUnder(node, keyword)
      .filter((part) => applied.has(part))
      .map((part) => ({ node: part, place: remarkOn(part, keyword) ?? place })),
  );
  return target === undefined ? below : [{ node: target, place }, ...below];
}

function placeOf({ path, remark }: RuleSite): string {
  return `${path === "" ? "" : codeSpan(path)} ${remark}`.trim();
}

function visitsBelow(visit: RuleSite): RuleSite[] {
  const target = visit.node.referenced();
  const below = subschemasOf(visit.node).flatMap((node) => {
    const [keyword = "", key] = keysOfPointer(node.pointer.slice(visit.node.pointer.length));
    if (UNAPPLIED.includes(keyword)) return [];
    return {
      node,
      path: pathBelow(visit.path, keyword, key),
      remark: remarkOn(node, keyword) ?? visit.remark,
    };
  });
  return target === undefined ? below : [{ ...visit, node: target }, ...below];
}

function pathBelow(path: string, keyword: string, key: string | undefined): string {
  if (keyword === "prefixItems" || ITEM_KEYWORDS.includes(keyword)) return `${path}[${key ?? ""}]`;
  if (keyword !== "properties" && !OTHER_KEYWORDS.includes(keyword)) return path;
  const name = keyword === "properties" ? key : "*";
  return path === "" ? `${name}` : `${path}.${name}`;
}

function remarkOn(node: SchemaNode, keyword: string): string | undefined {
  const variant = memberOf(node.value, "x-variant");
  if (typeof variant === "string") return `in variant ${codeSpan(variant)}`;
  return CONDITIONAL_KEYWORDS.includes(keyword) ? `where ${codeSpan(`#${node.pointer}`)} applies` : undefined;
}
