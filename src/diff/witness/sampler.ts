import type { Json } from "../../data/json.js";
import type { SchemaNode } from "../../schema/types.js";
import type { WantedMember } from "../proof/demand.js";
import { demandsOf } from "../proof/demands/index.js";
import { possibleKindsOf } from "../proof/emptiness.js";
import { branchesAccepting, casesOpenTo, withExclusions } from "../view/branches.js";
import { type ChoiceCase, isUnion, type SchemaChoice } from "../view/choices.js";
import { clash } from "../view/clash.js";
import { kindOf, listedValuesOf, type ValueKind } from "../view/values.js";
import type { View } from "../view/view.js";
import { arrayCandidates } from "./arrays.js";
import { numberCandidates } from "./numbers.js";
import { objectCandidates } from "./objects.js";
import { stringCandidates } from "./strings.js";

/** How many schemas one search may visit, and how deep. Both keep a hopeless search short. */
const MAX_VISITS = 4000;
const MAX_NESTING = 120;

export interface Wishes {
  readonly members?: readonly WantedMember[];
  /** A value to start from and to change as little as possible, usually a part of an example. */
  readonly seed?: Json;
}

/**
 * Builds values that a view accepts. It makes a candidate first, and picks a branch only if the candidate is refused.
 */
export class Sampler {
  readonly #smallest = new Map<View, Json>();
  readonly #underWay = new Set<View>();
  #visitsLeft = MAX_VISITS;

  /** Each search has its own allowance of visits. */
  startSearch(): void {
    this.#visitsLeft = MAX_VISITS;
  }

  /** The seed if the view accepts it. Otherwise a value close to the seed or, with no seed, the smallest value. */
  first(view: View, seed?: Json): Json | undefined {
    if (seed === undefined && this.#smallest.has(view)) return this.#smallest.get(view);
    if (seed !== undefined && view.accepts(seed)) return seed;
    // Stop at recursion: the smallest tree does not contain another tree.
    if ((seed === undefined && this.#underWay.has(view)) || this.#underWay.size > MAX_NESTING)
      return undefined;
    this.#underWay.add(view);
    const { value } = this.samples(view, { seed }).next();
    this.#underWay.delete(view);
    if (seed === undefined && value !== undefined) this.#smallest.set(view, value);
    return value;
  }

  /** Values that the view accepts. Rules are not considered. */
  *samples(view: View, wishes: Wishes = {}): Generator<Json, undefined> {
    if (--this.#visitsLeft < 0) return;
    let refused: Json | undefined;
    for (const candidate of this.#candidates(view, wishes)) {
      if (view.accepts(candidate)) yield candidate;
      else if (refused === undefined) refused = candidate;
    }
    const retries = refused === undefined ? [] : retriesFor(view, refused);
    for (const [narrower, members] of retries) {
      const further = { ...wishes, members: [...members, ...(wishes.members ?? [])] };
      for (const sample of this.samples(narrower, further)) {
        if (view.accepts(sample)) yield sample;
      }
    }
  }

  *#candidates(view: View, wishes: Wishes): Generator<Json> {
    const { seed, members = [] } = wishes;
    const listed = listedValuesOf(view);
    if (seed !== undefined && members.length === 0) yield seed;
    if (listed) {
      yield* listed.values();
      return;
    }
    const isWished = (kind: ValueKind): boolean =>
      members.every(({ key }) => kind === (typeof key === "number" ? "array" : "object"));
    const kinds = possibleKindsOf(view).filter(isWished);
    const likeliest = seed === undefined ? [] : kinds.filter((kind) => kind === kindOf(seed));
    for (const kind of new Set([...likeliest, ...kinds])) yield* this.#candidatesOfKind(view, kind, wishes);
  }

  #candidatesOfKind(view: View, kind: ValueKind, wishes: Wishes): Iterable<Json> {
    if (kind === "object") return objectCandidates(this, view, wishes);
    if (kind === "array") return arrayCandidates(this, view, wishes);
    if (kind === "string") return stringCandidates(view);
    if (kind === "boolean") return [true, false];
    return kind === "null" ? [null] : numberCandidates(view, kind);
  }
}

/** A narrower view to build from, and the members that the new candidate must have. */
type Retry = [View, readonly WantedMember[]];

/**
 * Ways to try again after a refused candidate: each case of the choice that it failed, or each way to fail the `not`
 * that it passed.
 */
function* retriesFor(view: View, candidate: Json): Generator<Retry> {
  const { universe } = view;
  const passes = (node: SchemaNode): boolean => universe.accepts(node, candidate);
  const fits = ({ holds, fails }: ChoiceCase): boolean => holds.every(passes) && !fails.some(passes);
  const isMet = (choice: SchemaChoice): boolean => {
    if (!isUnion(choice)) return choice.cases.some(fits);
    const passed = branchesAccepting(universe, choice.branches, candidate).length;
    return choice.keyword === "oneOf" ? passed === 1 : passed > 0;
  };
  const choice = view.choices.find((each) => !isMet(each));
  if (choice) {
    for (const each of casesOpenTo(view, choice)) {
      if (!clash(view, universe.of(each.holds)))
        yield [view.choose(choice, withExclusions(view, choice, each)), []];
    }
    return;
  }
  const excluded = view.excluded.find(passes);
  if (!excluded) return;
  const rest = view.with({ excluded: view.excluded.filter((node) => node !== excluded) });
  for (const demand of demandsOf(universe.of([excluded]), rest)) {
    for (const { holds = [], fails = [], members = [] } of demand.breaches(rest)) {
      // A single keyword cannot be taken apart any further.
      if (!fails.includes(excluded)) yield [rest.and(holds, fails), members];
    }
  }
}
