import type { Json } from "../../data/json.js";
import { printJson } from "../../data/print.js";
import type { Choice, Shape } from "../../schema/shape.js";
import { mergedShapeOf, shapeOf } from "../../schema/shape-of.js";
import { unopenedIn } from "../cases.js";
import { aliasedBy, isScalar, ownAnnotation } from "../definitions.js";
import { constraintsInWords } from "./constraints.js";
import { choicesInWords } from "./limit-words.js";
import type { Field } from "./model.js";
import { caseDescriptionsOf, narrowingsInWords } from "./narrowings.js";
import type { Row } from "./rows.js";
import { either, typeWords, valuesOfMap } from "./type-words.js";

/** @param hasRowsBelow Whether the property's own properties have rows. */
export function fieldOfRow(row: Row, hasRowsBelow: boolean): Omit<Field, "path" | "depth"> {
  const { name, shapes, required, requiredWhen, notes } = row;
  const [shape] = shapes as [Shape];
  const choices = distinctChoices(shapes.flatMap(choicesIn));
  const description = descriptionOf(shape);
  return {
    name,
    type: either(shapes.map((one) => typeWords(one))),
    required,
    requiredWhen: required ? [] : requiredWhen,
    constraints: [
      ...(shapes.length === 1 ? constraintsInWords(shape) : [choicesInWords(choices)]),
      ...(shape.types?.length === 0 ? ["not allowed"] : []),
      ...notes,
      ...narrowingsInWords(row, hasRowsBelow),
    ],
    meanings: choices.filter((choice) => (choice.description ?? choice.label) !== undefined),
    description,
    caseDescriptions: caseDescriptionsOf(row, description),
    examples: examplesIn(shape),
    unopened: unopenedIn(shape),
    deprecated: shape.keyword("deprecated") === true,
  };
}

/** What a case says of a property, merged with what the object always says of it. */
export function together(own: Shape, around: readonly Shape[]): Shape {
  if (around.length === 0) return own;
  if (own.nodes.length === 0 && around.length === 1) return around[0] as Shape;
  return mergedShapeOf([own, ...around].flatMap(({ nodes }) => nodes));
}

/** The values that a shape, its items or its members allow. */
export function choicesIn(shape: Shape): readonly Choice[] {
  if (shape.choices !== undefined) return shape.choices;
  const inner = [shape.items, valuesOfMap(shape), ...shape.branches.flatMap(({ own }) => [own, own.items])];
  return distinctChoices(inner.flatMap((member) => (typeof member === "object" && member.choices) || []));
}

function distinctChoices(choices: readonly Choice[]): Choice[] {
  const byValue = new Map<string, Choice>();
  for (const choice of choices) {
    const key = printJson(choice.value);
    if (byValue.get(key)?.description === undefined) byValue.set(key, choice);
  }
  return [...byValue.values()];
}

function examplesIn(shape: Shape): Json[] {
  // The examples of a linked object or array are at its definition.
  const [examples, single] = ["examples", "example"].map((keyword) =>
    shape.keyword(keyword) === undefined || isScalar(shape)
      ? shape.keyword(keyword)
      : ownAnnotation(shape, keyword),
  );
  return [...(Array.isArray(examples) ? examples : []), ...(single === undefined ? [] : [single])];
}

function descriptionOf(shape: Shape): string | undefined {
  const definition = aliasedBy(shape);
  const isTitleOwn = definition === undefined || shapeOf(definition).title !== shape.title;
  const items = typeof shape.items === "boolean" ? undefined : shape.items.description;
  return shape.description ?? (isTitleOwn ? shape.title : undefined) ?? (items && `Each item: ${items}`);
}
