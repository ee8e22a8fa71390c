import { counted, listOf } from "../../findings/wording.js";
import type { SchemaNode } from "../../schema/types.js";
import { type Both, both, present } from "../types.js";
import type { ChoiceCase } from "../view/choices.js";
import { isUnion, type Union } from "../view/choices.js";
import { clash, tagsDiffer } from "../view/clash.js";
import { propertyNamesOf } from "../view/declarations.js";
import type { Universe } from "../view/universe.js";
import { requiredOf } from "../view/values.js";
import type { View } from "../view/view.js";
import { constraintDifferences } from "./keywords.js";
import { code } from "./label.js";
import { likenesses, matchUp, type Resemblance } from "./matching.js";
import { beside, type Comparer, type Difference, type Link, type Sides } from "./pair.js";
import { isListedByUnion } from "./reshaped.js";
import { branchLabel, nameOf, tagOf, variantDifference } from "./variants.js";

export const compareUnions: Comparer = (sides) => {
  if (isListedByUnion(sides)) return [];
  const { universe } = sides.before;
  const unions = both((side) => sides[side].choices.filter(isUnion));
  const sharesBranch: Resemblance<Union> = (before, after) =>
    after.branches.some((branch) => universe.alike.twinAmong(before.branches, branch));
  const resemblances: Resemblance<Union>[] = [
    ...likenesses<Union>(universe, ({ part }) => part),
    (before, after) => before.keyword === after.keyword && sharesBranch(before, after),
    sharesBranch,
    () => true,
  ];
  return matchUp(unions, resemblances).flatMap(({ before, after }) => {
    const topics = [before, after].flatMap((union) => (union ? [union.node, ...union.branches] : []));
    const [from, to] = [before, after].map((union) => union && unionInWords(universe, union));
    const whole = constraintDifferences(from, to, { topics, node: (after ?? before)?.node });
    if (!before || !after) return whole;
    return [...(before.keyword === after.keyword ? [] : whole), ...compareBranches(sides, { before, after })];
  });
};

function unionInWords(universe: Universe, { keyword, branches }: Union): string {
  const names = branches.map((branch) => [...requiredOf(universe.of([branch]))]);
  const amount = keyword === "oneOf" ? "exactly" : "at least";
  const isChoiceOfNames = branches.every(
    ({ value }, index) => Object.keys(value ?? {}).length === 1 && names[index]?.length === 1,
  );
  if (isChoiceOfNames) return `have ${amount} one of ${listOf(names.flat().map(code), "and")}`;
  return `fit ${amount} one of ${counted(branches.length, "alternative")}`;
}

function compareBranches(sides: Sides, unions: Both<Union>): (Difference | Link)[] {
  const { universe } = sides.before;
  const matches = matchUp(
    both((side) => unions[side].branches),
    branchResemblances(universe),
  );
  return matches.flatMap(({ before, after }): (Difference | Link)[] => {
    const topics = [unions.before.node, unions.after.node, ...present(before, after)];
    const branch = (after ?? before) as SchemaNode;
    if (!before || !after) return [variantDifference(universe, branch, topics)];
    const label = branchLabel(sides.label, universe.of([branch]));
    const nodes = { before, after };
    const enter: Link["enter"] = (writer) => {
      const { cases, branches } = unions[writer];
      return cases[branches.indexOf(nodes[writer])] as ChoiceCase;
    };
    return [{ target: beside(sides, nodes, label), topics, enter }];
  });
}

/** How to tell which old branch became which new one, from the surest sign to the weakest. */
function branchResemblances(universe: Universe): Resemblance<SchemaNode>[] {
  const byView =
    (test: Resemblance<View>): Resemblance<SchemaNode> =>
    (before, after) => {
      const [ours, theirs] = [universe.of([before]), universe.of([after])];
      return !clash(ours, theirs) && !tagsDiffer(ours, theirs, false) && test(ours, theirs);
    };
  const sameName: Resemblance<SchemaNode> = (before, after) =>
    nameOf(before) !== undefined && nameOf(before) === nameOf(after);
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
