import { memoised } from "../../basics/collections.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import { clash, hasOnlyObjects } from "../view/clash.js";
import { declarationsOf } from "../view/declarations.js";
import { hasFractions, isCrossed, MEASURES, sizeRangeOf } from "../view/limits.js";
import { memberView } from "../view/members.js";
import { allUnder } from "../view/surroundings.js";
import {
  declaredKindsOf,
  finiteValuesOf,
  kindOf,
  listedValuesOf,
  requiredOf,
  stringsOf,
  type ValueKind,
} from "../view/values.js";
import type { View } from "../view/view.js";
import type { Prover } from "./prover.js";

/** The kinds of value that are left after some quick tests. `minLength: 3` with `maxLength: 2` rules out strings. */
export const possibleKindsOf = memoised((view: View): readonly ValueKind[] => {
  const listed = listedValuesOf(view);
  const listedKinds = listed && new Set([...listed.values()].map(kindOf));
  return declaredKindsOf(view).filter((kind) => {
    if (listedKinds?.has(kind) === false || (kind === "fraction" && !hasFractions(view))) return false;
    if (kind !== "object" && hasOnlyObjects(view)) return false;
    if (kind === "object" && [...requiredOf(view)].some((name) => hasNoValue(view, name))) return false;
    return !MEASURES.some(
      (measure) => measure.isLower && measure.kinds.includes(kind) && isCrossed(view, measure),
    );
  });
});

function hasNoValue(view: View, name: string): boolean {
  const declarations = declarationsOf(view, name);
  if (declarations.length < 2) return declarations[0]?.value === false;
  const member = view.universe.of(declarations);
  return declaredKindsOf(member).length === 0 || listedValuesOf(member)?.size === 0;
}

/** Whether a view is proved to have no value, without deciding any of its choices. */
export function isContradictory(view: View, prover: Prover): boolean {
  if (possibleKindsOf(view).every((kind) => hasNoneOf(kind, view, prover))) return true;
  const values = finiteValuesOf(view);
  if (values) return values.length === 0;
  if (view.excluded.length === 0) return false;
  const positive = view.with({ excluded: [] });
  return view.excluded.some((node) => {
    const excluded = view.universe.of([node]);
    return !clash(view, excluded) && !lacksName(view, excluded) && prover.implies(positive, excluded);
  });
}

/**
 * Whether an excluded schema requires a name that the view never does. Objects without it are then left, so no proof
 * is tried.
 */
function lacksName(view: View, excluded: View): boolean {
  if (!possibleKindsOf(view).includes("object")) return false;
  const requiredSomewhere = namesRequiredUnder(view);
  return [...requiredOf(excluded)].some((name) => !requiredSomewhere.has(name));
}

const namesRequiredUnder = memoised((view: View): ReadonlySet<unknown> => {
  const open = view.choices.flatMap(({ cases }) => cases.flatMap(({ holds }) => holds));
  const parts = [...view.parts, ...open.flatMap((node) => allUnder(view.universe.of([node])))];
  return new Set(parts.flatMap((part) => constraintsOf(part).required));
});

/** Whether a view is proved to have no value of one kind. */
function hasNoneOf(kind: ValueKind, view: View, prover: Prover): boolean {
  if (kind === "object") return [...requiredOf(view)].some((name) => prover.isEmpty(memberView(view, name)));
  if (kind === "array") return sizeRangeOf(view, "Items").least > 0 && prover.isEmpty(memberView(view, 0));
  if (kind !== "string") return false;
  const matching = stringsOf(view, "pattern");
  return matching.length > 1 && view.universe.patterns.isEmpty({ matching });
}
