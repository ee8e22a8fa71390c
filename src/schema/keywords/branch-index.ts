import { memoised, reachableFrom } from "../../basics/collections.js";
import { frequenciesIn, ListIndex, LONGEST_UNINDEXED } from "../../basics/list-index.js";
import { canonical } from "../../data/canonical.js";
import { isJsonObject, type Json, memberOf, stringsIn } from "../../data/json.js";
import { constraintsOf, keywordNode } from "../load/dialect.js";
import type { SchemaNode } from "../types.js";
import { itemsOf, keysOf } from "../walk.js";

/** Of the properties that have a `const` or `enum` in some branch, this many of the most frequent are indexed. */
export const INDEXED_TAGS = 3;

/** Gives the branches that a value may pass, or `undefined` if it cannot tell. */
type BranchLookup = (value: Json) => readonly SchemaNode[] | undefined;

/**
 * The branches of an `anyOf` or `oneOf` that a value may pass; it is sure to fail the others.
 * Of 2,000 branches that each have their own `kind`, `{ "kind": "card" }` gets one.
 */
export function branchesForValue(branches: readonly SchemaNode[], value: Json): readonly SchemaNode[] {
  if (branches.length <= LONGEST_UNINDEXED) return branches;
  let fewest = branches;
  for (const lookup of lookupsOf(branches)) {
    const found = lookup(value);
    if (found && found.length < fewest.length) fewest = found;
    if (fewest.length <= 1) break;
  }
  return fewest;
}

const lookupsOf = memoised((branches: readonly SchemaNode[]): BranchLookup[] => {
  const tags = [...frequenciesIn(branches.map((branch) => tagsOf(branch).keys())).keys()];
  return [
    ...tags.slice(0, INDEXED_TAGS).map((name) => byTag(branches, name)),
    byRequiredName(branches),
    byListedValue(branches),
  ];
});

function byTag(branches: readonly SchemaNode[], name: string): BranchLookup {
  const index = new ListIndex(branches, (branch) => tagsOf(branch).get(name));
  return (value) => {
    const tag = isJsonObject(value) ? memberOf(value, name) : undefined;
    return tag === undefined ? undefined : index.find([canonical(tag)]);
  };
}

function byRequiredName(branches: readonly SchemaNode[]): BranchLookup {
  const index = indexByRarest(branches, (branch) =>
    conjunctsOf(branch).flatMap((part) => stringsIn(constraintsOf(part).required)),
  );
  return (value) => (isJsonObject(value) ? index.find(Object.keys(value)) : undefined);
}

function byListedValue(branches: readonly SchemaNode[]): BranchLookup {
  const index = new ListIndex(branches, listedValuesOf);
  return (value) =>
    typeof value === "object" && value !== null ? undefined : index.find([canonical(value)]);
}

/** Files each branch under the one of its names that the fewest other branches have. */
export function indexByRarest(
  branches: readonly SchemaNode[],
  namesOf: (branch: SchemaNode) => readonly string[],
): ListIndex<SchemaNode> {
  const counts = frequenciesIn(branches.map(namesOf));
  const byCount = (left: string, right: string): number => (counts.get(left) ?? 0) - (counts.get(right) ?? 0);
  return new ListIndex(branches, (branch) => {
    const [rarest] = namesOf(branch).toSorted(byCount);
    return rarest === undefined ? undefined : [rarest];
  });
}

/** A schema and those that must hold with it, through `$ref` and `allOf`. */
function conjunctsOf(node: SchemaNode): SchemaNode[] {
  return reachableFrom(node, (part) => {
    const { $ref, $dynamicRef, $recursiveRef } = constraintsOf(part);
    const target = $ref !== undefined && ($dynamicRef ?? $recursiveRef) === undefined && part.referenced();
    return [...(target ? [target] : []), ...itemsOf(keywordNode(part, "allOf"))];
  });
}

/** The values of a schema's `const` or `enum`, as canonical texts. */
function listedValuesOf(node: SchemaNode): string[] | undefined {
  const lists = conjunctsOf(node).map(constraintsOf);
  const only = lists.find((keywords) => keywords.const !== undefined)?.const;
  const values = only === undefined ? lists.map((keywords) => keywords.enum).find(Array.isArray) : [only];
  return values?.map((value) => canonical(value));
}

/** The properties that have a `const` or `enum`, each with its values. Of two lists, the shorter is kept. */
const tagsOf = memoised((branch: SchemaNode): ReadonlyMap<string, string[]> => {
  const tags = new Map<string, string[]>();
  for (const part of conjunctsOf(branch)) {
    for (const name of keysOf(keywordNode(part, "properties"))) {
      const values = listedValuesOf(part.child("properties", name) as SchemaNode);
      if (values && values.length < (tags.get(name)?.length ?? Number.POSITIVE_INFINITY))
        tags.set(name, values);
    }
  }
  return tags;
});
