import { preview } from "../../data/print.js";
import type { PrepareCheck } from "../evaluate/check.js";
import type { FailureWording } from "../evaluate/outcome.js";
import { rangeOf, wrongCount } from "./counts.js";

export const prepareContains: PrepareCheck = ({ contains, minContains, maxContains }, node) => {
  const schema = contains !== undefined && node.child("contains");
  if (!schema) return undefined;
  const range = rangeOf(minContains ?? 1, maxContains);
  return (outcome, evaluator) => {
    const { place } = outcome;
    if (!Array.isArray(place.value)) return;
    const tally = { valid: 0, invalid: 0, unknown: 0 };
    for (const index of place.value.keys()) {
      const match = evaluator.apply(outcome, schema, place.child(index));
      outcome.trials.push({ role: "match", outcome: match });
      tally[match.verdict]++;
    }
    const fewest = tally.valid;
    const most = place.isOpen ? Number.POSITIVE_INFINITY : tally.valid + tally.unknown;
    if (most < range.least || fewest > range.most) {
      const explain = (): FailureWording => {
        const fit = preview(schema.value);
        const count = fewest > range.most ? fewest : most;
        return wrongCount(place, count, range, [`item that fits ${fit}`, `items that fit ${fit}`]);
      };
      outcome.fail({ place, explain });
    } else if (fewest < range.least || most > range.most) outcome.markUnknown();
  };
};
