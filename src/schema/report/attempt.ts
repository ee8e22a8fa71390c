import type { Json } from "../../data/json.js";
import type { KeywordFailure, SchemaOutcome } from "../evaluate/outcome.js";
import { constraintsOf } from "../load/dialect.js";

/** A branch that failed, with its mistakes. */
export interface FailedBranch {
  readonly outcome: SchemaOutcome;
  readonly failures: readonly KeywordFailure[];
}

/** The values allowed by each `const` and `enum` that applied: `[["a"], ["a", "b"]]` for a `const` and an `enum`. */
export function valueListsOf(outcome: SchemaOutcome): Json[][] {
  return outcome.inPlace().flatMap(({ node }) => {
    const keywords = constraintsOf(node);
    if (keywords.const !== undefined) return [[keywords.const]];
    return Array.isArray(keywords.enum) ? [keywords.enum] : [];
  });
}
