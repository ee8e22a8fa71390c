import { appendTo } from "../../basics/collections.js";
import { listOf } from "../../findings/wording.js";
import { codeSpan } from "../../markdown/escape.js";
import { anyCondition } from "../../schema/shape/condition-words.js";
import type { Narrowing, Shape } from "../../schema/shape.js";
import { aliasedBy, isScalar } from "../definitions.js";
import { constraintsInWords } from "./constraints.js";
import type { Field } from "./model.js";
import type { Row } from "./rows.js";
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

/** The descriptions that a property has only in some cases, each with their condition. */
export function caseDescriptionsOf(
  { narrowings }: Row,
  shown: string | undefined,
): Field["caseDescriptions"] {
  const conditions = new Map<string, string[]>();
  for (const { condition, shape } of narrowings) {
    if (shape.description !== undefined && shape.description !== shown)
      appendTo(conditions, shape.description, condition);
  }
  return Array.from(conditions, ([description, all]) => ({ condition: anyCondition(all), description }));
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
