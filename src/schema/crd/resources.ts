import { appendTo, memoised } from "../../basics/collections.js";
import { type Json, memberOf } from "../../data/json.js";
import { keysOfPointer } from "../../data/pointer.js";
import { pointerInSchema, wholeSchemaAround } from "../entries.js";
import type { Registry } from "../registry.js";
import type { SchemaNode } from "../types.js";
import { type CrdVersion, crdVersionsAt, crdVersionsIn } from "./definitions.js";

/** What a Kubernetes resource says that it is. */
export interface ResourceType {
  readonly group: string;
  readonly kind: string;
  /** The name of the version. */
  readonly name: string;
}

/** Undefined for data that has no `apiVersion` or no `kind`. */
export function resourceTypeOf(value: Json): ResourceType | undefined {
  const [apiVersion, kind] = [memberOf(value, "apiVersion"), memberOf(value, "kind")];
  if (typeof apiVersion !== "string" || typeof kind !== "string") return undefined;
  const slash = apiVersion.indexOf("/");
  return { group: apiVersion.slice(0, Math.max(slash, 0)), kind, name: apiVersion.slice(slash + 1) };
}

const versionsByKind = memoised((registry: Registry): ReadonlyMap<string, CrdVersion[]> => {
  const index = new Map<string, CrdVersion[]>();
  for (const version of registry.declared().flatMap(crdVersionsIn))
    appendTo(index, `${version.group}/${version.kind}`, version);
  return index;
});

/** Every version that the project's CRDs have of a group and kind. */
export function versionsOfKind(registry: Registry, { group, kind }: ResourceType): readonly CrdVersion[] {
  return versionsByKind(registry).get(`${group}/${kind}`) ?? [];
}

/** The same version of the same CRD in another state of the project, in whichever file it is there. */
export function sameVersionIn(registry: Registry, version: ResourceType): CrdVersion | undefined {
  return versionsOfKind(registry, version).find(({ name }) => name === version.name);
}

/** Like `sameVersionIn`, for a version's schema or a part of it. Undefined for a node that is in no CRD. */
export function crdCounterpartIn(registry: Registry, node: SchemaNode): SchemaNode | undefined {
  const [version] = crdVersionsAt(wholeSchemaAround(node));
  return version && sameVersionIn(registry, version)?.schema?.child(...keysOfPointer(pointerInSchema(node)));
}
