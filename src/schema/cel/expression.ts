import { type ASTNode, Environment, type ParseResult } from "@marcbachmann/cel-js";
import { cached, memoised, reachableFrom } from "../../basics/collections.js";
import { uncapitalised } from "../../findings/wording.js";
import type { Registry } from "../registry.js";
import type { SchemaNode } from "../types.js";
import { extended } from "./extensions.js";

export interface Bindings {
  readonly self: unknown;
  readonly context?: unknown;
}

/** A condition in CEL. Where it has no answer, `error` says why. */
export interface Expression {
  /** Set when it does not compile. */
  readonly error?: string;
  readonly usesContext: boolean;
  test(bindings: Bindings): boolean | { readonly error: string };
}

const compilerOf = memoised((_registry: Registry) => ({
  compiled: new Map<string, Expression>(),
  environment: createEnvironment(),
}));

function createEnvironment(): Environment {
  return extended(new Environment({ homogeneousAggregateLiterals: false, enableOptionalTypes: true }))
    .registerVariable("self", "dyn")
    .registerVariable("context", "dyn");
}

/** Compiles a condition written in `node`, once for equal texts. */
export function expressionIn(node: SchemaNode, text: string): Expression {
  const { compiled, environment } = compilerOf(node.document.registry);
  return cached(compiled, text, () => compile(environment, text));
}

function compile(environment: Environment, text: string): Expression {
  try {
    const program = environment.parse(text);
    const { error, type } = program.check();
    if (error) return broken(reasonOf(error));
    if (type !== "bool" && type !== "dyn")
      return broken(`it gives a value of type ${type}, not true or false`);
    return { usesContext: mentionsContext(program.ast), test: (bindings) => run(program, bindings) };
  } catch (error) {
    return broken(reasonOf(error));
  }
}

function broken(error: string): Expression {
  return { error, usesContext: false, test: () => ({ error }) };
}

function run(program: ParseResult, bindings: Bindings): ReturnType<Expression["test"]> {
  try {
    const result: unknown = program({ context: new Map(), ...bindings });
    return typeof result === "boolean" ? result : { error: "it gives neither true nor false" };
  } catch (error) {
    return { error: reasonOf(error) };
  }
}

/** The library's first line; the rest is a code frame. */
function reasonOf(error: unknown): string {
  const [line = ""] = String((error as Error).message).split("\n");
  return uncapitalised(line).replace(/\.$/, "");
}

const BINDING_MACROS: ReadonlySet<string> = new Set(["all", "exists", "exists_one", "map", "filter"]);

/** Read from the tree, since `self.context`, `"context"` and a loop's variable of that name are not ours. */
function mentionsContext(root: ASTNode): boolean {
  return reachableFrom(root, operandsOf).some(isContext);
}

function isContext(node: ASTNode | undefined): boolean {
  return node?.op === "id" && node.args === "context";
}

function operandsOf(node: ASTNode): ASTNode[] {
  const rebinds = node.op === "rcall" && BINDING_MACROS.has(node.args[0]) && isContext(node.args[2][0]);
  return rebinds ? [node.args[1]] : [node.args as unknown].flat(3).filter(isSyntaxNode);
}

function isSyntaxNode(operand: unknown): operand is ASTNode {
  return typeof operand === "object" && operand !== null && "op" in operand;
}
