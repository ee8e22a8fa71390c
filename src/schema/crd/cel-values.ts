import { isContainer, isJsonObject, type Json, memberOf } from "../../data/json.js";
import { untypedCelValue } from "../cel/from-json.js";
import { callOf } from "../cel/functions/index.js";
import type { SchemaNode } from "../types.js";
import { entriesOf } from "../walk.js";

/** In a rule, a property with one of these names is written `__name__`. */
const RESERVED =
  /^(?:true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;
const ESCAPES: Readonly<Record<string, string>> = {
  __: "__underscores__",
  ".": "__dot__",
  "-": "__dash__",
  "/": "__slash__",
};

/** The schema of one item or member of a value. */
export function schemaOfMember(node: SchemaNode, key: string | number): SchemaNode | undefined {
  return typeof key === "number"
    ? node.child("items")
    : (node.child("properties", key) ?? node.child("additionalProperties"));
}

/** The value as the API server has it when rules run: each absent property that has a default is filled in. */
export function withDefaults(node: SchemaNode | undefined, value: Json): Json {
  if (node === undefined || !isContainer(value)) return value;
  if (Array.isArray(value)) return value.map((item) => withDefaults(node.child("items"), item));
  const defaults = entriesOf(node.child("properties")).flatMap(([name, property]): [string, Json][] => {
    const fallback = memberOf(property.value, "default");
    return fallback === undefined || Object.hasOwn(value, name) ? [] : [[name, fallback]];
  });
  return Object.fromEntries(
    [...Object.entries(value), ...defaults].map(([key, member]) => [
      key,
      withDefaults(schemaOfMember(node, key), member),
    ]),
  );
}

/** What a rule sees as `self`. The schema decides the types: `2` may be a double, and `"1h"` a duration. */
export function celValueOf(node: SchemaNode | undefined, value: Json): unknown {
  if (node === undefined) return untypedCelValue(value);
  if (Array.isArray(value)) return value.map((item) => celValueOf(node.child("items"), item));
  if (typeof value === "string") return celValueOfText(memberOf(node.value, "format"), value);
  if (typeof value === "number" && memberOf(node.value, "type") === "number") return value;
  if (!isJsonObject(value)) return untypedCelValue(value);
  const members = new Map<string, unknown>();
  for (const [key, member] of Object.entries(value)) {
    const isProperty = node.child("properties", key) !== undefined;
    // To a rule, a property that is null is absent.
    if (isProperty && member === null) continue;
    members.set(key, celValueOf(schemaOfMember(node, key), member));
    if (isProperty) members.set(escaped(key), members.get(key));
  }
  return members;
}

/** `max-heat` gives `max__dash__heat`, and `namespace` gives `__namespace__`. */
function escaped(name: string): string {
  return RESERVED.test(name) ? `__${name}__` : name.replace(/__|[./-]/g, (mark) => ESCAPES[mark] as string);
}

function celValueOfText(format: Json | undefined, text: string): unknown {
  const converted = (name: string, argument: string): unknown =>
    callOf(name, [{ type: "string", run: () => argument }]).run([]);
  try {
    if (format === "duration") return converted("duration", text);
    if (format === "date-time") return converted("timestamp", text);
    if (format === "date") return converted("timestamp", `${text}T00:00:00Z`);
    return format === "byte" ? Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)) : text;
  } catch {
    // It stays a string, so only a rule that reads it fails.
    return text;
  }
}
