import { isJsonObject, type Json, memberOf } from "../../data/json.js";
import { propertyNamesOf } from "../view/declarations.js";
import { memberView } from "../view/members.js";
import type { View } from "../view/view.js";
import { firstOf } from "./first-of.js";
import type { Sampler } from "./sampler.js";

const VALUES_PER_PLACE = 6;
const DEEPEST_VARIATION = 3;

/** A value, and then valid values that differ from it in one place: the search for a rule's witness. */
export function* variationsOf(
  sampler: Sampler,
  view: View,
  seed: Json | undefined,
  depth = 0,
): Generator<Json> {
  const start = sampler.first(view, seed);
  if (start === undefined) return;
  yield start;
  if (depth < DEEPEST_VARIATION) {
    for (const changed of withOneChange(sampler, view, start, depth + 1))
      if (view.accepts(changed)) yield changed;
  }
  yield* firstOf(sampler.samples(view), VALUES_PER_PLACE);
}

function* withOneChange(sampler: Sampler, view: View, start: Json, depth: number): Generator<Json> {
  if (Array.isArray(start)) {
    for (const item of variationsOf(sampler, memberView(view, 0), start[0], depth))
      yield [item, ...start.slice(1)];
    yield* [start.slice(1), [...start, ...start]];
  } else if (isJsonObject(start)) {
    const names = new Set([...Object.keys(start), ...propertyNamesOf(view)]);
    for (const name of names) yield Object.fromEntries(Object.entries(start).filter(([key]) => key !== name));
    for (const name of names) {
      const values = variationsOf(sampler, memberView(view, name), memberOf(start, name), depth);
      for (const value of firstOf(values, VALUES_PER_PLACE * (DEEPEST_VARIATION + 1 - depth)))
        yield { ...start, [name]: value };
    }
  } else if (typeof start === "number") yield* [start + 1, start - 1, start * 1000 + 1];
  else if (typeof start === "string") yield start.repeat(20);
}
