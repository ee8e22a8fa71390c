import type { DataDocument } from "../../data/document.js";
import { isContainer, type Json, memberOf } from "../../data/json.js";
import { childPointer } from "../../data/pointer.js";
import { booleanIn11 } from "../../data/yaml/version-1-1.js";
import type { SchemaNode } from "../types.js";
import { schemaOfMember } from "./cel-values.js";

/**
 * A resource as the API server gets it. The server drops a field that the YAML leaves empty, such as a `spec:` with only
 * a comment under it, unless it is `nullable`. A `null` that is written out stays, since its author means it.
 * And `kubectl` reads YAML 1.1, so `on` or `no` without quotes is a boolean.
 */
export function asReceived(root: SchemaNode, document: DataDocument): Json {
  function isEmpty(pointer: string): boolean {
    if (document.gaps?.unknown.has(pointer)) return false;
    // A value with no text is located at its key.
    return document.locate(pointer).start === document.locate(pointer, "key").start;
  }
  function booleanOrText(text: string, pointer: string): Json {
    const { start, end } = document.locate(pointer);
    const hasQuotes = end - start !== text.length;
    return hasQuotes ? text : (booleanIn11(text) ?? text);
  }
  function received(node: SchemaNode | undefined, value: Json, pointer: string): Json {
    if (node === undefined) return value;
    if (typeof value === "string" && memberOf(node.value, "type") === "boolean")
      return booleanOrText(value, pointer);
    if (!isContainer(value)) return value;
    if (Array.isArray(value))
      return value.map((item, index) => received(node.child("items"), item, childPointer(pointer, index)));
    const members = Object.entries(value).flatMap(([key, member]): [string, Json][] => {
      const [schema, inner] = [schemaOfMember(node, key), childPointer(pointer, key)];
      const isDropped =
        member === null && schema && memberOf(schema.value, "nullable") !== true && isEmpty(inner);
      return isDropped ? [] : [[key, received(schema, member, inner)]];
    });
    return Object.fromEntries(members);
  }
  return received(root, document.value, "");
}
