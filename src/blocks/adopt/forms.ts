import { memoised } from "../../basics/collections.js";
import { isJsonObject, type Json, type JsonType, jsonTypeOf } from "../../data/json.js";
import { compilePattern, patternError } from "../../schema/keywords/patterns.js";
import type { Shape } from "../../schema/shape.js";
import { weightOfKey } from "./words.js";

export interface Member {
  /** Its own shape, then those that conditions give it. */
  readonly shapes: readonly Shape[];
  readonly required: boolean;
  readonly weight: number;
}

/** One way that a value of some schema can look: a shape with every union decided. */
export interface Form {
  readonly shape: Shape;
  readonly members: ReadonlyMap<string, Member>;
  readonly patterns: readonly { readonly pattern: RegExp; readonly shape: Shape }[];
  /** What undeclared properties are held to, which makes the object a map. */
  readonly others: Shape | undefined;
  readonly items: readonly Shape[];
}

export const formsOf = memoised((shape: Shape): Form[] => shape.cases.map(formOf));

function formOf(shape: Shape): Form {
  const { additionalProperties, items } = shape;
  const members = shape.properties.map(({ name, shape: own, narrowings, required }): [string, Member] => [
    name,
    { shapes: [own, ...narrowings.map((narrowing) => narrowing.shape)], required, weight: weightOfKey(name) },
  ]);
  return {
    shape,
    members: new Map(members),
    patterns: shape.patternProperties
      .filter(({ pattern }) => patternError(pattern) === undefined)
      .map(({ pattern, shape: held }) => ({ pattern: compilePattern(pattern), shape: held })),
    others: typeof additionalProperties === "boolean" ? undefined : additionalProperties,
    items: typeof items === "boolean" ? shape.prefixItems : [...shape.prefixItems, items],
  };
}

/** The shapes that a form gives a key that it does not declare. */
export function undeclaredShapes({ patterns, others }: Form, key: string): Shape[] {
  const matched = patterns.filter(({ pattern }) => pattern.test(key)).map(({ shape }) => shape);
  return matched.length === 0 && others !== undefined ? [others] : matched;
}

/** The shapes of a list's items or a map's values. */
export function elementShapes({ items, patterns, others }: Form): Shape[] {
  return [...items, ...patterns.map(({ shape }) => shape), ...(others ? [others] : [])];
}

export function allowsTypeOf({ types }: Shape, value: Json): boolean {
  const type = jsonTypeOf(value);
  return types === undefined || types.includes(type) || (type === "integer" && types.includes("number"));
}

/** Whether a shape wants a scalar where the value is one, if of another type. */
export function wantsScalarLike({ types = [] }: Shape, value: Json): boolean {
  const isScalarType = (type: JsonType): boolean => type !== "object" && type !== "array";
  return !isJsonObject(value) && !Array.isArray(value) && types.some(isScalarType);
}
