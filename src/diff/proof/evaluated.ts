import { memoised } from "../../basics/collections.js";
import { LONGEST_UNINDEXED } from "../../basics/list-index.js";
import type { SchemaNode } from "../../schema/types.js";
import type { ChoiceCase } from "../view/choices.js";
import { clash } from "../view/clash.js";
import { type EvaluationPath, waysOpenTo } from "../view/evaluation.js";
import type { MemberKey } from "../view/keys.js";
import type { Universe } from "../view/universe.js";
import type { View } from "../view/view.js";
import type { Prover } from "./prover.js";

/** Whether `holder` evaluates a member on a path whose branches and tests are twins of those in `taken`. */
export function hasTwinWay(
  universe: Universe,
  taken: ChoiceCase,
  holder: SchemaNode,
  key: MemberKey,
): boolean {
  const { evaluation, alike } = universe;
  const { certain } = evaluation.of(holder, key);
  const ways =
    taken.holds.length === 0 ? withoutBranches(certain) : waysOpenTo(universe.of(taken.holds), certain);
  return ways.some(
    ({ branches, tests, failedTests }) =>
      [...tests, ...branches].every((node) => alike.twinAmong(taken.holds, node)) &&
      failedTests.every((node) => alike.twinAmong(taken.fails, node)),
  );
}

/** Whether it is proved that a member is evaluated under `holder`, wherever that holds. */
export function isEvaluated(known: View, holder: SchemaNode, key: MemberKey, prover: Prover): boolean {
  const { universe } = known;
  const holds = (node: SchemaNode, by: Prover): boolean =>
    !clash(known, universe.of([node])) && by.implies(known, universe.of([node]));
  const { certain } = universe.evaluation.of(holder, key);
  // The prover splits a long union into its cases, and asks again for each.
  const hasLongUnion = known.choices.some(({ cases }) => cases.length > LONGEST_UNINDEXED);
  const ways = hasLongUnion ? withoutBranches(certain) : waysOpenTo(known, certain);
  return ways.some(
    ({ branches, tests, failedTests }) =>
      tests.every((test) => holds(test, prover.strict)) &&
      branches.every((branch) => holds(branch, prover)) &&
      failedTests.every((test) => prover.isEmpty(known.and([test]))),
  );
}

const withoutBranches = memoised((ways: readonly EvaluationPath[]) =>
  ways.filter(({ branches }) => branches.length === 0),
);
