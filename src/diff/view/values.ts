import { memoised } from "../../basics/collections.js";
import { canonical } from "../../data/canonical.js";
import { type Json, jsonTypeOf } from "../../data/json.js";
import { typesIn } from "../../schema/keywords/type.js";
import { isUnion } from "./choices.js";
import type { Statement, View } from "./view.js";

/**
 * The JSON types, with `number` split into `integer` and `fraction` so that each value has one. Samples are tried in
 * this order.
 */
export const KINDS = ["object", "string", "integer", "fraction", "boolean", "array", "null"] as const;
export const NUMBERS: readonly ValueKind[] = ["integer", "fraction"];

export type ValueKind = (typeof KINDS)[number];

export function kindOf(value: Json): ValueKind {
  const type = jsonTypeOf(value);
  return type === "number" ? "fraction" : type;
}

/** Values by their canonical JSON text, so that equal values count once. */
export function byText(values: readonly Json[]): ReadonlyMap<string, Json> {
  return new Map(values.map((value) => [canonical(value), value]));
}

/** The `type` names that cover these kinds: `fraction` gives `number`. */
export function typesOf(kinds: readonly ValueKind[]): string[] {
  return [...new Set(kinds.map((kind) => (kind === "fraction" ? "number" : kind)))];
}

/** A schema for the values of one kind. */
export function schemaOfKind(kind: ValueKind): Record<string, Json> {
  return kind === "fraction" ? { type: "number", not: { type: "integer" } } : { type: kind };
}

/** The kinds that `type` allows. */
export const declaredKindsOf = memoised((view: View): readonly ValueKind[] => {
  if (view.parts.some((part) => part.value === false)) return [];
  const lists = view.stated("type").map(({ value }) => typesIn(value));
  const allows = (types: string[], kind: ValueKind): boolean =>
    types.includes(kind) || (NUMBERS.includes(kind) && types.includes("number"));
  return KINDS.filter((kind) => lists.every((types) => allows(types, kind)));
});

export function listingsOf(view: View): Statement[] {
  return [...view.stated("const"), ...view.stated("enum")];
}

/** The values that `const` and `enum` allow, by their text. */
export const listedValuesOf = memoised((view: View): ReadonlyMap<string, Json> | undefined => {
  const [first, ...others] = listingsOf(view).map(({ keyword, value }) => {
    const values = keyword === "enum" && Array.isArray(value) ? value : [value];
    // `const: "bill/1.1.0"` may be the identity, whose new version is no change. A list of versions is a constraint.
    const spelled =
      values.length === 1
        ? values.map((only) => view.universe.versions.withVersionOf("before", only))
        : values;
    return byText(spelled);
  });
  if (!first || others.length === 0) return first;
  return new Map([...first].filter(([text]) => others.every((other) => other.has(text))));
});

/** All the values of a view, when they can be listed. */
export const finiteValuesOf = memoised((view: View): readonly Json[] | undefined => {
  const candidates = candidatesOf(view);
  return view.universe.isDynamic ? candidates : candidates?.filter((value) => view.accepts(value));
});

function candidatesOf(view: View): Json[] | undefined {
  const listed = listedValuesOf(view);
  if (listed) return [...listed.values()];
  const kinds = declaredKindsOf(view);
  if (kinds.every((kind) => ["boolean", "null"].includes(kind))) {
    return [false, true, null].filter((value) => kinds.includes(kindOf(value)));
  }
  for (const { branches } of view.choices.filter(isUnion)) {
    const lists = branches.map((branch) => finiteValuesOf(view.universe.of([branch])));
    if (lists.every((list) => list !== undefined)) {
      return [...byText(lists.flat()).values()];
    }
  }
  return undefined;
}

/** The different strings that a keyword has, such as the patterns or the required names. */
export function stringsOf(view: View, keyword: string): string[] {
  const values = view.stated(keyword).flatMap(({ value }) => value);
  return [...new Set(values.filter((value) => typeof value === "string"))];
}

export const requiredOf = memoised((view: View): ReadonlySet<string> => new Set(stringsOf(view, "required")));
