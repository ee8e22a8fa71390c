import { memoised, reachableFrom } from "../../basics/collections.js";
import { keysOfPointer } from "../../data/pointer.js";
import type { Fault } from "../../findings/finding.js";
import { wholeSchemaAround } from "../entries.js";
import { referencesOf } from "../load/references.js";
import type { Registry } from "../registry.js";
import type { SchemaNode } from "../types.js";
import { appliedSubschemasOf, subschemasOf } from "../walk.js";
import type { SchemaFault } from "./schema-fault.js";
import { faultsOfSubschema } from "./subschema.js";

const RUINOUS = new Set([undefined, "$schema", "$ref", "$dynamicRef", "$recursiveRef"]);

/** A node's subschemas, definitions included, and the targets of its references. */
export function partsAndTargetsOf(node: SchemaNode): SchemaNode[] {
  const references = referencesOf(node);
  if (references.length === 0) return subschemasOf(node);
  return [...subschemasOf(node), ...references.flatMap((reference) => reference.node ?? [])];
}

export function errorsOf(node: SchemaNode): SchemaFault[] {
  return faultsOfSubschema(node).filter(isSchemaError);
}

function hasError(node: SchemaNode): boolean {
  return faultsOfSubschema(node).some(isSchemaError);
}

function isSchemaError({ fault }: SchemaFault): boolean {
  return fault.severity !== "warning";
}

/** An unknown draft or a circle of references leaves the meaning of the whole schema in doubt. */
function hasRuinousError(node: SchemaNode): boolean {
  return errorsOf(node).some((error) => !isDeadEnd(error.fault) && RUINOUS.has(keywordAt(error.node, node)));
}

/** The keyword of `subschema` in which a node lies. Undefined for the subschema itself. */
export function keywordAt(node: SchemaNode, subschema: SchemaNode): string | undefined {
  return keysOfPointer(node.pointer.slice(subschema.pointer.length))[0];
}

/** The fault of a reference that leads nowhere. Validation ends with it for a value that gets there. */
export function isDeadEnd(fault: Pick<Fault, "code">): boolean {
  return fault.code === "ref-unresolved";
}

/** Whether a fault that was met in checking data lies in the schema. It is reported there, and not at the data. */
export function isFaultOfSchema(fault: Pick<Fault, "code">): boolean {
  return isDeadEnd(fault) || fault.code === "schema-invalid";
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

/** Like `canJudge`, but a dead `$ref` or a malformed keyword does not count: `validatePastFaults` applies the rest. */
export const canJudgeSome = cleanAlong((node) => appliedSubschemasOf(node), hasRuinousError);
