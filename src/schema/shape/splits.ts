import { memberOf, stringsIn } from "../../data/json.js";
import { codeSpan } from "../../markdown/escape.js";
import type { ShapeCase, Split } from "../shape.js";
import type { SchemaNode } from "../types.js";
import { conditionInWords } from "./condition-words.js";
import { type Merge, named, requiredBy, subschema, textOf } from "./nodes.js";

export const DEPENDENCY_KEYWORDS = ["dependentRequired", "dependentSchemas", "dependencies"];

const unionSplits = new WeakMap<readonly SchemaNode[], Split>();
const conditionSplits = new WeakMap<SchemaNode, readonly Split[]>();

/** @param members The members of one `oneOf` or `anyOf`. */
export function unionSplit(members: readonly SchemaNode[], merge: Merge): Split {
  const split = unionSplits.get(members) ?? {
    keyword: /\/oneOf\/\d+$/.test(members[0]?.pointer ?? "") ? "oneOf" : "anyOf",
    cases: members.map((node) => caseOf(node, merge)),
  };
  unionSplits.set(members, split);
  return split;
}

/** A node's dependencies and its `if`. */
export function conditionSplitsIn(node: SchemaNode, merge: Merge): readonly Split[] {
  const splits = conditionSplits.get(node) ?? findConditions(node, merge);
  conditionSplits.set(node, splits);
  return splits;
}

function findConditions(node: SchemaNode, merge: Merge): Split[] {
  const dependencies = DEPENDENCY_KEYWORDS.flatMap((keyword) => named(node, keyword)).map(([name, schema]) =>
    caseOf(schema, merge, `${codeSpan(name)} is present`),
  );
  const test = subschema(node, "if");
  const outcomes = ["then", "else"].flatMap((keyword) => {
    const schema = subschema(node, keyword);
    if (test === undefined || schema === undefined) return [];
    const holds = keyword === "then";
    return caseOf(schema, merge, conditionInWords(test, holds, merge), holds ? test : undefined);
  });
  const splits: Split[] = [
    { keyword: "dependencies", cases: dependencies },
    { keyword: "if", cases: outcomes },
  ];
  return splits.filter(({ cases }) => cases.length > 0);
}

/** @param node A subschema, or a dependency's list of names. */
function caseOf(node: SchemaNode, merge: Merge, clause?: string, test?: SchemaNode): ShapeCase {
  const own = merge.all([node]);
  const required = Array.isArray(node.value) ? stringsIn(node.value) : own.nodes.flatMap(requiredBy);
  return { variant: variantOf(node), node, own, required, clause, test };
}

export function variantOf(node: SchemaNode): string | undefined {
  return textOf(memberOf(node.value, "x-variant") ?? memberOf(node.referenced()?.value, "x-variant"));
}
