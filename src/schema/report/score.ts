import type { KeywordFailure, SchemaOutcome } from "../evaluate/outcome.js";
import type { ValuePlace } from "../evaluate/place.js";
import { nearestAllowed } from "../keywords/values.js";

import { type FailedBranch, valueListsOf } from "./attempt.js";

/** Points for and against a branch being the one that the author meant. A `slip` is a near miss, such as a typo. */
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

/** The higher, the likelier that the value at `place` was written for this branch. */
export function scoreOf({ outcome, failures }: FailedBranch, place: ValuePlace): number {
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

function scoreOfMember(object: SchemaOutcome, member: SchemaOutcome): number {
  const isDeclared = member.node.parent === object.node.child("properties");
  if (member.verdict !== "valid")
    return isDeclared && member.node.value !== false ? WEIGHTS.declaredMember : 0;
  const sizes = valueListsOf(member).map(({ length }) => length);
  if (sizes.includes(1)) return WEIGHTS.declaredMember + WEIGHTS.rightConst;
  if (sizes.some((size) => size > 1)) return WEIGHTS.declaredMember + WEIGHTS.rightEnum;
  return isDeclared || Array.isArray(object.place.value) ? WEIGHTS.declaredMember : 0;
}

function scoreOfFailure(
  { place: at, allowed, unwanted, missing }: KeywordFailure,
  place: ValuePlace,
): number {
  if (at === place) return missing === undefined ? WEIGHTS.wrongMember : WEIGHTS.missingOrUnwanted;
  // A mistake deep inside a member does not count against a branch: the outer levels fit it.
  if (at.parent !== place) return 0;
  if (unwanted) return unwanted.meant?.() === undefined ? WEIGHTS.missingOrUnwanted : WEIGHTS.slip;
  if (!allowed) return WEIGHTS.wrongMember;
  if (nearestAllowed(at.value, allowed) !== undefined) return WEIGHTS.slip;
  return allowed.length === 1 ? WEIGHTS.wrongConst : WEIGHTS.wrongEnum;
}
