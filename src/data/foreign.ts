import type { DataFault } from "../findings/finding.js";
import { MAX_DEPTH } from "../findings/limits.js";
import { isJsonObject, type Json, type JsonObject, setMember } from "./json.js";
import { orderedKeys, rememberKeyOrder } from "./order.js";
import { pointerOf } from "./pointer.js";

/** One object may be used in many places, so a small value can stand for more data than any file could hold. */
const MAX_VALUES = 8_000_000;

interface Walk {
  readonly path: (string | number)[];
  readonly ancestors: Set<object>;
  count: number;
}

class Refusal extends Error {
  constructor(readonly fault: DataFault) {
    super(fault.message);
  }
}

/**
 * A library caller's value as JSON. A member that is `undefined` is absent, and `toJSON` is honoured.
 * An object or array that needs no change is not copied, so it keeps the key order and spellings of its text.
 */
export function toJson(value: unknown): { value: Json } | { fault: DataFault } {
  try {
    return { value: converted(value, { path: [], ancestors: new Set(), count: 0 }) };
  } catch (error) {
    if (error instanceof Refusal) return { fault: error.fault };
    throw error;
  }
}

function refuse(walk: Walk, what: string): never {
  throw new Refusal({
    code: "data-invalid",
    pointer: pointerOf(walk.path),
    message: `JSON cannot hold ${what}.`,
    hint: "Pass only plain objects, arrays, strings, finite numbers, booleans and null.",
  });
}

function exceed(walk: Walk, message: string): never {
  throw new Refusal({
    code: "limit-exceeded",
    pointer: pointerOf(walk.path),
    message,
    hint: "Simplify the data.",
  });
}

function converted(given: unknown, walk: Walk): Json {
  if (++walk.count > MAX_VALUES) exceed(walk, "The data holds too many values.");
  if (given instanceof Date && Number.isNaN(given.getTime())) refuse(walk, "an invalid date");
  const value = hasToJson(given) ? given.toJSON() : given;
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : refuse(walk, String(value));
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (typeof value !== "object") return refuse(walk, value === undefined ? "undefined" : `a ${typeof value}`);
  return convertedContainer(value, walk);
}

function hasToJson(value: unknown): value is { toJSON(): unknown } {
  return isJsonObject(value) && typeof value.toJSON === "function";
}

function convertedContainer(value: object, walk: Walk): Json {
  if (walk.ancestors.has(value)) refuse(walk, "a value that contains itself");
  if (walk.ancestors.size >= MAX_DEPTH)
    exceed(walk, `The data is nested more than ${MAX_DEPTH} levels deep.`);
  walk.ancestors.add(value);
  const result = Array.isArray(value) ? convertedArray(value, walk) : convertedObject(value, walk);
  walk.ancestors.delete(value);
  return result;
}

function convertedMember(member: unknown, key: string | number, walk: Walk): Json {
  walk.path.push(key);
  const result = converted(member, walk);
  walk.path.pop();
  return result;
}

function convertedArray(array: unknown[], walk: Walk): Json[] {
  const items = Array.from(array, (item, index) => convertedMember(item, index, walk));
  return items.every((item, index) => item === array[index]) ? (array as Json[]) : items;
}

function convertedObject(object: object, walk: Walk): JsonObject {
  const kind = Object.prototype.toString.call(object).slice("[object ".length, -1);
  if (kind !== "Object" && kind !== "Module") refuse(walk, `an instance of ${kind}`);
  const given = object as JsonObject;
  const copy: JsonObject = {};
  const keys = orderedKeys(given);
  let isSame = Object.getPrototypeOf(object) === Object.prototype;
  for (const key of keys) {
    const member = given[key];
    if (member !== undefined) setMember(copy, key, convertedMember(member, key, walk));
    isSame &&= member !== undefined && copy[key] === member;
  }
  if (isSame) return given;
  rememberKeyOrder(copy, keys);
  return copy;
}
