import { cached } from "../../basics/collections.js";
import { compilePattern, foreignEscapeIn, patternError } from "../keywords/patterns.js";
import { re2Expression } from "./re2.js";

const MAX_CACHED = 500;

export interface RulePattern {
  /** Global. */
  readonly expression: RegExp;
  /** Why RE2 refuses the pattern, if only JavaScript can read it. */
  readonly warning?: string;
}

const patterns = new Map<string, RulePattern>();

/**
 * The pattern of `matches`, `find` or `findAll`, which CEL reads as RE2. Stored rules may hold what only JavaScript
 * has, such as a lookahead, so that is read as the `pattern` keyword reads it.
 * @throws Error if neither can read it.
 */
export function rulePattern(pattern: string): RulePattern {
  // Patterns can come from the data, so there may be any number of them.
  if (patterns.size > MAX_CACHED) patterns.clear();
  return cached(patterns, pattern, () => {
    try {
      return { expression: re2Expression(pattern) };
    } catch (error) {
      if (patternError(pattern) !== undefined || foreignEscapeIn(pattern) !== undefined) throw error;
      const { source, flags } = compilePattern(pattern);
      return { expression: new RegExp(source, `g${flags}`), warning: (error as Error).message };
    }
  });
}
