import { referencesOf } from "../../schema/load/references.js";
import type { SchemaNode } from "../../schema/types.js";

/*
 * A dead reference is one whose target cannot be found. The comparison takes it for a schema of which nothing is
 * known, except that the same reference means the same schema in both versions.
 */

/** Stands for what a dead reference may ask of a property or an item. */
export const UNKNOWN_SCHEMA = { $ref: "#/unknown" };

export function hasDeadReference(node: SchemaNode): boolean {
  return referencesOf(node).some((reference) => !reference.node);
}

/** The texts of a schema's own dead references, such as `#/$defs/gone`. Empty if it has none. */
export function deadTargetsOf(node: SchemaNode): string {
  return referencesOf(node)
    .flatMap(({ node: target, text }) => (target ? [] : text))
    .join("\n");
}
