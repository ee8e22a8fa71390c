import { isJsonObject, jsonEquals } from "../../data/json.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import type { Shape } from "../../schema/shape.js";
import type { Candidate } from "./candidates.js";
import { flatCasesOf } from "./cases.js";
import { familyOf } from "./hints.js";
import type { Target } from "./targets.js";

const DEFINITION = /^\/(?:\$defs|definitions|components\/schemas)\//;

/**
 * Whether either candidate would do: they are versions of one schema or definition, one includes the other, or they agree on
 * every key in the block.
 */
export function areInterchangeable(left: Candidate, right: Candidate): boolean {
  const agreeOn = (key: string): boolean => areAlike(shapeAt(left.target, key), shapeAt(right.target, key));
  return (
    left.within !== right.within ||
    familyOf(left.target.node) === familyOf(right.target.node) ||
    (left.target.node.pointer === right.target.node.pointer && DEFINITION.test(left.target.node.pointer)) ||
    isBuiltFrom(left.target, right.target) ||
    isBuiltFrom(right.target, left.target) ||
    left.values.flat().every((value) => isJsonObject(value) && Object.keys(value).every(agreeOn))
  );
}

function isBuiltFrom(whole: Target, part: Target): boolean {
  return flatCasesOf(whole.shape).some(({ shape }) => shape.nodes.includes(part.node));
}

/** The shape of a property of the target, or of its items. */
function shapeAt({ shape }: Target, key: string): Shape | undefined {
  const cases = flatCasesOf(shape).flatMap((flatCase) => [flatCase, ...flatCase.items.flatMap(flatCasesOf)]);
  return cases.find(({ members }) => members.has(key))?.members.get(key)?.shapes[0];
}

function areAlike(left: Shape | undefined, right: Shape | undefined): boolean {
  if (left === undefined || right === undefined) return left === right;
  const [leftDefinition, rightDefinition] = [left, right].map(({ definition, items }) =>
    typeof items === "boolean" ? definition : (items.definition ?? definition),
  );
  if (leftDefinition || rightDefinition) return leftDefinition === rightDefinition;
  const [leftKeywords, rightKeywords] = [left, right].map(({ nodes: [node] }) => node && constraintsOf(node));
  return jsonEquals(leftKeywords, rightKeywords);
}
