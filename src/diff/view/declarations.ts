import { memoised } from "../../basics/collections.js";
import type { SchemaNode } from "../../schema/types.js";
import { keysOf } from "../../schema/walk.js";
import type { View } from "./view.js";

/** What the parts of a view say under `properties` about one name. */
export function declarationsOf(view: View, name: string): SchemaNode[] {
  return view.stated("properties").flatMap(({ part }) => part.child("properties", name) ?? []);
}

export const propertyNamesOf = memoised((view: View): string[] => [
  ...new Set(view.stated("properties").flatMap(({ part }) => keysOf(part.child("properties")))),
]);
