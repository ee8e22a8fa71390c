import { memoised, reachableFrom } from "../../basics/collections.js";
import { isContainer, type Json, memberOf } from "../../data/json.js";
import type { Registry } from "../registry.js";
import type { Draft, SchemaDocument } from "../types.js";
import { declaredDraftOf } from "./dialect.js";
import { splitFragment } from "./uri.js";

/**
 * A document without `$schema` takes the draft of one that refers to it. This is worked out for the whole project at
 * once, so the answer does not depend on which file is asked for first. It searches plain JSON for `$ref`s, because
 * finding subschemas needs the draft.
 */
export const inheritedDrafts = memoised((registry: Registry): ReadonlyMap<SchemaDocument, Draft> => {
  const drafts = new Map<SchemaDocument, Draft>();
  for (const document of registry.declared()) {
    const draft = declaredDraftOf(document.root);
    if (draft) drafts.set(document, draft);
  }
  // A Map's iterator also visits what is added on the way, which makes this a breadth-first search.
  for (const [document, draft] of drafts) {
    for (const address of addressesIn(document.root.value)) {
      const target = registry.findRoot(address, document.file);
      if (target && !drafts.has(target)) drafts.set(target, declaredDraftOf(target.root) ?? draft);
    }
  }
  return drafts;
});

function addressesIn(schema: Json): Set<string> {
  const containers = reachableFrom(schema, (value) => Object.values(value ?? {}).filter(isContainer));
  const references = containers
    .map((value) => memberOf(value, "$ref"))
    .filter((text) => typeof text === "string");
  return new Set(references.map((text) => splitFragment(text).address).filter(Boolean));
}
