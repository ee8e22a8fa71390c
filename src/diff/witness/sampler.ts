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
import { arrayDrafts } from "./arrays.js";
import { numberDrafts } from "./numbers.js";
import { objectDrafts } from "./objects.js";
import { stringDrafts } from "./strings.js";

/** How many schemas one search may visit, and how deep. Both keep a hopeless search short. */
const MAX_VISITS = 4000;
const MAX_NESTING = 120;

export interface Wishes {
  readonly members?: readonly WantedMember[];
  /** A value to stay as close to as may be. */
  readonly seed?: Json;
}

/** Builds values for views: it drafts one, and decides a choice only when the draft falls foul of it. */
export class Sampler {
  readonly #smallest = new Map<View, Json>();
  readonly #underWay = new Set<View>();
  #visitsLeft = MAX_VISITS;

  /** Each search has its own allowance of visits. */
  startSearch(): void {
    this.#visitsLeft = MAX_VISITS;
  }

  /** The seed if it will do, else the nearest or smallest value. */
  first(view: View, seed?: Json): Json | undefined {
    if (seed === undefined && this.#smallest.has(view)) return this.#smallest.get(view);
    if (seed !== undefined && view.accepts(seed)) return seed;
    // A value that holds another of its own schema is not the smallest.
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
    for (const draft of this.#drafts(view, wishes)) {
      if (view.accepts(draft)) yield draft;
      else if (refused === undefined) refused = draft;
    }
    const repairs = refused === undefined ? [] : repairsOf(view, refused);
    for (const [narrower, members] of repairs) {
      const further = { ...wishes, members: [...members, ...(wishes.members ?? [])] };
      for (const sample of this.samples(narrower, further)) {
        if (view.accepts(sample)) yield sample;
      }
    }
  }

  *#drafts(view: View, wishes: Wishes): Generator<Json> {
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
    for (const kind of new Set([...likeliest, ...kinds])) yield* this.#draftsOfKind(view, kind, wishes);
  }

  #draftsOfKind(view: View, kind: ValueKind, wishes: Wishes): Iterable<Json> {
    if (kind === "object") return objectDrafts(this, view, wishes);
    if (kind === "array") return arrayDrafts(this, view, wishes);
    if (kind === "string") return stringDrafts(view);
    if (kind === "boolean") return [true, false];
    return kind === "null" ? [null] : numberDrafts(view, kind);
  }
}

/** A narrower view to draft from, and the members that the draft must have. */
type Repair = [View, readonly WantedMember[]];

/** The ways to rule out what is wrong with a draft: each case of a choice, or each way to fail an exclusion. */
function* repairsOf(view: View, draft: Json): Generator<Repair> {
  const { universe } = view;
  const passes = (node: SchemaNode): boolean => universe.accepts(node, draft);
  const fits = ({ holds, fails }: ChoiceCase): boolean => holds.every(passes) && !fails.some(passes);
  const isMet = (choice: SchemaChoice): boolean => {
    if (!isUnion(choice)) return choice.cases.some(fits);
    const passed = branchesAccepting(universe, choice.branches, draft).length;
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
