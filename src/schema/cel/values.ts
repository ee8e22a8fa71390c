import { memoised } from "../../basics/collections.js";
import type { Json, JsonObject } from "../../data/json.js";
import { isContainer, isNumeric } from "../../data/json.js";
import type { Outcome } from "../evaluate/outcome.js";
import { Place } from "../evaluate/place.js";
import { typesIn } from "../keywords/type.js";
import { constraintsOf } from "../load/dialect.js";

/**
 * Turns places into CEL values. JSON cannot tell `2` from `2.0`, so the schemas that applied decide: a
 * whole number is an `int` (a bigint) unless they call it a `number` and none calls it an `integer`.
 */
export function celValues(applied: readonly Outcome[]): (place: Place) => unknown {
  const [doubles, integers] = [new Set<string>(), new Set<string>()];
  for (const { node, place } of applied) {
    if (!isNumeric(place.value)) continue;
    const types = typesIn(constraintsOf(node).type);
    if (types.includes("number")) doubles.add(place.pointer);
    else if (types.includes("integer")) integers.add(place.pointer);
  }

  // Objects become Maps, in which `constructor` is a key like any other.
  const ofContainer = memoised((place: Place): unknown => {
    if (Array.isArray(place.value)) return place.value.map((item, index) => ofMember(place, index, item));
    const members = new Map<string, unknown>();
    const object = place.value as JsonObject;
    for (const key of Object.keys(object)) members.set(key, ofMember(place, key, object[key] as Json));
    return members;
  });

  /** Most members are strings, which need no place of their own. */
  function ofMember(parent: Place, key: string | number, value: Json): unknown {
    return typeof value === "string" ? value : convert(parent.child(key));
  }

  function convert(place: Place): unknown {
    const { value } = place;
    if (isContainer(value)) return ofContainer(place);
    if (typeof value !== "bigint" && !Number.isInteger(value)) return value;
    const isDouble = doubles.size > 0 && doubles.has(place.pointer) && !integers.has(place.pointer);
    return isDouble ? Number(value) : BigInt(value as number);
  }
  return convert;
}

/** The CEL form of a value that has no schema. */
export function untypedCelValue(value: Json): unknown {
  return celValues([])(Place.root(value));
}
