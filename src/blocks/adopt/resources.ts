import { memoised, reachableFrom } from "../../basics/collections.js";
import type { DataDocument } from "../../data/document.js";
import { isJsonObject, type Json, memberOf } from "../../data/json.js";
import { keysOfPointer } from "../../data/pointer.js";
import { nearest } from "../../findings/nearest.js";
import { crdVersionsAt, isCrdSchema } from "../../schema/crd/definitions.js";
import { resourceTypeOf, sameVersionIn } from "../../schema/crd/resources.js";
import { pointerInSchema, wholeSchemaAround } from "../../schema/entries.js";
import type { SchemaNode } from "../../schema/types.js";
import { subschemasUnder } from "../../schema/walk.js";
import { faultsInData } from "../hand-written.js";
import type { SchemaNames } from "../unmarked/names.js";
import type { BestMatch } from "./choose.js";
import type { FenceContents } from "./fence-data.js";

/** The share of its keys that a CRD must declare, for a block with no `kind` to be taken as a part of one. */
const LEAST_SHARE = 0.8;
/** The weight of keys that a block with no `spec` needs, to be faulted. */
const RARE = 2.5;
const VERSION_FOLDER = /(?:^|\/)(v\d+(?:(?:alpha|beta)\d+)?)\//;

/**
 * Narrows a fence of Kubernetes resources to one kind, since one marker is enough: under it, each other resource is still
 * checked by its own kind. It is the first kind with a fault, because only that may need `partial` or `invalid`.
 */
export function withOneKind(shown: FenceContents, names: SchemaNames): FenceContents {
  const docFile = shown.around.file;
  const resources = (shown.documents.length > 1 ? shown.documents : []).flatMap((document) => {
    const match = names.match(document.value, docFile);
    const root = match?.kind === undefined || match.isStale ? undefined : match.names[0]?.root;
    return root ? { document, root } : [];
  });
  const chosen =
    resources.find(({ root, document }) => faultsInData(root, document, { docFile }).length > 0) ??
    resources[0];
  if (chosen === undefined) return shown;
  return {
    ...shown,
    documents: resources.filter(({ root }) => root === chosen.root).map(({ document }) => document),
  };
}

/** A block that leaves out a resource's `kind`, and starts at `spec:`, say, shows only a part of it. */
export function isPartOfResource(target: SchemaNode, { documents }: FenceContents): boolean {
  const isHeadless = ({ value }: DataDocument): boolean => memberOf(value, "kind") === undefined;
  return isCrdSchema(wholeSchemaAround(target)) && documents.every(isHeadless);
}

/**
 * Whether a block that was matched to a CRD by its keys shows something else. Every kind has `metadata` and `spec`, so
 * these prove nothing. A block with an `apiVersion` and `kind` says what it is.
 */
export function isOtherKind({ target, evidence, preview }: BestMatch, shown: FenceContents): boolean {
  const { documents, around } = shown;
  const root = wholeSchemaAround(target.node);
  if (!isCrdSchema(root)) return false;
  if (preview.faults > 0 && isFiledUnderOtherCrdVersion(around.file, root)) return true;
  const isNamed = ({ value }: DataDocument): boolean => resourceTypeOf(value) !== undefined;
  const declared = target.node.child("properties", "spec", "properties");
  const hasOtherSpec = ({ value }: DataDocument): boolean => {
    const spec = memberOf(value, "spec");
    const keys = declared && isJsonObject(spec) ? Object.keys(spec) : [];
    const names = Object.keys(declared?.value ?? {});
    const isStrange = (key: string): boolean => !names.includes(key) && nearest(key, names) === undefined;
    return keys.filter(isStrange).length * 2 > keys.length;
  };
  // An operator's CRD often mirrors the config file of the tool that it runs, with the keys spelt another way.
  const isLoose = ({ value }: DataDocument): boolean =>
    (memberOf(value, "spec") ?? memberOf(value, "status")) === undefined;
  const isMisplaced = (): boolean => documents.every(({ value }) => hasOnlyKeysOf(root, value));
  if (preview.faults > 0 && documents.every(isLoose) && (evidence.rarity < RARE || !isMisplaced()))
    return true;
  return documents.some(isNamed) || documents.some(hasOtherSpec) || evidence.share < LEAST_SHARE;
}

/** Whether a CRD has each key of a value somewhere, spelt just so. */
function hasOnlyKeysOf(root: SchemaNode, value: Json): boolean {
  const declared = propertyNamesIn(root);
  const isKnown = (each: Json): boolean =>
    Array.isArray(each)
      ? each.every(isKnown)
      : !isJsonObject(each) ||
        Object.entries(each).every(([key, member]) => declared.has(key) && isKnown(member));
  return isKnown(value);
}

const propertyNamesIn = memoised((root: SchemaNode): ReadonlySet<string> => {
  const partsOf = (node: SchemaNode): SchemaNode[] =>
    ["properties", "items", "additionalProperties"].flatMap((keyword) => subschemasUnder(node, keyword));
  return new Set(
    reachableFrom(root, partsOf).flatMap((node) => Object.keys(memberOf(node.value, "properties") ?? {})),
  );
});

/** Whether a page lies in the folder of another version of the CRD, as `v1beta1/kilns.md` does for `v1`. */
function isFiledUnderOtherCrdVersion(file: string, root: SchemaNode): boolean {
  const version = VERSION_FOLDER.exec(file)?.[1];
  return version !== undefined && !crdVersionsAt(root).some(({ name }) => name === version);
}

/** The same part in the version of its CRD under which a page is filed. Undefined if that is no other. */
export function inVersionOfPage(node: SchemaNode, file: string): SchemaNode | undefined {
  const root = wholeSchemaAround(node);
  const [own] = crdVersionsAt(root);
  if (own === undefined || !isFiledUnderOtherCrdVersion(file, root)) return undefined;
  const name = VERSION_FOLDER.exec(file)?.[1] as string;
  return sameVersionIn(node.document.registry, { ...own, name })?.schema?.child(
    ...keysOfPointer(pointerInSchema(node)),
  );
}
