import { memoised } from "../../../basics/collections.js";
import { LONGEST_UNINDEXED } from "../../../basics/list-index.js";
import type { SchemaNode } from "../../../schema/types.js";
import { branchesAccepting, branchesMeeting } from "../../view/branches.js";
import type { SchemaChoice } from "../../view/choices.js";
import { type Condition, choicesOf, isCondition, isUnion, type UnionChoice } from "../../view/choices.js";
import { clash } from "../../view/clash.js";
import { deadTargetsOf, hasDeadReference } from "../../view/dead-references.js";
import type { Universe } from "../../view/universe.js";
import { requiredOf, typesOf } from "../../view/values.js";
import type { View } from "../../view/view.js";
import type { Demand, DemandSource } from "../demand.js";
import { possibleKindsOf } from "../emptiness.js";
import type { Prover } from "../prover.js";
import { isNewProperty } from "./members.js";

const MAX_CASES_TRIED_WHOLE = 4;

export const negationDemands: DemandSource = ({ excluded, universe }) =>
  excluded.map((schema) => ({
    keyword: "not",
    topics: [schema],
    breaksByWidening: true,
    allows: (value) => !universe.accepts(schema, value),
    isMetBy: (known, prover) => prover.isEmpty(known.and([schema])),
    breaches: () => [{ holds: [schema] }],
  }));

export const conditionDemands: DemandSource = (wanted) =>
  wanted.choices.filter(isCondition).flatMap((condition) => {
    const { keyword, test, then, else: otherwise } = condition;
    const { universe } = wanted;
    const demandFor = (consequence: SchemaNode, holds: SchemaNode[], fails: SchemaNode[]): Demand => ({
      keyword,
      topics: [consequence, condition.node],
      triesCases: true,
      isMetBy: (known, prover) =>
        (holds.length > 0 && !prover.isStrict && needsNewProperty(known, wanted, condition)) ||
        hasTwinCondition(known, condition) ||
        prover.implies(known.and(holds, fails), universe.of([consequence])),
      breaches: () => [{ holds, fails: [...fails, consequence] }],
    });
    return [
      ...(then ? [demandFor(then, [test], [])] : []),
      ...(otherwise ? [demandFor(otherwise, [], [test])] : []),
      ...ruleDemandsIn(wanted, [test]),
    ];
  });

/** Whether an `if` requires a newly declared property. No existing document has that, so `then` applies to none. */
function needsNewProperty(known: View, wanted: View, { test }: Condition): boolean {
  const tested = known.universe.of([test]);
  const onlyObjects = possibleKindsOf(known.and([test])).every((kind) => kind === "object");
  return onlyObjects && [...requiredOf(tested)].some((name) => isNewProperty(known, wanted, name));
}

/** The unions and conditions of the other version at this place, including those already split into cases. */
function otherSideChoices({ parts, universe }: View, node: SchemaNode): SchemaChoice[] {
  return parts.filter((part) => universe.sideOf(part) !== universe.sideOf(node)).flatMap(choicesOf);
}

function hasTwinCondition(known: View, condition: Condition): boolean {
  const { alike } = known.universe;
  const agree = (own: Condition, role: "test" | "then" | "else"): boolean => {
    const [ours, theirs] = [own[role], condition[role]];
    return ours && theirs ? alike.twinAmong([ours], theirs) !== undefined : ours === theirs;
  };
  return otherSideChoices(known, condition.part)
    .filter(isCondition)
    .some((own) => agree(own, "test") && agree(own, "then") && agree(own, "else"));
}

export const unionDemands: DemandSource = (wanted, known) =>
  wanted.choices.filter(isUnion).flatMap((union) => {
    const { keyword, branches } = union;
    const { universe } = wanted;
    const hasTwinBranches = twinBranchesTest(universe, union);
    const someBranch: Demand = {
      keyword,
      topics: [union.node],
      allows: (value) => branchesAccepting(universe, branches, value).length > 0,
      isMetBy: (view, prover) => hasTwinBranches(view) || fitsBranch(view, branches, prover),
      breaches: (view) => [{ fails: branchesMeeting(view, branches) }],
    };
    return [
      someBranch,
      ...(keyword === "oneOf" ? overlapDemands(known, union) : []),
      ...ruleDemandsIn(wanted, branches),
    ];
  });

/** Tests whether the other version has a union here whose branches are all in this union too. */
function twinBranchesTest({ alike }: Universe, { part, branches }: UnionChoice): (known: View) => boolean {
  const isCovered = memoised((rival: UnionChoice) =>
    rival.branches.every((branch) => alike.twinAmong(branches, branch)),
  );
  return (known) => otherSideChoices(known, part).filter(isUnion).some(isCovered);
}

/** Whether one branch takes all of `known`, or each of its types has a branch that takes it. */
function fitsBranch(known: View, branches: readonly SchemaNode[], prover: Prover): boolean {
  const { universe } = known;
  // If `known` has a long union, the prover goes through its cases: trying each branch against all of it is slow.
  if (known.choices.some((choice) => choice.cases.length > MAX_CASES_TRIED_WHOLE)) return false;
  // In a long union with no tags, this finds an unchanged branch without trying all the others.
  const twins =
    branches.length > LONGEST_UNINDEXED
      ? known.parts.flatMap((part) => universe.alike.twinAmong(branches, part) ?? [])
      : [];
  if (twins.some((twin) => prover.implies(known, universe.of([twin])))) return true;
  const fits = (view: View): boolean =>
    branchesMeeting(view, branches).some(
      (branch) => !clash(view, universe.of([branch])) && prover.implies(view, universe.of([branch])),
    );
  if (fits(known)) return true;
  const types = typesOf(possibleKindsOf(known));
  return types.length > 1 && types.every((type) => fits(known.where({ type })));
}

/** No value may pass two branches of a `oneOf`, which is how widening one can refuse a document. */
function overlapDemands(known: View, { branches, part }: UnionChoice): Demand[] {
  const { universe } = known;
  const rivals = otherSideChoices(known, part).filter(isUnion);
  const rival = rivals.find(({ keyword }) => keyword === "oneOf")?.branches ?? [];
  const twinOf = memoised((branch: SchemaNode) => universe.alike.twinAmong(rival, branch));
  const wereApart = (first: SchemaNode, second: SchemaNode): boolean =>
    twinOf(first) !== undefined && twinOf(second) !== undefined && twinOf(first) !== twinOf(second);
  const positions = new Map(branches.map((branch, index) => [branch, index]));
  return branches.flatMap((first, index) => {
    const within = known.and([first]);
    return branchesMeeting(within, branches)
      .filter((second) => (positions.get(second) as number) > index)
      .filter((second) => !clash(within, universe.of([second])) && !wereApart(first, second))
      .map((second) => ({
        keyword: "oneOf",
        topics: [first, second],
        breaksByWidening: true,
        allows: (value) => !universe.accepts(first, value) || !universe.accepts(second, value),
        isMetBy: (view, prover) => prover.isEmpty(view.and([first, second])),
        breaches: () => [{ holds: [first, second] }],
      }));
  });
}

/** The rules in a branch or an `if` run whenever it matches, even if another branch would have been enough. */
function ruleDemandsIn({ universe }: View, schemas: readonly SchemaNode[]): Demand[] {
  const isMet = (known: View, schema: SchemaNode, prover: Prover): boolean => {
    const tried = otherSideChoices(known, schema).map((choice) =>
      isUnion(choice) ? choice.branches : [choice.test],
    );
    return (
      tried.some((nodes) => universe.alike.twinAmong(nodes, schema)) ||
      prover.implies(known.and([schema]), universe.of([schema]))
    );
  };
  return schemas
    .filter((schema) => universe.leadsToRules(schema))
    .map((schema) => ({
      keyword: "x-rules",
      topics: [schema],
      breaksByWidening: true,
      isMetBy: (known, prover) => prover.isStrict || isMet(known, schema, prover),
      breaches: () => [],
    }));
}

/** Nothing is known of what a dead reference accepts, so only the same reference in the other version meets it. */
export const deadReferenceDemands: DemandSource = ({ parts }) =>
  parts.filter(hasDeadReference).map((part) => ({
    keyword: "$ref",
    topics: [part],
    isMetBy: (known) => known.parts.some((own) => deadTargetsOf(own) === deadTargetsOf(part)),
    breaches: () => [],
  }));
