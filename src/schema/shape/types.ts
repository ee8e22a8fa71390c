import { allows, type JsonType, jsonTypeOf } from "../../data/json.js";
import { typesIn } from "../keywords/type.js";
import type { Shape } from "../shape.js";
import type { SchemaNode } from "../types.js";
import { constraint, refusesAll } from "./nodes.js";

/** Without `type`, these keywords suggest which type the author meant. */
const KEYWORDS_BY_TYPE: readonly (readonly [JsonType, readonly string[]])[] = [
  ["object", ["properties", "patternProperties", "additionalProperties", "required", "propertyNames"]],
  ["array", ["items", "prefixItems", "contains", "minItems", "maxItems", "uniqueItems"]],
  ["string", ["pattern", "minLength", "maxLength"]],
  ["number", ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"]],
];

/** @param branches The members of the shape's next union, each alone. */
export function typesOf(shape: Shape, branches: readonly Shape[]): readonly JsonType[] | undefined {
  if (shape.choices !== undefined) return unite(shape.choices.map((choice) => jsonTypeOf(choice.value)));
  const stated = statedTypes(shape.nodes);
  const ofBranches = branches.map((branch) => branch.types);
  const isEveryBranchTyped = ofBranches.length > 0 && ofBranches.every((types) => types !== undefined);
  if (stated !== undefined) {
    // A branch's guessed type must not overrule what its parent states.
    const isStated = branches.every((branch) => statedTypes(branch.nodes) !== undefined);
    return isEveryBranchTyped && isStated ? intersect(stated, unite(ofBranches.flat())) : stated;
  }
  if (isEveryBranchTyped) return unite(ofBranches.flat());
  const guessed = KEYWORDS_BY_TYPE.filter(([, keywords]) =>
    keywords.some((keyword) => shape.keyword(keyword) !== undefined),
  ).map(([type]) => type);
  return guessed.length === 0
    ? undefined
    : unite([...guessed, ...ofBranches.flatMap((types) => types ?? [])]);
}

/** What the `type` keywords allow together. */
export function statedTypes(nodes: readonly SchemaNode[]): readonly JsonType[] | undefined {
  let allowed: readonly JsonType[] | undefined;
  for (const node of nodes) {
    if (refusesAll(node)) return [];
    const type = constraint(node, "type");
    if (type === undefined) continue;
    const own = typesIn(type) as JsonType[];
    allowed = allowed === undefined ? unite(own) : intersect(allowed, own);
  }
  return allowed;
}

function intersect(left: readonly JsonType[], right: readonly JsonType[]): JsonType[] {
  return unite([
    ...left.filter((type) => allows(right, type)),
    ...right.filter((type) => allows(left, type)),
  ]);
}

/** Each type once, and no `integer` beside `number`. */
export function unite(types: readonly JsonType[]): JsonType[] {
  const distinct = new Set(types);
  if (distinct.has("number")) distinct.delete("integer");
  return [...distinct];
}
