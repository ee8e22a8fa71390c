import { type Json, memberOf } from "../../data/json.js";
import type { WantedMember } from "../proof/demand.js";
import { memberView } from "../view/members.js";
import { listedValuesOf } from "../view/values.js";
import type { View } from "../view/view.js";
import { firstOf } from "./first-of.js";
import type { Sampler } from "./sampler.js";

/** One more than the largest `maxItems` or `maxProperties` that a witness can exceed. */
export const LARGEST_CONTAINER = 10_001;
export const MAX_ALTERNATIVES = 4;

export type MemberName = string | number;

/** The members of a value under construction. */
export class MemberValues {
  readonly values = new Map<MemberName, Json>();
  readonly wishes = new Map<MemberName, WantedMember[]>();

  constructor(
    readonly sampler: Sampler,
    readonly view: View,
    readonly seed: Json | undefined,
  ) {}

  viewOf(name: MemberName): View {
    const wishes = this.wishes.get(name) ?? [];
    return wishes.reduce(
      (view, { holds = [], fails = [] }) => view.and(holds, fails),
      memberView(this.view, name),
    );
  }

  /** Gives a member a value, if it can have one. */
  fill(name: MemberName, view = this.viewOf(name)): boolean {
    const fixed = this.wishes.get(name)?.find((wish) => wish.value !== undefined);
    const value = fixed ? fixed.value : this.sampler.first(view, memberOf(this.seed, name));
    if (value === undefined || (fixed && !view.accepts(value))) return false;
    this.values.set(name, value);
    return true;
  }

  /**
   * Gives the last member that is wished for one other value after another, in case the first proves nothing.
   * `values` has changed at each yield.
   */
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
