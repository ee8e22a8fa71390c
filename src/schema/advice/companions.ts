import { appendTo, memoised } from "../../basics/collections.js";
import type { Registry } from "../registry.js";
import { named, requiredBy } from "../shape/nodes.js";
import type { SchemaNode } from "../types.js";

const MOST_PROPERTIES = 5;
/** Among more schemas than this, some small one would have the key by chance. */
const MOST_SCHEMAS = 40;

/** For each key, the properties of the small schemas that have it and require nothing. */
const additionsIn = memoised((registry: Registry): ReadonlyMap<string, string[][]> => {
  const byKey = new Map<string, string[][]>();
  for (const { root } of registry.files.length > MOST_SCHEMAS ? [] : registry.declared()) {
    const names = named(root, "properties").map(([name]) => name);
    if (names.length > MOST_PROPERTIES || requiredBy(root).length > 0) continue;
    for (const name of names) appendTo(byKey, name, names);
  }
  return byKey;
});

/** Whether another schema adds a key to this one's data, as a plugin adds its section to the settings of a tool. */
export function isOfCompanion(key: string, schema: SchemaNode): boolean {
  if (schema.parent !== undefined) return false;
  const isOwn = (name: string): boolean => schema.child("properties", name) !== undefined;
  return (additionsIn(schema.document.registry).get(key) ?? []).some((names) => !names.some(isOwn));
}
