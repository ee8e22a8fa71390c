import { alignItems } from "./align.js";
import { isJsonObject, type Json, type JsonObject, jsonEquals, memberOf } from "./json.js";
import { orderedKeys } from "./order.js";
import { childPointer } from "./pointer.js";

export interface ValueDifference {
  /** The place in the value found; for a missing member, where it would stand. */
  readonly pointer: string;
  readonly kind: "changed" | "missing" | "extra";
  readonly expected?: Json;
  readonly found?: Json;
}

/** One difference for each value that differs. An item added to an array is one, not a change to all after it. */
export function differences(expected: Json, found: Json): ValueDifference[] {
  const list: ValueDifference[] = [];
  if (!jsonEquals(expected, found)) compare(expected, found, "", list);
  return list;
}

function compare(
  expected: Json | undefined,
  found: Json | undefined,
  pointer: string,
  list: ValueDifference[],
): void {
  if (expected === undefined) list.push({ pointer, kind: "extra", found });
  else if (found === undefined) list.push({ pointer, kind: "missing", expected });
  else if (Array.isArray(expected) && Array.isArray(found)) compareArrays(expected, found, pointer, list);
  else if (isJsonObject(expected) && isJsonObject(found)) compareObjects(expected, found, pointer, list);
  else if (!jsonEquals(expected, found)) list.push({ pointer, kind: "changed", expected, found });
}

function compareObjects(
  expected: JsonObject,
  found: JsonObject,
  pointer: string,
  list: ValueDifference[],
): void {
  for (const key of new Set([...orderedKeys(found), ...orderedKeys(expected)])) {
    compare(memberOf(expected, key), memberOf(found, key), childPointer(pointer, key), list);
  }
}

function compareArrays(expected: Json[], found: Json[], pointer: string, list: ValueDifference[]): void {
  let index = 0;
  for (const { left, right } of alignItems(expected, found)) {
    const wanted = left === undefined ? undefined : expected[left];
    compare(wanted, right === undefined ? undefined : found[right], childPointer(pointer, index), list);
    // Items missing from the end each get an index of their own.
    if (right !== undefined || index >= found.length) index++;
  }
}
