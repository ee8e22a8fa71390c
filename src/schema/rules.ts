import { memoised, reachableFrom } from "../basics/collections.js";
import { type Json, memberOf } from "../data/json.js";
import { isPointer, valueAt } from "../data/pointer.js";
import { preview } from "../data/print.js";
import type { DataFault } from "../findings/finding.js";
import { shortened } from "../findings/wording.js";
import { expressionIn, type RuleVariables } from "./cel/expression.js";
import { celValues, untypedCelValue } from "./cel/from-json.js";
import { targetWithOwnRules } from "./dialects/dialect.js";
import type { SchemaOutcome } from "./evaluate/outcome.js";
import type { ValuePlace } from "./evaluate/place.js";
import type { Rule, SchemaNode } from "./types.js";
import { itemsOf } from "./walk.js";

/** The rules of this node itself, without those of what it refers to. */
export function rulesOf(node: SchemaNode): Rule[] {
  return node.dialect.rules?.of(node) ?? plainRulesOf(node);
}

/** The keyword that holds a node's rules. */
export function rulesKeywordOf(node: SchemaNode): string {
  return node.dialect.rules?.keyword ?? "x-rules";
}

const plainRulesOf = memoised((node: SchemaNode): Rule[] =>
  itemsOf(node.child("x-rules")).flatMap(({ value }) => {
    const [id, rule, message, pointer] = ["id", "rule", "message", "pointer"].map((key) =>
      memberOf(value, key),
    );
    if (typeof rule !== "string") return [];
    return {
      ...(typeof id === "string" && { id }),
      rule,
      ...(typeof message === "string" && { message }),
      ...(typeof pointer === "string" && isPointer(pointer) && { pointer }),
    };
  }),
);

/**
 * The outcome of every subschema that applied to a valid value. Failed branches are left out, and so are their rules.
 */
export function appliedIn(root: SchemaOutcome): SchemaOutcome[] {
  return reachableFrom(root, (outcome) => outcome.applied());
}

/** Runs the rules of every subschema that applied to a valid value. */
export function ruleFaults(root: SchemaOutcome, context: Json | undefined): DataFault[] {
  const applied = appliedIn(root);
  const toCel = celValues(applied);
  const given = context === undefined ? {} : { context: untypedCelValue(context) };
  // A rule that is skipped is noted once, however many items it would have run on.
  const faults = new Map<Rule | string, DataFault>();
  for (const outcome of applied) {
    for (const rule of plainRulesOf(outcome.node)) {
      const fault = faultOf(rule, outcome, { self: toCel(outcome.place), ...given });
      const key = fault?.code === "rule-skipped" ? rule : `${fault?.pointer}\n${fault?.message}`;
      if (fault && !faults.has(key)) faults.set(key, fault);
    }
  }
  for (const fault of applied.flatMap(faultsOfTargetRules)) {
    const key = fault.code === "rule-skipped" ? fault.message : `${fault.pointer}\n${fault.message}`;
    if (!faults.has(key)) faults.set(key, fault);
  }
  return [...faults.values()];
}

function faultsOfTargetRules({ node, place }: SchemaOutcome): DataFault[] {
  const target = targetWithOwnRules(node);
  const faults = target?.dialect.rules?.run(target, place.value, {}) ?? [];
  return faults.map((fault) => ({ ...fault, pointer: place.pointer + fault.pointer }));
}

function faultOf(
  rule: Rule,
  { node, place }: SchemaOutcome,
  variables: RuleVariables,
): DataFault | undefined {
  const expression = expressionIn(node, rule.rule);
  if (expression.usesContext && !("context" in variables)) {
    const message = `${nameOfRule(rule)} was skipped, because it needs a context and none was given.`;
    return { code: "rule-skipped", pointer: place.pointer, message };
  }
  const result = expression.test(variables);
  return result === true
    ? undefined
    : brokenRuleFault(rule, place, result === false ? undefined : result.error);
}

export function nameOfRule({ id, rule }: Rule): string {
  return `The rule ${id === undefined ? `\`${shortened(rule.replace(/\s*\n\s*/g, " "))}\`` : `"${id}"`}`;
}

/** @param error Why the rule has no answer, if it is not simply false. */
export function brokenRuleFault(rule: Rule, place: ValuePlace, error?: string): DataFault {
  const name = nameOfRule(rule);
  const found = valueAt(place.value, rule.pointer ?? "");
  const meaning = rule.message ? `: ${rule.message.replace(/\.$/, "")}` : "";
  const fault = {
    code: "rule-failed",
    pointer: place.pointer + (rule.pointer ?? ""),
    expected: rule.rule,
    ...(found !== undefined && { found: preview(found) }),
  } as const;
  if (error === undefined) return { ...fault, message: `${name} fails${meaning}.` };
  return {
    ...fault,
    message: `${name} cannot be evaluated (${error})${meaning}.`,
    hint: hintForError(error),
  };
}

export function hintForError(error: string): string {
  if (error.startsWith("no such key")) return "Supply that property, or guard it in the schema with has(…).";
  return "Correct the values that the expression reads, or the expression in the schema.";
}
