import type { DataDocument } from "../../data/document.js";
import { isContainer, type Json, memberOf } from "../../data/json.js";
import { childPointer } from "../../data/pointer.js";
import type { SchemaNode } from "../types.js";
import { schemaOfMember } from "./cel-values.js";

/**
 * A resource without the fields that its YAML leaves empty, such as a `spec:` with only a comment under it. The API
 * server drops these, unless they are `nullable`. A `null` that is written out stays, since its author means it.
 */
export function withoutEmptyFields(root: SchemaNode, document: DataDocument): Json {
  // A value with no text is located at its key.
  const isEmpty = (pointer: string): boolean =>
    document.locate(pointer).start === document.locate(pointer, "key").start;
  function pruned(node: SchemaNode | undefined, value: Json, pointer: string): Json {
    if (node === undefined || !isContainer(value)) return value;
    if (Array.isArray(value))
      return value.map((item, index) => pruned(node.child("items"), item, childPointer(pointer, index)));
    const members = Object.entries(value).flatMap(([key, member]): [string, Json][] => {
      const [schema, inner] = [schemaOfMember(node, key), childPointer(pointer, key)];
      const isDropped =
        member === null && schema && memberOf(schema.value, "nullable") !== true && isEmpty(inner);
      return isDropped ? [] : [[key, pruned(schema, member, inner)]];
    });
    return Object.fromEntries(members);
  }
  return pruned(root, document.value, "");
}
