import { identityOf } from "./identity.js";
import type { SchemaNode } from "./types.js";
import { inPlaceSubschemasOf, reachableFrom } from "./walk.js";

/** A schema's `x-version`, else the version that ends its identity, else its root `version`. */
export function versionOf(root: SchemaNode): string | undefined {
  return (
    versionWrittenAt(root.child("x-version")) ??
    identityOf(root)?.version ??
    versionWrittenAt(root.child("version"))
  );
}

/** Where a schema's version is written; the root if it has none. */
export function versionPlaceOf(root: SchemaNode): SchemaNode {
  const declared = root.child("x-version");
  if (declared !== undefined && versionWrittenAt(declared) !== undefined) return declared;
  return (identityOf(root)?.version === undefined ? root.child("version") : identityPlaceOf(root)) ?? root;
}

/** The version that a keyword holds. A number counts as it is spelled, since 1.10 comes after 1.9. */
export function versionWrittenAt(keyword: SchemaNode | undefined): string | undefined {
  if (typeof keyword?.value === "string") return keyword.value.trim() || undefined;
  if (typeof keyword?.value !== "number") return undefined;
  const { text } = keyword.document;
  const span = text?.data.locate(keyword.pointer);
  const spelling = span && text?.source.text.slice(span.start, span.end);
  return Number(spelling) === keyword.value ? spelling : String(keyword.value);
}

/** The `const`, or failing that the example, that gives a schema its identity. */
export function identityPlaceOf(root: SchemaNode): SchemaNode | undefined {
  const identity = identityOf(root);
  if (identity === undefined) return undefined;
  const constants = reachableFrom(root, inPlaceSubschemasOf)
    .flatMap((part) => schemasOfProperty(part, identity.property))
    .flatMap((part) => [part.child("const"), part.child("enum", 0)]);
  return [...constants, root.child("examples", 0, identity.property)].find(
    (place) => place?.value === identity.value,
  );
}

/** The subschema that a node declares for a property, and those that judge the same value. */
export function schemasOfProperty(node: SchemaNode, property: string): SchemaNode[] {
  const declared = node.child("properties", property);
  return declared === undefined ? [] : reachableFrom(declared, inPlaceSubschemasOf);
}
