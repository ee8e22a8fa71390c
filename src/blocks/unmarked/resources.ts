import { cached, memoised } from "../../basics/collections.js";
import type { DataDocument } from "../../data/document.js";
import { partsAt } from "../../data/hand-written.js";
import type { Json } from "../../data/json.js";
import type { TextFault } from "../../findings/finding.js";
import { crdVersionsAt, fullNameOf } from "../../schema/crd/definitions.js";
import { resourceTypeOf, versionsOfKind } from "../../schema/crd/resources.js";
import { wholeSchemaAround } from "../../schema/entries.js";
import type { Registry } from "../../schema/registry.js";
import type { SchemaNode } from "../../schema/types.js";
import type { NameMatch } from "./names.js";

/** Equal resources get the same match, so that callers can compare matches with `===`. */
const matchesIn = memoised((_registry: Registry) => new Map<string, NameMatch | undefined>());

/** The CRD version that a Kubernetes resource names by its `apiVersion` and `kind`. Undefined for any other kind. */
export function matchResource(value: Json, registry: Registry): NameMatch | undefined {
  const type = resourceTypeOf(value);
  if (type === undefined) return undefined;
  return cached(matchesIn(registry), fullNameOf(type), () => {
    const versions = versionsOfKind(registry, type);
    const served = versions.filter(({ isServed }) => isServed);
    const named = served.filter(({ name }) => name === type.name);
    const isStale = named.length === 0;
    const names = (isStale ? served : named).flatMap(({ schema, apiVersion }) =>
      schema ? { root: schema, pointer: "/apiVersion", value: apiVersion } : [],
    );
    return (isStale ? versions : names).length > 0 ? { names, isStale, kind: type.kind } : undefined;
  });
}

/** The items of a Kubernetes `List`, or else the document itself. */
export function resourcesIn(document: DataDocument): DataDocument[] {
  const type = resourceTypeOf(document.value);
  if (type?.kind !== "List" || type.group !== "") return [document];
  return partsAt(document, "/items/*").map((part) => part.document);
}

/**
 * The syntax errors that lie in some of a text's documents. One in a `Secret` beside them is not Schemark's business.
 * A document reaches from the `---` above it to the next.
 */
export function faultsWithin(
  documents: readonly DataDocument[],
  faults: readonly TextFault[],
  text: string,
): TextFault[] {
  const sectionAt = (offset: number): number => text.slice(0, offset).match(/^---(?!\S)/gm)?.length ?? 0;
  const sections = new Set(documents.map((document) => sectionAt(document.locate("/kind").start)));
  return faults.filter(({ span }) => sections.has(sectionAt(span.start)));
}

/**
 * Splits the documents under a marker that names a CRD. In a `Kiln`, a `Secret` and a `Shelf` under `check Kiln`, the
 * last two are `others`. If no document is a `Kiln`, the marker is wrong, and all are `own` so that this shows.
 */
export function splitByKind(
  target: SchemaNode,
  documents: readonly DataDocument[],
): { own: readonly DataDocument[]; others: readonly DataDocument[] } {
  const versions = crdVersionsAt(wholeSchemaAround(target));
  if (versions.length === 0) return { own: documents, others: [] };
  const names = versions.map(fullNameOf);
  const typed = documents.map((document) => ({ document, type: resourceTypeOf(document.value) }));
  const exact = typed.filter(({ type }) => type && names.includes(fullNameOf(type)));
  const meant = exact.length > 0 ? exact : typed.filter(({ type }) => type?.kind === versions[0]?.kind);
  const others = typed.filter((each) => each.type && !meant.includes(each)).map(({ document }) => document);
  const own = documents.filter((document) => !others.includes(document));
  return own.length > 0 ? { own, others } : { own: documents, others: [] };
}
