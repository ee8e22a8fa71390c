import { appendTo, cached, memoised } from "../../basics/collections.js";
import { isJsonObject, type Json, memberOf } from "../../data/json.js";
import { isBefore } from "../drafts.js";
import { subschemasIn } from "../entries.js";
import type { Registry } from "../registry.js";
import { wrappedIn } from "../sources/wrapped.js";
import type { SchemaDocument, SchemaNode } from "../types.js";
import { isOnlyReference } from "./dialect.js";
import { absoluteUri, splitFragment, uriOfFile } from "./uri.js";

/** A cheap test that rules out most subschemas, since few have an id or an anchor. */
function mayBeNamed({ value }: SchemaNode): boolean {
  if (!isJsonObject(value)) return false;
  return (
    (value.$id ?? value.id ?? value.$anchor ?? value.$dynamicAnchor ?? value.$recursiveAnchor) !== undefined
  );
}

/** The `$id` of a node (`id` in draft 04), where it takes effect. */
export function idNodeOf(node: SchemaNode): SchemaNode | undefined {
  if (!mayBeNamed(node)) return undefined;
  const [modern, old] = [node.child("$id"), node.child("id")];
  // Other files find this one by its root's id. So there an id counts even beside a `$ref`, and `$id` counts in draft
  // 04.
  const isRoot = !node.parent;
  let id = modern;
  if (node.draft === "04") id = old ?? (isRoot ? modern : undefined);
  return typeof id?.value === "string" && (isRoot || !isOnlyReference(node)) ? id : undefined;
}

/** The address in a node's id as written, unless the id is only a `#name`. */
export function writtenAddressOf(node: SchemaNode): string | undefined {
  const id = idNodeOf(node)?.value as string | undefined;
  return (id && splitFragment(id).address) || undefined;
}

/** The nearest schema at or above a node that has an address of its own, or is the file's: `#` means this one. */
export function resourceOf(node: SchemaNode): SchemaNode {
  let resource = node;
  while (resource.parent && !writtenAddressOf(resource) && !wrappedIn(resource.parent))
    resource = resource.parent;
  return resource;
}

export function retrievalUriOf(document: SchemaDocument): string {
  return document.text ? uriOfFile(document.file) : absoluteUri(splitFragment(document.file).address);
}

/** What relative references in a node resolve against. */
export const baseUriOf: (node: SchemaNode) => string = memoised((node: SchemaNode) => {
  const resource = resourceOf(node);
  if (resource !== node) return baseUriOf(resource);
  const outer = node.parent ? baseUriOf(node.parent) : retrievalUriOf(node.document);
  const address = writtenAddressOf(node);
  return address ? absoluteUri(address, outer) : outer;
});

/** The schemas of a document that have an id, in the order written. */
export const identifiedIn = memoised((document: SchemaDocument): SchemaNode[] =>
  subschemasIn(document).filter(writtenAddressOf),
);

/** What stands after the `#` of a node's id. */
export function fragmentOfId(node: SchemaNode): string {
  return splitFragment(String(idNodeOf(node)?.value ?? "")).fragment;
}

const identifiedByUri = memoised((registry: Registry): ReadonlyMap<string, SchemaNode[]> => {
  const index = new Map<string, SchemaNode[]>();
  for (const node of registry.declared().flatMap(identifiedIn)) appendTo(index, baseUriOf(node), node);
  return index;
});

/** The project's schemas whose id is this node's up to the `#`, as with `shop.json#order` and `shop.json#refund`. */
export function sharersOfAddress(node: SchemaNode): readonly SchemaNode[] {
  return (writtenAddressOf(node) && identifiedByUri(node.document.registry).get(baseUriOf(node))) || [];
}

/** The schema whose id is the address of `resource` with this fragment. The standard has no such ids, but people do. */
export function withWholeId(resource: SchemaNode, fragment: string): SchemaNode | undefined {
  return sharersOfAddress(resource).find((node) => fragmentOfId(node) === fragment);
}

/** The names by which `#name` reaches a node. */
export function anchorNamesOf(node: SchemaNode): string[] {
  let names: (Json | undefined)[];
  if (isBefore(node.draft, "2019-09")) names = [fragmentOfId(node)];
  else names = [memberOf(node.value, "$anchor"), dynamicAnchorOf(node)];
  return names.filter((name): name is string => typeof name === "string" && name !== "" && name[0] !== "/");
}

/** `$recursiveAnchor` is a dynamic anchor without a name. */
export function dynamicAnchorOf(node: SchemaNode): string | undefined {
  if (node.draft === "2019-09") {
    return memberOf(node.value, "$recursiveAnchor") === true && resourceOf(node) === node ? "" : undefined;
  }
  const name = memberOf(node.value, "$dynamicAnchor");
  return node.draft === "2020-12" && typeof name === "string" ? name : undefined;
}

export interface ResourceAnchors {
  readonly named: ReadonlyMap<string, SchemaNode>;
  readonly dynamic: ReadonlyMap<string, SchemaNode>;
}

const NO_ANCHORS: ResourceAnchors = { named: new Map(), dynamic: new Map() };

const anchorsByResource = memoised((document: SchemaDocument): ReadonlyMap<SchemaNode, ResourceAnchors> => {
  const found = new Map<SchemaNode, Record<keyof ResourceAnchors, Map<string, SchemaNode>>>();
  for (const node of subschemasIn(document).filter(mayBeNamed)) {
    const [names, dynamicName] = [anchorNamesOf(node), dynamicAnchorOf(node)];
    if (names.length === 0 && dynamicName === undefined) continue;
    const anchors = cached(found, resourceOf(node).original, () => ({
      named: new Map(),
      dynamic: new Map(),
    }));
    for (const name of names) if (!anchors.named.has(name)) anchors.named.set(name, node);
    if (dynamicName !== undefined) anchors.dynamic.set(dynamicName, node);
  }
  return found;
});

/** The anchors of the resource that a node belongs to. */
export function anchorsAround(node: SchemaNode): ResourceAnchors {
  const byResource = anchorsByResource(node.document);
  return (byResource.size > 0 && byResource.get(resourceOf(node).original)) || NO_ANCHORS;
}
