import { memoised } from "../../basics/collections.js";
import type { JsonObject } from "../../data/json.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import { Registry } from "../../schema/registry.js";
import { DEPENDENCY_KEYWORDS } from "../../schema/shape/splits.js";
import type { SchemaNode } from "../../schema/types.js";
import { entriesOf, subschemasUnder } from "../../schema/walk.js";

/** One outcome of a choice. The `else` case of a condition holds `else` and fails `if`. */
export interface ChoiceCase {
  readonly holds: readonly SchemaNode[];
  readonly fails: readonly SchemaNode[];
}

interface Fork {
  readonly keyword: string;
  /** Where it is written. */
  readonly node: SchemaNode;
  readonly part: SchemaNode;
  /** Every valid value falls under at least one. */
  readonly cases: readonly ChoiceCase[];
}

/** `anyOf` or `oneOf`. It has one case for each branch; `withExclusions` adds what a case of `oneOf` fails. */
export interface UnionChoice extends Fork {
  readonly branches: readonly SchemaNode[];
}

/** `if`, or a dependency: a condition on the presence of one property. */
export interface Condition extends Fork {
  readonly test: SchemaNode;
  readonly then?: SchemaNode;
  readonly else?: SchemaNode;
}

export type SchemaChoice = UnionChoice | Condition;

export function isUnion(choice: SchemaChoice): choice is UnionChoice {
  return "branches" in choice;
}

export function isCondition(choice: SchemaChoice): choice is Condition {
  return "test" in choice;
}

export const choicesOf = memoised((part: SchemaNode): SchemaChoice[] =>
  Object.keys(constraintsOf(part)).flatMap((keyword): SchemaChoice[] => {
    if (keyword === "anyOf" || keyword === "oneOf") return [unionIn(part, keyword)];
    if (keyword === "if") return [conditionIn(part)];
    return DEPENDENCY_KEYWORDS.includes(keyword) ? dependenciesIn(part, keyword) : [];
  }),
);

function unionIn(part: SchemaNode, keyword: string): UnionChoice {
  const branches = subschemasUnder(part, keyword);
  const cases = branches.map((branch) => ({ holds: [branch], fails: [] }));
  return { keyword, node: part.child(keyword) as SchemaNode, part, branches, cases };
}

function conditionIn(part: SchemaNode): Condition {
  const test = part.child("if") as SchemaNode;
  return withCases({
    keyword: "if",
    node: test,
    part,
    test,
    then: part.child("then"),
    else: part.child("else"),
  });
}

function dependenciesIn(part: SchemaNode, keyword: string): Condition[] {
  const registry = new Registry();
  const literal = (schema: JsonObject): SchemaNode => registry.add(schema).root;
  return entriesOf(part.child(keyword)).map(([trigger, node]) => {
    const test = literal({ type: "object", required: [trigger] });
    const then = Array.isArray(node.value) ? literal({ required: node.value }) : node;
    return withCases({ keyword, node, part, test, then });
  });
}

function withCases(condition: Omit<Condition, "cases">): Condition {
  const { test, then, else: otherwise } = condition;
  const cases = [
    { holds: then ? [test, then] : [test], fails: [] },
    { holds: otherwise ? [otherwise] : [], fails: [test] },
  ];
  return { ...condition, cases };
}
