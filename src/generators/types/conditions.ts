import { appendTo, memoised } from "../../basics/collections.js";
import { alternativesIn, constraint, declares, flatten, named, subschema } from "../../schema/shape/nodes.js";
import type { Property, Shape } from "../../schema/shape.js";
import type { SchemaNode } from "../../schema/types.js";
import { subschemasUnder } from "../../schema/walk.js";
import { casesOf, declaredBy } from "../cases.js";
import { isCoveredInEveryCase } from "./every-case.js";

const ALLOW_UNNAMED = ["patternProperties", "additionalProperties", "unevaluatedProperties"];

/**
 * Whether a property must fit its shape whenever it is there. With `{if: A, then: {properties: {size: B}}}`
 * it need not: where A is false, `size` can be anything, unless another condition describes it or
 * `unevaluatedProperties` refuses it.
 */
export function isAlwaysDescribed(property: Property, object: Shape): boolean {
  return (
    !property.conditional ||
    isRefusedOtherwise(property, object) ||
    isCoveredInEveryCase(object, property.name)
  );
}

function isRefusedOtherwise({ name, narrowings }: Property, object: Shape): boolean {
  if (object.additionalProperties !== false) return false;
  const listed = new Set(narrowings.map(({ shape }) => shape.nodes[0]));
  const letsThrough = (node: SchemaNode): boolean =>
    allowsUnnamed(node) || (declares(node, name) && !listed.has(node.child("properties", name)));
  // An `if` lets the property through only when it holds, and then its `then` describes the property.
  const isThenDescribing = (node: SchemaNode): boolean =>
    flatten(subschemasUnder(node, "then")).nodes.some((one) => declares(one, name));
  return (
    !optionalSubschemas(object).some(letsThrough) || !findOptional(object, isThenDescribing).some(letsThrough)
  );
}

/**
 * Whether `unevaluatedProperties` lets through a property that the shape does not list,
 * such as one that is declared in an `anyOf` inside a `then`.
 */
export function allowsUnlisted(object: Shape): boolean {
  if (object.additionalProperties === true || object.keyword("additionalProperties") !== undefined)
    return false;
  const listed = new Set([...object.properties.map(({ name }) => name), ...object.forbidden]);
  return optionalSubschemas(object).some(
    (node) => allowsUnnamed(node) || named(node, "properties").some(([name]) => !listed.has(name)),
  );
}

/**
 * The properties that only a union inside a condition declares, each with the shapes that it may have. There are
 * none unless `unevaluatedProperties` refuses them in every other case.
 */
export const propertiesOfInnerCases = memoised((object: Shape): ReadonlyMap<string, Shape[]> => {
  const found = new Map<string, Shape[]>();
  const isClosed = object.additionalProperties === false && object.patternProperties.length === 0;
  if (!isClosed || object.branches.length > 0 || !allowsUnlisted(object)) return found;
  const cases = casesOf(object);
  const inCases = new Set(cases.flatMap(({ own }) => own.nodes));
  const optional = optionalSubschemas(object);
  if (optional.some(allowsUnnamed)) return found;
  for (const { own } of cases) for (const [name, shape] of declaredBy(own)) appendTo(found, name, shape);
  // An `if` lets a property through too.
  const tests = [...object.nodes, ...optional].flatMap((node) => subschema(node, "if") ?? []);
  const elsewhere = [...optional.filter((node) => !inCases.has(node)), ...flatten(tests).nodes];
  for (const node of elsewhere) for (const [name] of named(node, "properties")) found.delete(name);
  for (const name of [...object.properties.map((one) => one.name), ...object.forbidden]) found.delete(name);
  return found;
});

function allowsUnnamed(node: SchemaNode): boolean {
  return ALLOW_UNNAMED.some((keyword) => (constraint(node, keyword) ?? false) !== false);
}

/** The subschemas that apply to only some of a shape's values: conditions and open unions, at any depth. */
const optionalSubschemas = memoised((shape: Shape): SchemaNode[] => findOptional(shape, () => false));

function findOptional(shape: Shape, skipsIfOf: (node: SchemaNode) => boolean): SchemaNode[] {
  const always = new Set(shape.nodes);
  // A branch's `whole` holds the branch that was chosen, and the others of that union are ruled out.
  const isOpen = (union: readonly SchemaNode[]): boolean => !union.some((branch) => always.has(branch));
  const reached = new Set(always);
  for (const node of reached) {
    const keywords = skipsIfOf(node) ? ["then", "else"] : ["if", "then", "else"];
    const below = [
      ...keywords.flatMap((keyword) => subschema(node, keyword) ?? []),
      ...["dependentSchemas", "dependencies"].flatMap((key) => named(node, key).map(([, schema]) => schema)),
      ...alternativesIn(node).filter(isOpen).flat(),
    ];
    for (const next of flatten(below).nodes) reached.add(next);
  }
  return [...reached].filter((node) => !always.has(node));
}
