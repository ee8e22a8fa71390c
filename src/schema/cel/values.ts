import type { Json } from "../../data/json.js";
import type { Outcome } from "../evaluate/outcome.js";
import { isContainer, Place } from "../evaluate/place.js";
import { typesIn } from "../keywords/type.js";
import { constraintsOf } from "../load/dialect.js";
import { memoised } from "../memo.js";

/**
 * Turns places into CEL values. JSON cannot tell `2` from `2.0`, so the schemas that applied decide: a
 * whole number is an `int` (a bigint) unless they call it a `number` and none calls it an `integer`.
 */
export function celValues(applied: readonly Outcome[]): (place: Place) => unknown {
  const [doubles, integers] = [new Set<string>(), new Set<string>()];
  for (const { node, place } of applied) {
    if (typeof place.value !== "number" && typeof place.value !== "bigint") continue;
    const types = typesIn(constraintsOf(node).type);
    if (types.includes("number")) doubles.add(place.pointer);
    else if (types.includes("integer")) integers.add(place.pointer);
  }

  // Objects become Maps, in which `constructor` is a key like any other.
  const ofContainer = memoised((place: Place): unknown =>
    Array.isArray(place.value)
      ? place.keys().map((index) => convert(place.child(index)))
      : new Map(place.keys().map((key) => [key, convert(place.child(key))])),
  );

  function convert(place: Place): unknown {
    const { value } = place;
    if (isContainer(value)) return ofContainer(place);
    if (typeof value !== "bigint" && !Number.isInteger(value)) return value;
    return doubles.has(place.pointer) && !integers.has(place.pointer)
      ? Number(value)
      : BigInt(value as number);
  }
  return convert;
}

/** The CEL form of a value that has no schema. */
export function untypedCelValue(value: Json): unknown {
  return celValues([])(Place.root(value));
}
