import { memberOf } from "../../data/json.js";
import { preview } from "../../data/print.js";
import { nearest } from "../../findings/nearest.js";
import { someOf } from "../../findings/wording.js";
import type { Check } from "../evaluate/check.js";
import type { Failure, Wording } from "../evaluate/outcome.js";
import type { Place } from "../evaluate/place.js";
import { quoted, subjectOf, within } from "../report/words.js";

/** The schema `false`. */
export const refuseEverything: Check = (outcome) => {
  const { place } = outcome;
  const explain = (): Wording => ({
    message: `${subjectOf(place)} is not allowed${place.parent ? " here" : ": the schema accepts nothing"}.`,
    found: preview(place.value),
    hint: place.parent ? "Remove it." : "Check the value against another schema, or correct this one.",
  });
  outcome.fail({ place, explain, ...(place.parent && { unwanted: {} }) });
};

/** A property that a closed object does not declare. */
export function unknownProperty(object: Place, name: string, declared: () => readonly string[]): Failure {
  const meant = (): string | undefined =>
    nearest(
      name,
      declared().filter((candidate) => memberOf(object.value, candidate) === undefined),
    );
  const explain = (): Wording => {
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
