import { isJsonObject, type Json, jsonEquals, memberOf } from "../../data/json.js";
import { keysOfPointer } from "../../data/pointer.js";
import { preview } from "../../data/print.js";
import { codeSpan } from "../../markdown/escape.js";
import { matchesPattern } from "../../schema/shape/children.js";
import type { Shape } from "../../schema/shape.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";

const MOST_VALUES = 20;

/**
 * What a schema says of the property at `pointer` in `value`, as Markdown. Undefined if it does not declare it.
 * `above` holds the keys from the top of the schema's data down to `value`.
 */
export function describeProperty(
  node: SchemaNode,
  above: readonly string[],
  value: Json,
  pointer: string,
): string | undefined {
  let shapes = above.reduce((outer, key) => membersOf(outer, key), [shapeOf(node)]);
  let holder: Json | undefined = value;
  let isRequired = false;
  const keys = keysOfPointer(pointer);
  for (const key of keys) {
    const cases = casesFitting(shapes, holder);
    isRequired = cases.every(({ properties }) =>
      properties.some((each) => each.name === key && each.required),
    );
    shapes = membersOf(cases, key);
    holder = holder === undefined ? undefined : (holder as Record<string, Json>)[key];
  }
  return shapes.length === 0 ? undefined : markdownOf(keys.at(-1) ?? "", shapes, isRequired);
}

/** The cases whose constants the value has, such as `"kind": "card"`. All of them if it has those of none. */
function casesFitting(shapes: readonly Shape[], value: Json | undefined): Shape[] {
  const cases = shapes.flatMap((shape) => shape.cases);
  if (!isJsonObject(value)) return cases;
  const fitting = cases.filter(({ properties }) =>
    properties.every(({ name, shape: { choices } }) => {
      const member = memberOf(value, name);
      return member === undefined || choices?.length !== 1 || jsonEquals(choices[0]?.value, member);
    }),
  );
  return fitting.length > 0 ? fitting : cases;
}

function membersOf(shapes: readonly Shape[], key: string): Shape[] {
  const members = shapes
    .flatMap((shape) => shape.cases)
    .map((shape) =>
      shape.types?.includes("array") && /^\d+$/.test(key)
        ? (shape.prefixItems[Number(key)] ?? shape.items)
        : (shape.properties.find(({ name }) => name === key)?.shape ??
          shape.patternProperties.find(({ pattern }) => matchesPattern(pattern, key))?.shape ??
          shape.additionalProperties),
    );
  return [...new Set(members.filter((member) => typeof member !== "boolean"))];
}

function markdownOf(name: string, shapes: readonly Shape[], isRequired: boolean): string {
  const distinct = (texts: (shape: Shape) => readonly string[]): string[] => [
    ...new Set(shapes.flatMap(texts)),
  ];
  const types = distinct((shape) => shape.types ?? ["any"]).join(" or ");
  const isClosed = shapes.every(({ choices }) => choices !== undefined && choices.length <= MOST_VALUES);
  const values = distinct(({ choices = [] }) => choices.map(({ value }) => codeSpan(preview(value))));
  const defaults = distinct((shape) => {
    const value = shape.keyword("default");
    return value === undefined ? [] : [codeSpan(preview(value))];
  });
  const isDeprecated = shapes.every((shape) => shape.keyword("deprecated") === true);
  return [
    `${codeSpan(name)}: ${types}${isRequired ? ", required" : ""}${isDeprecated ? ", deprecated" : ""}`,
    ...distinct(({ description, title }) => [description ?? title ?? []].flat()),
    ...(isClosed ? [`Allowed: ${values.join(", ")}`] : []),
    ...(defaults.length === 1 ? [`Default: ${defaults[0]}`] : []),
  ].join("\n\n");
}
