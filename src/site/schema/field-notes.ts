import { appendTo, memoised } from "../../basics/collections.js";
import type { Json } from "../../data/json.js";
import { MAX_DEPTH } from "../../findings/limits.js";
import { anyCondition } from "../../generators/reference/rows.js";
import { valuesOfMap } from "../../generators/reference/type-words.js";
import type { Property, Shape } from "../../schema/shape.js";

/* Details of a property that the site shows, and that a row of a generated table has no room for. */

const propertiesByName = memoised(
  ({ properties }: Shape): ReadonlyMap<string, Property> => new Map(properties.map((one) => [one.name, one])),
);

/** The property of an object, or of the objects in a list or map. */
export function propertyIn(holder: Shape | undefined, name: string): Property | undefined {
  let shape = holder;
  // The limit is for a schema whose items refer to itself.
  for (let depth = 0; shape !== undefined && depth < MAX_DEPTH; depth++) {
    if (shape.properties.length > 0) return propertiesByName(shape).get(name);
    shape = typeof shape.items === "boolean" ? valuesOfMap(shape) : shape.items;
  }
  return undefined;
}

export function examplesOfProperty(property: Property | undefined): readonly Json[] {
  const examples = property?.shape.keyword("examples");
  const single = property?.shape.keyword("example");
  return [...(Array.isArray(examples) ? examples : []), ...(single === undefined ? [] : [single])];
}

/** The descriptions that a property has only under a condition (`if`/`then`), each with that condition. */
export function conditionalMeanings(
  property: Property | undefined,
  shown: string | undefined,
): { condition: string; description: string }[] {
  const conditions = new Map<string, string[]>();
  for (const { condition, shape } of property?.narrowings ?? []) {
    if (shape.description !== undefined && shape.description !== shown)
      appendTo(conditions, shape.description, condition);
  }
  return [...conditions].map(([description, all]) => ({ condition: anyCondition(all), description }));
}
