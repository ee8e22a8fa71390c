import { appendTo } from "../../basics/collections.js";
import { isJsonObject, type Json } from "../../data/json.js";
import type { WantedMember } from "../proof/demand.js";
import { propertyNamesOf } from "../view/declarations.js";
import { patternsIn, type Unnamed } from "../view/keys.js";
import { sizeRangeOf } from "../view/limits.js";
import { namesView } from "../view/members.js";
import { mentionedNamesOf } from "../view/surroundings.js";
import { requiredOf } from "../view/values.js";
import type { View } from "../view/view.js";
import { firstOf } from "./first-of.js";
import type { MemberName } from "./members.js";
import { LARGEST_CONTAINER, MemberValues } from "./members.js";
import type { Sampler, Wishes } from "./sampler.js";

const MAX_NAMES_TRIED = 20;

/** Candidate objects for a view, with the wished properties. They may be invalid, so the caller validates them. */
export function* objectCandidates(
  sampler: Sampler,
  view: View,
  { members: wanted = [], seed }: Wishes,
): Generator<Json> {
  const members = new MemberValues(sampler, view, seed);
  for (const wish of wanted) {
    const name = typeof wish.key === "object" ? nameFor(sampler, view, wish.key, wish.nameFails) : wish.key;
    if (name === undefined) return;
    appendTo(members.wishes, name, wish);
  }
  const needed = new Set<MemberName>([...requiredOf(view), ...members.wishes.keys()]);
  for (const name of new Set([...(isJsonObject(seed) ? Object.keys(seed) : []), ...needed])) {
    if (!members.fill(name) && needed.has(name)) return;
  }
  const { least, most } = sizeRangeOf(view, "Properties");
  const { values } = members;
  for (const name of [...values.keys()].toReversed()) {
    if (values.size > most && !needed.has(name)) values.delete(name);
  }
  if (values.size < least) padObject(members, Math.min(least, LARGEST_CONTAINER));
  yield Object.fromEntries(values);
  for (const _ of members.vary()) yield Object.fromEntries(values);
}

/** Adds properties up to a size: the declared ones first, then made-up ones. */
function padObject(members: MemberValues, size: number): void {
  const { sampler, view, values } = members;
  const patterns = view.parts.flatMap(patternsIn).map(([pattern]) => ({ pattern }));
  const stems = [...patterns, {}].flatMap((key) => nameFor(sampler, view, key) ?? []);
  const numbered = stems.flatMap((stem) =>
    Array.from({ length: size }, (_, index) => (index === 0 ? stem : stem + index)),
  );
  const sampled = firstOf(sampler.samples(namesView(view)), size);
  for (const name of [...propertyNamesOf(view), ...numbered, ...sampled]) {
    if (values.size < size && !values.has(String(name))) members.fill(String(name));
  }
}

/** A concrete name for a class of undeclared properties, such as `x-` for the pattern `^x-`. */
export function nameFor(
  sampler: Sampler,
  view: View,
  { pattern }: Unnamed,
  fails: WantedMember["nameFails"] = [],
): string | undefined {
  const { universe } = view;
  const others =
    pattern === undefined
      ? view.parts.flatMap(patternsIn).map(([own]) => universe.literal({ pattern: own }))
      : [];
  const holds = pattern === undefined ? [] : [universe.literal({ pattern })];
  const names = namesView(view).and(holds, [...others, ...fails]);
  for (const name of firstOf(sampler.samples(names, { seed: "extra" }), MAX_NAMES_TRIED)) {
    if (typeof name === "string" && !mentionedNamesOf(view).has(name)) return name;
  }
  return undefined;
}
