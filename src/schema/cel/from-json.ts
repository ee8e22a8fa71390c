import { memoised } from "../../basics/collections.js";
import { isJsonObject, isNumeric, type Json } from "../../data/json.js";
import { childPointer } from "../../data/pointer.js";
import type { SchemaOutcome } from "../evaluate/outcome.js";
import { ValuePlace } from "../evaluate/place.js";
import { typesIn } from "../keywords/type.js";
import { constraintsOf } from "../load/dialect.js";

/**
 * Turns JSON into CEL values. JSON cannot tell `2` from `2.0`, so the schemas that applied decide: `2` is a `double`
 * under `"type": "number"`, and an `int` under `"type": "integer"`, under both, or under neither.
 */
export function celValues(applied: readonly SchemaOutcome[]): (place: ValuePlace) => unknown {
  const [doubles, integers] = [new Set<string>(), new Set<string>()];
  for (const { node, place } of applied) {
    if (!isNumeric(place.value)) continue;
    const types = typesIn(constraintsOf(node).type);
    if (types.includes("number")) doubles.add(place.pointer);
    else if (types.includes("integer")) integers.add(place.pointer);
  }

  const asDoubles = new Set([...doubles].filter((pointer) => !integers.has(pointer)));
  // Pointers only serve to find the doubles, so they are not built when there are none.
  const pointerBelow = asDoubles.size === 0 ? (): string => "" : childPointer;

  function convert(value: Json, pointer: string): unknown {
    if (Array.isArray(value)) return value.map((item, index) => convert(item, pointerBelow(pointer, index)));
    if (isJsonObject(value)) {
      // In a Map, `constructor` is a key like any other.
      const members = new Map<string, unknown>();
      for (const key of Object.keys(value))
        members.set(key, convert(value[key] as Json, pointerBelow(pointer, key)));
      return members;
    }
    if (typeof value !== "bigint" && !Number.isInteger(value)) return value;
    return asDoubles.has(pointer) ? Number(value) : BigInt(value as number);
  }
  return memoised((place: ValuePlace) => convert(place.value, place.pointer));
}

/** The CEL form of a value that has no schema. */
export function untypedCelValue(value: Json): unknown {
  return celValues([])(ValuePlace.root(value));
}
