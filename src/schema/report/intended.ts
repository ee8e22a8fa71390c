import { isContainer } from "../../data/json.js";
import { someOf } from "../../findings/wording.js";
import type { FailureWording, KeywordFailure } from "../evaluate/outcome.js";
import type { ValuePlace } from "../evaluate/place.js";
import { wrongType } from "../keywords/type.js";
import { nearestAllowed, notAllowed } from "../keywords/values.js";
import type { FailedBranch } from "./attempt.js";
import { scoreOf } from "./score.js";
import { mustBe, quoted, subjectOf } from "./words.js";
import { withWrongTag } from "./wrong-tag.js";

/**
 * What to report when no branch of a union passes: the mistakes in the branch that the author most likely meant. If
 * several are equally likely, it is what they have in common.
 */
export function failuresOfIntended(
  whole: KeywordFailure,
  attempts: readonly FailedBranch[],
): readonly KeywordFailure[] {
  const { place } = whole;
  const possible = attempts.filter(({ outcome }) => outcome.node.value !== false);
  if (possible.length === 0) return [whole];
  const candidates = possible.filter((attempt) => !ownFailure(attempt, place, "types"));
  if (candidates.length === 0) {
    const types = possible.flatMap((attempt) => ownFailure(attempt, place, "types")?.types ?? []);
    return [wrongType(place, [...new Set(types)])];
  }
  const structured = candidates.filter((attempt) => !ownFailure(attempt, place, "allowed"));
  if (!isContainer(place.value) || structured.length === 0) {
    // For "x", `enum: ["a"]` or a number gives: must be "a" or a number. If a string branch has more to say, such as a
    // pattern, the number is not mentioned.
    return [anyOfTheForms(whole, structured.length === 0 ? possible : candidates)];
  }

  const ranked = structured
    .map((attempt) => ({ ...attempt, score: scoreOf(attempt, place) }))
    .sort((left, right) => right.score - left.score || left.failures.length - right.failures.length);
  const best = ranked[0] as (typeof ranked)[number];
  const tied = ranked.filter(({ score }) => score === best.score);
  return (
    withWrongTag(place, best, structured, tied.length > 1) ?? withMissingChoice(place, tied) ?? best.failures
  );
}

function ownFailure(
  { failures }: FailedBranch,
  place: ValuePlace,
  kind: "types" | "allowed",
): KeywordFailure | undefined {
  return failures.find((failure) => failure.place === place && failure[kind]);
}

/** One failure that lists what each branch accepts: `must be "never" or a valid date`. */
function anyOfTheForms(whole: KeywordFailure, attempts: readonly FailedBranch[]): KeywordFailure {
  const { place } = whole;
  const failures = attempts.flatMap((attempt) => attempt.failures.slice(0, 1));
  if (failures.length <= 1) return failures[0] ?? whole;
  const allowed = [...new Set(failures.flatMap((failure) => failure.allowed ?? []))];
  const others = failures.filter((failure) => !failure.allowed);
  if (others.every(({ types }) => types?.join() === "null")) {
    return notAllowed(place, others.length > 0 ? [...allowed, null] : allowed);
  }
  const explain = (): FailureWording => {
    const wordings = [...(allowed.length > 0 ? [notAllowed(place, allowed)] : []), ...others].map((form) =>
      form.explain(),
    );
    const forms = [...new Set(wordings.flatMap(({ expected }) => expected ?? []))];
    if (forms.length === 0) return whole.explain();
    const isSlip = nearestAllowed(place.value, allowed) !== undefined;
    return mustBe(
      place,
      forms.some((form) => form.includes(" or ")) ? forms.join(", or ") : someOf(forms, "or"),
      (isSlip && wordings[0]?.hint) || "Change it to one of those forms.",
    );
  };
  return { place, explain };
}

/** If one branch lacks "email" and an equally likely one lacks "phone", this gives: must have "email" or "phone". */
function withMissingChoice(place: ValuePlace, tied: readonly FailedBranch[]): KeywordFailure[] | undefined {
  const isMissingHere = (failure: KeywordFailure): boolean =>
    failure.place === place && failure.missing !== undefined;
  const lacks = tied.map(({ failures }) =>
    failures.filter(isMissingHere).map(({ missing }) => missing as string),
  );
  const [first] = tied;
  if (!first || tied.length === 1 || lacks.some((names) => names.length === 0)) return undefined;
  const isShared = (name: string): boolean => lacks.every((names) => names.includes(name));
  const certain = first.failures.filter(
    (failure) => !isMissingHere(failure) || isShared(failure.missing as string),
  );
  if (certain.some(isMissingHere)) return certain;
  const explain = (): FailureWording => {
    const expected = someOf([...new Set(lacks.map((names) => names.map(quoted).join(" with ")))], "or");
    return { message: `${subjectOf(place)} must have ${expected}.`, expected, hint: "Add one of them." };
  };
  return [{ place, explain }, ...certain];
}
