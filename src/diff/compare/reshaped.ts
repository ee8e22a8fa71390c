import { constraintsOf } from "../../schema/load/dialect.js";
import type { SchemaNode } from "../../schema/types.js";
import { both, otherThan, SIDES, type SideName } from "../types.js";
import { isUnion, type UnionChoice } from "../view/choices.js";
import { clash } from "../view/clash.js";
import { propertyNamesOf } from "../view/declarations.js";
import {
  declaredKindsOf,
  finiteValuesOf,
  KINDS,
  listedValuesOf,
  typesOf,
  type ValueKind,
} from "../view/values.js";
import type { View } from "../view/view.js";
import { typeDifferences } from "./kinds.js";
import { ANY_TOPIC, type Difference, type Link, type PairSides } from "./pair.js";
import { branchLabel, variantDifference } from "./variants.js";

/** The side that has a union where the other has none. */
function unionSideOf(sides: PairSides): SideName | undefined {
  const [side, other] = SIDES.filter((each) => sides[each].choices.some(isUnion));
  return other ? undefined : side;
}

/** Whether one side lists with a union the values that the other lists with `enum`. */
export function isListedByUnion(sides: PairSides): boolean {
  const side = unionSideOf(sides);
  return (
    side !== undefined && !listedValuesOf(sides[side]) && SIDES.every((each) => finiteValuesOf(sides[each]))
  );
}

/** Where a schema became one branch of a union, or the reverse, compares it with that branch. */
export function compareReshaped(sides: PairSides): (Difference | Link)[] | undefined {
  const side = unionSideOf(sides);
  const union = side && sides[side].choices.find(isUnion);
  if (!side || !union || propertyNamesOf(sides[side]).length > 0 || isListedByUnion(sides)) return undefined;
  const plain = sides[otherThan(side)];
  const { universe } = plain;
  const viewOf = (branch: SchemaNode): View => sides[side].choose(union, { holds: [branch], fails: [] });
  const typed = union.branches.every((branch) => describesValue(universe.of([branch])));
  const shared = union.branches.filter((branch) => !clash(plain, viewOf(branch)));
  if (!typed || shared.length === 0) return undefined;

  const sharedKinds = declaredKindsOf(plain).filter((kind) =>
    shared.some((branch) => declaredKindsOf(viewOf(branch)).includes(kind)),
  );
  const kinds = both((each) => (each === side ? sharedKinds : declaredKindsOf(plain)));
  const partners = bestPartners(plain, shared);
  const paired = new Set(partners);
  const others = union.branches.filter((branch) => !paired.has(branch));
  return [
    ...typeDifferences(kinds, union.node).map((difference) => ({ ...difference, topics: [ANY_TOPIC] })),
    ...others.map((branch) => variantDifference(universe, branch, [ANY_TOPIC])),
    ...partners.map((branch) => linkTo(sides, side, union, branch, sharedKinds)),
  ];
}

/** Whether a branch stands for a kind of value, and does not only add a condition such as `required`. */
function describesValue(branch: View): boolean {
  const isTyped = declaredKindsOf(branch).length < KINDS.length || listedValuesOf(branch) !== undefined;
  return isTyped || propertyNamesOf(branch).length > 0 || branch.choices.some(isUnion);
}

/** The branch that is a twin of the schema with no union. If none is, all the given branches. */
function bestPartners(plain: View, branches: readonly SchemaNode[]): readonly SchemaNode[] {
  const { universe, parts } = plain;
  const core = parts.findLast((part) => Object.keys(constraintsOf(part)).length > 0);
  const twin = core && branches.find((branch) => universe.alike.twinAmong(universe.of([branch]).parts, core));
  return twin ? [twin] : branches;
}

function linkTo(
  sides: PairSides,
  side: SideName,
  union: UnionChoice,
  branch: SchemaNode,
  sharedKinds: readonly ValueKind[],
): Link {
  const chosen = sides[side].choose(union, { holds: [branch], fails: [] });
  const plain = sides[otherThan(side)];
  // The plain schema's other types are compared with the other branches.
  const kinds = sharedKinds.filter((kind) => declaredKindsOf(chosen).includes(kind));
  const types = typesOf(kinds);
  const narrowing =
    kinds.length < declaredKindsOf(plain).length ? [plain.universe.literal({ type: types })] : [];
  const views = both((each) => (each === side ? chosen : plain.and(narrowing)));
  const label = branchLabel(sides.label, plain.universe.of([branch]));
  return {
    target: { ...sides, ...views, label, isReshaped: true },
    topics: [ANY_TOPIC],
    enter: (writer) => ({ holds: writer === side ? [branch] : narrowing, fails: [] }),
  };
}
