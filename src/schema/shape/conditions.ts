import { appendTo } from "../../basics/collections.js";
import { listOf } from "../../findings/wording.js";
import { codeSpan } from "../../markdown/escape.js";
import type { ShapeCase } from "../shape.js";
import type { SchemaNode } from "../types.js";
import {
  alternativesIn,
  flatten,
  listed,
  type Merge,
  named,
  onlyRequires,
  requiredBy,
  subschema,
} from "./nodes.js";
import { conditionSplitsIn } from "./splits.js";

/** What an object must be like while some condition holds. */
export interface Consequence {
  /** Such as "when `kind` is `card`". */
  readonly condition: string;
  readonly required: readonly string[];
  /** Lists of names that must not all be there. */
  readonly refused: readonly (readonly string[])[];
  readonly properties: readonly (readonly [string, SchemaNode])[];
}

/** Matches "`a` is `x` or `b` is `y`", but not "`a` is `x` or `y`". */
const HAS_OR = / or `[^`]+` [a-z]/;
const MOST_ALTERNATIVES_NAMED = 12;

/** What a node's `if` and its dependencies lead to, nested ones included. */
export function consequencesOf(start: SchemaNode, merge: Merge): Consequence[] {
  const consequences: Consequence[] = [];
  const seen = new Set([start]);
  const pending = guardedIn(start, [], merge);
  for (const [{ own, required }, clauses] of pending) {
    const { nodes } = own;
    const properties = nodes.flatMap((node) => named(node, "properties"));
    consequences.push({
      condition: `when ${allClauses(clauses)}`,
      required,
      refused: nodes.flatMap(refusedTogetherBy),
      properties,
    });
    for (const node of nodes.filter((candidate) => !seen.has(candidate))) {
      seen.add(node);
      for (const nested of guardedIn(node, clauses, merge)) pending.push(nested);
    }
  }
  return consequences;
}

/** What the branches of some unions ask, at any depth, as one consequence. Each subschema is read once. */
export function inSomeVariants(unions: readonly (readonly SchemaNode[])[], merge: Merge): Consequence {
  const reached = new Set(unions.flat());
  for (const node of reached) {
    for (const next of [...flatten([node]).nodes, ...alternativesIn(node).flat()]) reached.add(next);
  }
  const nodes = [...reached];
  const conditional = nodes.flatMap((node) => consequencesOf(node, merge));
  return {
    condition: "in some variants",
    required: [...nodes.flatMap(requiredBy), ...conditional.flatMap(({ required }) => required)],
    refused: [],
    properties: [
      ...nodes.flatMap((node) => named(node, "properties")),
      ...conditional.flatMap(({ properties }) => properties),
    ],
  };
}

export function allClauses(clauses: readonly string[]): string {
  const needsBrackets = (clause: string): boolean => clauses.length > 1 && HAS_OR.test(clause);
  return clauses.map((clause) => (needsBrackets(clause) ? `(${clause})` : clause)).join(" and ");
}

/** The lists in `not: {required: […]}`, alone or in an `anyOf`. */
export function refusedTogetherBy(node: SchemaNode): string[][] {
  const negated = subschema(node, "not");
  if (negated === undefined) return [];
  const isOnlyAnyOf = Object.keys(negated.value as object).join() === "anyOf";
  return (isOnlyAnyOf ? listed(negated, "anyOf") : [negated]).filter(onlyRequires).map(requiredBy);
}

/** For each name, the conditions under which it must be absent. */
export function refusalsOf(
  cases: readonly { readonly condition?: string | undefined; readonly refused: Consequence["refused"] }[],
): Map<string, string[]> {
  const refusals = new Map<string, string[]>();
  for (const { condition, refused } of cases) {
    for (const names of refused.filter(({ length }) => length <= MOST_ALTERNATIVES_NAMED)) {
      for (const name of names) {
        const others = names.filter((other) => other !== name).map(codeSpan);
        const beside = others.length === 0 ? undefined : `together with ${listOf(others, "and")}`;
        appendTo(refusals, name, [beside, condition].filter((words) => words !== undefined).join(" "));
      }
    }
  }
  return refusals;
}

/** The cases of a node's conditions, each with all the clauses that must hold for it. */
function guardedIn(node: SchemaNode, outer: readonly string[], merge: Merge): [ShapeCase, string[]][] {
  return conditionSplitsIn(node, merge).flatMap(({ cases }) =>
    cases.map((one): [ShapeCase, string[]] => [one, [...outer, one.clause as string]]),
  );
}

/** `anyOf: [{required: ["a"]}, {required: ["b"]}]` makes `a` required "unless `b` is present", and the reverse. */
export function requiredUnless(alternatives: readonly SchemaNode[]): Consequence[] {
  if (!alternatives.every(onlyRequires)) return [];
  const lists = alternatives.map(requiredBy);
  return lists.map((required) => {
    return { condition: unlessInWords(required, lists), required, refused: [], properties: [] };
  });
}

export function unlessInWords(own: readonly string[], lists: readonly (readonly string[])[]): string {
  if (lists.length === 1) return "always";
  if (lists.length > MOST_ALTERNATIVES_NAMED)
    return `unless another of ${lists.length} alternatives is present`;
  const others = lists.filter((list) => list !== own).map((list) => list.map(codeSpan).join(" with "));
  return `unless ${listOf(others, "or")} is present`;
}
