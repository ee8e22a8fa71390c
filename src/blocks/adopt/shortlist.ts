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
  labels?: ReadonlySet<string>,
): ShortlistedTarget[] {
  const versioned = around.filter(({ versions }) => versions.length > 0);
  const { releases } = index;
  const isInUse = ({ node: { document }, name }: Target): boolean =>
    !releases.isFrozen(document) ||
    releases.isNamedByData(document, values) ||
    versioned.some((hints) => releases.isNamedIn(document, name, hints));
  const resembling = index.resembling(values).filter(([target]) => isInUse(target));
  const heaviest = resembling.reduce((most, [, weight]) => Math.max(most, weight), 0);
  const prospects: (ShortlistedTarget & { promise: number })[] = [];
  for (const [target, shared] of resembling) {
    const isLabelled = labels?.has(target.label) === true;
    if (shared * 2 < heaviest && !isLabelled) continue;
    // What the page or the message names always stays on the list, however far its block has drifted.
    const isNamed = isLabelled || versioned.some((hints) => isVersionNamed(target.name, hints));
    const weight = isNamed ? heaviest : shared;
    if (weight >= heaviest - SLACK)
      prospects.push({
        target,
        weight,
        promise: shared + weight + nameAgreement(target.name, around) * NAME_BONUS,
      });
  }
  const ageOf = ({ target }: ShortlistedTarget): number => releases.ageOf(target.node.document);
  return prospects
    .sort((left, right) => right.promise - left.promise || ageOf(left) - ageOf(right))
    .slice(0, MOST_COMPARED);
}
