import { memoised } from "../../basics/collections.js";
import { allows, isJsonObject, type Json, type JsonType, jsonTypeOf, memberOf } from "../../data/json.js";
import { usablePattern } from "../../schema/keywords/patterns.js";
import type { Shape } from "../../schema/shape.js";
import { weightOfKey } from "./words.js";

export interface CaseProperty {
  /** Its shape in `properties`, then those from `then`, `else` and dependencies. */
  readonly shapes: readonly Shape[];
  readonly required: boolean;
  readonly weight: number;
}

/** One of `Shape.cases`, indexed for comparing with many values. */
export interface FlatCase {
  readonly shape: Shape;
  readonly members: ReadonlyMap<string, CaseProperty>;
  readonly patterns: readonly { readonly pattern: RegExp; readonly shape: Shape }[];
  /** The shape of undeclared properties, if the object is a map. */
  readonly others: Shape | undefined;
  readonly items: readonly Shape[];
}

export const flatCasesOf = memoised((shape: Shape): FlatCase[] => shape.cases.map(flatCaseOf));

function flatCaseOf(shape: Shape): FlatCase {
  const { additionalProperties, items } = shape;
  const members = shape.properties.map(
    ({ name, shape: own, narrowings, required }): [string, CaseProperty] => [
      name,
      {
        shapes: [own, ...narrowings.map((narrowing) => narrowing.shape)],
        required,
        weight: weightOfKey(name),
      },
    ],
  );
  return {
    shape,
    members: new Map(members),
    patterns: shape.patternProperties.flatMap((each) => {
      const pattern = usablePattern(each.pattern);
      return pattern ? { pattern, shape: each.shape } : [];
    }),
    others: typeof additionalProperties === "boolean" ? undefined : additionalProperties,
    items: typeof items === "boolean" ? shape.prefixItems : [...shape.prefixItems, items],
  };
}

/** Whether a union has a branch that every object fits, so that checking one against it proves nothing. */
export const hasCatchAll = memoised((union: Shape): boolean => {
  const cases = flatCasesOf(union);
  const takesAnyObject = ({ members, patterns, shape }: FlatCase): boolean =>
    members.size + patterns.length === 0 &&
    shape.additionalProperties === true &&
    allowsTypeOf(shape, {}) &&
    shape.nodes.every((node) => memberOf(node.value, "$ref") === undefined || node.referenced());
  return cases.length > 1 && cases.some(takesAnyObject);
});

/** The shapes of a key that is not in `properties`: from the patterns that match it, else `additionalProperties`. */
export function undeclaredShapes({ patterns, others }: FlatCase, key: string): Shape[] {
  const matched = patterns.filter(({ pattern }) => pattern.test(key)).map(({ shape }) => shape);
  return matched.length === 0 && others !== undefined ? [others] : matched;
}

/** The shapes of a list's items or a map's values. */
export function elementShapes({ items, patterns, others }: FlatCase): Shape[] {
  return [...items, ...patterns.map(({ shape }) => shape), ...(others ? [others] : [])];
}

export function allowsTypeOf({ types }: Shape, value: Json): boolean {
  return types === undefined || allows(types, jsonTypeOf(value));
}

/** Whether the value is a scalar and the shape wants some scalar too: `"5"` for an integer, but not `[5]`. */
export function wantsScalarLike({ types = [] }: Shape, value: Json): boolean {
  const isScalarType = (type: JsonType): boolean => type !== "object" && type !== "array";
  return !isJsonObject(value) && !Array.isArray(value) && types.some(isScalarType);
}
