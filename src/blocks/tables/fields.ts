import { appendTo, memoised } from "../../basics/collections.js";
import { isJsonObject, type Json, type JsonType, memberOf } from "../../data/json.js";
import { errorsOf, keywordAt } from "../../schema/checks/soundness.js";
import { usablePattern } from "../../schema/keywords/patterns.js";
import type { Choice, Property, Shape } from "../../schema/shape.js";
import { hostKeyOf } from "../../schema/sources/wrapped.js";
import { isSchema } from "../../schema/walk.js";

// The schema's side of a table. Each answer holds for every case of a union, or says that it cannot tell.

const DEPRECATED = /^\W*deprecated\b|(?:\n|\. )\s*deprecated(?::| use\b)/i;
export const RESOURCE_FRAME = ["apiVersion", "kind", "metadata", "spec"];
/** Limits the descent into arrays of arrays, which may be recursive. */
const MOST_DIMENSIONS = 3;

/** A value that may have any of several shapes, such as a property that each branch of a union declares. */
export class SchemaValue {
  #object: ObjectFields | undefined;
  #items: SchemaValue | undefined;
  #types: { value?: JsonType[] } | undefined;
  #choices: { value?: Choice[] } | undefined;
  readonly cases: readonly Shape[];

  /** @param additions Shapes that give the value more properties under some condition. */
  constructor(
    readonly shapes: readonly Shape[],
    private readonly additions: readonly Shape[] = [],
  ) {
    this.cases = shapes.flatMap((shape) => shape.cases);
  }

  /** Undefined: any. */
  get types(): readonly JsonType[] | undefined {
    this.#types ??= {
      value: fromEvery(this.shapes, (shape) => (hasError(shape, "type") ? undefined : shape.types)),
    };
    return this.#types.value;
  }

  /** The only values allowed, apart from `null`, which few authors list. */
  get choices(): readonly Choice[] | undefined {
    if (this.#choices === undefined) {
      const all = fromEvery(this.cases, ({ choices, types }) => (types?.join() === "null" ? [] : choices));
      const byValue = new Map(all?.map((choice) => [choice.value, choice]));
      this.#choices = { value: byValue.size === 0 ? undefined : [...byValue.values()] };
    }
    return this.#choices.value;
  }

  /** Its own choices, or for an array those of its items. */
  get listedChoices(): readonly Choice[] | undefined {
    return this.choices ?? (this.types?.every(isArrayOrNull) ? this.items.choices : undefined);
  }

  get defaults(): Json[] {
    const own = this.shapes.map((shape) => shape.keyword("default")).filter((value) => value !== undefined);
    return own.length > 0
      ? own
      : this.cases.map((one) => one.keyword("default")).filter((value) => value !== undefined);
  }

  get isDeprecated(): boolean {
    return this.shapes.some(
      (shape) =>
        shape.keyword("deprecated") === true ||
        shape.keyword("deprecationMessage") !== undefined ||
        DEPRECATED.test(shape.description ?? ""),
    );
  }

  /** Whether a `oneOf` of constants calls this one deprecated. */
  deprecates(value: Json): boolean {
    return this.cases
      .flatMap((one) => [one.keyword("oneOf"), one.keyword("anyOf")].flat())
      .some((member) => memberOf(member, "const") === value && memberOf(member, "deprecated") === true);
  }

  get items(): SchemaValue {
    this.#items ??= new SchemaValue(
      this.cases.flatMap(({ items, prefixItems }) => [...prefixItems, ...asShapes(items)]),
    );
    return this.#items;
  }

  /** The properties of the value or, if it is an array, of its items. */
  get object(): ObjectFields {
    if (this.#object === undefined) {
      const cases = [...this.cases, ...this.additions.flatMap((shape) => shape.cases)];
      let inner: SchemaValue = this;
      for (let depth = 0; depth < MOST_DIMENSIONS && inner.cases.length > 0; depth++) {
        inner = inner.items;
        cases.push(...inner.cases);
      }
      this.#object = new ObjectFields(cases.filter(({ types }) => types?.includes("object") ?? true));
    }
    return this.#object;
  }
}

export const schemaValueOf = memoised((shape: Shape) => new SchemaValue([shape]));

export interface SchemaField {
  readonly name: string;
  readonly value: SchemaValue;
  /** Undefined when it is required only in some cases. */
  readonly isRequired: boolean | undefined;
}

export class ObjectFields {
  readonly byName = new Map<string, SchemaField>();
  /** True if the schema has a dead reference or an error here, so that some properties or demands may not be known. */
  readonly isIncomplete: boolean;
  #others: SchemaValue | undefined;

  constructor(private readonly cases: readonly Shape[]) {
    this.isIncomplete = cases.some(({ nodes }) =>
      nodes.some((node) =>
        isJsonObject(node.value) && "$ref" in node.value ? !node.referenced() : errorsOf(node).length > 0,
      ),
    );
    const declarations = new Map<string, Property[]>();
    // A stray `$comment` or `required` among the properties is none of them.
    for (const { properties } of cases)
      for (const one of properties)
        if (one.shape.nodes.every(isSchema)) appendTo(declarations, one.name, one);
    const isResource = RESOURCE_FRAME.every((name) => declarations.has(name));
    for (const [name, all] of declarations) {
      const shapes = all.flatMap(({ shape, conditional, narrowings }) =>
        conditional ? narrowings.map((narrowing) => narrowing.shape) : shape,
      );
      const additions = all
        .flatMap(({ conditional, narrowings }) => (conditional ? [] : narrowings.map(({ shape }) => shape)))
        .filter(({ properties }) => properties.length > 0);
      const value = new SchemaValue([...new Set(shapes)], additions);
      // The cluster demands the parts of a resource's frame, though its schema seldom does.
      const isRequired = this.#isRequired(all);
      const isUncertain = !isRequired && isResource && RESOURCE_FRAME.includes(name);
      this.byName.set(name, { name, value, isRequired: isUncertain ? undefined : isRequired });
    }
  }

  /** The value under a key that the user chooses. It has no shapes if the object is not a map. */
  get others(): SchemaValue {
    this.#others ??= new SchemaValue(
      this.cases.flatMap(({ additionalProperties, patternProperties }) => [
        ...asShapes(additionalProperties),
        ...patternProperties.map(({ shape }) => shape),
      ]),
    );
    return this.#others;
  }

  /** Whether the schema may mean to have this key, though it does not declare it. */
  mayHave(key: string): boolean {
    if (this.isIncomplete || this.byName.size === 0) return true;
    return this.cases.some(
      ({ additionalProperties, patternProperties, nodes }) =>
        nodes.some((node) => hostKeyOf(node) === key) ||
        asShapes(additionalProperties).some(({ types }) => types !== undefined) ||
        patternProperties.some(({ pattern }) => mayMatch(pattern, key)),
    );
  }

  #isRequired(all: readonly Property[]): boolean | undefined {
    if (all.length === this.cases.length && all.every(({ required }) => required)) return true;
    const isUncertain = this.isIncomplete || this.cases.some(({ isWidened }) => isWidened);
    return isUncertain ||
      all.some((one) => one.required || one.requiredWhen.length > 0 || hasError(one.shape, "required"))
      ? undefined
      : false;
  }
}

function hasError({ nodes }: Shape, keyword: string): boolean {
  return nodes.some((node) => errorsOf(node).some((error) => keywordAt(error.node, node) === keyword));
}

/** A pattern that does not compile may mean any key. */
function mayMatch(pattern: string, key: string): boolean {
  return usablePattern(pattern)?.test(key) ?? true;
}

function isArrayOrNull(type: JsonType): boolean {
  return type === "array" || type === "null";
}

function asShapes(shape: Shape | boolean): Shape[] {
  return typeof shape === "boolean" ? [] : [shape];
}

/** What the shapes list together. Undefined if any of them has no list. */
function fromEvery<Item>(
  shapes: readonly Shape[],
  listOf: (shape: Shape) => readonly Item[] | undefined,
): Item[] | undefined {
  const lists = shapes.map(listOf);
  if (lists.length === 0 || lists.includes(undefined)) return undefined;
  return [...new Set(lists.flatMap((list) => list ?? []))];
}
