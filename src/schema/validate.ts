import type { Json } from "../data/json.js";
import type { DataFault } from "../findings/finding.js";
import { evaluate, OUT_OF_STACK } from "./evaluate/evaluate.js";
import type { Verdict } from "./evaluate/outcome.js";
import type { Omissions } from "./evaluate/place.js";
import { faultsOf } from "./report/failures.js";
import { ruleFaults } from "./rules.js";
import type { SchemaNode } from "./types.js";

export interface ValidateOptions extends Omissions {
  /** What rules see as `context`. */
  readonly context?: Json;
  readonly skipRules?: boolean;
  /** What messages call the value. */
  readonly name?: string;
}

/** Each mistake in a value, once. Rules run only on a complete value that passes the schema. */
export function validate(node: SchemaNode, value: Json, options: ValidateOptions = {}): DataFault[] {
  const { outcome, metRules, fault } = evaluate(node, value, options);
  if (fault) return [fault];
  if (outcome.verdict === "invalid") return explained(node, value, options);
  const runsRules = metRules && !options.skipRules && !outcome.place.omissions;
  return runsRules ? ruleFaults(outcome, options.context) : [];
}

/** Most values are valid, so the search for every mistake is a second pass. */
function explained(node: SchemaNode, value: Json, options: ValidateOptions): DataFault[] {
  const { outcome, fault } = evaluate(node, value, { ...options, exhaustive: true });
  try {
    return fault ? [fault] : faultsOf(outcome);
  } catch (error) {
    // Choosing among nested branches takes more stack than judging them did.
    if (error instanceof RangeError) return [OUT_OF_STACK];
    throw error;
  }
}

/** Runs no rules, and stops at the first failure. */
export function isValid(node: SchemaNode, value: Json): boolean {
  return judge(node, value) === "valid";
}

/** `unknown` when the answer depends on what was left out, or the schema cannot be evaluated. */
export function judge(node: SchemaNode, value: Json, omissions: Omissions = {}): Verdict {
  return evaluate(node, value, omissions).outcome?.verdict ?? "unknown";
}
