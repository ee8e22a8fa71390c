import { isContainer } from "../../data/json.js";
import { someOf } from "../../findings/wording.js";
import type { Failure, Outcome, Wording } from "../evaluate/outcome.js";
import type { Place } from "../evaluate/place.js";
import { wrongType } from "../keywords/type.js";
import { nearestAllowed, notAllowed } from "../keywords/values.js";
import { constraintsOf } from "../load/dialect.js";
import { mustBe, quoted, subjectOf } from "./words.js";

/** A branch that failed, with its mistakes. */
export interface Attempt {
  readonly outcome: Outcome;
  readonly failures: readonly Failure[];
}

/** How much each sign counts towards a branch being the one that the author meant. */
const WEIGHTS = {
  declaredMember: 2,
  rightConst: 8,
  rightEnum: 3,
  wrongConst: -8,
  wrongEnum: -3,
  slip: 1,
  wrongMember: -1,
  missingOrUnwanted: -2,
} as const;

/** What to report when no branch holds: the mistakes in the intended one, or what the likeliest all ask. */
export function failuresOfIntended(whole: Failure, attempts: readonly Attempt[]): readonly Failure[] {
  const { place } = whole;
  const possible = attempts.filter(({ outcome }) => outcome.node.value !== false);
  if (possible.length === 0) return [whole];
  const candidates = possible.filter((attempt) => !ownFailure(attempt, place, "types"));
  if (candidates.length === 0) {
    return [
      wrongType(place, [
        ...new Set(possible.flatMap((attempt) => ownFailure(attempt, place, "types")?.types ?? [])),
      ]),
    ];
  }
  const structured = candidates.filter((attempt) => !ownFailure(attempt, place, "allowed"));
  if (!isContainer(place.value) || structured.length === 0) {
    // A branch of another type is worth naming only when the others are lists of values.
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

function ownFailure({ failures }: Attempt, place: Place, kind: "types" | "allowed"): Failure | undefined {
  return failures.find((failure) => failure.place === place && failure[kind]);
}

/** One failure that says what each branch would have taken. */
function anyOfTheForms(whole: Failure, attempts: readonly Attempt[]): Failure {
  const { place } = whole;
  const failures = attempts.flatMap((attempt) => attempt.failures.slice(0, 1));
  if (failures.length <= 1) return failures[0] ?? whole;
  const allowed = [...new Set(failures.flatMap((failure) => failure.allowed ?? []))];
  const others = failures.filter((failure) => !failure.allowed);
  if (others.every(({ types }) => types?.join() === "null")) {
    return notAllowed(place, others.length > 0 ? [...allowed, null] : allowed);
  }
  const explain = (): Wording => {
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

function scoreOf({ outcome, failures }: Attempt, place: Place): number {
  const memberScores = new Map<string | number, number>();
  for (const peer of outcome.inPlace()) {
    for (const member of peer.parts.filter((part) => part.place.parent === place && !part.place.isName)) {
      const { key } = member.place;
      memberScores.set(key, Math.max(memberScores.get(key) ?? 0, scoreOfMember(peer, member)));
    }
  }
  const evidence = [...memberScores.values(), ...failures.map((failure) => scoreOfFailure(failure, place))];
  return evidence.reduce((sum, score) => sum + score, 0);
}

function scoreOfMember(object: Outcome, member: Outcome): number {
  const isDeclared = member.node.parent === object.node.child("properties");
  if (member.verdict !== "valid")
    return isDeclared && member.node.value !== false ? WEIGHTS.declaredMember : 0;
  const sizes = member.inPlace().map(({ node }) => {
    const keywords = constraintsOf(node);
    return keywords.const === undefined ? Number(Array.isArray(keywords.enum) && keywords.enum.length) : 1;
  });
  if (sizes.includes(1)) return WEIGHTS.declaredMember + WEIGHTS.rightConst;
  if (sizes.some((size) => size > 1)) return WEIGHTS.declaredMember + WEIGHTS.rightEnum;
  return isDeclared || Array.isArray(object.place.value) ? WEIGHTS.declaredMember : 0;
}

function scoreOfFailure({ place: at, allowed, unwanted, missing }: Failure, place: Place): number {
  if (at === place) return missing === undefined ? WEIGHTS.wrongMember : WEIGHTS.missingOrUnwanted;
  // Mistakes further down say nothing against a branch: the author got that far with it.
  if (at.parent !== place) return 0;
  if (unwanted) return unwanted.meant?.() === undefined ? WEIGHTS.missingOrUnwanted : WEIGHTS.slip;
  if (!allowed) return WEIGHTS.wrongMember;
  if (nearestAllowed(at.value, allowed) !== undefined) return WEIGHTS.slip;
  return allowed.length === 1 ? WEIGHTS.wrongConst : WEIGHTS.wrongEnum;
}

function wrongTagsOf({ failures }: Attempt, place: Place): Map<string | number, Failure> {
  const tags = failures.filter((failure) => failure.allowed && failure.place.parent === place);
  return new Map(tags.map((failure) => [failure.place.key, failure]));
}

/** When the property that tells branches apart fits none, one failure lists the values of them all. */
function withWrongTag(
  place: Place,
  best: Attempt,
  attempts: readonly Attempt[],
  isTied: boolean,
): Failure[] | undefined {
  const wrong = wrongTagsOf(best, place);
  if (wrong.size === 0) return undefined;
  const rivals = attempts
    .map((attempt) => wrongTagsOf(attempt, place))
    .filter((tags) => [...tags.keys()].every((key) => wrong.has(key)));
  for (const [key, failure] of wrong) {
    const allowed = new Set(rivals.flatMap((tags) => tags.get(key)?.allowed ?? []));
    if (allowed.size <= (failure.allowed?.length ?? 0)) continue;
    const merged = notAllowed(failure.place, [...allowed]);
    return isTied ? [merged] : best.failures.map((other) => (other === failure ? merged : other));
  }
  return undefined;
}

/** When equally likely branches lack different properties, naming one of them would be a guess. */
function withMissingChoice(place: Place, tied: readonly Attempt[]): Failure[] | undefined {
  const isMissingHere = (failure: Failure): boolean =>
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
  const explain = (): Wording => {
    const expected = someOf([...new Set(lacks.map((names) => names.map(quoted).join(" with ")))], "or");
    return { message: `${subjectOf(place)} must have ${expected}.`, expected, hint: "Add one of them." };
  };
  return [{ place, explain }, ...certain];
}
