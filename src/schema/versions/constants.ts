import { reachableFrom, reachableFromAll } from "../../basics/collections.js";
import { isContainer, type Json } from "../../data/json.js";
import { childPointer } from "../../data/pointer.js";
import { entryAround } from "../entries.js";
import type { SchemaNode } from "../types.js";
import { allSubschemas, entriesOf, inPlaceSubschemasOf, itemsOf, subschemasUnder } from "../walk.js";
import { isFullVersion, versionAtEnd } from "./text.js";

/** A property that data must give one value, which is or ends with the schema's version: `"spec_version": "1.2.0"`. */
export interface VersionConstant {
  readonly property: string;
  readonly value: string;
  /** The subschema that has the `const`. */
  readonly node: SchemaNode;
}

const NAMED_AS_VERSION = /(?:^|[_-])version$|Version$/;

/** The string that a subschema's `const`, or its `enum` of one, asks for. */
export function constantIn(node: SchemaNode): SchemaNode | undefined {
  const [only, other] = itemsOf(node.child("enum"));
  const constant = node.child("const") ?? (other === undefined ? only : undefined);
  return typeof constant?.value === "string" ? constant : undefined;
}

/**
 * The constants that repeat one of `versions`, if the schema's version comes from the config or its `$id`. A short
 * version could be another's, as in `"jsonrpc": "2.0"`, so it counts only in a property that is named as a version.
 */
export function versionConstantsOf(root: SchemaNode, versions: readonly string[]): VersionConstant[] {
  const written = entryAround(root)?.version;
  if (written?.place === undefined) return [];
  return allSubschemas(root)
    .flatMap((node) => entriesOf(node.child("properties")))
    .flatMap(([property, declared]) =>
      reachableFrom(declared, inPlaceSubschemasOf).flatMap((node) => {
        const constant = constantIn(node);
        const version = constant && versionAtEnd(constant.value as string)?.text;
        if (version === undefined || !versions.includes(version)) return [];
        const isCertain =
          constant === written.node || isFullVersion(version) || NAMED_AS_VERSION.test(property);
        return isCertain ? { property, value: constant?.value as string, node } : [];
      }),
    );
}

/** Where data has the value of a keyword, such as a `const`: `/meta/type`. Undefined if it is no property's. */
export function dataPointerOf(root: SchemaNode, keyword: SchemaNode): string | undefined {
  const holder = Array.isArray(keyword.parent?.value) ? keyword.parent.parent : keyword.parent;
  const pointers = new Map([[root, ""]]);
  // A Map's iterator also visits what is added on the way, which makes this a breadth-first search.
  for (const [node, pointer] of pointers) {
    if (node === holder) return pointer || undefined;
    for (const part of inPlaceSubschemasOf(node)) if (!pointers.has(part)) pointers.set(part, pointer);
    for (const [key, member] of entriesOf(node.child("properties")))
      if (!pointers.has(member)) pointers.set(member, childPointer(pointer, key));
  }
  return undefined;
}

/**
 * The strings in some data to which one of the subschemas `wanted` applies. The data's schemas, `nodes`, lead the way,
 * since a bare `"version": "1.0.0"` elsewhere in the data is something else's.
 */
export function stringsHeldTo(
  wanted: Pick<ReadonlySet<SchemaNode>, "has">,
  nodes: readonly SchemaNode[],
  value: Json,
  pointer: string,
): { pointer: string; text: string }[] {
  const parts = reachableFromAll(nodes, inPlaceSubschemasOf);
  if (typeof value === "string")
    return parts.some((part) => wanted.has(part)) ? [{ pointer, text: value }] : [];
  if (parts.length === 0 || !isContainer(value)) return [];
  return Object.entries(value).flatMap(([key, member]) => {
    const below = parts.flatMap((part) => schemasOfMember(part, key, Array.isArray(value)));
    return stringsHeldTo(wanted, below, member, childPointer(pointer, key));
  });
}

function schemasOfMember(node: SchemaNode, key: string, isItem: boolean): SchemaNode[] {
  const declared = isItem
    ? (node.child("prefixItems", key) ?? node.child("items", key))
    : node.child("properties", key);
  if (declared !== undefined) return [declared];
  return (isItem ? ["items", "contains"] : ["additionalProperties", "patternProperties"]).flatMap((keyword) =>
    subschemasUnder(node, keyword),
  );
}
