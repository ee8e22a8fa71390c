import { allows, type JsonType, memberOf } from "../../data/json.js";
import { typesIn } from "../../schema/keywords/type.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import { statedTypes, unite } from "../../schema/shape/types.js";
import type { Shape } from "../../schema/shape.js";

export const EVERY_TYPE: readonly JsonType[] = ["object", "array", "string", "number", "boolean", "null"];

const known = new WeakMap<Shape, readonly JsonType[] | undefined>();

/**
 * The JSON types that a shape's TypeScript type must accept. Undefined: all of them.
 *
 * `Shape.types` guesses from any keyword, but `{minLength: 1}` and `{additionalProperties: true}` both accept 5.
 * Only one guess is kept here: a schema that names properties is an object, and one that describes items is
 * an array. Many schemas leave `type` out there, and `config.server.port` must still compile.
 */
export function typesToAccept(shape: Shape): readonly JsonType[] | undefined {
  if (!known.has(shape)) {
    // Set first, so that a branch which leads back here finds "all" instead of looping.
    known.set(shape, undefined);
    known.set(shape, findTypes(shape));
  }
  return known.get(shape);
}

function findTypes(shape: Shape): readonly JsonType[] | undefined {
  const { types, choices, nodes, branches } = shape;
  if (types === undefined || choices !== undefined || statedTypes(nodes) !== undefined) return types;
  if (branches.length > 0 && branches.every(({ own }) => typesToAccept(own) !== undefined)) return types;
  const described = describedTypes(shape);
  return described.length === 0 ? undefined : unite([...types, ...described]);
}

function describedTypes({ properties, prefixItems, items }: Shape): JsonType[] {
  const constrains = (item: Shape | boolean): boolean =>
    typeof item !== "boolean" && item.nodes.some((node) => Object.keys(constraintsOf(node)).length > 0);
  const described: JsonType[] = [];
  if (properties.some(({ conditional }) => !conditional)) described.push("object");
  if (prefixItems.length > 0 || constrains(items)) described.push("array");
  return described;
}

/**
 * Up to draft 07, a `type` beside a `$ref` is ignored, but it shows that a guess is too narrow.
 * `{$ref: X, type: ["boolean", "object"]}` gives `["boolean"]` if X is only guessed to be an object.
 */
export function typesBesideReference(shape: Shape): JsonType[] {
  const accepted = typesToAccept(shape);
  if (accepted === undefined || shape.choices !== undefined || statedTypes(shape.nodes) !== undefined)
    return [];
  const written = typesIn(memberOf(shape.nodes[0]?.value, "type")) as JsonType[];
  return written.filter((type) => allows(EVERY_TYPE, type) && !allows(accepted, type));
}
