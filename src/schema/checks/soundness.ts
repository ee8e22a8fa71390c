import { memoised, reachableFrom } from "../../basics/collections.js";
import { referencesOf } from "../load/references.js";
import type { Registry } from "../registry.js";
import type { SchemaNode } from "../types.js";
import { appliedSubschemasOf, subschemasOf } from "../walk.js";
import { faultsOfSubschema } from "./subschema.js";

/** A node's subschemas, definitions included, and the targets of its references. */
export function partsAndTargetsOf(node: SchemaNode): SchemaNode[] {
  const references = referencesOf(node);
  if (references.length === 0) return subschemasOf(node);
  return [...subschemasOf(node), ...references.flatMap((reference) => reference.node ?? [])];
}

function hasError(node: SchemaNode): boolean {
  return faultsOfSubschema(node).some(({ fault }) => fault.severity !== "warning");
}

/** Whether no error can be reached by way of `next`. What is found clean is never searched again. */
function cleanAlong(next: (node: SchemaNode) => SchemaNode[]): (node: SchemaNode) => boolean {
  const cleanIn = memoised((_registry: Registry) => new Set<SchemaNode>());
  return memoised((start: SchemaNode): boolean => {
    const clean = cleanIn(start.document.registry);
    const reached = reachableFrom(start, (node) => (clean.has(node) || hasError(node) ? [] : next(node)));
    if (reached.some(hasError)) return false;
    for (const node of reached) clean.add(node);
    return true;
  });
}

/** Whether a node and all that it holds or refers to are free of errors, so that it is safe to use. */
export const isSound = cleanAlong(partsAndTargetsOf);

/** Weaker than `isSound`: an error in a definition that the node never uses does not count. */
export const canJudge = cleanAlong((node) => appliedSubschemasOf(node));
