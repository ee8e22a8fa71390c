import { memberOf } from "../../data/json.js";
import { preview } from "../../data/print.js";
import { nearest } from "../../findings/nearest.js";
import { someOf } from "../../findings/wording.js";
import type { KeywordCheck } from "../evaluate/check.js";
import type { FailureWording, KeywordFailure } from "../evaluate/outcome.js";
import type { ValuePlace } from "../evaluate/place.js";
import { quoted, subjectOf, within } from "../report/words.js";

/** The schema `false`. */
export const refuseEverything: KeywordCheck = (outcome) => {
  const { place } = outcome;
  const explain = (): FailureWording => ({
    message: `${subjectOf(place)} is not allowed${place.parent ? " here" : ": the schema accepts nothing"}.`,
    found: preview(place.value),
    hint: place.parent ? "Remove it." : "Check the value against another schema, or correct this one.",
  });
  outcome.fail({ place, explain, ...(place.parent && { unwanted: {} }) });
};

/** A property that a closed object does not declare. */
export function unknownProperty(
  object: ValuePlace,
  name: string,
  declared: () => readonly string[],
): KeywordFailure {
  const meant = (): string | undefined =>
    nearest(
      name,
      declared().filter((candidate) => memberOf(object.value, candidate) === undefined),
    );
  const explain = (): FailureWording => {
    const [suggestion, names] = [meant(), declared()];
    return {
      message: `The property ${quoted(name)} is not allowed${within(object)}.`,
      ...(names.length > 0 && { expected: someOf(names.map(quoted), "or"), found: quoted(name) }),
      hint:
        suggestion === undefined
          ? "Remove it, or declare it in the schema."
          : `Did you mean ${quoted(suggestion)}?`,
    };
  };
  return { place: object.child(name), explain, unwanted: { meant } };
}
