/*
 * CEL's values. An `int` is a bigint and a `double` is a number. `bool`, `string`, `null`, lists (arrays), maps
 * (Map) and `bytes` (Uint8Array) are JavaScript's own. The other types have a class here.
 */

export class Uint {
  constructor(readonly value: bigint) {
    if (BigInt.asUintN(64, value) !== value) throw new Error(`${value} is out of range for a uint`);
  }
}

export const SECOND = 1_000_000_000n;
const FIRST_INSTANT = -62_135_596_800n * SECOND;
const LAST_INSTANT = 253_402_300_800n * SECOND - 1n;

export class Timestamp {
  /** @param nanos Since the start of 1970, in UTC. */
  constructor(readonly nanos: bigint) {
    if (nanos < FIRST_INSTANT || nanos > LAST_INSTANT)
      throw new Error("a timestamp must be in the years 1 to 9999");
  }
}

export class Duration {
  constructor(readonly nanos: bigint) {
    if (BigInt.asIntN(64, nanos) !== nanos) throw new Error("a duration must be under about 292 years");
  }
}

/** What `self.?note` gives: the value, or `undefined` for none. */
export class Optional {
  constructor(readonly value?: unknown) {}
}

/** What `type(1)` gives, and what the name `int` stands for. */
export class TypeValue {
  constructor(readonly name: string) {}
}

export type CelMap = ReadonlyMap<unknown, unknown>;

export function checkedInt(value: bigint): bigint {
  if (BigInt.asIntN(64, value) !== value) throw new Error(`integer overflow: ${value}`);
  return value;
}

export function typeOf(value: unknown): string {
  if (typeof value === "string") return "string";
  if (typeof value === "bigint") return "int";
  if (typeof value === "number") return "double";
  if (typeof value === "boolean") return "bool";
  if (value === null) return "null_type";
  if (Array.isArray(value)) return "list";
  if (value instanceof Map) return "map";
  if (value instanceof Uint) return "uint";
  if (value instanceof Timestamp) return "timestamp";
  if (value instanceof Duration) return "duration";
  if (value instanceof Optional) return "optional_type";
  return value instanceof TypeValue ? "type" : "bytes";
}

/** A text that two values share exactly when they are equal: `1`, `1u` and `1.0` all give "1". NaN aside. */
export function equalityKey(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (Number.isInteger(value)) return String(BigInt(value as number));
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Uint) return String(value.value);
  if (Array.isArray(value)) return `[${value.map(equalityKey)}]`;
  if (value instanceof Map) return `{${[...value].map(equalityKey).sort()}}`;
  return `${typeOf(value)}(${Object.values(value).map(equalityKey)})`;
}

/** Numbers are equal across their three types. Any other values of two types are not equal. */
export function equals(left: unknown, right: unknown): boolean {
  if (typeof left === "string" || typeof right === "string") return left === right;
  if (Array.isArray(left) && Array.isArray(right))
    return left.length === right.length && left.every((item, index) => equals(item, right[index]));
  if (left instanceof Map && right instanceof Map)
    return left.size === right.size && [...left].every(([key, item]) => equals(item, lookUp(right, key)));
  if (typeof left !== "object" && typeof left === typeof right) return left === right;
  return equalityKey(left) === equalityKey(right);
}

/** The value under a key, or `undefined`. The key `1.0` finds the entry of `1`. */
export function lookUp(map: CelMap, key: unknown): unknown {
  if (typeof key === "string") return map.get(key);
  return [...map].find(([other]) => equals(key, other))?.[1];
}
