import type { Json, JsonObject } from "./json.js";
import { isContainer } from "./json.js";
import { numberOf } from "./numbers.js";

// JavaScript puts keys like "404" first, and reads `1.50` as `1.5`. This file remembers how the text had them.
const KEY_ORDERS = new WeakMap<JsonObject, readonly string[]>();
const SPELLINGS = new WeakMap<object, Map<string, string>>();

/** An object's keys in the order of its text, if it was read from one. */
export function orderedKeys(object: JsonObject): string[] {
  const keys = Object.keys(object);
  const written = KEY_ORDERS.get(object);
  if (written === undefined) return keys;
  return [...new Set([...written.filter((key) => Object.hasOwn(object, key)), ...keys])];
}

export function rememberKeyOrder(object: JsonObject, keys: readonly string[]): void {
  KEY_ORDERS.set(object, keys);
}

export function rememberSpelling(container: object, key: string, spelling: string): void {
  const spellings = SPELLINGS.get(container) ?? new Map<string, string>();
  SPELLINGS.set(container, spellings.set(key, spelling));
}

/** How its text spelled a member that is a number, unless that is how it prints anyway. */
export function spellingIn(container: object, key: string): string | undefined {
  return SPELLINGS.get(container)?.get(key);
}

/** A value to print. A number may come with the way its text spelled it. */
export interface Spelled {
  readonly value: Json;
  readonly spelling?: string;
}

export interface SpelledMember extends Spelled {
  /** Absent for an array's item. */
  readonly key?: string;
}

/** The members of an object or array as its text had them. A scalar has none. */
export function entriesOf(container: Json): SpelledMember[] {
  if (!isContainer(container)) return [];
  const spellings = SPELLINGS.get(container);
  const spellingAt = (key: string | number, value: Json): string | undefined => {
    const spelling = spellings?.get(String(key));
    // The caller may have changed the value since it was read.
    return spelling !== undefined && numberOf(spelling) === value ? spelling : undefined;
  };
  if (Array.isArray(container)) {
    return container.map((value, index) => ({ value, spelling: spellingAt(index, value) }));
  }
  return orderedKeys(container)
    .filter((key) => container[key] !== undefined)
    .map((key) => ({
      key,
      value: container[key] as Json,
      spelling: spellingAt(key, container[key] as Json),
    }));
}
