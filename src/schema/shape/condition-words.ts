import { appendTo } from "../../basics/collections.js";
import type { Json } from "../../data/json.js";
import { oneLineJson } from "../../data/print.js";
import { listOf } from "../../findings/wording.js";
import { codeSpan } from "../../markdown/escape.js";
import { codeSpansIn } from "../../markdown/syntax/code-spans.js";
import type { SchemaNode } from "../types.js";
import { isChoiceList } from "./choices.js";
import {
  constraint,
  flatten,
  listed,
  type Merge,
  named,
  refusesAll,
  requiredBy,
  subschema,
} from "./nodes.js";
import { statedTypes } from "./types.js";

/** A condition nested deeper than this is given as schema text instead of in words. */
const DEEPEST_CONDITION = 5;

/** Keywords that compare with their value: what to say when the test holds, and when it does not. */
const COMPARISONS: Readonly<Record<string, readonly [string, string]>> = {
  minimum: ["is at least %", "is less than %"],
  maximum: ["is at most %", "is more than %"],
  exclusiveMinimum: ["is more than %", "is at most %"],
  exclusiveMaximum: ["is less than %", "is at least %"],
  multipleOf: ["is a multiple of %", "is not a multiple of %"],
  pattern: ["matches %", "does not match %"],
  format: ["has the format %", "does not have the format %"],
  minLength: ["has a length of at least %", "has a length under %"],
  maxLength: ["has a length of at most %", "has a length over %"],
  minItems: ["has % or more items", "has fewer than % items"],
  maxItems: ["has % or fewer items", "has more than % items"],
  minProperties: ["has % or more properties", "has fewer than % properties"],
  maxProperties: ["has % or fewer properties", "has more than % properties"],
};

/** Tests that have no short wording. */
const UNWORDED = [
  "items",
  "prefixItems",
  "patternProperties",
  "propertyNames",
  "if",
  "dependentRequired",
  "dependentSchemas",
  "dependencies",
  "additionalProperties",
  "unevaluatedProperties",
  "unevaluatedItems",
  "uniqueItems",
  "minContains",
  "maxContains",
];

interface WordingContext {
  /** The dotted path from the object that holds the condition; empty for that object. */
  readonly path: string;
  /** False to describe the opposite of the condition, as for an `else`. */
  readonly holds: boolean;
  readonly depth: number;
  readonly merge: Merge;
}

/** An `if` subschema, or its opposite, as a clause: "`kind` is `card` and `total` is more than 0". */
export function conditionInWords(test: SchemaNode, holds: boolean, merge: Merge): string {
  const words = wordsFor(test, { path: "", holds, depth: 0, merge }) || asSchemaText(test, "", holds);
  return ONE_BRACKETED_LIST.exec(words)?.[1] ?? words;
}

const ONE_BRACKETED_LIST = /^\(([^()]*)\)$/;
const TEST_FOR_VALUES = /^((?:when )?`[^`]+` is) (`[^`]+`(?:(?:, | or )`[^`]+`)*)$/;

/** Alternative conditions, with those that test one property for a value joined: "when `a` is `b` or `c`". */
export function foldConditions(conditions: readonly string[]): string[] {
  const valuesBySubject = new Map<string, string[]>();
  for (const condition of conditions) {
    const [, subject = condition, values = ""] = TEST_FOR_VALUES.exec(condition) ?? [];
    appendTo(valuesBySubject, subject, values);
  }
  return Array.from(valuesBySubject, ([subject, values]) => {
    const all = values.join();
    const spans = codeSpansIn(all).map(({ start, end }) => all.slice(start, end));
    return `${subject} ${listOf([...new Set(spans)], "or")}`.trimEnd();
  });
}

/** Conditions of which one must hold, as one phrase. */
export function anyCondition(conditions: readonly string[]): string {
  return foldConditions(conditions).join(", or ");
}

/** A value as it stands in a sentence. A string is bare unless it could be taken for another value. */
export function valueInWords(value: Json): string {
  const isBare = typeof value === "string" && !LOOKS_LIKE_ANOTHER_VALUE.test(value);
  return codeSpan(isBare ? value : oneLineJson(value));
}

const LOOKS_LIKE_ANOTHER_VALUE = /^(|null|true|false|-?\d+(\.\d+)?)$|^[\s"[{]|\s$|\p{Cc}/u;

/** A subschema as it is written, for what has no words. */
export function schemaText({ value }: SchemaNode): string {
  return codeSpan(oneLineJson(value));
}

function asSchemaText(test: SchemaNode, path: string, holds: boolean): string {
  return `${subjectOf(path)} ${holds ? "fits" : "does not fit"} ${schemaText(test)}`;
}

function wordsFor(test: SchemaNode, context: WordingContext): string {
  const { nodes } = flatten([test]);
  const isUnworded = nodes.some((node) =>
    UNWORDED.some((keyword) => constraint(node, keyword) !== undefined),
  );
  if (isUnworded || context.depth > DEEPEST_CONDITION) return asSchemaText(test, context.path, context.holds);
  const inner = { ...context, depth: context.depth + 1 };
  const tests = [
    ...limitClauses(nodes, context),
    ...nodes.flatMap((node) => [...propertyClauses(node, inner), ...logicClauses(node, inner)]),
  ].filter((clause) => clause !== "");
  const clauses = [kindClause(test, context, tests.length > 0), ...tests];
  return joined(clauses, context.holds ? "and" : "or", context.depth > 0);
}

function subjectOf(path: string): string {
  return path === "" ? "the value" : codeSpan(path);
}

/** Which values a test allows or, if it lists none, which types. */
function kindClause(test: SchemaNode, { path, holds, merge }: WordingContext, testsMore: boolean): string {
  const { choices, nodes, properties } = merge.all([test]);
  const start = `${subjectOf(path)} ${holds ? "is" : "is not"}`;
  const values = choices?.map((choice) => valueInWords(choice.value));
  if (values !== undefined) return `${start} ${listOf(values, "or")}`;
  const types = statedTypes(nodes) ?? [];
  // Words about its properties already say that a value is an object.
  const isImplied = types.join() === "object" && testsMore && (path === "" || properties.length > 0);
  return types.length === 0 || isImplied ? "" : `${start} of type ${listOf(types, "or")}`;
}

function limitClauses(nodes: readonly SchemaNode[], { path, holds }: WordingContext): string[] {
  return Object.entries(COMPARISONS).flatMap(([keyword, wordings]) =>
    nodes.flatMap((node) => {
      const bound = constraint(node, keyword);
      if (bound === undefined || typeof bound === "boolean") return [];
      const shown = typeof bound === "string" ? codeSpan(bound) : String(bound);
      return `${subjectOf(path)} ${wordings[holds ? 0 : 1].replace("%", () => shown)}`;
    }),
  );
}

function propertyClauses(node: SchemaNode, context: WordingContext): string[] {
  const pathOf = (name: string): string => (context.path === "" ? name : `${context.path}.${name}`);
  const presence = (name: string, isPresent: boolean): string =>
    `${codeSpan(pathOf(name))} is ${isPresent ? "present" : "absent"}`;
  const tested = new Map(
    named(node, "properties").map(([name, test]) => [
      name,
      refusesAll(test) ? presence(name, !context.holds) : wordsFor(test, { ...context, path: pathOf(name) }),
    ]),
  );
  const present = requiredBy(node)
    .filter((name) => !tested.get(name))
    .map((name) => presence(name, context.holds));
  return [...tested.values(), ...present];
}

function logicClauses(node: SchemaNode, context: WordingContext): string[] {
  const clauses: string[] = [];
  const negated = subschema(node, "not");
  if (negated !== undefined) clauses.push(wordsFor(negated, { ...context, holds: !context.holds }));
  const contained = subschema(node, "contains");
  if (contained !== undefined) {
    const item = wordsFor(contained, { ...context, holds: true, path: `${context.path}[]` });
    clauses.push(`${context.holds ? "some" : "no"} ${item}`);
  }
  for (const keyword of ["anyOf", "oneOf"]) {
    const members = listed(node, keyword);
    if (isChoiceList(members.map((member) => context.merge.all([member])))) continue;
    const alternatives = members.map((test) => wordsFor(test, context));
    clauses.push(
      context.holds ? joined(foldConditions(alternatives), "or", true) : joined(alternatives, "and", true),
    );
  }
  return clauses;
}

function joined(clauses: readonly string[], conjunction: "and" | "or", isNested: boolean): string {
  const said = [...new Set(clauses)].filter((clause) => clause !== "");
  const text = said.join(` ${conjunction} `);
  return isNested && said.length > 1 ? `(${text})` : text;
}
