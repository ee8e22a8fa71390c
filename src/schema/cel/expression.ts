/*
 * CEL, the language of rules and routes. `self.count > 2` goes through three steps:
 *
 * 1. tokens.ts and parse.ts turn the text into a tree.
 * 2. compile.ts turns the tree into closures, and refuses unknown names and operands of the wrong type.
 * 3. The closures run on the data, which from-json.ts has turned into the values of values.ts.
 *
 * A new function is one line in a table of functions/. What must delay an argument, such as `all`, is in macros.ts.
 */
import { cached, memoised } from "../../basics/collections.js";
import type { Registry } from "../registry.js";
import type { SchemaNode } from "../types.js";
import { ExpressionCompiler } from "./compile.js";
import { parseCel } from "./parse.js";
import { asCondition } from "./program.js";

export interface RuleVariables {
  readonly self: unknown;
  readonly context?: unknown;
}

/** A condition in CEL. */
export interface Expression {
  /** Why it does not compile, if it does not. */
  readonly error?: string;
  /** Why it would not compile in another implementation of CEL, if it would not. */
  readonly warning?: string | undefined;
  readonly usesContext: boolean;
  /** True, false, or why there is no answer: `self.a > 1` on `{}` gives the error "no such key: a". */
  test(variables: RuleVariables): boolean | { readonly error: string };
}

const VARIABLE_NAMES = ["self", "context"];

const expressionsOf = memoised((_registry: Registry) => new Map<string, Expression>());

/** Compiles a condition written in `node`. Equal texts are compiled once. */
export function expressionIn(node: SchemaNode, text: string): Expression {
  return cached(expressionsOf(node.document.registry), text, () => compileExpression(text));
}

export function compileExpression(text: string): Expression {
  try {
    const compiler = new ExpressionCompiler(VARIABLE_NAMES);
    const holds = asCondition(compiler.compile(parseCel(text)));
    return {
      warning: compiler.warnings[0],
      usesContext: compiler.used.has(VARIABLE_NAMES.indexOf("context")),
      test({ self, context = new Map() }) {
        try {
          return holds([self, context]);
        } catch (error) {
          return { error: (error as Error).message };
        }
      },
    };
  } catch (thrown) {
    const error = (thrown as Error).message;
    return { error, usesContext: false, test: () => ({ error }) };
  }
}
