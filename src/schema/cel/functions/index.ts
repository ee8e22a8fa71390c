import { appendTo } from "../../../basics/collections.js";
import type { CelProgram } from "../program.js";
import { typeOf } from "../values.js";
import { COLLECTIONS } from "./collections.js";
import { CONVERSIONS } from "./conversions.js";
import { operators } from "./operators.js";
import { STRINGS } from "./strings.js";
import { timeFunctions } from "./time.js";

interface CelOverload {
  readonly parameters: readonly string[];
  readonly result: string;
  readonly apply: (...args: unknown[]) => unknown;
}

const SIGNATURE = /^(?:(string|bytes|list|map|timestamp|duration|optional_type)(?=\.))?(.+)\((.*)\): (\w+)$/;
const NUMBER_TYPES = ["int", "uint", "double"];

let overloadsByName: Map<string, CelOverload[]> | undefined;

/** A method's name starts with a dot, as in `.size`. */
function overloadsOf(name: string): readonly CelOverload[] {
  overloadsByName ??= indexOverloads();
  return overloadsByName.get(name) ?? [];
}

function indexOverloads(): Map<string, CelOverload[]> {
  const index = new Map<string, CelOverload[]>();
  const all = { ...operators(), ...CONVERSIONS, ...STRINGS, ...COLLECTIONS, ...timeFunctions() };
  for (const [signature, apply] of Object.entries(all)) {
    const [, receiver = "", name = "", list = "", result = ""] = SIGNATURE.exec(signature) ?? [];
    const parameters = [receiver, ...list.split(", ")].filter((type) => type !== "");
    appendTo(index, name, { parameters, result, apply: apply as CelOverload["apply"] });
  }
  return index;
}

export function isFunction(name: string): boolean {
  return overloadsOf(name).length > 0;
}

/** Narrows the overloads by the types that are known now. The values choose among the rest when it runs. */
export function callOf(name: string, operands: readonly CelProgram[]): CelProgram {
  const knownTypes = operands.map(({ type }) => type);
  const candidates = overloadsOf(name).filter((overload) => takes(overload, knownTypes));
  const [first] = candidates;
  if (first === undefined || ((name === "==" || name === "!=") && areNeverEqual(knownTypes)))
    throw noOverload(name, knownTypes);
  const type = candidates.every(({ result }) => result === first.result) ? first.result : "dyn";
  const [left, right] = operands;
  // `==` takes any two values and is the commonest call in loops, so it skips the choice.
  if (left && right && first.parameters.every((parameter) => parameter === "dyn"))
    return { type, run: (variables) => first.apply(left.run(variables), right.run(variables)) };
  return {
    type,
    run(variables) {
      const values = operands.map((operand) => operand.run(variables));
      return overloadFor(name, candidates, values.map(typeOf)).apply(...values);
    },
  };
}

function overloadFor(
  name: string,
  candidates: readonly CelOverload[],
  types: readonly string[],
): CelOverload {
  for (const candidate of candidates) if (takes(candidate, types)) return candidate;
  throw noOverload(name, types);
}

function takes({ parameters }: CelOverload, types: readonly string[]): boolean {
  return (
    parameters.length === types.length &&
    parameters.every((wanted, index) => wanted === types[index] || wanted === "dyn" || types[index] === "dyn")
  );
}

/** `size(self) == '3'` is surely a mistake, so it does not compile. */
function areNeverEqual(types: readonly string[]): boolean {
  if (types.includes("dyn") || types.includes("null_type")) return false;
  return types[0] !== types[1] && !types.every((type) => NUMBER_TYPES.includes(type));
}

function noOverload(name: string, types: readonly string[]): Error {
  const found = types.length === 0 ? "no arguments" : types.join(" and ");
  return new Error(`"${name.replace(/^\./, "")}" does not work with ${found}`);
}
