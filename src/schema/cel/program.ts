import type { CelNode } from "./parse.js";
import { typeOf } from "./values.js";

/** The value of each variable, at the index that the compiler gave its name. */
export type VariableValues = unknown[];

/** An expression, or a part of one, that is ready to run. */
export interface CelProgram {
  /** The type of its result, or `dyn` if only the data can tell. */
  readonly type: string;
  readonly run: (variables: VariableValues) => unknown;
}

/** What a macro needs in order to compile its arguments. */
export interface CelCompiler {
  /** The names in scope, outermost first. The next variable gets the index `names.length`. */
  readonly names: readonly string[];
  compile(node: CelNode): CelProgram;
  /** A compiler that knows one more variable. */
  with(name: string): CelCompiler;
}

/** Refuses a program that cannot give a bool: at once if its type is known, or else when it runs. */
export function asCondition({ type, run }: CelProgram): (variables: VariableValues) => boolean {
  const wrongType = (found: string): Error =>
    new Error(`it gives a value of type ${found}, not true or false`);
  if (type !== "bool" && type !== "dyn") throw wrongType(type);
  return (variables) => {
    const result = run(variables);
    if (typeof result !== "boolean") throw wrongType(typeOf(result));
    return result;
  };
}
