import { memoised } from "../../basics/collections.js";
import { isJsonObject, memberOf } from "../../data/json.js";
import { isPointer, keysOfPointer } from "../../data/pointer.js";
import type { Fault } from "../../findings/finding.js";
import { didYouMean, nearest } from "../../findings/nearest.js";
import type { SchemaNode } from "../types.js";
import { isSchema, keysOf } from "../walk.js";
import { constraintsOf } from "./dialect.js";
import { anchorsAround, baseUriOf, identifiedIn, resourceOf, withWholeId } from "./resources.js";
import { absoluteUri, fileBeside, hasScheme, isWebAddress, splitFragment } from "./uri.js";

const REFERENCE_KEYWORDS = ["$ref", "$dynamicRef", "$recursiveRef"] as const;

/** Why a reference leads nowhere. `reason` completes the sentence "The reference … leads nowhere: ". */
export interface DeadEnd {
  readonly reason: string;
  readonly hint?: string;
}

export type Reference = { readonly keyword: (typeof REFERENCE_KEYWORDS)[number]; readonly text: string } & (
  | { readonly node: SchemaNode; readonly fault?: Fault }
  | { readonly node?: undefined; readonly fault: Fault }
);

/** The references written on a node, each resolved without regard to the dynamic scope. */
export function referencesOf(node: SchemaNode): readonly Reference[] {
  const { value } = node;
  const hasAny =
    isJsonObject(value) && (value.$ref ?? value.$dynamicRef ?? value.$recursiveRef) !== undefined;
  return hasAny ? resolvedReferencesOf(node) : [];
}

const resolvedReferencesOf = memoised((node: SchemaNode): Reference[] =>
  REFERENCE_KEYWORDS.flatMap((keyword): Reference[] => {
    const text = memberOf(node.value, keyword);
    if (typeof text !== "string" || constraintsOf(node)[keyword] === undefined) return [];
    const found = node.standsFor ? pastBareReference(node.standsFor) : follow(node, text);
    if (!("reason" in found)) return [{ keyword, text, node: node.dialect.readTarget?.(found) ?? found }];
    // `#definitions/a` is an error. But no anchor has a slash, so data can be checked against what it must mean.
    const meant = follow(node, text.replace(/#(?=[^/]+\/)/, "#/"));
    return [
      { keyword, text, fault: unresolvedFault(text, found), node: "reason" in meant ? undefined : meant },
    ];
  }),
);

export function unresolvedFault(reference: string, { reason, hint }: DeadEnd): Fault {
  return { code: "ref-unresolved", message: `The reference "${reference}" leads nowhere: ${reason}.`, hint };
}

/** A shared response is mostly just a `$ref` to a component, which has the better name. */
function pastBareReference(node: SchemaNode): SchemaNode {
  return (keysOf(node).join() === "$ref" && node.referenced()) || node;
}

export function referenceOf(node: SchemaNode): Reference | undefined {
  return referencesOf(node)[0];
}

/** Where a reference would lead if it were written on `from`. */
export function follow(from: SchemaNode, reference: string): SchemaNode | DeadEnd {
  const { address, fragment } = splitFragment(reference);
  const resource = address === "" ? resourceOf(from) : resourceAt(from, address);
  if (!resource) return missingResource(from, address);
  const found = nodeAtFragment(resource, fragment);
  if ("reason" in found)
    return (address === "" ? fromFileRoot(from, fragment) : withWholeId(resource, fragment)) ?? found;
  return isSchema(found)
    ? found
    : { reason: "what stands there is not a schema", hint: "Point it at a schema." };
}

/**
 * By the standard, `#/definitions/a` starts at the nearest `$id`. Many schemas have an `$id` on every subschema and
 * mean the top of the file, so that is tried next.
 */
function fromFileRoot(from: SchemaNode, fragment: string): SchemaNode | undefined {
  const found = nodeAtFragment(from.document.root, fragment);
  return !("reason" in found) && isSchema(found) ? found : undefined;
}

/** The node that a JSON Pointer or an anchor's name picks out of a resource. */
export function nodeAtFragment(resource: SchemaNode, fragment: string): SchemaNode | DeadEnd {
  const { file } = resource.document;
  if (!isPointer(fragment)) {
    const { named } = anchorsAround(resource);
    const hint = didYouMean(fragment, named.keys()) ?? `A pointer starts with a slash: "#/${fragment}".`;
    return named.get(fragment) ?? { reason: `${file} has no anchor "${fragment}"`, hint };
  }
  let node = resource;
  for (const key of keysOfPointer(fragment)) {
    const member = node.child(key);
    if (!member) {
      const where = node.parent ? `under #${node.pointer}` : "at its top level";
      return { reason: `${file} has no "${key}" ${where}`, hint: hintForKey(node, key) };
    }
    node = member;
  }
  return node;
}

function hintForKey(node: SchemaNode, key: string): string | undefined {
  const keys = keysOf(node);
  const definitions = keys.find((name) => name === "$defs" || name === "definitions");
  if (definitions && (key === "$defs" || key === "definitions")) return `Did you mean "${definitions}"?`;
  const listed = keys.slice(0, 10).join(", ") + (keys.length > 10 ? ", …" : "");
  return didYouMean(key, keys) ?? (keys.length > 0 ? `Name something that is there: ${listed}.` : undefined);
}

const resourcesByUri = memoised(
  (root: SchemaNode): ReadonlyMap<string, SchemaNode> =>
    new Map([root, ...identifiedIn(root.document)].toReversed().map((node) => [baseUriOf(node), node])),
);

/** Looks for a schema with that `$id`, then in the config's `refs`, and last for a file at that path. */
function resourceAt(from: SchemaNode, address: string): SchemaNode | undefined {
  const { registry, root, file } = from.document;
  const uri = absoluteUri(address, baseUriOf(from));
  const own = resourcesByUri(root).get(uri);
  if (own) return own;
  const path = hasScheme(address) ? undefined : fileBeside(file, address);
  const neighbour = path !== undefined && registry.declares(path) ? registry.load(path) : undefined;
  // The usual case, in which the path and the `$id` agree, needs no index of the whole project.
  if (neighbour && baseUriOf(neighbour.root) === uri) return neighbour.root;
  return (
    registry.findById(uri, from.document) ??
    registry.findOutside(uri, from)?.root ??
    (path === undefined ? undefined : registry.load(path, from)?.root) ??
    registry.findById(address) ??
    besideItsAddress(from, address)
  );
}

/** A copy of `https://x.org/a/b.json` that has no `$id` still means `https://x.org/c.json` by `/c.json`. */
function besideItsAddress(from: SchemaNode, address: string): SchemaNode | undefined {
  const { registry, file } = from.document;
  const uris = hasScheme(address) ? [] : registry.mappedUrisOf(file).map((own) => absoluteUri(address, own));
  return uris.map((uri) => registry.findOutside(uri, from)?.root).find(Boolean);
}

/** @param ids Those to suggest from; by default, all in the project. */
export function missingResource(from: SchemaNode, address: string, ids?: readonly string[]): DeadEnd {
  const { registry, file } = from.document;
  const mapped = registry.mappedFiles(absoluteUri(address, baseUriOf(from)));
  const paths = hasScheme(address) ? mapped : [...mapped, fileBeside(file, address)];
  for (const path of paths) {
    const [refusal] = registry.loadFindings(path);
    if (refusal === undefined) continue;
    const line = refusal.code === "schema-invalid" ? `See its line ${refusal.line}. ` : "";
    return { reason: `${path} cannot be loaded`, hint: `${line}${refusal.message} ${refusal.hint}` };
  }
  const [path] = paths;
  const toVendor = "Run `schemark vendor` to download a copy.";
  if (path !== undefined) {
    const similar = nearest(path, registry.files);
    const hint = similar && similar !== file ? `Did you mean ${similar}?` : undefined;
    const advice = isWebAddress(address) ? [hint, toVendor].join(" ").trim() : hint;
    return { reason: `no schema has that $id and there is no file ${path}`, hint: advice };
  }
  const similar = nearest(address, ids ?? registry.ids());
  const byHand = 'keep a copy in the project and map its URL under "refs" in the config.';
  const advice = isWebAddress(address) ? `${toVendor} Or ${byHand}` : `Nothing is fetched: ${byHand}`;
  return {
    reason: "no schema has that $id",
    hint: similar ? `Did you mean "${similar}"? ${advice}` : advice,
  };
}
