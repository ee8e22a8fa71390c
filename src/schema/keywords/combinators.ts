import { isJsonObject, memberOf, stringsIn } from "../../data/json.js";
import { preview } from "../../data/print.js";
import { listOf, someOf } from "../../findings/wording.js";
import type { KeywordCheck, PrepareCheck } from "../evaluate/check.js";
import type { FailureWording, KeywordFailure, SchemaOutcome } from "../evaluate/outcome.js";
import type { ValuePlace } from "../evaluate/place.js";
import { constraintsOf, keywordNode } from "../load/dialect.js";
import { quoted, subjectOf, within } from "../report/words.js";
import type { SchemaNode } from "../types.js";
import { itemsOf } from "../walk.js";
import { branchesForValue } from "./branch-index.js";
import { branchesMeant } from "./discriminator.js";

export const prepareAllOf: PrepareCheck = ({ allOf }, node) => {
  if (allOf === undefined) return undefined;
  const schemas = itemsOf(node.child("allOf"));
  return (outcome, evaluator) => {
    for (const schema of schemas) {
      if (!evaluator.isDone(outcome)) outcome.require(evaluator.apply(outcome, schema));
    }
  };
};

export const prepareAnyOf: PrepareCheck = ({ anyOf }, node) =>
  anyOf === undefined ? undefined : choosing(node, itemsOf(node.child("anyOf")), Number.POSITIVE_INFINITY);

export const prepareOneOf: PrepareCheck = ({ oneOf }, node) =>
  oneOf === undefined ? undefined : choosing(node, itemsOf(node.child("oneOf")), 1);

/** Every branch that can hold is tried, since each that does brings its own rules and evaluated properties. */
function choosing(union: SchemaNode, schemas: readonly SchemaNode[], most: number): KeywordCheck {
  return (outcome, evaluator) => {
    const { place } = outcome;
    const candidates = place.omissions ? schemas : branchesForValue(schemas, place.value);
    let branches: SchemaOutcome[] = [];
    for (const schema of candidates) branches.push(evaluator.apply(outcome, schema));
    // To say which branch was meant, the report needs to know how each one fails.
    if (
      evaluator.exhaustive &&
      candidates !== schemas &&
      branches.every(({ verdict }) => verdict === "invalid")
    ) {
      const tried = new Map(candidates.map((schema, index) => [schema, branches[index]]));
      branches = schemas.map((schema) => tried.get(schema) ?? evaluator.apply(outcome, schema));
    }
    for (const branch of branches) outcome.trials.push({ role: "branch", outcome: branch });
    const holding = branches.filter(({ verdict }) => verdict === "valid");
    const possible = branches.filter(({ verdict }) => verdict !== "invalid").length;
    if (possible === 0) outcome.fail(noneHolds(place, branchesMeant(union, branches, place.value)));
    else if (holding.length > most) outcome.fail({ place, explain: () => severalHold(place, holding) });
    else if (holding.length === 0 || possible > most) outcome.markUnknown();
  };
}

export function noneHolds(place: ValuePlace, alternatives: readonly SchemaOutcome[]): KeywordFailure {
  return {
    place,
    alternatives: alternatives.length > 0 ? alternatives : undefined,
    explain: () => ({
      message: `${subjectOf(place)} fits none of the forms that the schema allows.`,
      found: preview(place.value),
    }),
  };
}

/** `{ "required": ["a"] }` gives `["a"]`. A schema with any other constraint, except `type`, gives `[]`. */
function onlyRequired(node: SchemaNode): string[] {
  const { required, type: _type, ...others } = constraintsOf(node);
  return Object.keys(others).length === 0 ? stringsIn(required) : [];
}

function severalHold(place: ValuePlace, holding: readonly SchemaOutcome[]): FailureWording {
  const demands = holding.map(({ node }) => onlyRequired(node));
  if (isJsonObject(place.value) && demands.every((names) => names.length === 1)) {
    const names = someOf(demands.flat().map(quoted), "and");
    return {
      message: `${subjectOf(place)} may have only one of ${names}.`,
      found: names,
      hint: "Keep one of them.",
    };
  }
  const forms = someOf(holding.map(labelOf), "and");
  return {
    message: `${subjectOf(place)} must fit exactly one form, but it fits ${forms}.`,
    expected: "exactly one form",
    found: preview(place.value),
    hint: 'Add what tells the forms apart, or use "anyOf" in the schema if they may overlap.',
  };
}

function labelOf({ node: branch }: SchemaOutcome): string {
  const label = ["x-variant", "title", "$ref"].map((key) => memberOf(branch.value, key)).find(Boolean);
  return typeof label === "string" ? quoted(label) : `#${branch.pointer}`;
}

export const prepareNot: PrepareCheck = (_, node) => {
  const schema = keywordNode(node, "not");
  if (!schema) return undefined;
  return (outcome, evaluator) => {
    const { verdict } = evaluator.apply(outcome, schema);
    if (verdict === "valid") outcome.fail(forbidden(outcome.place, schema));
    else if (verdict === "unknown") outcome.markUnknown();
  };
};

function forbidden(place: ValuePlace, schema: SchemaNode): KeywordFailure {
  const isPresent = (name: string): boolean => isJsonObject(place.value) && Object.hasOwn(place.value, name);
  const isChoice = Object.keys(constraintsOf(schema)).join() === "anyOf";
  const demands = (isChoice ? itemsOf(schema.child("anyOf")) : [schema]).map(onlyRequired);
  const names = demands.find((demand) => demand.length > 0 && demand.every(isPresent)) ?? [];
  const last = names.at(-1);
  if (last === undefined) return { place, explain: () => excludedValue(place, schema) };
  const others = listOf(names.slice(0, -1).map(quoted), "and");
  const explain = (): FailureWording => {
    const refusal = `The property ${quoted(last)} is not allowed`;
    return others === ""
      ? { message: `${refusal}${within(place) || " here"}.`, hint: "Remove it." }
      : { message: `${refusal}${within(place)} together with ${others}.`, hint: "Remove one of them." };
  };
  return { place: place.child(last), unwanted: {}, explain };
}

function excludedValue(place: ValuePlace, schema: SchemaNode): FailureWording {
  const found = preview(place.value);
  if (Object.keys(constraintsOf(schema)).length === 0) {
    return { message: `${subjectOf(place)} is not allowed here.`, found, hint: "Remove it." };
  }
  return {
    message: `${subjectOf(place)} is ${found}, which the schema rules out.`,
    expected: `anything that does not fit ${preview(schema.value)}`,
    found,
    hint: `Change it so that it no longer fits the "not" at ${schema.document.file}#${schema.pointer}.`,
  };
}
