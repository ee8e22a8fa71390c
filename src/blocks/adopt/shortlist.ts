import type { Json } from "../../data/json.js";
import { type Hints, isVersionNamed, nameAgreement } from "./hints.js";
import type { Target, TargetIndex } from "./targets.js";

/** A target is dropped if the weight of its shared clues is this far below the best. */
const SLACK = 2;
const MOST_COMPARED = 24;
const NAME_BONUS = 0.5;

export interface ShortlistedTarget {
  readonly target: Target;
  /** The weight of the clues that it shares with the values. */
  readonly weight: number;
}

/** The targets worth comparing closely with some values, the most promising first. */
export function shortlist(
  index: TargetIndex,
  values: readonly Json[],
  around: readonly Hints[],
): ShortlistedTarget[] {
  const resembling = index.resembling(values);
  const versioned = around.filter(({ versions }) => versions.length > 0);
  let heaviest = 0;
  for (const weight of resembling.values()) heaviest = Math.max(heaviest, weight);
  const prospects: (ShortlistedTarget & { promise: number })[] = [];
  for (const [target, shared] of resembling) {
    if (shared * 2 < heaviest) continue;
    // The version that the page names always stays on the list, however far its block has drifted.
    const weight = versioned.some((hints) => isVersionNamed(target.name, hints)) ? heaviest : shared;
    if (weight >= heaviest - SLACK)
      prospects.push({
        target,
        weight,
        promise: shared + weight + nameAgreement(target.name, around) * NAME_BONUS,
      });
  }
  return prospects.sort((left, right) => right.promise - left.promise).slice(0, MOST_COMPARED);
}
