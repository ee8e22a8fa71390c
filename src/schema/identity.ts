import { memoised, reachableFrom } from "../basics/collections.js";
import { type Json, memberOf } from "../data/json.js";
import { examplesOf } from "./examples.js";
import type { SchemaNode } from "./types.js";
import { referenceChain, subschemasUnder } from "./walk.js";

/** How data names its schema, such as `"schema": "order/1.2.0"`. */
export interface Identity {
  readonly property: string;
  readonly value: string;
  /** The value less its version and the separator before it: `order`. */
  readonly name: string;
  /** Without a leading `v`. */
  readonly version?: string;
}

const FINAL_VERSION = /(?:[/@:_ -]v?|\.v)(\d{1,16}(?:\.\d{1,16}){0,2}(?:-[\w.-]{1,64})?(?:\+[\w.-]{1,64})?)$/;

function splitIdentity(value: string): Pick<Identity, "name" | "version"> {
  // A name may hold digits and dashes itself (`sha-256/1.0.0`), so the last path segment is searched alone.
  const segment = Math.max(0, value.lastIndexOf("/"), value.lastIndexOf("@"));
  const match = FINAL_VERSION.exec(value.slice(segment));
  return match ? { name: value.slice(0, segment + match.index), version: match[1] } : { name: value };
}

export const identityOf = memoised((root: SchemaNode): Identity | undefined => {
  const declared = memberOf(root.value, "x-identity");
  const property = typeof declared === "string" ? declared : "schema";
  const value =
    constantOf(root, property) ??
    agreed(alternativesOf(root).map((branch) => constantOf(branch, property))) ??
    agreed(examplesOf(root).map((example) => memberOf(example.value, property)));
  return value === undefined ? undefined : { property, value, ...splitIdentity(value) };
});

/** The schemas that every value of `node` has to pass. */
function conjunctsOf(node: SchemaNode): SchemaNode[] {
  return reachableFrom(node, (part) => [...referenceChain(part), ...subschemasUnder(part, "allOf")]);
}

function alternativesOf(node: SchemaNode): SchemaNode[] {
  return conjunctsOf(node).flatMap((part) => [
    ...subschemasUnder(part, "oneOf"),
    ...subschemasUnder(part, "anyOf"),
  ]);
}

function constantOf(node: SchemaNode, property: string): string | undefined {
  return conjunctsOf(node)
    .flatMap((part) => part.child("properties", property) ?? [])
    .flatMap(conjunctsOf)
    .map(({ value }) => memberOf(value, "const") ?? onlyItem(memberOf(value, "enum")))
    .find((value) => typeof value === "string");
}

function onlyItem(list: Json | undefined): Json | undefined {
  return Array.isArray(list) && list.length === 1 ? list[0] : undefined;
}

function agreed(values: readonly (Json | undefined)[]): string | undefined {
  const [first] = values;
  return typeof first === "string" && values.every((value) => value === first) ? first : undefined;
}
