import { type Json, memberOf } from "./json.js";

/** The JSON Pointer of a member of the value at `pointer`. */
export function childPointer(pointer: string, key: string | number): string {
  const needsEscape = typeof key === "string" && (key.includes("~") || key.includes("/"));
  return `${pointer}/${needsEscape ? key.replaceAll("~", "~0").replaceAll("/", "~1") : key}`;
}

/** The JSON Pointer of the object or array that holds the value at `pointer`. The root is its own parent. */
export function parentPointer(pointer: string): string {
  return pointer.slice(0, pointer.lastIndexOf("/"));
}

export function pointerOf(keys: readonly (string | number)[]): string {
  return keys.reduce<string>(childPointer, "");
}

export function keysOfPointer(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((key) => (key.includes("~") ? key.replaceAll("~1", "/").replaceAll("~0", "~") : key));
}

export function isPointer(text: string): boolean {
  return text === "" || text.startsWith("/");
}

/** Whether `pointer` is `ancestor` or lies below it. */
export function isWithin(pointer: string, ancestor: string): boolean {
  return pointer === ancestor || pointer.startsWith(`${ancestor}/`);
}

export function valueAt(root: Json, pointer: string): Json | undefined {
  return keysOfPointer(pointer).reduce<Json | undefined>(memberOf, root);
}
