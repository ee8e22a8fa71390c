import { hasField } from "./functions/collections.js";
import type { CelNode } from "./parse.js";
import { asCondition, type CelCompiler, type CelProgram, type VariableValues } from "./program.js";
import { Optional, typeOf } from "./values.js";

/** Unlike a function, a macro decides which of its operands run, and how often. A receiver is the first operand. */
type CelMacro = (compiler: CelCompiler, ...operands: CelNode[]) => CelProgram;

/** By name and number of operands. A method's name starts with a dot. */
const MACROS: Readonly<Record<string, CelMacro>> = {
  "&&/2": logical(false),
  "||/2": logical(true),
  "?:/3": conditional,
  "has/1": has,
  "cel.bind/3": bind,
  ".all/3": loop("bool", (items, holds) => !anyGives(false, items, holds)),
  ".exists/3": loop("bool", (items, holds) => anyGives(true, items, holds)),
  ".exists_one/3": loop("bool", (items, holds) => items.filter(holds).length === 1),
  ".filter/3": loop("list", (items, holds) => items.filter(holds)),
  ".map/3": (compiler, range, name, result) =>
    map(compiler, range, name, { kind: "literal", value: true }, result),
  ".map/4": map,
  ".optMap/3": optionalMap((result) => new Optional(result)),
  ".optFlatMap/3": optionalMap(asOptional),
  ".or/2": fallback((optional) => optional),
  ".orValue/2": fallback((optional) => optional.value),
};

export function macroFor(name: string, operandCount: number): CelMacro | undefined {
  return MACROS[`${name}/${operandCount}`];
}

/**
 * Whether the test gives `wanted` for any item. An error counts only if none does, in whatever order they come:
 * `1 / 0 == 1 || true` is true, and `1 / 0 == 1 || false` is an error.
 */
function anyGives<Item>(wanted: boolean, items: readonly Item[], test: (item: Item) => boolean): boolean {
  let firstError: unknown;
  for (const item of items) {
    try {
      if (test(item) === wanted) return true;
    } catch (error) {
      firstError ??= error;
    }
  }
  if (firstError !== undefined) throw firstError;
  return false;
}

/** @param decisive The value of one side that settles the result: true for `||`, false for `&&`. */
function logical(decisive: boolean): CelMacro {
  return (compiler, ...operands) => {
    const sides = operands.map((operand) => asCondition(compiler.compile(operand)));
    return {
      type: "bool",
      run: (variables) => anyGives(decisive, sides, (side) => side(variables)) === decisive,
    };
  };
}

function conditional(compiler: CelCompiler, test: CelNode, ifTrue: CelNode, ifFalse: CelNode): CelProgram {
  const holds = asCondition(compiler.compile(test));
  const [first, second] = [compiler.compile(ifTrue), compiler.compile(ifFalse)];
  const types = [first.type, second.type];
  if (first.type !== second.type && !types.includes("dyn") && !types.includes("null_type"))
    throw new Error(`the two results of "? :" must have one type, not ${types.join(" and ")}`);
  return {
    type: first.type === second.type ? first.type : "dyn",
    run: (variables) => (holds(variables) ? first : second).run(variables),
  };
}

function has(compiler: CelCompiler, field: CelNode): CelProgram {
  if (field.kind !== "field") throw new Error("has(…) takes a field, as in has(self.name)");
  const owner = compiler.compile(field.owner);
  return { type: "bool", run: (variables) => hasField(owner.run(variables), field.name) };
}

/** Compiles the body of a loop or of `cel.bind`, which sees one more variable. */
function withVariable(compiler: CelCompiler, name: CelNode, body: CelNode): CelProgram {
  if (name.kind !== "name") throw new Error("the first argument must name a variable, as in all(x, x > 0)");
  return compiler.with(name.name).compile(body);
}

/** The variables, with `value` given to the one that `withVariable` added. */
function assigned(compiler: CelCompiler, variables: VariableValues, value: unknown): VariableValues {
  variables[compiler.names.length] = value;
  return variables;
}

function bind(compiler: CelCompiler, name: CelNode, value: CelNode, body: CelNode): CelProgram {
  const bound = compiler.compile(value);
  const { type, run } = withVariable(compiler, name, body);
  return { type, run: (variables) => run(assigned(compiler, variables, bound.run(variables))) };
}

/** What a loop goes over: a list's items, or a map's keys. */
function itemsOf(compiler: CelCompiler, range: CelNode): (variables: VariableValues) => unknown[] {
  const { type, run } = compiler.compile(range);
  const wrongType = (found: string): Error =>
    new Error(`a loop needs a list or a map, not a value of type ${found}`);
  if (!["dyn", "list", "map"].includes(type)) throw wrongType(type);
  return (variables) => {
    const value = run(variables);
    if (Array.isArray(value)) return value;
    if (value instanceof Map) return [...value.keys()];
    throw wrongType(typeOf(value));
  };
}

function loop(
  type: string,
  resultOf: (items: unknown[], holds: (item: unknown) => boolean) => unknown,
): CelMacro {
  return (compiler, range, name, test) => {
    const items = itemsOf(compiler, range);
    const holds = asCondition(withVariable(compiler, name, test));
    return {
      type,
      run: (variables) => resultOf(items(variables), (item) => holds(assigned(compiler, variables, item))),
    };
  };
}

function map(
  compiler: CelCompiler,
  range: CelNode,
  name: CelNode,
  test: CelNode,
  result: CelNode,
): CelProgram {
  const items = itemsOf(compiler, range);
  const holds = asCondition(withVariable(compiler, name, test));
  const { run } = withVariable(compiler, name, result);
  return {
    type: "list",
    run: (variables) =>
      items(variables)
        .filter((item) => holds(assigned(compiler, variables, item)))
        .map((item) => run(assigned(compiler, variables, item))),
  };
}

/** `or` and `orValue`, whose argument runs only when the optional is empty. */
function fallback(resultOf: (optional: Optional) => unknown): CelMacro {
  return (compiler, receiver, otherwise) => {
    const [first, second] = [compiler.compile(receiver), compiler.compile(otherwise)];
    return {
      type: "dyn",
      run(variables) {
        const optional = asOptional(first.run(variables));
        return optional.value === undefined ? second.run(variables) : resultOf(optional);
      },
    };
  };
}

/** `optMap` and `optFlatMap`, whose body runs only when the optional has a value. */
function optionalMap(resultOf: (bodyResult: unknown) => Optional): CelMacro {
  return (compiler, receiver, name, body) => {
    const source = compiler.compile(receiver);
    const { run } = withVariable(compiler, name, body);
    return {
      type: "optional_type",
      run(variables) {
        const { value } = asOptional(source.run(variables));
        return value === undefined ? new Optional() : resultOf(run(assigned(compiler, variables, value)));
      },
    };
  };
}

function asOptional(value: unknown): Optional {
  if (value instanceof Optional) return value;
  throw new Error(`expected an optional such as self.?name, but found a value of type ${typeOf(value)}`);
}
