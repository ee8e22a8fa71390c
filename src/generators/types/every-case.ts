import { type Json, jsonEquals } from "../../data/json.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import { governing } from "../../schema/shape/children.js";
import {
  constraint,
  declares,
  flatten,
  named,
  refusesAll,
  requiredBy,
  subschema,
} from "../../schema/shape/nodes.js";
import type { Property, Shape } from "../../schema/shape.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";

/** A property that conditions may test, with one of its values. Undefined: the property is absent. */
interface TagValue {
  readonly name: string;
  readonly value: Json | undefined;
}

/**
 * Whether an object declares or refuses a property whichever way its conditions go: under both `then` and
 * `else`, or under a condition for each value of an enum (`kind` is `card`, `kind` is `cash`).
 */
export function isCoveredInEveryCase(object: Shape, property: string): boolean {
  /** @param above The conditions that led here, so that one which holds itself ends. */
  const covers = (node: SchemaNode, tag: TagValue | undefined, above: readonly SchemaNode[]): boolean => {
    if (declares(node, property) || governing(node, property).some(refusesAll)) return true;
    const test = subschema(node, "if");
    if (test === undefined || above.includes(node)) return false;
    const isCoveredUnder = (keyword: string): boolean => {
      const schema = subschema(node, keyword);
      return (
        schema !== undefined && flatten([schema]).nodes.some((one) => covers(one, tag, [...above, node]))
      );
    };
    const holds = tag && testResult(test, tag);
    return (holds === false || isCoveredUnder("then")) && (holds === true || isCoveredUnder("else"));
  };
  const isCoveredFor = (tag?: TagValue): boolean => object.nodes.some((node) => covers(node, tag, []));
  return isCoveredFor() || object.properties.some((tag) => valuesOf(tag)?.every(isCoveredFor));
}

function valuesOf({ name, shape, required, conditional }: Property): TagValue[] | undefined {
  if (shape.choices === undefined || conditional) return undefined;
  const values = [...shape.choices.map(({ value }) => value), ...(required ? [] : [undefined])];
  return values.map((value) => ({ name, value }));
}

/** The result of `{properties: {kind: {const: "card"}}}`. Undefined for a test that looks at more than the tag. */
function testResult(test: SchemaNode, { name, value }: TagValue): boolean | undefined {
  const tested = test.child("properties", name);
  const required = requiredBy(test);
  const isOfTagAlone =
    hasOnly(test, ["properties", "required", "type"]) &&
    (constraint(test, "type") ?? "object") === "object" &&
    [...named(test, "properties").map(([key]) => key), ...required].every((key) => key === name);
  if (!isOfTagAlone || tested === undefined || !hasOnly(tested, ["const", "enum", "type"])) return undefined;
  if (value === undefined) return required.length === 0;
  return shapeOf(tested).choices?.some((choice) => jsonEquals(choice.value, value));
}

function hasOnly(node: SchemaNode, keywords: readonly string[]): boolean {
  return Object.keys(constraintsOf(node)).every((keyword) => keywords.includes(keyword));
}
