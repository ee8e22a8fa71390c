import { counted, listOf } from "../../findings/wording.js";
import type { SchemaNode } from "../../schema/types.js";
import { type Both, both, present } from "../types.js";
import { branchesLike, withExclusions } from "../view/branches.js";
import { isUnion, type UnionChoice } from "../view/choices.js";
import { clash, tagsDiffer } from "../view/clash.js";
import { propertyNamesOf } from "../view/declarations.js";
import type { Universe } from "../view/universe.js";
import { requiredOf } from "../view/values.js";
import type { View } from "../view/view.js";
import { constraintDifferences } from "./keywords.js";
import { code } from "./label.js";
import { IN_ORDER, likenesses, matchUp, type Resemblance, searchByKey } from "./matching.js";
import { beside, type Comparer, type Difference, type Link, type PairSides } from "./pair.js";
import { isListedByUnion } from "./reshaped.js";
import { branchLabel, nameOf, tagOf, variantDifference } from "./variants.js";

export const compareUnions: Comparer = (sides) => {
  if (isListedByUnion(sides)) return [];
  const { universe } = sides.before;
  const unions = both((side) => sides[side].choices.filter(isUnion));
  const sharesBranch = (before: UnionChoice, after: UnionChoice): boolean =>
    after.branches.some((branch) => universe.alike.twinAmong(before.branches, branch));
  const resemblances: Resemblance<UnionChoice>[] = [
    ...likenesses<UnionChoice>(universe, ({ part }) => part),
    { holds: (before, after) => before.keyword === after.keyword && sharesBranch(before, after) },
    { holds: sharesBranch },
    IN_ORDER,
  ];
  return matchUp(universe, unions, resemblances).flatMap(({ before, after }) => {
    const topics = [before, after].flatMap((union) => (union ? [union.node, ...union.branches] : []));
    const [from, to] = [before, after].map((union) => union && unionInWords(universe, union));
    const whole = constraintDifferences(from, to, { topics, node: (after ?? before)?.node });
    if (!before || !after) return whole;
    return [...(before.keyword === after.keyword ? [] : whole), ...compareBranches(sides, { before, after })];
  });
};

function unionInWords(universe: Universe, { keyword, branches }: UnionChoice): string {
  const names = branches.map((branch) => [...requiredOf(universe.of([branch]))]);
  const amount = keyword === "oneOf" ? "exactly" : "at least";
  const isChoiceOfNames = branches.every(
    ({ value }, index) => Object.keys(value ?? {}).length === 1 && names[index]?.length === 1,
  );
  if (isChoiceOfNames) return `have ${amount} one of ${listOf(names.flat().map(code), "and")}`;
  return `fit ${amount} one of ${counted(branches.length, "alternative")}`;
}

function compareBranches(sides: PairSides, unions: Both<UnionChoice>): (Difference | Link)[] {
  const { universe } = sides.before;
  const matches = matchUp(
    universe,
    both((side) => unions[side].branches),
    branchResemblances(universe),
  );
  return matches.flatMap(({ before, after }): (Difference | Link)[] => {
    const topics = [unions.before.node, unions.after.node, ...present(before, after)];
    const branch = (after ?? before) as SchemaNode;
    if (!before || !after) return [variantDifference(universe, branch, topics)];
    const label = branchLabel(sides.label, universe.of([branch]));
    const nodes = { before, after };
    const enter: Link["enter"] = (writer) =>
      withExclusions(sides[writer], unions[writer], { holds: [nodes[writer]], fails: [] });
    return [{ target: beside(sides, nodes, label), topics, enter }];
  });
}

/** How to tell which old branch became which new one, from the surest sign to the weakest. */
function branchResemblances(universe: Universe): Resemblance<SchemaNode>[] {
  const byView = (test: (before: View, after: View) => boolean): Resemblance<SchemaNode> => ({
    holds(before, after) {
      const [ours, theirs] = [universe.of([before]), universe.of([after])];
      return !clash(ours, theirs) && !tagsDiffer(ours, theirs, false) && test(ours, theirs);
    },
    searchIn: (before) => (after) => branchesLike(universe.of([after]), before),
  });
  const sameName: Resemblance<SchemaNode> = {
    holds: (before, after) => nameOf(before) !== undefined && nameOf(before) === nameOf(after),
    searchIn: searchByKey(nameOf),
  };
  const overlap = (ours: Iterable<string>, theirs: Iterable<string>): boolean => {
    const names = new Set(ours);
    return [...theirs].some((name) => names.has(name));
  };
  return [
    ...likenesses<SchemaNode>(universe, (branch) => branch),
    byView((before, after) => tagOf(before) !== undefined && tagOf(before)?.join() === tagOf(after)?.join()),
    sameName,
    byView((before, after) => overlap(requiredOf(before), requiredOf(after))),
    byView((before, after) => overlap(propertyNamesOf(before), propertyNamesOf(after))),
    byView((before, after) => requiredOf(before).size === 0 || requiredOf(after).size === 0),
  ];
}
