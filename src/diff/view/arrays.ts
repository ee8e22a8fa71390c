import { constraintsOf } from "../../schema/load/dialect.js";
import type { SchemaNode } from "../../schema/types.js";
import type { View } from "./view.js";

/** `contains` with its counts. */
export interface Containment {
  readonly schema: SchemaNode;
  readonly least: number;
  readonly most: number;
}

export function containmentsOf(view: View): Containment[] {
  return view.stated("contains").map(({ part }) => {
    const { minContains = 1, maxContains = Number.POSITIVE_INFINITY } = constraintsOf(part);
    return {
      schema: part.child("contains") as SchemaNode,
      least: Number(minContains),
      most: Number(maxContains),
    };
  });
}

export function isUnique(view: View): boolean {
  return view.stated("uniqueItems").some(({ value }) => value === true);
}
