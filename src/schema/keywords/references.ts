import { EvaluationStopped, type PrepareCheck } from "../evaluate/check.js";
import { type Reference, referencesOf } from "../load/references.js";
import { dynamicAnchorOf } from "../load/resources.js";
import { splitFragment } from "../load/uri.js";

export const prepareReferences: PrepareCheck = ({ $ref, $dynamicRef, $recursiveRef }, node) => {
  if (($ref ?? $dynamicRef ?? $recursiveRef) === undefined) return undefined;
  const references = referencesOf(node).map((reference) => ({ reference, anchor: dynamicNameOf(reference) }));
  return (outcome, evaluator) => {
    for (const { reference, anchor } of references) {
      if (!reference.node) throw new EvaluationStopped(reference.fault);
      const outermost = anchor === undefined ? undefined : outcome.scope.anchors.get(anchor);
      outcome.require(evaluator.follow(outcome, outermost ?? reference.node));
    }
  };
};

/**
 * The anchor to look for in the dynamic scope: "node" for `"$dynamicRef": "#node"`, if its target has
 * `"$dynamicAnchor": "node"`. Otherwise undefined, and the reference works like a `$ref`.
 */
function dynamicNameOf({ keyword, text, node }: Reference): string | undefined {
  if (keyword === "$ref" || !node) return undefined;
  const name = dynamicAnchorOf(node);
  return name === splitFragment(text).fragment ? name : undefined;
}
