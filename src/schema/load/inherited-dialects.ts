import { memoised, reachableFrom } from "../../basics/collections.js";
import { isContainer, type Json, memberOf } from "../../data/json.js";
import type { SchemaDialect } from "../dialects/dialect.js";
import type { Registry } from "../registry.js";
import type { SchemaDocument } from "../types.js";
import { splitFragment } from "./uri.js";

/**
 * A document without `$schema` takes the dialect of one that refers to it. This is worked out for the whole project at
 * once, so the answer does not depend on which file is asked for first. It searches plain JSON for `$ref`s, because
 * finding subschemas needs the draft.
 */
export const inheritedDialects = memoised((registry: Registry) =>
  dialectsFrom(registry.declared(), registry),
);

/** Kept apart, so that the frozen members of families are searched only when one of them is used. */
export const dialectsInheritedByFrozen = memoised((registry: Registry) =>
  dialectsFrom(
    [...registry.declared(), ...registry.frozenFiles.flatMap((file) => registry.load(file) ?? [])],
    registry,
  ),
);

function dialectsFrom(
  documents: readonly SchemaDocument[],
  registry: Registry,
): ReadonlyMap<SchemaDocument, SchemaDialect> {
  const dialects = new Map<SchemaDocument, SchemaDialect>();
  for (const document of documents) {
    const dialect = document.ownDialect();
    if (dialect) dialects.set(document, dialect);
  }
  // A Map's iterator also visits what is added on the way, which makes this a breadth-first search.
  for (const [document, dialect] of dialects) {
    for (const address of addressesIn(document.root.value)) {
      const target = registry.findRoot(address, document.file);
      if (target && !dialects.has(target)) dialects.set(target, target.ownDialect() ?? dialect);
    }
  }
  return dialects;
}

function addressesIn(schema: Json): Set<string> {
  const containers = reachableFrom(schema, (value) => Object.values(value ?? {}).filter(isContainer));
  const references = containers
    .map((value) => memberOf(value, "$ref"))
    .filter((text) => typeof text === "string");
  return new Set(references.map((text) => splitFragment(text).address).filter(Boolean));
}
