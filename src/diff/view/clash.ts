import { memoised } from "../../basics/collections.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import type { SchemaNode } from "../../schema/types.js";
import { hasDeadReference } from "./dead-references.js";
import { declarationsOf, propertyNamesOf } from "./declarations.js";
import type { Universe } from "./universe.js";
import { declaredKindsOf, listedValuesOf, requiredOf } from "./values.js";
import { appliedUnder, type View } from "./view.js";

/** The tags of a view: properties with a `const` or `enum`, such as `kind`, which tell variants apart. */
export const tagsOf = memoised((view: View): ReadonlyMap<string, View> => {
  const members = propertyNamesOf(view).map(
    (name) => [name, view.universe.of(declarationsOf(view, name))] as const,
  );
  return new Map(members.filter(([, member]) => listedValuesOf(member)));
});

/** True if types, listed values or tags show that two views share no value. False proves nothing. */
export function clash(left: View, right: View): boolean {
  const shared = declaredKindsOf(left).filter((kind) => declaredKindsOf(right).includes(kind));
  if (shared.length === 0 || listApart(left, right)) return true;
  const sharesOnlyObjects = shared.every((kind) => kind === "object") || [left, right].some(hasOnlyObjects);
  return sharesOnlyObjects && tagsDiffer(left, right, true);
}

export const hasOnlyObjects = memoised(
  (view: View): boolean =>
    declaredKindsOf(view).every((kind) => kind === "object") ||
    view.parts.some(refusesNonObjects(view.universe)),
);

/** Keywords that pass every value which is not an object, and those that only bring in other schemas. */
const OBJECT_KEYWORDS = ["properties", "required", "additionalProperties", "$ref", "allOf"];

/** A `oneOf` with two branches such as `{ "required": ["id"] }` refuses a string, because the string passes both. */
const refusesNonObjects = memoised((universe: Universe) => {
  const passesNonObjects = (branch: SchemaNode): boolean =>
    universe
      .conjunctsOf(branch)
      .every(
        (part) =>
          part.value !== false &&
          !hasDeadReference(part) &&
          Object.keys(constraintsOf(part)).every((keyword) => OBJECT_KEYWORDS.includes(keyword)),
      );
  return memoised((part: SchemaNode) => appliedUnder(part, "oneOf").filter(passesNonObjects).length > 1);
});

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
