import { appendTo, memoised, reachableFrom } from "../../basics/collections.js";
import { isContainer } from "../../data/json.js";
import { isWithin } from "../../data/pointer.js";
import type { DataFault } from "../../findings/finding.js";
import type { KeywordFailure, SchemaOutcome } from "../evaluate/outcome.js";
import type { ValuePlace } from "../evaluate/place.js";
import { failuresOfIntended } from "./intended.js";

/** One fault for each mistake that an exhaustive evaluation found, in the order of the data. */
export function faultsOf(outcome: SchemaOutcome): DataFault[] {
  const faults = new Map<string, DataFault>();
  for (const { place, unwanted, missing, explain } of inDataOrder(mistakesIn(outcome))) {
    const atKey = place.isName || (unwanted !== undefined && typeof place.key === "string");
    const fault: DataFault = {
      code: "data-invalid",
      pointer: place.pointer,
      ...explain(),
      ...(atKey && { atKey }),
      ...(missing !== undefined && { missing }),
    };
    faults.set(`${fault.pointer}\n${fault.message}`, fault);
  }
  return [...faults.values()];
}

const memberIndexes = memoised(
  (container: ValuePlace) => new Map(container.keys().map((key, index) => [key, index])),
);

function inDataOrder(failures: readonly KeywordFailure[]): KeywordFailure[] {
  return failures
    .map((failure) => ({ failure, path: indexPathOf(failure.place) }))
    .sort((left, right) => byPath(left.path, right.path))
    .map(({ failure }) => failure);
}

/** A container comes before its members. */
function byPath(left: readonly number[], right: readonly number[]): number {
  const fork = left.findIndex((index, depth) => index !== right[depth]);
  return fork < 0 ? left.length - right.length : (left[fork] as number) - (right[fork] ?? -1);
}

function indexPathOf({ parent, key }: ValuePlace): number[] {
  if (!parent) return [];
  return [...indexPathOf(parent), typeof key === "number" ? key : (memberIndexes(parent).get(key) ?? 0)];
}

const mistakesIn: (outcome: SchemaOutcome) => KeywordFailure[] = memoised((outcome: SchemaOutcome) => {
  const failed = reachableFrom(outcome, ({ parts }) => parts.filter(({ verdict }) => verdict === "invalid"));
  const failures = failed
    .flatMap(({ failures }) => failures)
    .flatMap((failure) => {
      const attempts = failure.alternatives?.map((branch) => ({
        outcome: branch,
        failures: mistakesIn(branch),
      }));
      return attempts ? failuresOfIntended(failure, attempts) : causesOf(failure);
    });
  return withoutEchoes(failures);
});

/**
 * With `unevaluatedProperties: false`, `{ "heat": "high" }` fails the branch that wants a number, and then "heat"
 * counts as undeclared. This reports the wrong value, not an unknown property.
 */
function causesOf(failure: KeywordFailure): readonly KeywordFailure[] {
  const isInside = (cause: KeywordFailure): boolean => isWithin(cause.place.pointer, failure.place.pointer);
  const alternatives = failure.unwanted?.allowedUnder?.().map(mistakesIn);
  return alternatives?.find((causes) => causes.every(isInside)) ?? [failure];
}

/**
 * Drops "echoes": failures that only follow from another. `{ "nmae": 1 }` has an unknown "nmae" and lacks "name", and
 * only the first is kept.
 */
function withoutEchoes(failures: readonly KeywordFailure[]): KeywordFailure[] {
  if (failures.length === 1) return [...failures];
  const byPointer = new Map<string, KeywordFailure[]>();
  const misspelt = new Map<string, string[]>();
  for (const failure of new Set(failures)) {
    appendTo(byPointer, failure.place.pointer, failure);
    const meant = failure.unwanted?.meant?.();
    if (meant !== undefined) appendTo(misspelt, failure.place.parent?.pointer ?? "", meant);
  }
  const mistyped = new Set(failures.filter(({ types }) => types).map(({ place }) => place));
  const isInMistyped = ({ parent }: ValuePlace): boolean =>
    parent !== undefined && (mistyped.has(parent) || isInMistyped(parent));
  const isEcho = ({ place, missing, unwanted }: KeywordFailure): boolean => {
    if (isInMistyped(place)) return true;
    if (missing !== undefined) return misspelt.get(place.pointer)?.includes(missing) ?? false;
    // With a wrong `kind`, the properties that only the right kind allows are refused too. Those are echoes.
    const isReported = (cause: KeywordFailure): boolean =>
      byPointer
        .get(cause.place.pointer)
        ?.some((other) => !other.unwanted && other.missing === cause.missing) ?? false;
    return unwanted?.allowedUnder?.().some((condition) => mistakesIn(condition).every(isReported)) ?? false;
  };
  const shown = [...byPointer.values()].flatMap(worthShowing);
  const causes = shown.filter((failure) => !isEcho(failure));
  // Two failures can each look like an echo of the other. An invalid value must always keep at least one.
  return causes.length > 0 ? causes : shown;
}

/** Of the failures at one place, those worth showing. */
function worthShowing(failures: readonly KeywordFailure[]): KeywordFailure[] {
  const unwanted = failures.find((failure) => failure.unwanted);
  if (unwanted) return [unwanted];
  const ofName = failures.filter(({ place }) => place.isName).slice(0, 1);
  const ofValue = failures.filter(({ place }) => !place.isName);
  const decisive = ofValue.find(({ allowed }) => allowed) ?? ofValue.find(({ types }) => types);
  if (decisive) return [...ofName, decisive];
  const distinct = new Map(ofValue.map((failure) => [failure.missing ?? failure, failure]));
  // An object or array may need several corrections. A scalar is replaced whole, so one failure is enough.
  const shown = [...distinct.values()].filter(({ place }, index) => index === 0 || isContainer(place.value));
  return [...ofName, ...shown];
}
