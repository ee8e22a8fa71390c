import { canonical } from "../../data/canonical.js";
import type { KeywordFailure } from "../evaluate/outcome.js";
import type { ValuePlace } from "../evaluate/place.js";
import { notAllowed } from "../keywords/values.js";
import { type FailedBranch, valueListsOf } from "./attempt.js";

type TagKey = ValuePlace["key"];

/** The members of one value that a branch's `const`s and `enum`s refuse. */
type WrongTags = ReadonlyMap<TagKey, KeywordFailure>;

/**
 * A tag is the property that picks a branch, such as `kind`. If `"kind": "coal"` fits no branch, this gives one
 * failure with the values of all of them: must be "gas" or "wood".
 */
export function withWrongTag(
  place: ValuePlace,
  best: FailedBranch,
  attempts: readonly FailedBranch[],
  isTied: boolean,
): KeywordFailure[] | undefined {
  const wrong = wrongTagsOf(best, place);
  if (wrong.size === 0) return undefined;
  const right = rightTagsOf(best, place);
  const rivals = attempts
    .map((attempt) => wrongTagsOf(attempt, place))
    .filter((tags) => !isRuledOut(tags, right));
  for (const failure of likeliestTagFirst(wrong, rivals)) {
    const allowed = new Set(rivals.flatMap((tags) => tags.get(failure.place.key)?.allowed ?? []));
    if (allowed.size <= (failure.allowed?.length ?? 0)) continue;
    const merged = notAllowed(failure.place, [...allowed]);
    return isTied ? [merged] : best.failures.map((other) => (other === failure ? merged : other));
  }
  return undefined;
}

function wrongTagsOf({ failures }: FailedBranch, place: ValuePlace): WrongTags {
  const tags = failures.filter((failure) => failure.allowed && failure.place.parent === place);
  return new Map(tags.map((failure) => [failure.place.key, failure]));
}

/** For each member that passes a branch's `const` or `enum`, the values of the narrowest, in canonical form. */
function rightTagsOf({ outcome }: FailedBranch, place: ValuePlace): Map<TagKey, ReadonlySet<string>> {
  const members = outcome
    .inPlace()
    .flatMap(({ parts }) => parts)
    .filter(({ verdict, place: at }) => verdict === "valid" && at.parent === place && !at.isName);
  const tags = new Map<TagKey, ReadonlySet<string>>();
  for (const member of members) {
    const { key } = member.place;
    for (const list of valueListsOf(member)) {
      if (list.length < (tags.get(key)?.size ?? Infinity))
        tags.set(key, new Set(list.map((value) => canonical(value))));
    }
  }
  return tags;
}

/**
 * Whether a second tag rules a branch out. With `"fuel": "gas"` right for the best branch, a branch that wants
 * `"fuel": "wood"` is out, and its values for the wrong tag are not offered. No other mistake rules a branch out.
 */
function isRuledOut(wrong: WrongTags, right: ReadonlyMap<TagKey, ReadonlySet<string>>): boolean {
  return [...wrong].some(([key, { allowed = [] }]) => {
    const chosen = right.get(key);
    return chosen !== undefined && !allowed.some((value) => chosen.has(canonical(value)));
  });
}

/**
 * The likeliest tag is the member that the most branches refuse. In a tie, it is the one with the fewest allowed
 * values.
 */
function likeliestTagFirst(wrong: WrongTags, rivals: readonly WrongTags[]): KeywordFailure[] {
  return Array.from(wrong, ([key, failure]) => ({
    failure,
    refusals: rivals.filter((tags) => tags.has(key)).length,
    values: failure.allowed?.length ?? 0,
  }))
    .sort((left, right) => right.refusals - left.refusals || left.values - right.values)
    .map(({ failure }) => failure);
}
