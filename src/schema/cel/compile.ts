import { fieldOf } from "./functions/collections.js";
import { callOf, isFunction } from "./functions/index.js";
import { macroFor } from "./macros.js";
import type { CelCall, CelNode } from "./parse.js";
import { rulePattern } from "./patterns.js";
import type { CelCompiler, CelProgram } from "./program.js";
import { lookUp, TypeValue, typeOf } from "./values.js";

/** The names that stand for a type, as in `type(self) == string`. */
const TYPE_NAMES: ReadonlyMap<string, string> = new Map([
  ..."bool bytes double int list map null_type optional_type string type uint"
    .split(" ")
    .map((name) => [name, name] as const),
  ["google.protobuf.Timestamp", "timestamp"],
  ["google.protobuf.Duration", "duration"],
]);
const KEY_TYPES = ["string", "int", "uint", "bool"];
const PATTERN_FUNCTIONS = ["matches", "find", "findAll"];

/** Turns a syntax tree into closures. It throws for a mistake that shows without data, such as an unknown name. */
export class ExpressionCompiler implements CelCompiler {
  /**
   * @param used Receives the index of each variable that the expression reads.
   * @param warnings Receives what works here, but not in CEL as it is specified.
   */
  constructor(
    readonly names: readonly string[],
    readonly used: Set<number> = new Set(),
    readonly warnings: string[] = [],
  ) {}

  with(name: string): CelCompiler {
    return new ExpressionCompiler([...this.names, name], this.used, this.warnings);
  }

  compile(node: CelNode): CelProgram {
    const typeName = TYPE_NAMES.get(this.#globalName(node) ?? "");
    if (typeName !== undefined) return constant(new TypeValue(typeName));
    switch (node.kind) {
      case "literal":
        return constant(node.value);
      case "name":
        return this.#variable(node.name);
      case "field":
        return this.#field(this.compile(node.owner), node.name);
      case "list": {
        const items = node.items.map((item) => this.compile(item));
        return { type: "list", run: (variables) => items.map((item) => item.run(variables)) };
      }
      case "map":
        return mapOf(node.entries.map(([key, value]) => [this.compile(key), this.compile(value)]));
      case "call":
        return this.#call(node);
    }
  }

  #variable(name: string): CelProgram {
    const index = this.names.lastIndexOf(name);
    if (index < 0) throw new Error(`unknown variable: ${name}`);
    this.used.add(index);
    return { type: "dyn", run: (variables) => variables[index] };
  }

  #field(owner: CelProgram, name: string): CelProgram {
    if (!["dyn", "map", "optional_type"].includes(owner.type))
      throw new Error(`a value of type ${owner.type} has no field ${name}`);
    return { type: "dyn", run: (variables) => fieldOf(owner.run(variables), name) };
  }

  #call(node: CelCall): CelProgram {
    const { name, receiver, args } = node;
    // `sets.contains(a, b)` looks like a method of `sets`, but is one function with a dot in its name.
    const dottedName = receiver && this.#globalName({ kind: "field", owner: receiver, name });
    if (dottedName && (dottedName === "cel.bind" || isFunction(dottedName)))
      return this.#call({ kind: "call", name: dottedName, args });

    const key = receiver ? `.${name}` : name;
    const operands = receiver ? [receiver, ...args] : args;
    const macro = macroFor(key, operands.length);
    if (macro) return macro(this, ...operands);
    if (!isFunction(key)) throw new Error(`unknown function: ${dottedName || name}`);

    // A bad pattern is a mistake in the schema, so it is reported even if no data reaches it.
    const pattern = PATTERN_FUNCTIONS.includes(name) ? operands[1] : undefined;
    if (pattern?.kind === "literal" && typeof pattern.value === "string") {
      const { warning } = rulePattern(pattern.value);
      if (warning !== undefined) this.warnings.push(warning);
    }
    const programs = operands.map((operand) => this.compile(operand));
    return callOf(key, programs);
  }

  /** `google.protobuf.Duration` as one name. Undefined for anything else, and for `self.x`, which is a variable's. */
  #globalName(node: CelNode): string | undefined {
    if (node.kind === "name") return this.names.includes(node.name) ? undefined : node.name;
    if (node.kind !== "field") return undefined;
    const owner = this.#globalName(node.owner);
    return owner && `${owner}.${node.name}`;
  }
}

function constant(value: unknown): CelProgram {
  return { type: typeOf(value), run: () => value };
}

function mapOf(entries: readonly (readonly [CelProgram, CelProgram])[]): CelProgram {
  return {
    type: "map",
    run(variables) {
      const map = new Map<unknown, unknown>();
      for (const [keyProgram, valueProgram] of entries) {
        const key = keyProgram.run(variables);
        if (!KEY_TYPES.includes(typeOf(key))) throw new Error(`a map's key cannot be of type ${typeOf(key)}`);
        if (lookUp(map, key) !== undefined) throw new Error("a map has the same key twice");
        map.set(key, valueProgram.run(variables));
      }
      return map;
    },
  };
}
