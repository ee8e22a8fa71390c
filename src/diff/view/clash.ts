import { memoised } from "../../basics/collections.js";
import { declarationsOf, propertyNamesOf } from "./declarations.js";
import { declaredKindsOf, listedValuesOf, requiredOf } from "./values.js";
import type { View } from "./view.js";

/** The properties that have a list of values, which is how variants are told apart. */
export const tagsOf = memoised((view: View): ReadonlyMap<string, View> => {
  const members = propertyNamesOf(view).map(
    (name) => [name, view.universe.of(declarationsOf(view, name))] as const,
  );
  return new Map(members.filter(([, member]) => listedValuesOf(member)));
});

/** A quick test that two views share no value, by their types, values and tags. False only means "not seen". */
export function clash(left: View, right: View): boolean {
  const shared = declaredKindsOf(left).filter((kind) => declaredKindsOf(right).includes(kind));
  if (shared.length === 0 || listApart(left, right)) return true;
  return shared.every((kind) => kind === "object") && tagsDiffer(left, right, true);
}

/** Whether some property has no value that both allow. */
export function tagsDiffer(left: View, right: View, mustBeRequired: boolean): boolean {
  for (const [name, tag] of tagsOf(right)) {
    if (mustBeRequired && !requiredOf(left).has(name) && !requiredOf(right).has(name)) continue;
    const other = tagsOf(left).get(name);
    if (other && listApart(tag, other)) return true;
  }
  return false;
}

function listApart(left: View, right: View): boolean {
  const [ours, theirs] = [listedValuesOf(left), listedValuesOf(right)];
  return ours !== undefined && theirs !== undefined && ![...ours.keys()].some((text) => theirs.has(text));
}
