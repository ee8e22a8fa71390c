import { type CelMap, equalityKey, equals, lookUp, Optional, typeOf, Uint } from "../values.js";
import type { Overloads } from "./overloads.js";

const length = (items: ArrayLike<unknown>): bigint => BigInt(items.length);
const entryCount = (map: CelMap): bigint => BigInt(map.size);

/** Lists, maps and optionals. */
export const COLLECTIONS: Overloads = {
  "size(list): int": length,
  "size(map): int": entryCount,
  "size(bytes): int": length,
  "list.size(): int": length,
  "map.size(): int": entryCount,
  "bytes.size(): int": length,
  "bytes.at(int): int": (bytes: Uint8Array, index: bigint) => BigInt(fieldOf([...bytes], index) as number),

  "in(dyn, list): bool": (value: unknown, items: unknown[]) => items.some((item) => equals(value, item)),
  "in(dyn, map): bool": (key: unknown, map: CelMap) => lookUp(map, key) !== undefined,
  "[](list, dyn): dyn": fieldOf,
  "[](map, dyn): dyn": fieldOf,
  "[](optional_type, dyn): optional_type": fieldOf,
  "[?](dyn, dyn): optional_type": (owner: unknown, key: unknown) => new Optional(memberIfAny(owner, key)),

  "list.distinct(): list": distinct,
  "list.sum(): dyn": sum,
  "sets.contains(list, list): bool": contains,
  "sets.equivalent(list, list): bool": (left: unknown[], right: unknown[]) =>
    contains(left, right) && contains(right, left),
  "sets.intersects(list, list): bool": (left: unknown[], right: unknown[]) => right.some(isIn(left)),

  "optional.none(): optional_type": () => new Optional(),
  "optional.of(dyn): optional_type": (value: unknown) => new Optional(value),
  "optional_type.hasValue(): bool": ({ value }: Optional) => value !== undefined,
  "optional_type.value(): dyn": ({ value }: Optional) => {
    if (value === undefined) throw new Error("the optional has no value");
    return value;
  },
};

/** `owner.key` or `owner[key]`. A field of an optional is an optional, so `self.?a.b` needs no second `?`. */
export function fieldOf(owner: unknown, key: unknown): unknown {
  const value = memberAt(owner, key);
  if (owner instanceof Optional) return new Optional(value);
  if (value !== undefined) return value;
  throw new Error(`${Array.isArray(owner) ? "index out of range" : "no such key"}: ${keyText(key)}`);
}

export function hasField(owner: unknown, name: string): boolean {
  return memberIfAny(owner, name) !== undefined;
}

/** Only a map has fields. When `owner` is null, `has(self.owner.name)` is false and `self.?owner.name` is empty. */
function memberIfAny(owner: unknown, key: unknown): unknown {
  const canHaveIt = typeof key !== "string" || owner instanceof Map || owner instanceof Optional;
  return canHaveIt ? memberAt(owner, key) : undefined;
}

/** Undefined if the owner lacks the key. An owner that cannot have such a key at all is an error. */
function memberAt(owner: unknown, key: unknown): unknown {
  if (owner instanceof Map) return lookUp(owner, key);
  if (owner instanceof Optional) return owner.value === undefined ? undefined : memberIfAny(owner.value, key);
  const index = key instanceof Uint ? key.value : key;
  if (Array.isArray(owner) && (typeof index === "bigint" || Number.isInteger(index)))
    return owner[Number(index)];
  throw new Error(`a value of type ${typeOf(owner)} has no field ${keyText(key)}`);
}

function keyText(key: unknown): string {
  return typeof key === "string" ? key : equalityKey(key);
}

function distinct(items: readonly unknown[]): unknown[] {
  const seen = new Set<string>();
  return items.filter((item) => {
    const key = equalityKey(item);
    const isNew = !seen.has(key);
    seen.add(key);
    return isNew;
  });
}

/** As in Kubernetes: an int for ints and for an empty list, and a double for doubles. */
function sum(items: readonly unknown[]): bigint | number {
  if (items.some((item) => typeof item !== "bigint" && typeof item !== "number"))
    throw new Error("sum needs a list of ints or doubles");
  if (items.some((item) => typeof item === "number"))
    return items.map(Number).reduce((left, right) => left + right);
  const total = (items as bigint[]).reduce((left, right) => left + right, 0n);
  if (BigInt.asIntN(64, total) !== total) throw new Error("integer overflow");
  return total;
}

/** A test for membership that does not compare the value with every item. */
function isIn(items: readonly unknown[]): (value: unknown) => boolean {
  const keys = new Set(items.map(equalityKey));
  return (value) => keys.has(equalityKey(value));
}

function contains(whole: readonly unknown[], part: readonly unknown[]): boolean {
  return part.every(isIn(whole));
}
