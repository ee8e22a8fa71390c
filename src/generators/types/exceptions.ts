import { allows, isJsonObject, type Json, jsonTypeOf, memberOf } from "../../data/json.js";
import { examplesOf } from "../../schema/examples.js";
import { statedTypes } from "../../schema/shape/types.js";
import type { Property, Shape } from "../../schema/shape.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";
import { isValid } from "../../schema/validate.js";

/**
 * A type is narrower than its schema in two places: where `type` is absent and was inferred, and where a
 * property is declared only under a condition. These are the shapes at which an example proves that too narrow.
 */
export function shapesTooNarrowFor(roots: readonly SchemaNode[]): Set<Shape> {
  const found = new Set<Shape>();
  for (const root of roots) {
    for (const example of examplesOf(root)) visit(shapeOf(root), example.value, found);
  }
  return found;
}

function visit(shape: Shape | boolean, value: Json, found: Set<Shape>): void {
  if (typeof shape === "boolean") return;
  if (shape.types !== undefined && !allows(shape.types, jsonTypeOf(value))) {
    if (statedTypes(shape.nodes) === undefined && fits(shape, value)) found.add(shape);
  } else if (Array.isArray(value)) {
    const { prefixItems, items } = shape;
    for (const [index, item] of value.entries()) visit(prefixItems[index] ?? items, item, found);
  } else if (isJsonObject(value)) {
    for (const property of shape.properties) visitMember(property, memberOf(value, property.name), found);
  }
}

function visitMember({ shape, conditional }: Property, value: Json | undefined, found: Set<Shape>): void {
  if (value === undefined) return;
  if (conditional && !fits(shape, value)) found.add(shape);
  else visit(shape, value, found);
}

function fits(shape: Shape, value: Json): boolean {
  if (shape.nodes.length > 0) return shape.nodes.every((node) => isValid(node, value));
  return shape.branches.some((branch) => isValid(branch.node, value));
}
