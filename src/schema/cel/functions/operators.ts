import { checkedInt, type Duration, equals, type Timestamp, Uint } from "../values.js";
import type { Overloads } from "./overloads.js";

type CelNumber = bigint | number | Uint;

const WHOLE_ARITHMETIC: Readonly<Record<string, (left: bigint, right: bigint) => bigint>> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / divisor(right),
  "%": (left, right) => left % divisor(right),
};

const DOUBLE_ARITHMETIC: Readonly<Record<string, (left: number, right: number) => number>> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
};

/** Each takes an order: below zero if the left side is less, above if it is greater, and NaN if neither has one. */
const COMPARISONS: Readonly<Record<string, (order: number) => boolean>> = {
  "<": (order) => order < 0,
  "<=": (order) => order <= 0,
  ">": (order) => order > 0,
  ">=": (order) => order >= 0,
};

const NUMBER_TYPES = ["int", "double", "uint"];

export function operators(): Overloads {
  return {
    "==(dyn, dyn): bool": equals,
    "!=(dyn, dyn): bool": (left: unknown, right: unknown) => !equals(left, right),
    "!(bool): bool": (value: boolean) => !value,
    "-(int): int": (value: bigint) => checkedInt(-value),
    "-(double): double": (value: number) => -value,
    "+(string, string): string": (left: string, right: string) => left + right,
    "+(list, list): list": (left: unknown[], right: unknown[]) => [...left, ...right],
    "+(bytes, bytes): bytes": (left: Uint8Array, right: Uint8Array) => Uint8Array.of(...left, ...right),
    ...arithmetic(),
    ...comparisons(),
  };
}

function arithmetic(): Overloads {
  const table: Record<string, Overloads[string]> = {};
  for (const [sign, compute] of Object.entries(WHOLE_ARITHMETIC)) {
    table[`${sign}(int, int): int`] = (left: bigint, right: bigint) => checkedInt(compute(left, right));
    table[`${sign}(uint, uint): uint`] = (left: Uint, right: Uint) =>
      new Uint(compute(left.value, right.value));
  }
  // Plain CEL refuses `price * quantity` for a double and an int. JSON has one kind of number, so here they mix.
  for (const [sign, compute] of Object.entries(DOUBLE_ARITHMETIC)) {
    for (const types of ["double, double", "double, int", "int, double"])
      table[`${sign}(${types}): double`] = (left: CelNumber, right: CelNumber) =>
        compute(Number(left), Number(right));
  }
  return table;
}

function divisor(value: bigint): bigint {
  if (value === 0n) throw new Error("division by zero");
  return value;
}

function comparisons(): Overloads {
  const numberPairs = NUMBER_TYPES.flatMap((left) => NUMBER_TYPES.map((right) => `${left}, ${right}`));
  const orders: Record<string, (left: never, right: never) => number> = {
    ...Object.fromEntries(numberPairs.map((types) => [types, orderOfNumbers])),
    "string, string": (left: string, right: string) => orderOfSequences(codePoints(left), codePoints(right)),
    "bytes, bytes": orderOfSequences,
    "bool, bool": (left: boolean, right: boolean) => Number(left) - Number(right),
    "timestamp, timestamp": (left: Timestamp, right: Timestamp) => Number(left.nanos - right.nanos),
    "duration, duration": (left: Duration, right: Duration) => Number(left.nanos - right.nanos),
  };
  const table: Record<string, Overloads[string]> = {};
  for (const [sign, holds] of Object.entries(COMPARISONS)) {
    for (const [types, orderOf] of Object.entries(orders))
      table[`${sign}(${types}): bool`] = (left: never, right: never) => holds(orderOf(left, right));
  }
  return table;
}

function orderOfNumbers(first: CelNumber, second: CelNumber): number {
  const left = first instanceof Uint ? first.value : first;
  const right = second instanceof Uint ? second.value : second;
  if (typeof left === "bigint" && typeof right === "bigint") return Number(left - right);
  // Beside a double, CEL takes a whole number as the nearest double. The test for equality is for two infinities.
  return Number(left) === Number(right) ? 0 : Number(left) - Number(right);
}

/** JavaScript's own `<` goes by UTF-16 units, which puts "😀" before "ﬁ". */
function codePoints(text: string): number[] {
  return Array.from(text, (character) => character.codePointAt(0) as number);
}

function orderOfSequences(left: ArrayLike<number>, right: ArrayLike<number>): number {
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  return (left[index] ?? -1) - (right[index] ?? -1);
}
