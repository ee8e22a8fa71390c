import { allows, isContainer, type Json, jsonEquals, jsonTypeOf, memberOf } from "../../data/json.js";
import type { Choice, Shape } from "../shape.js";
import type { SchemaNode } from "../types.js";
import { constraint } from "./nodes.js";
import { statedTypes } from "./types.js";

const MEANING_KEYWORDS = ["x-enum-descriptions", "enumDescriptions", "meta:enum"];

/**
 * Whether a union only lists values, like `oneOf: [{const: 1}, {const: 2}]`. With a `$ref` to an enum it stays a
 * union, so that the enum keeps its name.
 */
export function isChoiceList(alternatives: readonly Shape[]): boolean {
  return (
    alternatives.some((shape) => shape.choices !== undefined) &&
    alternatives.every((shape) => {
      const count = valuesOf(shape)?.length;
      const isPlain = count === 1 || (count !== undefined && shape.definition === undefined);
      return isPlain && shape.keyword("x-variant") === undefined;
    })
  );
}

/** The values that every `const`, `enum` and list of alternatives allows. */
export function choicesOf(shape: Shape, lists: readonly (readonly Shape[])[]): Choice[] | undefined {
  const sources = [...shape.nodes.flatMap(ownValues), ...lists.map(choicesOfAlternatives)];
  if (sources.length === 0) return undefined;
  const types = statedTypes(shape.nodes);
  const indexes = sources.map(indexed);
  const [first] = indexes as [ChoiceIndex];
  return (sources[0] as Choice[]).flatMap((choice) => {
    const { value } = choice;
    const mentions = indexes.map((find) => find(value));
    const isAllowed =
      !mentions.includes(undefined) && (types === undefined || allows(types, jsonTypeOf(value)));
    if (!isAllowed || first(value) !== choice) return [];
    const description = mentions.find((mention) => mention?.description !== undefined)?.description;
    const label = mentions.find((mention) => mention?.label !== undefined)?.label;
    return {
      value,
      description: description ?? noteFor(shape.nodes, MEANING_KEYWORDS, value),
      label: label ?? noteFor(shape.nodes, ["x-enum-labels"], value),
    };
  });
}

type ChoiceIndex = (value: Json) => Choice | undefined;

/** Finds the first choice with a given value. Scalars are looked up in a map, since enums can be long. */
function indexed(choices: readonly Choice[]): ChoiceIndex {
  const byValue = new Map(choices.toReversed().map((choice) => [choice.value, choice]));
  return (value) =>
    typeof value === "object"
      ? choices.find((choice) => jsonEquals(choice.value, value))
      : byValue.get(value);
}

function ownValues(node: SchemaNode): Choice[][] {
  const constant = constraint(node, "const");
  const listed = constraint(node, "enum");
  const sources: Choice[][] = [];
  if (constant !== undefined) sources.push([{ value: constant, description: undefined, label: undefined }]);
  if (Array.isArray(listed)) {
    sources.push(
      listed.map((value, index) => ({
        value,
        description: noteFor([node], MEANING_KEYWORDS, value, index),
        label: noteFor([node], ["x-enum-labels"], value, index),
      })),
    );
  }
  return sources;
}

function choicesOfAlternatives(alternatives: readonly Shape[]): Choice[] {
  return alternatives.flatMap((shape) => {
    const choices = valuesOf(shape) ?? [];
    const meaning = choices.length === 1 ? (shape.description ?? shape.title) : undefined;
    return choices.map((choice) => ({ ...choice, description: choice.description ?? meaning }));
  });
}

function valuesOf(shape: Shape): readonly Choice[] | undefined {
  const isNull = statedTypes(shape.nodes)?.join() === "null";
  return shape.choices ?? (isNull ? [{ value: null, description: undefined, label: undefined }] : undefined);
}

/** A value's description or label, from a keyword that is a map (`{"a": "…"}`) or a list in the order of `enum`. */
function noteFor(
  nodes: readonly SchemaNode[],
  keywords: readonly string[],
  value: Json,
  index?: number,
): string | undefined {
  const name = isContainer(value) ? undefined : String(value);
  for (const node of nodes) {
    for (const keyword of keywords) {
      const notes = memberOf(node.value, keyword);
      const key = Array.isArray(notes) ? index : name;
      const note = key === undefined ? undefined : memberOf(notes, key);
      if (typeof note === "string" && note !== "") return note;
    }
  }
  return undefined;
}
