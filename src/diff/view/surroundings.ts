import { memoised } from "../../basics/collections.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import type { SchemaNode } from "../../schema/types.js";
import { branchesLike } from "./branches.js";
import { choicesOf, isCondition, isUnion } from "./choices.js";
import { clash, tagsDiffer } from "./clash.js";
import { namesIn } from "./keys.js";
import type { Universe } from "./universe.js";
import { appliedUnder, type View } from "./view.js";

/**
 * Every schema that can judge the same value as these.
 * @param view If given, the branches that are other variants than this view are left out.
 */
export function inPlaceUnder(universe: Universe, nodes: readonly SchemaNode[], view?: View): SchemaNode[] {
  const reached = new Set(nodes);
  const reach = (found: readonly SchemaNode[]): void => {
    for (const node of found) reached.add(node);
  };
  for (const part of reached) {
    reach(universe.targetsOf(part));
    reach(appliedUnder(part, "allOf"));
    reach(appliedUnder(part, "not"));
    for (const choice of choicesOf(part)) {
      const cases =
        view && isUnion(choice)
          ? branchesLike(view, choice.branches).map((branch) => [branch])
          : choice.cases.map(({ holds }) => holds);
      for (const holds of cases) if (!view || !isOtherVariant(view, holds[0])) reach(holds);
      if (isCondition(choice)) reached.add(choice.test);
    }
  }
  return [...reached];
}

/** A view's parts, with all their branches. */
export const allUnder = memoised((view: View): SchemaNode[] => inPlaceUnder(view.universe, view.parts));

function isOtherVariant(view: View, branch: SchemaNode | undefined): boolean {
  if (!branch) return false;
  if (view.excluded.includes(branch)) return true;
  const other = view.universe.of([branch]);
  if (clash(view, other) || tagsDiffer(view, other, false)) return true;
  return other.choices
    .filter(isUnion)
    .some(({ branches }) => branchesLike(view, branches).every((each) => isOtherVariant(view, each)));
}

/** The other schemas that may apply to a view's values: its branches and conditions, and its shadows. */
export const surroundingsOf = memoised((view: View): SchemaNode[] => {
  const parts = new Set(view.parts);
  return inPlaceUnder(view.universe, [...view.parts, ...view.shadows], view).filter(
    (node) => !parts.has(node),
  );
});

/** The names that anything at this place declares or requires. */
export const mentionedNamesOf = memoised((view: View): ReadonlySet<unknown> => {
  const parts = [...view.parts, ...surroundingsOf(view)];
  return new Set(parts.flatMap((part) => [...namesIn(part), ...[constraintsOf(part).required].flat()]));
});
