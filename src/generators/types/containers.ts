import { reachableFrom } from "../../basics/collections.js";
import type { Shape } from "../../schema/shape.js";
import { isScalar } from "../definitions.js";
import { allowsUnlisted } from "./conditions.js";
import { authorsEnumOf } from "./overrides.js";
import { holdsObject, KEYWORD_TYPES, type Skeleton, tuple, union } from "./skeleton.js";

/** Optional tuple members are spelt as one tuple per length; past this, as a plain array. */
const MOST_OPTIONAL_ITEMS = 8;
/** `.*`, `^.+$` and the like. */
const MATCHES_ANY_NAME = /^(\^?\.(\*|\+|\{[01],\})\$?|\.?)$/;

/** What an undeclared property may be: any one of these, where `true` is anything and `false` is nothing. */
export function indexShapes(object: Shape): (Shape | boolean)[] {
  const { additionalProperties, patternProperties, branches } = object;
  // Under `unevaluatedProperties`, a branch may declare what its parent does not.
  const isLeftToBranches = branches.length > 0 && object.keyword("additionalProperties") === undefined;
  const isOpen = isLeftToBranches
    ? additionalProperties !== false || patternProperties.length > 0
    : allowsUnlisted(object);
  const coversAll = patternProperties.some(({ pattern }) => MATCHES_ANY_NAME.test(pattern));
  if (isOpen || (additionalProperties === true && !coversAll)) return [true];
  return [...patternProperties.map(({ shape }) => shape), !coversAll && additionalProperties];
}

/** An index signature must repeat the type of every property. If one is a nested object, `unknown` is shorter. */
export function indexBeside(propertyTypes: readonly Skeleton[], index: Skeleton): Skeleton {
  const isTyped = index !== KEYWORD_TYPES.never && index !== KEYWORD_TYPES.unknown;
  return isTyped && propertyTypes.some(holdsObject) ? KEYWORD_TYPES.unknown : index;
}

/**
 * Whether `Parent & Branch` could refuse a valid literal. For `{a?: unknown} & {[key: string]: "x"}`,
 * TypeScript reads `{a: "x"}` by the first part alone, takes `"x"` for any string, and refuses it.
 */
export function hidesIndexOf(parent: Shape, branch: Shape): boolean {
  const declared = new Set(branch.properties.map(({ name }) => name));
  if (parent.properties.every(({ name }) => declared.has(name))) return false;
  const mayHoldLiteral = (shape: Shape): boolean =>
    shape.choices !== undefined ||
    shape.branches.length > 0 ||
    (!isScalar(shape) && shape.types !== undefined);
  return branch.cases
    .flatMap(indexShapes)
    .some((shape) => typeof shape !== "boolean" && mayHoldLiteral(shape));
}

/** An array or a tuple, from the types of the shape's `prefixItems` and of the items after them. */
export function arrayType(shape: Shape, leading: readonly Skeleton[], rest: Skeleton): Skeleton {
  const minItems = Math.min(Number(shape.keyword("minItems") ?? 0), leading.length);
  if (
    leading.length === 0 ||
    leading.length - minItems > MOST_OPTIONAL_ITEMS ||
    isCircularRest(shape, rest)
  ) {
    return { type: "array", items: union([...leading, rest]) };
  }
  const hasRest =
    rest !== KEYWORD_TYPES.never && Number(shape.keyword("maxItems") ?? Infinity) > leading.length;
  return tuple(leading, minItems, hasRest && rest);
}

/** TypeScript refuses `type A = 1 | [string, ...A[][]]` as circular. */
function isCircularRest({ items }: Shape, rest: Skeleton): boolean {
  if (typeof items === "boolean" || !(rest.anyOf ?? [rest]).some(({ type }) => type === "array"))
    return false;
  const inside = (shape: Shape): Shape[] =>
    [shape.items, ...shape.prefixItems, ...shape.branches.map(({ own }) => own)].filter(
      (one) => typeof one !== "boolean",
    );
  return reachableFrom(items, inside).some((shape) => shape.items === items);
}

/** Whether a shape is a plain value or a list of them, written in place. */
export function needsNoName(shape: Shape): boolean {
  const isPlain = (one: Shape | boolean): boolean =>
    typeof one !== "boolean" &&
    isScalar(one) &&
    one.branches.length === 0 &&
    (one.definition ?? authorsEnumOf(one)) === undefined;
  const isList = shape.types?.join() === "array" && shape.prefixItems.length + shape.branches.length === 0;
  return isPlain(shape) || (isList && shape.definition === undefined && isPlain(shape.items));
}
