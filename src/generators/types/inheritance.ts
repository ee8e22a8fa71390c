import { allows, jsonEquals } from "../../data/json.js";
import type { Property, Shape } from "../../schema/shape.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";
import { aliasedBy, isScalar, isWrittenForOneEntry } from "../definitions.js";
import { propertiesOfInnerCases } from "./conditions.js";
import { typesToAccept } from "./json-types.js";
import { isOverridden } from "./overrides.js";

/** The definitions that a shape includes through `$ref` and can list after `extends`. No two share a property. */
export function basesOf(shape: Shape): SchemaNode[] {
  const bases: SchemaNode[] = [];
  const covered = new Set<string>();
  for (const node of shape.definition === undefined ? [] : shape.nodes) {
    const target = node.referenced();
    if (target === undefined || isWrittenForOneEntry(shapeOf(node))) continue;
    const base = shapeOf(target);
    const isNew = base.properties.length > 0 && base.properties.every(({ name }) => !covered.has(name));
    const isInterface =
      base.branches.length === 0 && base.choices === undefined && typesToAccept(base)?.join() === "object";
    if (base === shape || !isNew || !isInterface || !canExtend(shape, base)) continue;
    bases.push(target);
    for (const { name } of base.properties) covered.add(name);
  }
  return bases;
}

/** Whether TypeScript is sure to accept `interface Shape extends Base`. */
export function canExtend(shape: Shape, base: Shape): boolean {
  if (hasTypedIndex(shape) || hasTypedIndex(base) || isOverridden(base)) return false;
  const own = new Map(shape.properties.map((property) => [property.name, property]));
  return (
    [...propertiesOfInnerCases(base).keys()].every(
      (name) => !own.has(name) && !shape.forbidden.includes(name),
    ) &&
    base.forbidden.every((name) => !own.has(name)) &&
    base.properties.every((inherited) => {
      const property = own.get(inherited.name);
      if (property === undefined) return !inherited.required;
      // Its own type may be `unknown`, which is wider than the one that it inherits.
      if (property.conditional) return isInherited(property, inherited);
      return property.shape === inherited.shape || narrows(property.shape, inherited.shape);
    })
  );
}

/** Whether a property is the same as the inherited one, and so need not be written again. */
export function isInherited(property: Property, inherited: Property | undefined): boolean {
  return property.shape === inherited?.shape && property.required === inherited.required;
}

function hasTypedIndex(shape: Shape): boolean {
  return shape.patternProperties.length > 0 || typeof shape.additionalProperties !== "boolean";
}

function narrows(narrow: Shape, wide: Shape): boolean {
  const definition = aliasedBy(narrow);
  if (definition !== undefined && definition === aliasedBy(wide)) return true;
  if (wide.branches.length > 0 || isOverridden(wide) || isOverridden(narrow)) return false;
  if (wide.types === undefined) return true;
  if (!isScalar(narrow)) return false;
  const { types, choices } = wide;
  if (choices === undefined) return narrow.types?.every((type) => allows(types, type)) ?? false;
  return (
    narrow.choices?.every(({ value }) => choices.some((choice) => jsonEquals(choice.value, value))) ?? false
  );
}
