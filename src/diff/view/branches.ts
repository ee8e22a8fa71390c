import { cached, memoised } from "../../basics/collections.js";
import { frequenciesIn, ListIndex, LONGEST_UNINDEXED } from "../../basics/list-index.js";
import type { Json } from "../../data/json.js";
import { branchesForValue, INDEXED_TAGS, indexByRarest } from "../../schema/keywords/branch-index.js";
import type { SchemaNode } from "../../schema/types.js";
import { type ChoiceCase, isUnion, type SchemaChoice } from "./choices.js";
import { hasOnlyObjects, tagsOf } from "./clash.js";
import { propertyNamesOf } from "./declarations.js";
import { isClosed } from "./keys.js";
import type { Universe } from "./universe.js";
import { listedValuesOf, requiredOf } from "./values.js";
import type { View } from "./view.js";

/*
 * Trying each of 2,000 branches against each other one takes four million steps. These functions look branches up
 * by their values, tags and required names instead. A short union is returned whole.
 */

class BranchIndex {
  readonly #viewOf: (branch: SchemaNode) => View;
  readonly #tagNames: string[];
  readonly #indexes = new Map<string, ListIndex<SchemaNode>>();

  constructor(
    universe: Universe,
    private readonly branches: readonly SchemaNode[],
  ) {
    this.#viewOf = (branch) => universe.of([branch]);
    const tags = frequenciesIn(branches.map((branch) => tagsOf(this.#viewOf(branch)).keys()));
    this.#tagNames = [...tags.keys()].slice(0, INDEXED_TAGS);
  }

  /** @param trustsTags Leave out a branch with another tag, even if the tag is optional. */
  find(view: View, trustsTags: boolean): readonly SchemaNode[] {
    const lists = [
      this.#byValue(view),
      this.#byRequiredName(view),
      ...this.#tagNames.map((name) => this.#byTag(view, name, trustsTags)),
    ];
    return lists.reduce((fewest, list) => (list.length < fewest.length ? list : fewest));
  }

  #byValue(view: View): readonly SchemaNode[] {
    const valuesOf = (branch: SchemaNode): Iterable<string> | undefined =>
      listedValuesOf(this.#viewOf(branch))?.keys();
    const index = cached(this.#indexes, "values", () => new ListIndex(this.branches, valuesOf));
    return index.find(listedValuesOf(view)?.keys());
  }

  /** A closed object cannot pass a branch that requires a name which it does not declare. */
  #byRequiredName(view: View): readonly SchemaNode[] {
    if (!hasOnlyObjects(view) || !isClosed(view)) return this.branches;
    const index = cached(this.#indexes, "required", () =>
      indexByRarest(this.branches, (branch) => [...requiredOf(this.#viewOf(branch))]),
    );
    return index.find(propertyNamesOf(view));
  }

  /** Tags keep two schemas apart if one of them has only objects, and one of them requires the tag. */
  #byTag(view: View, name: string, trustsTags: boolean): readonly SchemaNode[] {
    const isObject = trustsTags || hasOnlyObjects(view);
    const isRequired = trustsTags || requiredOf(view).has(name);
    const keysOf = (branch: SchemaNode): Iterable<string> | undefined => {
      const other = this.#viewOf(branch);
      const isApart = (isObject || hasOnlyObjects(other)) && (isRequired || requiredOf(other).has(name));
      return isApart ? tagValuesOf(other, name) : undefined;
    };
    const index = cached(
      this.#indexes,
      `${isObject} ${isRequired} ${name}`,
      () => new ListIndex(this.branches, keysOf),
    );
    return index.find(tagValuesOf(view, name));
  }
}

function tagValuesOf(view: View, name: string): Iterable<string> | undefined {
  const tag = tagsOf(view).get(name);
  return tag && listedValuesOf(tag)?.keys();
}

const indexesIn = memoised((universe: Universe) =>
  memoised((branches: readonly SchemaNode[]) => new BranchIndex(universe, branches)),
);

function lookUp(view: View, branches: readonly SchemaNode[], trustsTags: boolean): readonly SchemaNode[] {
  if (branches.length <= LONGEST_UNINDEXED) return branches;
  const found = indexesIn(view.universe)(branches).find(view, trustsTags);
  view.universe.work.countItems(found.length);
  return found;
}

/** The branches that may share a value with a view. It is certain that the others share none. */
export function branchesMeeting(view: View, branches: readonly SchemaNode[]): readonly SchemaNode[] {
  return lookUp(view, branches, false);
}

/** The branches that may be the same variant as a view. Not for proofs: one with another optional tag is left out. */
export function branchesLike(view: View, branches: readonly SchemaNode[]): readonly SchemaNode[] {
  return lookUp(view, branches, true);
}

/** The branches that accept a value. */
export function branchesAccepting(
  universe: Universe,
  branches: readonly SchemaNode[],
  value: Json,
): SchemaNode[] {
  const spellings = new Set([value, universe.versions.withVersionOf("after", value)]);
  const candidates = new Set([...spellings].flatMap((spelling) => branchesForValue(branches, spelling)));
  return [...candidates].filter((branch) => universe.accepts(branch, value));
}

/** A case with all that its values fail. In a `oneOf`, they fail every other branch that they could have met. */
export function withExclusions(view: View, choice: SchemaChoice, chosen: ChoiceCase): ChoiceCase {
  if (!isUnion(choice) || choice.keyword !== "oneOf") return chosen;
  const { holds } = chosen;
  const rivals =
    choice.branches.length <= LONGEST_UNINDEXED
      ? choice.branches
      : branchesMeeting(view.and(holds), choice.branches);
  return { holds, fails: rivals.filter((branch) => !holds.includes(branch)) };
}

/** The cases of a choice that a view's values may fall under. */
export function casesOpenTo(view: View, choice: SchemaChoice): readonly ChoiceCase[] {
  if (!isUnion(choice) || choice.branches.length <= LONGEST_UNINDEXED) return choice.cases;
  return branchesMeeting(view, choice.branches).map(
    (branch) => casesByBranch(choice).get(branch) as ChoiceCase,
  );
}

const casesByBranch = memoised(
  ({ cases }: SchemaChoice) => new Map(cases.map((each) => [each.holds[0], each])),
);
