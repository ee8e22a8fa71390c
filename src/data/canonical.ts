import { byCodeUnit } from "../findings/wording.js";
import { isContainer, isJsonObject, type Json } from "./json.js";
import { exactInteger } from "./numbers.js";

/** A text that two values share exactly when `jsonEquals` holds, so that a map can find equal ones in one pass. */
export function canonical(value: Json, members = canonicalMembers(value)): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (isContainer(value)) return Array.isArray(value) ? `[${members}]` : `{${members}}`;
  const isHuge = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return String(isHuge ? exactInteger(String(value)) : value);
}

/** The same for each item or property. A scalar has none. */
export function canonicalMembers(value: Json): string[] {
  if (Array.isArray(value)) return value.map((item) => canonical(item));
  if (!isJsonObject(value)) return [];
  const keys = Object.keys(value).sort(byCodeUnit);
  return keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key] as Json)}`);
}
