import { memoised } from "../../basics/collections.js";
import { isJsonObject, type Json, type JsonType, jsonEquals, memberOf } from "../../data/json.js";
import type { Choice, Shape } from "../../schema/shape.js";
import { judge } from "../../schema/validate.js";

export interface FieldProperty {
  readonly schema: FieldSchema;
  readonly required: boolean;
}

export interface FieldChoice extends Choice {
  /** From `x-enum-aliases`: other words that a return may use for the value. */
  readonly aliases?: readonly string[];
}

export const fieldSchemaOf = memoised((shape: Shape): FieldSchema => new FieldSchema([shape]));

/** What the schema allows at one path. The branches of a union are merged: `string | integer` has both types. */
export class FieldSchema {
  /** Undefined: any type. */
  readonly types: ReadonlySet<JsonType> | undefined;
  readonly choices: readonly FieldChoice[] | undefined;
  readonly isOmitted: boolean;
  readonly #shapes: readonly Shape[];
  readonly #alternatives: readonly Shape[];
  #properties: Map<string, FieldProperty> | undefined;
  #items: FieldSchema | undefined;

  /** @param shapes The value must fit one of these. An empty list allows any value. */
  constructor(shapes: readonly Shape[]) {
    this.#shapes = shapes;
    this.#alternatives = shapes.flatMap((shape) => shape.cases);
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

  /** Whether a value is valid here, with limits such as `pattern` and `maxLength`. */
  accepts(value: Json): boolean {
    const fits = ({ nodes }: Shape): boolean => nodes.every((node) => judge(node, value) !== "invalid");
    return this.#shapes.length === 0 || this.#shapes.some(fits);
  }

  /** Whether this is the only allowed type, apart from `null`. */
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

  /** All the values of an enum or a boolean. */
  get values(): Json[] | undefined {
    if (this.choices) return this.choices.map(({ value }) => value);
    return this.is("boolean") ? [true, false, ...(this.isNullable ? [null] : [])] : undefined;
  }

  get title(): string | undefined {
    return this.#shapes[0]?.title;
  }

  /** Whether an object may have keys that the schema does not list by name. */
  get isMap(): boolean {
    const isOpenEnded = ({ properties, patternProperties, additionalProperties }: Shape): boolean =>
      patternProperties.length > 0 ||
      (additionalProperties === true ? properties.length === 0 : additionalProperties !== false);
    return this.properties.size === 0 || this.#alternativesOfType("object").some(isOpenEnded);
  }

  get isTuple(): boolean {
    return this.#alternatives.some((shape) => shape.prefixItems.length > 0);
  }

  /** The properties whose schema is `false`. */
  get forbidden(): string[] {
    const [first, ...others] = this.#alternativesOfType("object");
    return [...(first?.forbidden ?? [])].filter((name) =>
      others.every((other) => other.forbidden.includes(name)),
    );
  }

  get properties(): ReadonlyMap<string, FieldProperty> {
    this.#properties ??= propertiesOf(this.#alternativesOfType("object"));
    return this.#properties;
  }

  get items(): FieldSchema {
    this.#items ??= fieldSchemaOfAll(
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
export function withoutOmitted(value: Json, schema: FieldSchema): Json {
  if (Array.isArray(value)) {
    const items = value.map((item) => withoutOmitted(item, schema.items));
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  if (!isJsonObject(value) || schema.properties.size === 0) return value;
  const members: [string, Json][] = [];
  let isSame = true;
  for (const key of Object.keys(value)) {
    const property = schema.properties.get(key)?.schema;
    const member = property ? withoutOmitted(value[key] as Json, property) : (value[key] as Json);
    if (!property?.isOmitted) members.push([key, member]);
    isSame &&= member === value[key] && !property?.isOmitted;
  }
  // Return the same object if nothing was removed, since its key order and number spellings are tied to it.
  return isSame ? value : Object.fromEntries(members);
}

/** Joins the lists of all shapes. Undefined means "anything": there is no shape, or one of them has no list. */
function unionOf<Item>(
  shapes: readonly Shape[],
  itemsOf: (shape: Shape) => readonly Item[] | undefined,
): readonly Item[] | undefined {
  if (shapes.length === 1) return itemsOf(shapes[0] as Shape);
  const lists = shapes.map(itemsOf);
  return lists.length === 0 || lists.includes(undefined) ? undefined : (lists as Item[][]).flat();
}

function choicesOf(shape: Shape): readonly FieldChoice[] | undefined {
  const aliases = shape.choices && shape.keyword("x-enum-aliases");
  if (aliases) {
    return shape.choices?.map((choice) => {
      const words = memberOf(aliases, String(choice.value));
      return Array.isArray(words) ? { ...choice, aliases: words.map(String) } : choice;
    });
  }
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

function fieldSchemaOfAll(shapes: readonly Shape[]): FieldSchema {
  const [first] = shapes;
  return first && shapes.every((shape) => shape === first)
    ? fieldSchemaOf(first)
    : new FieldSchema([...new Set(shapes)]);
}

function propertiesOf(alternatives: readonly Shape[]): Map<string, FieldProperty> {
  const found = new Map<string, { shapes: Shape[]; requiredIn: number }>();
  for (const { name, shape, required } of alternatives.flatMap((alternative) => alternative.properties)) {
    const entry = found.get(name) ?? { shapes: [], requiredIn: 0 };
    entry.shapes.push(shape);
    entry.requiredIn += Number(required);
    found.set(name, entry);
  }
  const properties = new Map<string, FieldProperty>();
  for (const [name, { shapes, requiredIn }] of found) {
    properties.set(name, { schema: fieldSchemaOfAll(shapes), required: requiredIn === alternatives.length });
  }
  return properties;
}
