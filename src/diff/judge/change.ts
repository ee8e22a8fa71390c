import type { SchemaNode } from "../../schema/types.js";
import type { Change } from "../types.js";
import type { Universe } from "../view/universe.js";

/** What messages call the two versions. */
export const SIDE_WORDS = { before: "old", after: "new" } as const;

/** A change, placed at a node of either version. */
export function changeAt(
  universe: Universe,
  node: SchemaNode,
  rest: Omit<Change, "pointer" | "side" | "node">,
): Change {
  return { pointer: node.pointer, ...rest, side: universe.sideOf(node) ?? "after", node };
}
