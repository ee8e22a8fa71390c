import type { Json } from "../../data/json.js";
import type { Failure, Outcome } from "../evaluate/outcome.js";
import { constraintsOf } from "../load/dialect.js";

/** A branch that failed, with its mistakes. */
export interface Attempt {
  readonly outcome: Outcome;
  readonly failures: readonly Failure[];
}

/** The `const`s and `enum`s that judged a value, each as a list. */
export function valueListsOf(outcome: Outcome): Json[][] {
  return outcome.inPlace().flatMap(({ node }) => {
    const keywords = constraintsOf(node);
    if (keywords.const !== undefined) return [[keywords.const]];
    return Array.isArray(keywords.enum) ? [keywords.enum] : [];
  });
}
