import { preview } from "../../data/print.js";
import { listOf, someOf } from "../../findings/wording.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import type { SchemaNode } from "../../schema/types.js";
import { type Containment, containmentsOf } from "../proof/demands/arrays.js";
import { both, otherThan, type SideName } from "../types.js";
import { type Condition, isCondition, isUnion } from "../view/choices.js";
import { declarationsOf, propertyNamesOf, tagsDiffer } from "../view/clash.js";
import type { Universe } from "../view/universe.js";
import { listedValuesOf, requiredOf } from "../view/values.js";
import { appliedUnder } from "../view/view.js";
import { constraintDifferences } from "./keywords.js";
import { code, inTest, type Label, memberLabel, subjectOf, valuesInWords, when } from "./label.js";
import { likenesses, type Match, matchUp, type Resemblance } from "./matching.js";
import { beside, type Comparer, type Difference, type Link, type Sides } from "./pair.js";

export const compareConditions: Comparer = (sides) => {
  const { universe } = sides.before;
  const conditions = both((side) => sides[side].choices.filter(isCondition));
  const areIfs = (before: Condition, after: Condition): boolean =>
    before.keyword === "if" && after.keyword === "if";
  const resemblances: Resemblance<Condition>[] = [
    ...likenesses<Condition>(universe, ({ part, keyword }) => (keyword === "if" ? part : undefined)),
    ...likenesses<Condition>(universe, ({ test }) => test),
    ...likenesses<Condition>(universe, ({ then, keyword }) => (keyword === "if" ? then : undefined)),
    (before, after) =>
      areIfs(before, after) && !tagsDiffer(universe.of([before.test]), universe.of([after.test]), false),
  ];
  return matchUp(conditions, resemblances).flatMap((match) => linksOf(sides, match));
};

/** A condition that only one side has is compared with one that asks nothing. */
function linksOf(sides: Sides, match: Match<Condition>): Link[] {
  const { universe } = sides.before;
  const conditions = [match.after ?? [], match.before ?? []].flat();
  const { test } = conditions[0] as Condition;
  const origin = both((side) => match[side]?.node);
  const links = (["then", "else"] as const).map((role): Link => {
    const nodes = both((side) => match[side]?.[role]);
    const label = when(sides.label, testInWords(universe, test, sides.label, role === "then"));
    const enter = (writer: SideName): ReturnType<NonNullable<Link["enter"]>> => {
      const reader = match[otherThan(writer)];
      const tests = reader ? [reader.test] : [];
      return role === "then" ? { holds: tests, fails: [] } : { holds: [], fails: tests };
    };
    const topics = conditions.flatMap((condition) => condition[role] ?? []);
    const given = both((side) => (role === "then" ? [match[side]?.test ?? test] : []));
    return { target: { ...beside(sides, nodes, label), origin, given }, topics, enter };
  });
  if (conditions.length < 2) return links;
  const tests = beside(
    sides,
    both((side) => match[side]?.test),
    inTest(sides.label, "if"),
  );
  const topics = conditions.flatMap(({ node, test: own }) => [node, own]);
  return [...links, { target: { ...tests, isTest: true }, topics }];
}

/** "`kind` is `card`", or the test as it is written when it has no short wording. */
function testInWords(universe: Universe, test: SchemaNode, label: Label, holds: boolean): string {
  const view = universe.of([test]);
  const [union] = view.choices.filter(isUnion);
  if (union && holds && Object.keys(constraintsOf(test)).length === 1) {
    return someOf(
      union.branches.map((branch) => testInWords(universe, branch, label, holds)),
      "or",
    );
  }
  const names = [...new Set([...propertyNamesOf(view), ...requiredOf(view)])];
  const clauses = names.flatMap((name) => {
    const declarations = declarationsOf(view, name);
    const values = listedValuesOf(universe.of(declarations));
    if (!values && declarations.length > 0) return [];
    const state = values ? valuesInWords(values.values()) : "present";
    return `${subjectOf(memberLabel(label, name))} is ${holds ? "" : "not "}${state}`;
  });
  const keywords = view.parts.flatMap((part) => Object.keys(constraintsOf(part)));
  const isSimple = keywords.every((keyword) => ["properties", "required", "type", "$ref"].includes(keyword));
  if (isSimple && names.length > 0 && clauses.length === names.length)
    return listOf(clauses, holds ? "and" : "or");
  return `${subjectOf(label)} ${holds ? "fits" : "does not fit"} ${code(preview(test.value))}`;
}

/** `not`, `contains` and `propertyNames`: subschemas that test a value rather than describe it. */
export const compareTests: Comparer = (sides) => [
  ...compareNegations(sides),
  ...compareContains(sides),
  ...compareNames(sides),
];

function testLink(sides: Sides, nodes: Match<SchemaNode>, label: Label, topics: Link["topics"]): Link {
  const views = both((side) => sides[side].universe.of([nodes[side] ?? []].flat()));
  return { target: { ...views, label, origin: nodes, isTest: true }, topics };
}

function matchTests<Item>(
  sides: Sides,
  read: (side: SideName) => readonly Item[],
  nodeOf: (item: Item) => SchemaNode,
): Match<Item>[] {
  return matchUp(both(read), [...likenesses(sides.before.universe, nodeOf), () => true]);
}

function compareNegations(sides: Sides): (Difference | Link)[] {
  return matchTests(
    sides,
    (side) => sides[side].excluded,
    (node) => node,
  ).flatMap((match): (Difference | Link)[] => {
    const { before, after } = match;
    const topics = [before ?? [], after ?? []].flat();
    if (before && after) return [testLink(sides, match, inTest(sides.label, "not"), topics)];
    const [from, to] = [before, after].map((node) => node && negationInWords(sides.before.universe, node));
    return constraintDifferences(from, to, { topics, node: after ?? before });
  });
}

/** What a `not` asks, in words that follow "must". */
function negationInWords(universe: Universe, node: SchemaNode): string {
  const view = universe.of([node]);
  const [keyword, ...others] = view.parts.flatMap((part) => Object.keys(constraintsOf(part)));
  const [values, names] = [listedValuesOf(view), [...requiredOf(view)].map(code)];
  if (others.length === 0 && values) return `be something other than ${valuesInWords(values.values())}`;
  if (others.length === 0 && keyword === "required" && names.length > 0)
    return `leave out ${listOf(names, "or")}`;
  return `differ from anything that fits ${code(preview(node.value))}`;
}

function compareContains(sides: Sides): (Difference | Link)[] {
  return matchTests(
    sides,
    (side) => containmentsOf(sides[side]),
    ({ schema }) => schema,
  ).flatMap((match) => {
    const { before, after } = match;
    const nodes = both((side) => match[side]?.schema);
    const topics = [nodes.before ?? [], nodes.after ?? []].flat();
    const [from, to] = [before, after].map((containment) => containment && containmentInWords(containment));
    const counts = constraintDifferences(from, to, { topics, node: nodes.after ?? nodes.before });
    if (!before || !after) return counts;
    const label = memberLabel(inTest(sides.label, "contains"), 0, true);
    const isRecounted = before.least !== after.least || before.most !== after.most;
    return [...(isRecounted ? counts : []), testLink(sides, nodes, label, topics)];
  });
}

function containmentInWords({ schema, least, most }: Containment): string {
  const shape = code(preview(schema.value));
  if (least === 1 && most === 1) return `contain exactly one item that fits ${shape}`;
  if (Number.isFinite(most))
    return `contain ${least === most ? "exactly" : `${least} to`} ${most} items that fit ${shape}`;
  return `contain ${least === 1 ? "an item that fits" : `at least ${least} items that fit`} ${shape}`;
}

function compareNames(sides: Sides): Link[] {
  const nodes = both((side) => sides[side].parts.flatMap((part) => appliedUnder(part, "propertyNames")));
  const views = both((side) => sides[side].universe.of(nodes[side]));
  const label = { ...sides.label, path: "", top: `each property name in ${subjectOf(sides.label)}` };
  const origin = both((side) => nodes[side][0]);
  return [{ target: { ...views, label, origin, isTest: true }, topics: ["propertyNames"] }];
}
