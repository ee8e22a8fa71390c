import { isJsonObject, stringsIn } from "../../data/json.js";
import type { Evaluator, PrepareCheck } from "../evaluate/check.js";
import type { SchemaOutcome } from "../evaluate/outcome.js";
import { keywordNode } from "../load/dialect.js";
import type { SchemaNode } from "../types.js";
import { entriesOf } from "../walk.js";
import { noneHolds } from "./combinators.js";
import { requireNames } from "./properties.js";

export const prepareIf: PrepareCheck = (_, node) => {
  const test = keywordNode(node, "if");
  if (!test) return undefined;
  const [whenTrue, whenFalse] = [keywordNode(node, "then"), keywordNode(node, "else")];
  return (outcome, evaluator) => {
    const condition = evaluator.apply(outcome, test);
    outcome.trials.push({ role: "condition", outcome: condition });
    if (condition.verdict === "unknown") {
      tryBoth(
        outcome,
        [whenTrue, whenFalse].flatMap((schema) => (schema ? evaluator.apply(outcome, schema) : [])),
      );
      return;
    }
    const consequence = condition.verdict === "valid" ? whenTrue : whenFalse;
    if (consequence) outcome.require(evaluator.apply(outcome, consequence));
  };
};

/** When the `if` depends on a part that was left out, the value is invalid only if both `then` and `else` fail. */
function tryBoth(outcome: SchemaOutcome, branches: readonly SchemaOutcome[]): void {
  for (const branch of branches) outcome.trials.push({ role: "branch", outcome: branch });
  if (branches.length === 2 && branches.every(({ verdict }) => verdict === "invalid")) {
    outcome.fail(noneHolds(outcome.place, branches));
  } else if (branches.some(({ verdict }) => verdict !== "valid")) outcome.markUnknown();
}

/** `dependentRequired` and `dependentSchemas`, and `dependencies`, which was both. */
export const prepareDependencies: PrepareCheck = (
  { dependencies, dependentRequired, dependentSchemas },
  node,
) => {
  if ((dependencies ?? dependentRequired ?? dependentSchemas) === undefined) return undefined;
  const demands = ["dependencies", "dependentRequired", "dependentSchemas"].flatMap((keyword) =>
    entriesOf(keywordNode(node, keyword)),
  );
  return (outcome, evaluator) => {
    const { value, isOpen } = outcome.place;
    if (!isJsonObject(value)) return;
    for (const [name, demand] of demands) {
      if (!Object.hasOwn(value, name)) {
        if (isOpen) allowForOmitted(outcome, demand, evaluator);
      } else if (Array.isArray(demand.value)) requireNames(outcome, stringsIn(demand.value), name);
      else outcome.require(evaluator.apply(outcome, demand));
    }
  };
};

/**
 * In `{ "a": 1, ... }` the property that triggers a dependency may be among those left out. Its schema is tried too,
 * so that `unevaluatedProperties` does not refuse an "a" that only this schema declares.
 */
function allowForOmitted(outcome: SchemaOutcome, demand: SchemaNode, evaluator: Evaluator): void {
  outcome.markUnknown();
  if (!Array.isArray(demand.value))
    outcome.trials.push({ role: "branch", outcome: evaluator.apply(outcome, demand) });
}
