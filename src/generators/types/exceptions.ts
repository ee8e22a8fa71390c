import { allows, isContainer, type Json, jsonTypeOf } from "../../data/json.js";
import { examplesOf } from "../../schema/examples.js";
import { matchesPattern } from "../../schema/shape/children.js";
import { statedTypes } from "../../schema/shape/types.js";
import type { Shape } from "../../schema/shape.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";
import { isValid } from "../../schema/validate.js";
import { typesToAccept } from "./json-types.js";

/**
 * The shapes whose type is only guessed (see `typesToAccept`), and where an example proves the guess wrong:
 * `{properties: {...}}` at a place where a valid example has a string.
 */
export function shapesTooNarrowFor(roots: readonly SchemaNode[]): Set<Shape> {
  const found = new Set<Shape>();
  for (const root of roots) {
    for (const example of examplesOf(root)) visit(shapeOf(root), example.value, found);
  }
  return found;
}

/** @param above The unions that led here for this same value, so that one which holds itself ends. */
function visit(shape: Shape | boolean, value: Json, found: Set<Shape>, above: readonly Shape[] = []): void {
  if (typeof shape === "boolean" || above.includes(shape)) return;
  const types = typesToAccept(shape);
  if (types !== undefined && !allows(types, jsonTypeOf(value))) {
    if (statedTypes(shape.nodes) === undefined && fits(shape, value)) found.add(shape);
    return;
  }
  if (!isContainer(value)) return;
  for (const [key, member] of Object.entries(value)) {
    const shapes = Array.isArray(value)
      ? [shape.prefixItems[Number(key)] ?? shape.items]
      : shapesOfMember(shape, key);
    for (const one of shapes) visit(one, member, found);
  }
  const branch = shape.branches.find(({ node }) => isValid(node, value));
  if (branch !== undefined) visit(branch.own, value, found, [...above, shape]);
}

function shapesOfMember(object: Shape, name: string): (Shape | boolean)[] {
  const property = object.properties.find((one) => one.name === name);
  if (property !== undefined) return [property.shape];
  const matching = object.patternProperties.filter(({ pattern }) => matchesPattern(pattern, name));
  return matching.length > 0 ? matching.map(({ shape }) => shape) : [object.additionalProperties];
}

function fits(shape: Shape, value: Json): boolean {
  if (shape.nodes.length > 0) return shape.nodes.every((node) => isValid(node, value));
  return shape.branches.some((branch) => isValid(branch.node, value));
}
