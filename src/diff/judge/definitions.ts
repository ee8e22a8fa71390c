import { jsonEquals } from "../../data/json.js";
import { preview } from "../../data/print.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import type { SchemaNode } from "../../schema/types.js";
import { entriesOf, isSchema } from "../../schema/walk.js";
import { code } from "../compare/label.js";
import { type Both, both, type Change, SIDES } from "../types.js";
import type { Universe } from "../view/universe.js";
import { changeAt } from "./change.js";
import { type JudgingTools, judgeSchemas } from "./judge.js";

/** By name; one inside another is `outer/inner`. */
function definitionsOf(root: SchemaNode): Map<string, SchemaNode> {
  const found: [string, SchemaNode][] = [["", root]];
  for (const [path, holder] of found) {
    const entries = ["definitions", "$defs"].flatMap((keyword) => entriesOf(holder.child(keyword)));
    for (const [name, node] of entries) {
      if (isSchema(node)) found.push([holder === root ? name : `${path}/${name}`, node]);
    }
  }
  return new Map(found.slice(1));
}

/** A library is a file with definitions and no constraint but `type`. It exists for other files to refer to. */
function isLibrary(root: SchemaNode): boolean {
  return (
    Object.keys(constraintsOf(root)).every((keyword) => keyword === "type") && definitionsOf(root).size > 0
  );
}

/** The definitions of a library are each judged as a schema. Elsewhere, those in use were judged with the root. */
export function judgeDefinitions(tools: JudgingTools): Change[] {
  const { universe } = tools.comparison;
  const definitions = both((side) => definitionsOf(universe.roots[side]));
  const names = [...new Set([...definitions.after.keys(), ...definitions.before.keys()])];
  const nodesOf = (name: string): Both<SchemaNode | undefined> => both((side) => definitions[side].get(name));
  if (isLibrary(universe.roots.before))
    return names.flatMap((name) => judgePublished(tools, name, nodesOf(name)));
  const used = new Set(SIDES.flatMap((side) => universe.reaches[side].nodes));
  // A definition that holds others is in use if one of them is.
  for (const node of used) if (node.parent) used.add(node.parent);
  const unused = both((side) => new Set([...definitions[side].values()].filter((node) => !used.has(node))));
  return names.flatMap((name) => noteUnused(universe, name, nodesOf(name), unused));
}

function judgePublished(
  tools: JudgingTools,
  name: string,
  { before, after }: Both<SchemaNode | undefined>,
): Change[] {
  const { universe } = tools.comparison;
  const title = `definition ${code(name)}`;
  if (before && after) {
    // A value of a definition is no whole document of this file, so it goes in the message and is not a witness.
    return judgeSchemas(tools, { before, after }, name).map(({ witness, ...change }) =>
      witness === undefined
        ? change
        : { ...change, message: `${change.message} That refuses ${code(preview(witness))}.` },
    );
  }
  if (after)
    return [changeAt(universe, after, { impact: "compatible", message: `There is a new ${title}.` })];
  const message = `The ${title} is removed, so references to it lead nowhere.`;
  const ruling = tools.directions.includes("backward")
    ? ({ impact: "breaking", direction: "backward" } as const)
    : ({ impact: "compatible" } as const);
  return before ? [changeAt(universe, before, { ...ruling, message })] : [];
}

function noteUnused(
  universe: Universe,
  name: string,
  nodes: Both<SchemaNode | undefined>,
  unused: Both<ReadonlySet<SchemaNode>>,
): Change[] {
  const node = nodes.after ?? nodes.before;
  if (!node || SIDES.some((side) => nodes[side] && !unused[side].has(nodes[side]))) return [];
  const isTwin = (other: SchemaNode): boolean =>
    jsonEquals(other.value, node.value) || universe.identical.holds(other, node);
  if (nodes.before && nodes.after && isTwin(nodes.before)) return [];
  // A definition that was only renamed is no change either.
  if ([...unused[nodes.after ? "before" : "after"]].some(isTwin)) return [];
  let fate = nodes.after ? "has changed" : "is removed";
  if (!nodes.before) fate = "is new";
  const message = `The definition ${code(name)}, which this schema does not use, ${fate}.`;
  return [changeAt(universe, node, { impact: "annotation", message })];
}
