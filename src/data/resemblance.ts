import { isContainer, type Json } from "./json.js";

/** Nearly every schema has the same values for these at its top, so they show no kinship. */
const COMMON_AT_TOP = ["$schema", "type"];
/** The share that git, too, asks of a renamed file. */
export const LEAST_RESEMBLANCE = 0.5;

/** The facts that two documents can share: `{ "a": { "b": 1 } }` has the key `/a/b` and the value `/a/b=1`. */
export function factsOf(document: Json): Set<string> {
  const facts = new Set<string>();
  const pending = Object.entries(isContainer(document) ? document : {})
    .filter(([key]) => !COMMON_AT_TOP.includes(key))
    .map(([key, value]) => ({ path: `/${key}`, value }));
  for (const { path, value } of pending) {
    if (!isContainer(value)) facts.add(`${path}=${value}`);
    for (const [key, member] of isContainer(value) ? Object.entries(value) : []) {
      facts.add(`${path}/${key}`);
      pending.push({ path: `${path}/${key}`, value: member });
    }
  }
  return facts;
}

/** From 0 for documents that share nothing, to 1 for the same ones. Layout and key order do not count. */
export function resemblance(left: ReadonlySet<string>, right: ReadonlySet<string>): number {
  let shared = 0;
  for (const fact of left) if (right.has(fact)) shared++;
  return shared === 0 ? 0 : (2 * shared) / (left.size + right.size);
}
