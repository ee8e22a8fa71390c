/*
 * Kubernetes CustomResourceDefinitions (CRDs).
 *
 * read.ts reads a file of them, and this file finds the schema of each version. dialect.ts says what such a schema means
 * in standard keywords, and validations.ts runs its rules. resources.ts finds the schema for an `apiVersion` and `kind`.
 */
import { memoised } from "../../basics/collections.js";
import { isJsonObject, type Json, memberOf } from "../../data/json.js";
import { valueAt } from "../../data/pointer.js";
import type { SchemaDocument, SchemaNode } from "../types.js";
import { itemsOf } from "../walk.js";

/** A DNS name, as groups are, or one part of it, as kinds and versions are. */
export const KUBERNETES_NAME = "^[A-Za-z0-9][A-Za-z0-9.-]*$";

/** One version of one CRD. */
export interface CrdVersion {
  readonly group: string;
  readonly kind: string;
  /** `v1beta1`. */
  readonly name: string;
  readonly nameNode: SchemaNode;
  /** `pots.example.com/v1beta1`. */
  readonly apiVersion: string;
  /** Its `openAPIV3Schema`. In `apiextensions.k8s.io/v1beta1`, all versions may share one. */
  readonly schema: SchemaNode | undefined;
  readonly isServed: boolean;
  readonly isStorage: boolean;
  readonly isDeprecated: boolean;
  readonly keepsUnknownFields: boolean;
}

export function isCrd(value: Json | undefined): boolean {
  const apiVersion = memberOf(value, "apiVersion");
  return memberOf(value, "kind") === "CustomResourceDefinition" && typeof apiVersion === "string";
}

/** A file of several YAML documents is read as an array of them. `kubectl get` prints a `List` with `items`. */
export function holdsCrd(content: Json): boolean {
  const listed = Array.isArray(content) ? content : memberOf(content, "items");
  return isCrd(content) || (Array.isArray(listed) && listed.some(holdsCrd));
}

export function crdsIn(node: SchemaNode): SchemaNode[] {
  return isCrd(node.value) ? [node] : itemsOf(node.child("items") ?? node).flatMap(crdsIn);
}

/** Whether it is in the format that Kubernetes served before 1.22. */
export function isLegacyCrd(crd: SchemaNode): boolean {
  return memberOf(crd.value, "apiVersion") === "apiextensions.k8s.io/v1beta1";
}

/** The versions in a file, but for those whose group, kind or name is missing or repeated. faults.ts reports these. */
export const crdVersionsIn = memoised((document: SchemaDocument): CrdVersion[] => {
  const found = new Map<string, CrdVersion>();
  for (const version of holdsCrd(document.root.value) ? crdsIn(document.root).flatMap(versionsOfCrd) : []) {
    if (!found.has(fullNameOf(version))) found.set(fullNameOf(version), version);
  }
  return [...found.values()];
});

/** The versions that have this very node as their schema. */
export function crdVersionsAt(node: SchemaNode): CrdVersion[] {
  if (!node.pointer.endsWith("/openAPIV3Schema")) return [];
  return crdVersionsIn(node.document).filter(({ schema }) => schema === node);
}

export function isCrdSchema(node: SchemaNode): boolean {
  return crdVersionsAt(node).length > 0;
}

/** `Kiln.pots.example.com@v1`, which no other version can have. */
export function fullNameOf({ kind, group, name }: Pick<CrdVersion, "kind" | "group" | "name">): string {
  return `${kind}.${group}@${name}`;
}

export function versionsOfCrd(crd: SchemaNode): CrdVersion[] {
  const spec = crd.child("spec");
  const [group, kind] = [valueAt(crd.value, "/spec/group"), valueAt(crd.value, "/spec/names/kind")];
  if (spec === undefined || !isName(group) || !isName(kind)) return [];
  const listed = itemsOf(spec.child("versions")).map((item) => ({ item, nameNode: item.child("name") }));
  const hasOnlyOne = listed.length === 0 && isLegacyCrd(crd);
  const places = hasOnlyOne ? [{ item: spec, nameNode: spec.child("version") }] : listed;
  return places.flatMap(({ item, nameNode }): CrdVersion | [] => {
    if (nameNode === undefined || !isName(nameNode.value)) return [];
    const schema = (item.child("schema") ?? spec.child("validation"))?.child("openAPIV3Schema");
    return {
      group,
      kind,
      name: nameNode.value,
      nameNode,
      apiVersion: `${group}/${nameNode.value}`,
      schema: isJsonObject(schema?.value) ? schema : undefined,
      isServed: memberOf(item.value, "served") !== false,
      isStorage: hasOnlyOne || memberOf(item.value, "storage") === true,
      isDeprecated: memberOf(item.value, "deprecated") === true,
      keepsUnknownFields: (memberOf(spec.value, "preserveUnknownFields") ?? isLegacyCrd(crd)) === true,
    };
  });
}

function isName(value: Json | undefined): value is string {
  return typeof value === "string" && new RegExp(KUBERNETES_NAME).test(value);
}
