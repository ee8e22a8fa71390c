import { appendTo, cached } from "../../basics/collections.js";
import { canonical } from "../../data/canonical.js";
import type { Json } from "../../data/json.js";
import { specimensOf } from "../strings/formats.js";
import { containmentsOf, isUnique } from "../view/arrays.js";
import { propertyNamesOf } from "../view/declarations.js";
import { sizeRangeOf } from "../view/limits.js";
import { memberView } from "../view/members.js";
import { declaredKindsOf } from "../view/values.js";
import type { View } from "../view/view.js";
import { firstOf } from "./first-of.js";
import { LARGEST_CONTAINER, MAX_ALTERNATIVES, MemberValues } from "./members.js";
import type { Sampler, Wishes } from "./sampler.js";

/** How many numbered values are tried in search of distinct ones, unless the array needs more. */
const NUMBERED_VALUES = 2000;

/** Candidate arrays for a view, with the wished items. They may be invalid, so the caller validates them. */
export function* arrayCandidates(
  sampler: Sampler,
  view: View,
  { members: wanted = [], seed }: Wishes,
): Generator<Json> {
  const members = new MemberValues(sampler, view, seed);
  for (const wish of wanted) appendTo(members.wishes, Number(wish.key), wish);
  const { least, most } = sizeRangeOf(view, "Items");
  const needed = wanted.reduce((size, { key }) => Math.max(size, Number(key) + 1), least);
  const size = Math.max(needed, Math.min(Array.isArray(seed) ? seed.length : 0, most));
  if (size > LARGEST_CONTAINER) return;
  for (let index = 0; index < size; index++) {
    if (members.fill(index)) continue;
    if (index < needed) return;
    break;
  }
  meetContains(members, most);
  if (isUnique(view)) makeDistinct(members);
  const items = (): Json[] => [...members.values.values()];
  yield items();
  for (const _ of members.vary()) yield items();
  // To satisfy `not: {uniqueItems: true}`, try an array of equal items.
  const [first] = items();
  if (first !== undefined && view.excluded.length > 0) yield items().map(() => first);
}

/** Turns items into matches, or appends some, until each `contains` has enough. */
function meetContains(members: MemberValues, most: number): void {
  const { values, view } = members;
  const longest = Math.min(most, LARGEST_CONTAINER);
  const taken = new Set<number>();
  for (const { schema, least } of containmentsOf(view)) {
    const matches = (index: number): boolean =>
      values.has(index) && view.universe.accepts(schema, values.get(index) as Json);
    let missing = least - [...values.keys()].filter((index) => matches(Number(index))).length;
    // An index equal to the size appends an item.
    for (let index = 0; missing > 0 && index <= values.size && index < longest; index++) {
      const isFree = !matches(index) && !taken.has(index);
      if (isFree && members.fill(index, members.viewOf(index).and([schema]))) missing--;
      if (matches(index)) taken.add(index);
    }
  }
}

/** Replaces each item that repeats an earlier one. Those that were wished for keep their values first. */
function makeDistinct(members: MemberValues): void {
  const { values, sampler, wishes } = members;
  const maxTries = Math.max(NUMBERED_VALUES, values.size);
  const used = new Set<string>();
  const supplies = new Map<View, Iterator<Json, undefined>>();
  for (const index of new Set([...wishes.keys(), ...values.keys()])) {
    let value = values.get(index);
    const view = members.viewOf(index);
    while (value !== undefined && used.has(canonical(value))) {
      value = cached(supplies, view, () => distinctSamples(sampler, view, maxTries)).next().value;
    }
    if (value === undefined) return;
    values.set(index, value);
    used.add(canonical(value));
  }
}

function* distinctSamples(sampler: Sampler, view: View, maxTries: number): Generator<Json, undefined> {
  yield* firstOf(sampler.samples(view), MAX_ALTERNATIVES);
  yield* numberedScalars(view, maxTries);
  yield* sampler.samples(view);
  for (const key of propertyNamesOf(view)) {
    yield* sampler.samples(view, { members: [{ key }] });
    for (const value of numberedScalars(memberView(view, key), maxTries))
      yield* firstOf(sampler.samples(view, { members: [{ key, value }] }), 1);
  }
}

function* numberedScalars(view: View, maxTries: number): Generator<Json> {
  if (!declaredKindsOf(view).some((kind) => kind === "string" || kind === "integer")) return;
  for (let count = 0; count < maxTries; count++)
    yield* [...specimensOf(view, count), count, `a${count}`].filter((value) => view.accepts(value));
}
