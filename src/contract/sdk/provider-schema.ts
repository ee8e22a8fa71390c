import { isContainer, isJsonObject, type Json, type JsonObject, jsonTypeOf } from "../../data/json.js";
import { oneLineJson } from "../../data/print.js";
import { CannotRunError } from "../../findings/errors.js";
import type { DataFault } from "../../findings/finding.js";
import { rulesOf } from "../../schema/rules.js";
import type { Property, Shape } from "../../schema/shape.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";
import { type AnswerForm, type AnswerForms, type AnswerMember, readAnswer } from "./answer.js";
import { limitsInWords } from "./limits.js";
import { HARD_PATTERN, MOST_LEVELS, PROVIDERS, type ProviderRules, type SchemaMeasure } from "./providers.js";
import { portableSchema } from "./self-contained.js";

interface Narrowed<Forms = AnswerForms> {
  readonly schema: JsonObject;
  readonly forms: Forms;
}

/** A schema within a provider's rules, and the way from an answer back to the contract's data. */
export function forProvider(
  node: SchemaNode,
  provider: string,
): { schema: JsonObject; read(answer: Json, faults: DataFault[]): Json } {
  if (!Object.hasOwn(PROVIDERS, provider))
    throw new CannotRunError(
      `There are no rules for the provider "${provider}".`,
      "Use openai or anthropic.",
    );
  const { schema, forms } = new SchemaNarrower(provider).narrow(shapeOf(node), []);
  // Both providers want one object at the top, so a union or a list goes inside one.
  const isWrapped = schema.type !== "object";
  const unwrapped = (answer: Json): Json =>
    isWrapped && isJsonObject(answer) && Object.keys(answer).join() === "value"
      ? (answer.value as Json)
      : answer;
  return {
    schema: isWrapped ? closedObject({ value: schema }, ["value"]) : schema,
    read: (answer, faults) => readAnswer(unwrapped(answer), forms, "", faults),
  };
}

/** Writes out a shape with only the keywords that a provider has. The other limits go into descriptions. */
class SchemaNarrower {
  readonly #rules: ProviderRules;
  readonly #used: Partial<Record<SchemaMeasure, number>> = {};

  constructor(private readonly provider: string) {
    this.#rules = PROVIDERS[provider] as ProviderRules;
  }

  /** @param above The shapes that hold this one. */
  narrow(shape: Shape | true, above: readonly Shape[], orNull = false): Narrowed {
    const isText = shape === true || needsJsonText(shape, above);
    const alternatives = isText
      ? []
      : shape.cases.flatMap((each) => this.#alternatives(each, [...above, shape]));
    const schemas = isText ? [jsonText(shape)] : alternatives.map(({ schema }) => schema);
    // A shape that allows nothing still needs a schema, and validation refuses the `null`.
    if (orNull || schemas.length === 0) schemas.push({ type: "null" });
    if (schemas.length > 1) this.#use("unions", 1);
    return {
      schema: schemas.length > 1 ? { anyOf: schemas } : (schemas[0] as JsonObject),
      forms: isText ? "json" : alternatives.map(({ forms }) => forms),
    };
  }

  /** One schema for each type that a case allows. */
  #alternatives(shape: Shape, above: readonly Shape[]): Narrowed<AnswerForm>[] {
    return (shape.types ?? []).map((type) => {
      const { schema, forms } = this.#ofType(shape, type, above);
      const limits = this.#limits(shape, type);
      const unenforced = (name: string): Json | undefined =>
        name in limits ? undefined : shape.keyword(name);
      const sentences = [
        shape.nodes.findLast((node) => node.child("x-variant"))?.child("description")?.value,
        shape.description,
        ...(shape.choices ?? []).map(({ value, description }) => description && `${value}: ${description}`),
        limitsInWords(unenforced),
        ...shape.nodes.flatMap(rulesOf).map(({ message, rule }) => `Rule: ${message ?? rule}.`),
      ];
      const description = type !== "null" && [...new Set(sentences)].filter(Boolean).join(" ");
      return {
        schema: { type, ...(description && { description }), ...limits, ...schema },
        forms: { type, ...forms },
      };
    });
  }

  #ofType(shape: Shape, type: string, above: readonly Shape[]): Narrowed<Omit<AnswerForm, "type">> {
    if (type === "object") return this.#object(shape.properties, above);
    if (type === "array") {
      const { schema, forms } = this.narrow(shape.items || true, above);
      return { schema: { items: schema }, forms: { items: forms } };
    }
    if (!shape.choices || type === "null") return { schema: {}, forms: {} };
    const values = shape.choices
      .map(({ value }) => value)
      .filter(
        (value) => jsonTypeOf(value) === type || (type === "number" && jsonTypeOf(value) === "integer"),
      );
    const characters = values.join("").length;
    // OpenAI refuses one enum of this size, and validation checks the value anyway.
    if (values.length > 250 && characters > 15_000) return { schema: {}, forms: {} };
    this.#use("enum values", values.length);
    this.#use("characters", characters);
    return { schema: { enum: values }, forms: { values } };
  }

  #object(properties: readonly Property[], above: readonly Shape[]): Narrowed<Omit<AnswerForm, "type">> {
    const members = new Map<string, AnswerMember>();
    const schemas = properties.map(({ name, shape, required }): [string, Json] => {
      this.#use("properties", 1);
      this.#use("characters", name.length);
      const isLeftOut = !required && this.#hasRoom("optional properties", 1);
      if (isLeftOut) this.#use("optional properties", 1);
      // Where `null` is a value of the property, it cannot also mean "absent".
      const isNullAbsent =
        !required && !isLeftOut && (needsJsonText(shape, above) || !shape.types?.includes("null"));
      const { schema, forms } = this.narrow(shape, above, isNullAbsent);
      members.set(name, { forms, absence: isLeftOut ? "left out" : isNullAbsent ? "null" : undefined });
      return [name, schema];
    });
    const required = [...members].flatMap(([name, { absence }]) => (absence === "left out" ? [] : name));
    return { schema: closedObject(Object.fromEntries(schemas), required), forms: { members } };
  }

  #limits(shape: Shape, type: string): JsonObject {
    const isEnforced = (name: string, value: Json | undefined): boolean => {
      if (name === "format") return type === "string" && this.#rules.formats.includes(value as string);
      if (name === "pattern")
        return type === "string" && typeof value === "string" && !HARD_PATTERN.test(value);
      const applies = name.endsWith("Items") ? type === "array" : type === "number" || type === "integer";
      return applies && typeof value === "number" && (this.#rules.limits.includes(name) || value <= 1);
    };
    const names = shape.choices ? [] : ["format", "pattern", "minItems", ...this.#rules.limits];
    return Object.fromEntries(
      names
        .map((name) => [name, shape.keyword(name) as Json] as const)
        .filter((limit) => isEnforced(...limit)),
    );
  }

  #hasRoom(measure: SchemaMeasure, amount: number): boolean {
    return (this.#used[measure] ?? 0) + amount <= (this.#rules.most[measure] ?? Infinity);
  }

  #use(measure: SchemaMeasure, amount: number): void {
    if (!this.#hasRoom(measure, amount)) {
      throw new CannotRunError(
        `The schema needs more than the ${this.#rules.most[measure]} ${measure} that ${this.provider} allows.`,
        "Make it smaller, require more of its properties, or ask for a Markdown return.",
      );
    }
    this.#used[measure] = (this.#used[measure] ?? 0) + amount;
  }
}

function closedObject(properties: JsonObject, required: string[]): JsonObject {
  return { type: "object", properties, required, additionalProperties: false };
}

/** True for what the providers cannot describe: any value, a map, a tuple, recursion, and deep nesting. */
function needsJsonText(shape: Shape, above: readonly Shape[]): boolean {
  const isRepeat = (outer: Shape): boolean => outer === shape || outer.nodes[0] === shape.definition;
  // One level is kept for the object that may wrap the whole answer.
  const mayNest = above.length < MOST_LEVELS - 1 && !above.some(isRepeat);
  return shape.cases.some((each) => {
    const { types, choices, properties, additionalProperties } = each;
    if (!types || choices) return !types || choices?.some(({ value }) => isContainer(value));
    if (types.includes("array") && (!mayNest || each.prefixItems.length > 0)) return true;
    const hasOtherKeys =
      additionalProperties === true ? properties.length === 0 : additionalProperties !== false;
    return types.includes("object") && (!mayNest || hasOtherKeys || each.patternProperties.length > 0);
  });
}

function jsonText(shape: Shape | true): JsonObject {
  const node = shape === true ? undefined : shape.nodes[0];
  const fitting = node ? ` that fits ${oneLineJson(portableSchema(node, "2020-12"))}` : "";
  return { type: "string", description: `A JSON value${fitting}, written as text.` };
}
