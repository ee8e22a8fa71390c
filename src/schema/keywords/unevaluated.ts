import { memoised, reachableFrom } from "../../basics/collections.js";
import { isJsonObject } from "../../data/json.js";
import type { PrepareCheck } from "../evaluate/check.js";
import type { KeywordFailure, SchemaOutcome } from "../evaluate/outcome.js";
import type { SchemaNode } from "../types.js";
import { keysOf, referenceChain, subschemasUnder } from "../walk.js";
import { unknownProperty } from "./unwanted.js";

export const prepareUnevaluatedProperties: PrepareCheck = ({ unevaluatedProperties }, node) => {
  const schema = unevaluatedProperties !== undefined && node.child("unevaluatedProperties");
  if (!schema) return undefined;
  return (outcome, evaluator) => {
    const { place } = outcome;
    if (!isJsonObject(place.value)) return;
    for (const key of unevaluatedKeys(outcome)) {
      if (schema.value === false) outcome.fail(unevaluatedProperty(outcome, String(key)));
      else outcome.require(evaluator.apply(outcome, schema, place.child(key)));
    }
  };
};

export const prepareUnevaluatedItems: PrepareCheck = ({ unevaluatedItems }, node) => {
  const schema = unevaluatedItems !== undefined && node.child("unevaluatedItems");
  if (!schema) return undefined;
  return (outcome, evaluator) => {
    const { place } = outcome;
    if (!Array.isArray(place.value)) return;
    for (const index of unevaluatedKeys(outcome)) {
      if (Number(index) < place.firstGap)
        outcome.require(evaluator.apply(outcome, schema, place.child(index)));
    }
  };
};

/**
 * The keys that no subschema has checked. If that depends on a part that was left out, the outcome becomes `unknown`.
 */
function unevaluatedKeys(outcome: SchemaOutcome): (string | number)[] {
  const { place } = outcome;
  const evaluated = new Set<string | number>();
  if (place.isOpen) outcome.markUnknown();
  for (const peer of outcome.inPlace()) {
    if (peer.trials.some((trial) => trial.outcome.verdict === "unknown")) outcome.markUnknown();
    // Items that `contains` matched count as evaluated from 2020-12 on.
    const below = peer.node.draft === "2020-12" ? peer.applied() : peer.parts;
    // A member that has been refused already needs no second finding.
    for (const { place: member } of [...below, ...peer.failures]) {
      if (member.parent === place && !member.isName) evaluated.add(member.key);
    }
  }
  return place.keys().filter((key) => !evaluated.has(key));
}

const declaredNames = memoised((node: SchemaNode): ReadonlySet<string> => {
  const parts = reachableFrom(node, (part) => [
    ...referenceChain(part),
    ...["allOf", "anyOf", "oneOf", "then", "else"].flatMap((keyword) => subschemasUnder(part, keyword)),
  ]);
  return new Set(parts.flatMap((part) => keysOf(part.child("properties"))));
});

const declaredFor = memoised((outcome: SchemaOutcome): string[] => [
  ...new Set(outcome.inPlace().flatMap(({ node }) => keysOf(node.child("properties")))),
]);

/** Each failed branch or `if`, with the properties that would have been allowed if it had passed. */
const failedAlternatives = memoised((outcome: SchemaOutcome) =>
  outcome
    .inPlace()
    .flatMap(({ trials }) => trials)
    .filter((trial) => trial.role !== "match" && trial.outcome.verdict === "invalid")
    .flatMap(({ role, outcome: failed }) => {
      const declarer = role === "condition" ? failed.node.parent?.child("then") : failed.node;
      return declarer ? { failed, names: declaredNames(declarer) } : [];
    }),
);

function unevaluatedProperty(outcome: SchemaOutcome, name: string): KeywordFailure {
  const failure = unknownProperty(outcome.place, name, () => declaredFor(outcome));
  const allowedUnder = (): SchemaOutcome[] =>
    failedAlternatives(outcome)
      .filter(({ names }) => names.has(name))
      .map(({ failed }) => failed);
  return { ...failure, unwanted: { ...failure.unwanted, allowedUnder } };
}
