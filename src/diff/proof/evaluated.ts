import type { SchemaNode } from "../../schema/types.js";
import type { ChoiceCase } from "../view/choices.js";
import { clash } from "../view/clash.js";
import type { MemberKey } from "../view/keys.js";
import type { Universe } from "../view/universe.js";
import type { View } from "../view/view.js";
import type { Prover } from "./prover.js";

/** Whether `holder` is sure to evaluate a member under branches and tests that are written like those of `taken`. */
export function hasTwinWay(
  { evaluation, alike }: Universe,
  taken: ChoiceCase,
  holder: SchemaNode,
  key: MemberKey,
): boolean {
  return evaluation
    .of(holder, key)
    .certain.some(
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
  return universe.evaluation
    .of(holder, key)
    .certain.some(
      ({ branches, tests, failedTests }) =>
        tests.every((test) => holds(test, prover.strict)) &&
        branches.every((branch) => holds(branch, prover)) &&
        failedTests.every((test) => prover.isEmpty(known.and([test]))),
    );
}
