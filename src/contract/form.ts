import { memoised } from "../basics/collections.js";
import { isJsonObject, type Json, type JsonType, jsonEquals } from "../data/json.js";
import type { Choice, Shape } from "../schema/shape.js";

export interface Field {
  readonly form: Form;
  readonly required: boolean;
}

export const formOf = memoised((shape: Shape): Form => new Form([shape]));

/** What may stand at one place in the data, with the branches of unions laid over each other. */
export class Form {
  /** Undefined: any type. */
  readonly types: ReadonlySet<JsonType> | undefined;
  readonly choices: readonly Choice[] | undefined;
  readonly isOmitted: boolean;
  readonly #shapes: readonly Shape[];
  readonly #alternatives: readonly Shape[];
  #fields: Map<string, Field> | undefined;
  #items: Form | undefined;

  /** @param shapes Alternatives; none stands for any value. */
  constructor(shapes: readonly Shape[]) {
    this.#shapes = shapes;
    this.#alternatives = shapes.flatMap((shape) => alternativesOf(shape, 0));
    const types = unionOf(this.#alternatives, (shape) => shape.types);
    this.isOmitted = this.keyword("x-omit") === true;
    this.types = types && new Set(types);
    const choices = unionOf(this.#alternatives, choicesOf);
    this.choices = choices && this.#alternatives.length > 1 ? distinct(choices) : choices;
  }

  allows(type: JsonType): boolean {
    return (
      this.types === undefined || this.types.has(type) || (type === "integer" && this.types.has("number"))
    );
  }

  /** Whether every value but `null` has this type. */
  is(type: JsonType): boolean {
    return this.types?.has(type) === true && this.types.size === (this.types.has("null") ? 2 : 1);
  }

  get isNullable(): boolean {
    return this.types?.has("null") === true;
  }

  get isFreeText(): boolean {
    return this.choices === undefined && this.allows("string");
  }

  get isScalar(): boolean {
    return !this.allows("object") && !this.allows("array");
  }

  /** The `x-placeholder` text. */
  get placeholder(): string | undefined {
    const text = this.keyword("x-placeholder");
    return typeof text === "string" ? text : undefined;
  }

  get constant(): Json | undefined {
    return this.choices?.length === 1 ? this.choices[0]?.value : undefined;
  }

  get title(): string | undefined {
    return this.#shapes[0]?.title;
  }

  /** Whether the data, not the schema, names some of its members. */
  get isMap(): boolean {
    const isOpenEnded = ({ properties, patternProperties, additionalProperties }: Shape): boolean =>
      patternProperties.length > 0 ||
      (additionalProperties === true ? properties.length === 0 : additionalProperties !== false);
    return this.fields.size === 0 || this.#alternativesOfType("object").some(isOpenEnded);
  }

  get isTuple(): boolean {
    return this.#alternatives.some((shape) => shape.prefixItems.length > 0);
  }

  /** The property names that the schema refuses outright. */
  get forbidden(): string[] {
    const [first, ...others] = this.#alternativesOfType("object");
    return [...(first?.forbidden ?? [])].filter((name) =>
      others.every((other) => other.forbidden.includes(name)),
    );
  }

  get fields(): ReadonlyMap<string, Field> {
    this.#fields ??= fieldsOf(this.#alternativesOfType("object"));
    return this.#fields;
  }

  get items(): Form {
    this.#items ??= formOfAll(
      unionOf(this.#alternativesOfType("array"), ({ prefixItems, items }) => {
        if (items === true) return undefined;
        return items === false ? prefixItems : [...prefixItems, items];
      }) ?? [],
    );
    return this.#items;
  }

  keyword(name: string): Json | undefined {
    return this.#shapes.find((shape) => shape.keyword(name) !== undefined)?.keyword(name);
  }

  #alternativesOfType(type: JsonType): Shape[] {
    return this.#alternatives.filter((shape) => shape.types?.includes(type) ?? true);
  }
}

/** A copy of a value without its `x-omit` properties. */
export function withoutOmitted(value: Json, form: Form): Json {
  if (Array.isArray(value)) {
    const items = value.map((item) => withoutOmitted(item, form.items));
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  if (!isJsonObject(value) || form.fields.size === 0) return value;
  const members: [string, Json][] = [];
  let isSame = true;
  for (const key of Object.keys(value)) {
    const field = form.fields.get(key)?.form;
    const member = field ? withoutOmitted(value[key] as Json, field) : (value[key] as Json);
    if (!field?.isOmitted) members.push([key, member]);
    isSame &&= member === value[key] && !field?.isOmitted;
  }
  // An untouched value keeps its identity, and with it the key order and number spellings of its source.
  return isSame ? value : Object.fromEntries(members);
}

/** Unions nested deeper than this are taken as they stand, which also ends one that holds itself. */
const DEEPEST_UNION = 3;

function alternativesOf(shape: Shape, depth: number): Shape[] {
  if (shape.branches.length === 0 || depth === DEEPEST_UNION) return [shape];
  return shape.branches.flatMap((branch) => alternativesOf(branch.whole, depth + 1));
}

/** Undefined, "anything", when there is no shape or one of them says so. */
function unionOf<Item>(
  shapes: readonly Shape[],
  itemsOf: (shape: Shape) => readonly Item[] | undefined,
): readonly Item[] | undefined {
  if (shapes.length === 1) return itemsOf(shapes[0] as Shape);
  const lists = shapes.map(itemsOf);
  return lists.length === 0 || lists.includes(undefined) ? undefined : (lists as Item[][]).flat();
}

function choicesOf(shape: Shape): readonly Choice[] | undefined {
  const isNull = shape.types?.length === 1 && shape.types[0] === "null";
  return shape.choices ?? (isNull ? [{ value: null, description: undefined, label: undefined }] : undefined);
}

function distinct(choices: readonly Choice[]): Choice[] {
  const byValue = new Map<Json, Choice>();
  for (const choice of choices) {
    const { value } = choice;
    const twin =
      typeof value === "object" ? [...byValue.keys()].find((key) => jsonEquals(key, value)) : value;
    if (twin === undefined || !byValue.has(twin)) byValue.set(value, choice);
  }
  return [...byValue.values()];
}

function formOfAll(shapes: readonly Shape[]): Form {
  const [first] = shapes;
  return first && shapes.every((shape) => shape === first) ? formOf(first) : new Form([...new Set(shapes)]);
}

function fieldsOf(alternatives: readonly Shape[]): Map<string, Field> {
  const found = new Map<string, { shapes: Shape[]; requiredIn: number }>();
  for (const { name, shape, required } of alternatives.flatMap((alternative) => alternative.properties)) {
    const entry = found.get(name) ?? { shapes: [], requiredIn: 0 };
    entry.shapes.push(shape);
    entry.requiredIn += Number(required);
    found.set(name, entry);
  }
  const fields = new Map<string, Field>();
  for (const [name, { shapes, requiredIn }] of found) {
    fields.set(name, { form: formOfAll(shapes), required: requiredIn === alternatives.length });
  }
  return fields;
}
