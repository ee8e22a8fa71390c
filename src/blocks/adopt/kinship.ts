import { isJsonObject, jsonEquals } from "../../data/json.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import type { Shape } from "../../schema/shape.js";
import type { Candidate } from "./candidates.js";
import { formsOf } from "./forms.js";
import { familyOf } from "./hints.js";
import type { Target } from "./targets.js";

/** Whether it matters little which is chosen: they are versions of one schema, or say the same of every key shown. */
export function areAkin(left: Candidate, right: Candidate): boolean {
  const agreeOn = (key: string): boolean => areAlike(shapeAt(left.target, key), shapeAt(right.target, key));
  return (
    left.within !== right.within ||
    familyOf(left.target.node) === familyOf(right.target.node) ||
    isBuiltFrom(left.target, right.target) ||
    isBuiltFrom(right.target, left.target) ||
    left.values.flat().every((value) => isJsonObject(value) && Object.keys(value).every(agreeOn))
  );
}

function isBuiltFrom(whole: Target, part: Target): boolean {
  return formsOf(whole.shape).some(({ shape }) => shape.nodes.includes(part.node));
}

/** The shape of a property of the target, or of its items. */
function shapeAt({ shape }: Target, key: string): Shape | undefined {
  const forms = formsOf(shape).flatMap((form) => [form, ...form.items.flatMap(formsOf)]);
  return forms.find(({ members }) => members.has(key))?.members.get(key)?.shapes[0];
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
