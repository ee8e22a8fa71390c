import { memoised, reachableFrom } from "../../basics/collections.js";
import type { Fault } from "../../findings/finding.js";
import { wholeSchemaAround } from "../entries.js";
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

function hasErrorBesidesDeadEnds(node: SchemaNode): boolean {
  return faultsOfSubschema(node).some(({ fault }) => fault.severity !== "warning" && !isDeadEnd(fault));
}

/** The fault of a reference that leads nowhere. Validation ends with it for a value that gets there. */
export function isDeadEnd(fault: Pick<Fault, "code">): boolean {
  return fault.code === "ref-unresolved";
}

type NodeTest = (node: SchemaNode) => boolean;

/**
 * Makes a test for "no faulty node can be reached from here by `next`". Nodes that were found clean are not searched
 * again.
 */
function cleanAlong(next: (node: SchemaNode) => SchemaNode[], isFaulty: NodeTest = hasError): NodeTest {
  const cleanIn = memoised((_registry: Registry) => new Set<SchemaNode>());
  return memoised((start: SchemaNode): boolean => {
    const clean = cleanIn(start.document.registry);
    const reached = reachableFrom(start, (node) => (clean.has(node) || isFaulty(node) ? [] : next(node)));
    if (reached.some(isFaulty)) return false;
    for (const node of reached) clean.add(node);
    return true;
  });
}

const hasOnlyCleanParts = cleanAlong(partsAndTargetsOf);

/** Whether a node and all that it holds or refers to are free of errors, so that it is safe to use. */
export function isSound(node: SchemaNode): boolean {
  const { root, registry, file } = node.document;
  return (node === root && registry.isKnownSound(file)) || hasOnlyCleanParts(node);
}

/** Whether the whole schema that a node is a part of is sound. */
export function isSoundAround(node: SchemaNode): boolean {
  return isSound(wholeSchemaAround(node));
}

/** Weaker than `isSound`: an error in a definition that the node never uses does not count. */
export const canJudge = cleanAlong((node) => appliedSubschemasOf(node));

/** Like `canJudge`, but a dead `$ref` does not count: values that never reach it can still be checked. */
export const canJudgeSome = cleanAlong((node) => appliedSubschemasOf(node), hasErrorBesidesDeadEnds);
