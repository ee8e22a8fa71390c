import { canonical } from "../../data/canonical.js";
import { preview } from "../../data/print.js";
import type { PrepareCheck } from "../evaluate/check.js";
import type { KeywordFailure } from "../evaluate/outcome.js";
import type { ValuePlace } from "../evaluate/place.js";
import { keywordNode } from "../load/dialect.js";
import { subjectOf } from "../report/words.js";
import { itemsOf } from "../walk.js";

/** `prefixItems` with `items`, or their older spelling: a list under `items` with `additionalItems`. */
export const prepareItems: PrepareCheck = ({ items, prefixItems }, node) => {
  if ((items ?? prefixItems) === undefined) return undefined;
  const leading = itemsOf(keywordNode(node, Array.isArray(items) ? "items" : "prefixItems"));
  const rest = keywordNode(node, Array.isArray(items) ? "additionalItems" : "items");
  return (outcome, evaluator) => {
    const { place } = outcome;
    if (!Array.isArray(place.value)) return;
    for (let index = 0; index < place.value.length && !evaluator.isDone(outcome); index++) {
      // After a gap, an item may belong to any later position.
      if (index < leading.length && index >= place.firstGap) continue;
      const schema = leading[index] ?? rest;
      if (schema) outcome.require(evaluator.apply(outcome, schema, place.child(index)));
    }
    if (place.isOpen) outcome.markUnknown();
  };
};

export const prepareUniqueItems: PrepareCheck = ({ uniqueItems }) => {
  if (uniqueItems !== true) return undefined;
  return (outcome) => {
    const { place } = outcome;
    if (!Array.isArray(place.value)) return;
    const firstWith = new Map<string, ValuePlace>();
    for (const index of place.value.keys()) {
      const item = place.child(index);
      if (!item.isExact) continue;
      const text = canonical(item.value);
      const first = firstWith.get(text);
      if (first) outcome.fail(repeated(item, first));
      else firstWith.set(text, item);
    }
    if (!place.isExact) outcome.markUnknown();
  };
};

function repeated(item: ValuePlace, first: ValuePlace): KeywordFailure {
  return {
    place: item,
    explain: () => ({
      message: `${subjectOf(item)} repeats ${subjectOf(first)} (${preview(item.value)}), but the items must all differ.`,
      found: preview(item.value),
      hint: "Remove one of the two.",
    }),
  };
}
