import type { DataDocument } from "../../data/document.js";
import { isJsonObject, memberOf } from "../../data/json.js";
import { isCrdSchema } from "../../schema/crd/definitions.js";
import { resourceTypeOf } from "../../schema/crd/resources.js";
import { wholeSchemaAround } from "../../schema/entries.js";
import type { SchemaNode } from "../../schema/types.js";
import { faultsInData } from "../hand-written.js";
import type { SchemaNames } from "../unmarked/names.js";
import type { BestMatch } from "./choose.js";
import type { FenceContents } from "./fence-data.js";

/** The share of its keys that a CRD must declare, for a block with no `kind` to be taken as a part of one. */
const LEAST_SHARE = 0.8;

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
export function isOtherKind({ target, evidence, preview }: BestMatch, { documents }: FenceContents): boolean {
  if (!isCrdSchema(wholeSchemaAround(target.node))) return false;
  const isNamed = ({ value }: DataDocument): boolean => resourceTypeOf(value) !== undefined;
  const declared = target.node.child("properties", "spec", "properties");
  const hasOtherSpec = ({ value }: DataDocument): boolean => {
    const spec = memberOf(value, "spec");
    const keys = declared && isJsonObject(spec) ? Object.keys(spec) : [];
    return keys.filter((key) => declared?.child(key) === undefined).length * 2 > keys.length;
  };
  // An operator's CRD often mirrors the config file of the tool that it runs, with the keys spelt another way.
  const isLoose = ({ value }: DataDocument): boolean =>
    (memberOf(value, "spec") ?? memberOf(value, "status")) === undefined;
  if (preview.faults > 0 && documents.every(isLoose)) return true;
  return documents.some(isNamed) || documents.some(hasOtherSpec) || evidence.share < LEAST_SHARE;
}
