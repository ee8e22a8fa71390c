import { memoised, reachableFrom } from "../../basics/collections.js";
import type { Json } from "../../data/json.js";
import type { DataFault } from "../../findings/finding.js";
import { counted } from "../../findings/wording.js";
import { asCondition } from "../cel/program.js";
import { type Omissions, ValuePlace } from "../evaluate/place.js";
import { brokenRuleFault, nameOfRule } from "../rules.js";
import type { SchemaNode } from "../types.js";
import { celValueOf, schemaOfMember, withDefaults } from "./cel-values.js";
import { type CrdRule, crdExpressionIn, isAboutFunction, lacking, validationsOf } from "./rules.js";

interface ValueWithSchema {
  readonly node: SchemaNode;
  readonly place: ValuePlace;
}

export interface SkippedRule {
  readonly rule: CrdRule;
  readonly because: string;
}

/**
 * Runs the rules on a value that passes its schema. Rules stand only where fields are declared, so the value and the
 * schema are walked side by side. A rule does not run on a part in which something was left out.
 */
export function validationFaults(root: SchemaNode, value: Json, omissions: Omissions): DataFault[] {
  const faults: DataFault[] = [];
  const skipped = new Map<CrdRule, SkippedRule & { pointer: string }>();
  const top = { node: root, place: ValuePlace.root(withDefaults(root, value), omissions) };
  for (const described of reachableFrom(top, membersOf)) {
    const { node, place } = described;
    const rules = validationsOf(node);
    if (rules.length === 0 || place.value === null || !place.isExact) continue;
    for (const rule of rules) {
      const result = resultOf(rule, described);
      if (typeof result === "string") skipped.set(rule, { rule, because: result, pointer: place.pointer });
      else if (result !== undefined) faults.push(result);
    }
  }
  const [first] = skipped.values();
  return first ? [...faults, { ...skippedNote(first, skipped.size - 1), pointer: first.pointer }] : faults;
}

/** One note stands for all, since a large CRD has dozens of such rules. */
export function skippedNote({ rule, because }: SkippedRule, others: number): Omit<DataFault, "pointer"> {
  const rest = others === 0 ? "" : ` Schemark also skipped ${counted(others, "other rule")} here.`;
  return {
    code: "rule-skipped",
    message: `${nameOfRule(rule)} was skipped, because ${because}.${rest}`,
    hint: "Nothing to do here. A cluster runs such rules, as in `kubectl apply --dry-run=server`.",
  };
}

function membersOf({ node, place }: ValueWithSchema): ValueWithSchema[] {
  return (place.isUnknown ? [] : place.keys()).flatMap((key) => {
    const schema = schemaOfMember(node, key);
    return schema === undefined ? [] : { node: schema, place: place.child(key) };
  });
}

const selfOf = memoised(({ node, place }: ValueWithSchema): unknown => celValueOf(node, place.value));

/** A fault, or why the rule was skipped, or nothing if it holds. */
function resultOf(rule: CrdRule, described: ValueWithSchema): DataFault | string | undefined {
  const { node, place } = described;
  const { program, skippedBecause } = crdExpressionIn(node, rule.rule);
  if (program === undefined) return skippedBecause;
  try {
    if (asCondition(program)([selfOf(described)])) return undefined;
    return brokenRuleFault({ ...rule, message: computedMessage(rule, described) ?? rule.message }, place);
  } catch (error) {
    const { message } = error as Error;
    return isAboutFunction(message) ? lacking(message).skippedBecause : brokenRuleFault(rule, place, message);
  }
}

/** As in Kubernetes, a `messageExpression` that fails, or gives anything but one line of text, gives way to `message`. */
function computedMessage({ messageExpression }: CrdRule, described: ValueWithSchema): string | undefined {
  if (messageExpression === undefined) return undefined;
  try {
    const text = crdExpressionIn(described.node, messageExpression).program?.run([selfOf(described)]);
    return typeof text === "string" && text.trim() !== "" && !text.includes("\n") ? text : undefined;
  } catch {
    return undefined;
  }
}
