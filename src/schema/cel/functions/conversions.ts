import { shortened } from "../../../findings/wording.js";
import { checkedInt, TypeValue, typeOf, Uint } from "../values.js";
import type { Overloads } from "./overloads.js";

const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const INFINITY = /^[-+]?inf(?:inity)?$/i;
const INT_LIMIT = 2 ** 63;

const same = (value: unknown): unknown => value;

export const CONVERSIONS: Overloads = {
  "dyn(dyn): dyn": same,
  "type(dyn): type": (value: unknown) => new TypeValue(typeOf(value)),

  "bool(bool): bool": same,
  "bool(string): bool": boolOf,

  "int(int): int": checkedInt,
  "int(uint): int": ({ value }: Uint) => checkedInt(value),
  "int(double): int": (value: number) => truncated(value, Math.abs(value) < INT_LIMIT, "an int"),
  "int(string): int": (text: string) => checkedInt(wholeNumberOf(text, /^[-+]?\d+$/, "an int")),

  "uint(uint): uint": same,
  "uint(int): uint": (value: bigint) => new Uint(value),
  "uint(double): uint": (value: number) =>
    new Uint(truncated(value, value >= 0 && value < 2 * INT_LIMIT, "a uint")),
  "uint(string): uint": (text: string) => new Uint(wholeNumberOf(text, /^\d+$/, "a uint")),

  "double(double): double": same,
  "double(int): double": Number,
  "double(uint): double": ({ value }: Uint) => Number(value),
  "double(string): double": doubleOf,

  "string(string): string": same,
  "string(bool): string": String,
  "string(int): string": String,
  "string(uint): string": ({ value }: Uint) => String(value),
  "string(double): string": doubleText,
  "string(bytes): string": utf8Text,

  "bytes(bytes): bytes": same,
  "bytes(string): bytes": (text: string) => new TextEncoder().encode(text),

  // Not in CEL's specification, but rules that are in use may call them.
  "bytes.string(): string": utf8Text,
  "bytes.hex(): string": (bytes: Uint8Array) =>
    Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""),
  "bytes.base64(): string": (bytes: Uint8Array) =>
    btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
  "bytes.json(): dyn": (bytes: Uint8Array) => JSON.parse(utf8Text(bytes), objectAsMap),
};

/** For `int('x')`: `"x" is not an int`. */
export function notA(wanted: string, text: string): Error {
  return new Error(`${JSON.stringify(shortened(text, 40))} is not ${wanted}`);
}

function boolOf(text: string): boolean {
  if (/^(?:1|t|T|true|True|TRUE)$/.test(text)) return true;
  if (/^(?:0|f|F|false|False|FALSE)$/.test(text)) return false;
  throw notA("a bool", text);
}

function truncated(value: number, isInRange: boolean, wanted: string): bigint {
  if (!isInRange) throw new Error(`${value} is out of range for ${wanted}`);
  return BigInt(Math.trunc(value));
}

/** The form is checked first, because `BigInt` also takes "", " 1" and "0b1". */
function wholeNumberOf(text: string, form: RegExp, wanted: string): bigint {
  if (!form.test(text)) throw notA(wanted, text);
  return BigInt(text);
}

function doubleOf(text: string): number {
  if (INFINITY.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  if (text.toLowerCase() === "nan") return Number.NaN;
  if (!DECIMAL.test(text) || !Number.isFinite(Number(text))) throw notA("a double", text);
  return Number(text);
}

function doubleText(value: number): string {
  if (Math.abs(value) === Infinity) return value > 0 ? "+Inf" : "-Inf";
  return Object.is(value, -0) ? "-0" : String(value);
}

function utf8Text(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error("the bytes are not valid UTF-8");
  }
}

function objectAsMap(_key: string, value: unknown): unknown {
  return typeof value === "object" && value !== null && !Array.isArray(value)
    ? new Map(Object.entries(value))
    : value;
}
