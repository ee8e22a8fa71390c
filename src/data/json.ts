import { exactInteger } from "./numbers.js";

/** A JSON value. An integer past 2^53 is a `bigint`, so that it compares and prints exactly. */
export type Json = null | boolean | number | bigint | string | Json[] | JsonObject;

export interface JsonObject {
  [key: string]: Json;
}

export type JsonType = "null" | "boolean" | "integer" | "number" | "string" | "array" | "object";

export type Numeric = number | bigint;

const INDEX = /^(?:0|[1-9]\d*)$/;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isContainer(value: unknown): value is Json[] | JsonObject {
  return typeof value === "object" && value !== null;
}

export function isNumeric(value: Json | undefined): value is Numeric {
  return typeof value === "number" || typeof value === "bigint";
}

/** The strings in an array; none for any other value. */
export function stringsIn(value: Json | undefined): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

/** Every string value in a value, at any depth. */
export function allStringsIn(value: Json | undefined): string[] {
  if (isContainer(value)) return Object.values(value).flatMap(allStringsIn);
  return typeof value === "string" ? [value] : [];
}

/** The narrowest type: `1.0` is an integer. */
export function jsonTypeOf(value: Json): JsonType {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  if (typeof value === "bigint" || Number.isInteger(value)) return "integer";
  return typeof value as JsonType;
}

/** Whether a list of types includes `type`: every integer is a number too. */
export function allows(types: readonly string[], type: JsonType): boolean {
  return types.includes(type) || (type === "integer" && types.includes("number"));
}

/** Reads own properties only, so `constructor` is a key like any other. */
export function memberOf(container: Json | undefined, key: string | number): Json | undefined {
  if (typeof container !== "object" || container === null) return undefined;
  if (Array.isArray(container)) return INDEX.test(String(key)) ? container[Number(key)] : undefined;
  return Object.hasOwn(container, key) ? container[key] : undefined;
}

/** Writes an own property, so `__proto__` is a key like any other. */
export function setMember(object: JsonObject, key: string, value: Json): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Equality by meaning: key order and the spelling of numbers do not count. */
export function jsonEquals(left: Json | undefined, right: Json | undefined): boolean {
  if (left === right) return true;
  if (Array.isArray(left)) {
    return (
      Array.isArray(right) &&
      left.length === right.length &&
      left.every((item, index) => jsonEquals(item, right[index]))
    );
  }
  if (isJsonObject(left)) {
    const keys = Object.keys(left);
    if (!isJsonObject(right) || keys.length !== Object.keys(right).length) return false;
    return keys.every((key) => jsonEquals(left[key], memberOf(right, key)));
  }
  if (typeof left === "bigint") return Number.isInteger(right) && left === exactInteger(String(right));
  return typeof right === "bigint" && jsonEquals(right, left);
}
