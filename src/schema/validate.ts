import type { Json } from "../data/json.js";
import type { DataFault } from "../findings/finding.js";
import { type EvaluateOptions, evaluate, OUT_OF_STACK, TOO_MUCH } from "./evaluate/evaluate.js";
import type { SchemaOutcome, Validity } from "./evaluate/outcome.js";
import type { Omissions } from "./evaluate/place.js";
import { faultsOf } from "./report/failures.js";
import { ruleFaults } from "./rules.js";
import type { SchemaNode } from "./types.js";

/** These keep the search for every mistake, and the report of it, within a few hundred megabytes. */
const MOST_OUTCOMES = 250_000;
const MOST_FAULTS = 10_000;

export interface ValidateOptions extends Omissions, Pick<EvaluateOptions, "plans"> {
  /** What rules see as `context`. */
  readonly context?: Json;
  readonly skipRules?: boolean;
  /** What messages call the value. */
  readonly name?: string;
}

/** One fault for each mistake in a value. Rules run only on a complete value that passes the schema. */
export function validate(node: SchemaNode, given: Json, options: ValidateOptions = {}): DataFault[] {
  const value = withDefaults(node, given, options);
  const { outcome, metRules, fault } = evaluate(node, value, options);
  if (fault) return [fault];
  if (outcome.verdict === "invalid") return explained(node, value, options, outcome);
  if (node.dialect.rules && !options.skipRules) return node.dialect.rules.run(node, value, options);
  const runsRules = metRules && !options.skipRules && !outcome.place.omissions;
  return runsRules ? ruleFaults(outcome, options.context) : [];
}

function withDefaults(node: SchemaNode, value: Json, { partial, gaps }: Omissions): Json {
  // In an excerpt, a property that is not shown may have any value, and not just its default.
  const isExcerpt = partial || gaps?.open.size;
  return node.dialect.withDefaults && !isExcerpt ? node.dialect.withDefaults(node, value) : value;
}

/** The first pass stops at the first failure, since most values are valid. This second pass finds the rest. */
function explained(
  node: SchemaNode,
  value: Json,
  options: EvaluateOptions,
  first: SchemaOutcome,
): DataFault[] {
  const { outcome, fault } = evaluate(node, value, {
    ...options,
    exhaustive: true,
    mostOutcomes: MOST_OUTCOMES,
  });
  try {
    if (fault) return fault.message === TOO_MUCH.message ? [...faultsOf(first), fault] : [fault];
    const faults = faultsOf(outcome);
    return faults.length > MOST_FAULTS
      ? [...faults.slice(0, MOST_FAULTS), { ...TOO_MUCH, pointer: "" }]
      : faults;
  } catch (error) {
    // Finding the closest of nested branches takes more stack than checking them did.
    if (error instanceof RangeError) return [OUT_OF_STACK];
    throw error;
  }
}

/** Runs no rules, and stops at the first failure. */
export function isValid(node: SchemaNode, value: Json): boolean {
  return judge(node, value) === "valid";
}

/** `unknown` when the answer depends on what was left out, or the schema cannot be evaluated. */
export function judge(node: SchemaNode, value: Json, omissions: Omissions = {}): Validity {
  return evaluate(node, value, omissions).outcome?.verdict ?? "unknown";
}
