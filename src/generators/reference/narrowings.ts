import { appendTo } from "../../basics/collections.js";
import { listOf } from "../../findings/wording.js";
import { codeSpan } from "../../markdown/escape.js";
import { foldConditions } from "../../schema/shape/condition-words.js";
import type { Narrowing, Property, Shape } from "../../schema/shape.js";
import { aliasedBy, isScalar } from "../definitions.js";
import { constraintsInWords } from "./constraints.js";
import { anyCondition, type Row } from "./rows.js";
import { nameOfDefinition } from "./type-words.js";

/**
 * What conditions ask of a property beyond its own schema, such as "at least 1 item when `kind` is `set`".
 * @param hasRowsBelow Whether its properties have rows, which then say for themselves when they are required.
 */
export function narrowingsInWords({ shapes, narrowings }: Row, hasRowsBelow: boolean): string[] {
  if (narrowings.length === 0) return [];
  const shape = shapes[0] as Shape;
  const said = new Set(shapes.length === 1 ? constraintsInWords(shape) : []);
  const conditionsByDemand = new Map<string, string[]>();
  for (const { condition, shape: narrow } of narrowings) {
    const isRefused = narrow.types?.length === 0;
    const demands = isRefused
      ? ["not allowed"]
      : [
          narrowerType(narrow, shape),
          ...constraintsInWords(narrow).filter((phrase) => !said.has(phrase)),
          hasRowsBelow || narrow.definition !== undefined ? "" : furtherRequired(narrow, shape),
        ];
    const demand = demands.filter((phrase) => phrase !== "").join(", ");
    if (demand !== "") appendTo(conditionsByDemand, demand, condition);
  }
  return Array.from(conditionsByDemand, ([demand, conditions]) => `${demand} ${anyCondition(conditions)}`);
}

/** A row of a nested object, with what the conditions on that object ask of it. */
export function underNarrowings(row: Row, outer: readonly Narrowing[]): Row {
  if (outer.length === 0) return row;
  const requiredWhen = [...row.requiredWhen];
  const narrowings = [...row.narrowings];
  for (const { condition, shape } of outer) {
    const property = shape.properties.find(({ name }) => name === row.name);
    if (property === undefined) continue;
    if (property.required && !row.required) requiredWhen.push(condition);
    narrowings.push({ condition, shape: property.shape });
  }
  return { ...row, requiredWhen: foldConditions(requiredWhen), narrowings };
}

/** Rows for the properties that only the conditions on a nested object declare. */
export function rowsOnlyUnder(outer: readonly Narrowing[], known: readonly Row[]): Row[] {
  if (outer.length === 0) return [];
  const names = new Set(known.map((row) => row.name));
  const cases = new Map<string, { condition: string; property: Property }[]>();
  for (const { condition, shape } of outer) {
    // The properties of a definition are not listed here, since it may be recursive.
    const properties = shape.definition === undefined ? shape.properties : [];
    for (const property of properties.filter(({ name }) => !names.has(name))) {
      appendTo(cases, property.name, { condition, property });
    }
  }
  return Array.from(cases, ([name, list]) => ({
    name,
    shapes: list.map(({ property }) => property.shape),
    required: false,
    requiredWhen: foldConditions(
      list.filter(({ property }) => property.required).map(({ condition }) => condition),
    ),
    notes: [`applies ${anyCondition(list.map(({ condition }) => condition))}`],
    narrowings: [],
  }));
}

export function itemNarrowings(narrowings: readonly Narrowing[]): Narrowing[] {
  return narrowings.flatMap(({ condition, shape: { items } }) =>
    typeof items === "boolean" ? [] : { condition, shape: items },
  );
}

function narrowerType(narrow: Shape, wide: Shape): string {
  const definition = aliasedBy(narrow);
  if (definition !== undefined && !isScalar(narrow))
    return definition === aliasedBy(wide) ? "" : `of type ${codeSpan(nameOfDefinition(definition))}`;
  const isStated = narrow.choices === undefined && narrow.keyword("type") !== undefined;
  return isStated && narrow.types?.join() !== wide.types?.join()
    ? `of type ${narrow.types?.join(" or ")}`
    : "";
}

function furtherRequired(narrow: Shape, wide: Shape): string {
  const always = new Set(wide.properties.filter(({ required }) => required).map(({ name }) => name));
  const names = narrow.properties
    .filter(({ name, required }) => required && !always.has(name))
    .map(({ name }) => codeSpan(name));
  return names.length === 0 ? "" : `must have ${listOf(names, "and")}`;
}
