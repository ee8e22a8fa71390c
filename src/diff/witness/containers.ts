import { appendTo } from "../../basics/collections.js";
import { isJsonObject, type Json, memberOf } from "../../data/json.js";
import type { WantedMember } from "../proof/demand.js";
import { containmentsOf, isUnique } from "../proof/demands/arrays.js";
import { specimensOf } from "../strings/formats.js";
import { propertyNamesOf } from "../view/clash.js";
import { patternsIn, type Unnamed } from "../view/keys.js";
import { sizeRangeOf } from "../view/limits.js";
import { memberView, mentionedNamesOf, namesView } from "../view/members.js";
import { declaredKindsOf, listedValuesOf, requiredOf, textOf } from "../view/values.js";
import type { View } from "../view/view.js";
import { firstOf } from "./first-of.js";
import type { Sampler, Wishes } from "./sampler.js";

const LARGEST_CONTAINER = 2000;
const MAX_ALTERNATIVES = 4;

type Name = string | number;

/** The members of a value under construction. */
class Members {
  readonly values = new Map<Name, Json>();
  readonly wishes = new Map<Name, WantedMember[]>();

  constructor(
    readonly sampler: Sampler,
    readonly view: View,
    readonly seed: Json | undefined,
  ) {}

  viewOf(name: Name): View {
    const wishes = this.wishes.get(name) ?? [];
    return wishes.reduce(
      (view, { holds = [], fails = [] }) => view.and(holds, fails),
      memberView(this.view, name),
    );
  }

  /** Gives a member a value, if it can have one. */
  fill(name: Name, view = this.viewOf(name)): boolean {
    const fixed = this.wishes.get(name)?.find((wish) => wish.value !== undefined);
    const value = fixed ? fixed.value : this.sampler.first(view, memberOf(this.seed, name));
    if (value === undefined || (fixed && !view.accepts(value))) return false;
    this.values.set(name, value);
    return true;
  }

  /** Other values for the last member that is wished for, in case the first proves nothing. */
  *vary(): Generator<undefined> {
    const avoidsValues = this.view.excluded.some((node) => listedValuesOf(this.view.universe.of([node])));
    const name = [...(avoidsValues ? this.values.keys() : []), ...this.wishes.keys()].at(-1);
    if (name === undefined || this.wishes.get(name)?.some((wish) => wish.value !== undefined)) return;
    for (const value of firstOf(this.sampler.samples(this.viewOf(name)), MAX_ALTERNATIVES)) {
      this.values.set(name, value);
      yield;
    }
  }
}

export function* objectDrafts(
  sampler: Sampler,
  view: View,
  { members: wanted = [], seed }: Wishes,
): Generator<Json> {
  const members = new Members(sampler, view, seed);
  for (const wish of wanted) {
    const name = typeof wish.key === "object" ? nameFor(sampler, view, wish.key, wish.nameFails) : wish.key;
    if (name === undefined) return;
    appendTo(members.wishes, name, wish);
  }
  const needed = new Set<Name>([...requiredOf(view), ...members.wishes.keys()]);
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

function padObject(members: Members, size: number): void {
  const { sampler, view, values } = members;
  const patterns = view.parts.flatMap(patternsIn).map(([pattern]) => ({ pattern }));
  const stems = [...patterns, {}].flatMap((key) => nameFor(sampler, view, key) ?? []);
  const numbered = stems.flatMap((stem) =>
    Array.from({ length: size }, (_, index) => (index === 0 ? stem : stem + index)),
  );
  for (const name of [
    ...propertyNamesOf(view),
    ...numbered,
    ...firstOf(sampler.samples(namesView(view)), size),
  ]) {
    if (values.size < size && !values.has(String(name))) members.fill(String(name));
  }
}

/** A name that stands for a class of unnamed properties. */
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
  const names = namesView(view).and(pattern === undefined ? [] : [universe.literal({ pattern })], [
    ...others,
    ...fails,
  ]);
  for (const name of firstOf(sampler.samples(names, { seed: "extra" }), 20)) {
    if (typeof name === "string" && !mentionedNamesOf(view).has(name)) return name;
  }
  return undefined;
}

export function* arrayDrafts(
  sampler: Sampler,
  view: View,
  { members: wanted = [], seed }: Wishes,
): Generator<Json> {
  const members = new Members(sampler, view, seed);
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
  const [first] = items();
  if (first !== undefined && view.excluded.length > 0) yield items().map(() => first);
}

/** Turns items into matches, or appends some, until each `contains` has enough. */
function meetContains(members: Members, most: number): void {
  const { values, view } = members;
  const taken = new Set<number>();
  for (const { schema, least } of containmentsOf(view)) {
    const matches = (index: number): boolean =>
      values.has(index) && view.universe.accepts(schema, values.get(index) as Json);
    let missing = least - [...values.keys()].filter((index) => matches(Number(index))).length;
    for (
      let index = 0;
      missing > 0 && index <= values.size && index < Math.min(most, LARGEST_CONTAINER);
      index++
    ) {
      if (!matches(index) && !taken.has(index) && members.fill(index, members.viewOf(index).and([schema])))
        missing--;
      if (matches(index)) taken.add(index);
    }
  }
}

function makeDistinct(members: Members): void {
  const { values, sampler, wishes } = members;
  const used = new Set<string>();
  const supplies = new Map<View, Iterator<Json, undefined>>();
  for (const index of new Set([...wishes.keys(), ...values.keys()])) {
    let value = values.get(index);
    const view = members.viewOf(index);
    while (value !== undefined && used.has(textOf(value))) {
      if (!supplies.has(view)) supplies.set(view, distinctSamples(sampler, view));
      value = supplies.get(view)?.next().value;
    }
    if (value === undefined) return;
    values.set(index, value);
    used.add(textOf(value));
  }
}

function* distinctSamples(sampler: Sampler, view: View): Generator<Json, undefined> {
  yield* firstOf(sampler.samples(view), MAX_ALTERNATIVES);
  yield* numberedScalars(view);
  yield* sampler.samples(view);
  for (const key of propertyNamesOf(view)) {
    yield* sampler.samples(view, { members: [{ key }] });
    for (const value of numberedScalars(memberView(view, key)))
      yield* firstOf(sampler.samples(view, { members: [{ key, value }] }), 1);
  }
}

function* numberedScalars(view: View): Generator<Json> {
  if (!declaredKindsOf(view).some((kind) => kind === "string" || kind === "integer")) return;
  for (let count = 0; count < LARGEST_CONTAINER; count++)
    yield* [...specimensOf(view, count), count, `a${count}`].filter((value) => view.accepts(value));
}
