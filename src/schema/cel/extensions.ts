import type { Environment } from "@marcbachmann/cel-js";

const ARITHMETIC: Readonly<Record<string, (left: number, right: number) => number>> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
};

/** The type of the name `sets`, whose functions the library can only take as methods. */
class Sets {}

/** Adds what rules need beyond the library's own functions, under the names that Kubernetes uses. */
export function extended(environment: Environment): Environment {
  // Plain CEL refuses `price * quantity` for a double and an int. JSON has one kind of number, so here they mix.
  for (const [operator, compute] of Object.entries(ARITHMETIC)) {
    const mixed = (left: number | bigint, right: number | bigint): number =>
      compute(Number(left), Number(right));
    environment.registerOperator(`double ${operator} int: double`, mixed);
    environment.registerOperator(`int ${operator} double: double`, mixed);
  }
  return environment
    .registerFunction("list.distinct(): list", distinct)
    .registerFunction("string.findAll(string): list<string>", findAll)
    .registerType("Sets", Sets)
    .registerConstant("sets", "Sets", new Sets())
    .registerFunction("Sets.contains(list, list): bool", (_sets: Sets, whole: unknown[], part: unknown[]) =>
      contains(whole, part),
    )
    .registerFunction(
      "Sets.equivalent(list, list): bool",
      (_sets: Sets, left: unknown[], right: unknown[]) => contains(left, right) && contains(right, left),
    );
}

function findAll(text: string, pattern: string): string[] {
  return text.match(new RegExp(pattern, "g")) ?? [];
}

function distinct(items: readonly unknown[]): unknown[] {
  const seen = new Set<string>();
  return items.filter((item) => {
    const key = keyOf(item);
    const isNew = !seen.has(key);
    seen.add(key);
    return isNew;
  });
}

function contains(whole: readonly unknown[], part: readonly unknown[]): boolean {
  const keys = new Set(whole.map(keyOf));
  return part.every((item) => keys.has(keyOf(item)));
}

/** A text that equal values share, so that lists are compared without holding each item against every other. */
function keyOf(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null)
    return String(Number.isInteger(value) ? BigInt(value as number) : value);
  if (Array.isArray(value)) return `[${value.map(keyOf)}]`;
  const isMap = value instanceof Map || [Object.prototype, null].includes(Object.getPrototypeOf(value));
  if (!isMap) throw new TypeError("Only JSON values can be compared as members of a set");
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return `{${entries.map(keyOf).sort()}}`;
}
