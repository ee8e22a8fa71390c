import { memoised } from "../../basics/collections.js";
import { memberOf } from "../../data/json.js";
import { MAX_DEPTH } from "../../findings/limits.js";
import { byCodeUnit, someOf } from "../../findings/wording.js";
import { subschemasIn } from "../entries.js";
import type { SchemaDocument, SchemaNode } from "../types.js";
import { inPlaceSubschemasOf } from "../walk.js";
import { invalidAt, type SchemaFault } from "./schema-fault.js";

interface CycleSearchFrame {
  readonly node: SchemaNode;
  readonly pending: SchemaNode[];
}

/** Describing a cycle takes time, and one is enough to refuse a schema, so only this many are reported. */
const MOST_CYCLES = 100;

/**
 * Finds references that come back to their start without entering a property or an item, such as `{ "allOf": [{
 * "$ref": "#" }] }`. Checking a value against one would never end. Each cycle is reported at one of its schemas, the
 * same one whichever file the search starts from. A chain of references that is too long is reported too.
 */
export const cyclesFrom = memoised((document: SchemaDocument): ReadonlyMap<SchemaNode, SchemaFault> => {
  const faults = new Map<SchemaNode, SchemaFault>();
  /** For each schema whose search has ended, the most references that follow one another from it. */
  const finished = new Map<SchemaNode, number>();
  const depths = new Map<SchemaNode, number>();
  const path: CycleSearchFrame[] = [];
  const enter = (node: SchemaNode): void => {
    const depth = depths.get(node);
    if (finished.has(node)) return;
    if (depth === undefined) {
      depths.set(node, path.length);
      path.push({ node, pending: successorsOf(node) });
    } else if (faults.size < MOST_CYCLES) {
      const cycle = path
        .slice(depth)
        .map((visit) => visit.node)
        .filter(hasPlainReference)
        .sort(byPlace);
      faults.set(cycle[0] as SchemaNode, describe(cycle));
    }
  };
  const leave = (node: SchemaNode): void => {
    const below = successorsOf(node).reduce((most, next) => Math.max(most, finished.get(next) ?? 0), 0);
    const length = below + Number(hasPlainReference(node));
    finished.set(node, length);
    const passesLimit = below === MAX_DEPTH && length > below;
    if (passesLimit && !faults.has(node)) faults.set(node, tooLong(node));
  };
  for (const start of subschemasIn(document).filter(hasPlainReference)) {
    enter(start);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const next = visit.pending.pop();
      if (next) enter(next);
      else leave((path.pop() as CycleSearchFrame).node);
    }
  }
  return faults;
});

function hasPlainReference(node: SchemaNode): boolean {
  return typeof memberOf(node.value, "$ref") === "string";
}

/** Dynamic references are left out: where they lead is known only while a value is being checked. */
function successorsOf(node: SchemaNode): SchemaNode[] {
  const dynamicTarget = hasPlainReference(node) ? undefined : node.referenced();
  return inPlaceSubschemasOf(node).filter((next) => next !== dynamicTarget);
}

function byPlace(left: SchemaNode, right: SchemaNode): number {
  return byCodeUnit(left.document.file, right.document.file) || byCodeUnit(left.pointer, right.pointer);
}

function tooLong(node: SchemaNode): SchemaFault {
  const message = `More than ${MAX_DEPTH} references follow one another from here, all for the same value.`;
  const hint = "Refer to the last schema of the chain directly.";
  return { node: node.child("$ref") as SchemaNode, fault: { code: "limit-exceeded", message, hint } };
}

function describe(cycle: readonly SchemaNode[]): SchemaFault {
  const [first, ...others] = cycle.map((node) => node.child("$ref")) as [SchemaNode, ...SchemaNode[]];
  const links = others.map(({ value }) => `"${value}"`);
  const through = links.length > 0 ? `, through ${someOf(links, "and")},` : "";
  return invalidAt(
    first,
    `The reference "${first.value}" leads${through} back to itself without end.`,
    "A schema may refer to itself only for a property or an item of the value.",
  );
}
