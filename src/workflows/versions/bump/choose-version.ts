import type { Level, Verdict } from "../../../diff/verdict.js";
import { CannotRunError } from "../../../findings/errors.js";
import { didYouMean } from "../../../findings/nearest.js";
import {
  demandedLevel,
  isLower,
  isVersion,
  levelAt,
  raised,
  rises,
  STEPS,
  withoutPrefix,
} from "../numbering.js";

export interface VersionFacts {
  readonly name: string;
  readonly current: string;
  /** The version to count from: the one at the base, or failing that the current one. */
  readonly released: string;
  readonly base?: string | undefined;
  readonly verdict?: Verdict | undefined;
}

export interface ChosenVersion {
  readonly version: string;
  /** Absent when the user named the version itself. */
  readonly level?: Level;
  readonly verdict?: Verdict;
}

/** @throws CannotRunError unless `wish` is a level or a version. */
export function checkLevelOrVersion(wish: string | undefined): void {
  if (wish === undefined || isVersion(wish) || STEPS.some((step) => step === wish)) return;
  throw new CannotRunError(
    `"${wish}" is neither a level nor a version.`,
    didYouMean(wish, STEPS) ?? "Give major, minor, patch, or a version such as 2.1.0.",
  );
}

/** @throws CannotRunError if the version would go down, or cannot be counted up. */
export function chooseVersion(facts: VersionFacts, wish: string | undefined): ChosenVersion {
  const { name, current, released, base, verdict } = facts;
  const judged = verdict && { verdict };
  if (wish !== undefined && isVersion(wish)) {
    const higher = [current, released].find((version) => isLower(wish, version));
    if (higher !== undefined)
      throw new CannotRunError(
        `${wish} would take ${name} down from ${higher}.`,
        "Give a higher version, or a level.",
      );
    const prefix = current.slice(0, current.length - withoutPrefix(current).length);
    return { version: prefix + withoutPrefix(wish), ...judged };
  }
  if (isLower(current, released)) {
    throw new CannotRunError(
      `The version of ${name} went down, from ${released} at ${base} to ${current}.`,
      `Restore it, or give the new version. If ${base} has newer commits, merge or rebase first.`,
    );
  }
  const step = STEPS.find((each) => each === wish);
  const level = step ? levelAt(released, step) : demandedLevel(verdict ?? "none", released);
  // Raised far enough already, by an earlier run or by hand.
  if (rises(released, current, level)) return { version: current, level, ...judged };
  const version = raised(released, level);
  if (version !== undefined) return { version, level, ...judged };
  throw new CannotRunError(
    `The version of ${name}, "${released}", is not numbered like 1.2.0, so the next one cannot be worked out.`,
    `Give it: \`schemark bump ${name} VERSION\`.`,
  );
}
