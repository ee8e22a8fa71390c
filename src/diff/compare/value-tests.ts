import { preview } from "../../data/print.js";
import { listOf } from "../../findings/wording.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import type { SchemaNode } from "../../schema/types.js";
import type { Both } from "../types.js";
import { both, present } from "../types.js";
import type { Containment } from "../view/arrays.js";
import { containmentsOf } from "../view/arrays.js";
import type { Universe } from "../view/universe.js";
import { listedValuesOf, requiredOf } from "../view/values.js";
import { appliedUnder } from "../view/view.js";
import { constraintDifferences } from "./keywords.js";
import { code, inTest, type Label, memberLabel, subjectOf, valuesInWords } from "./label.js";
import { IN_ORDER, likenesses, type Matched, matchUp } from "./matching.js";
import type { Comparer, Difference, Link, PairSides } from "./pair.js";

/** `not`, `contains` and `propertyNames`: subschemas that test a value rather than describe it. */
export const compareValueTests: Comparer = (sides) => [
  ...compareNegations(sides),
  ...compareContains(sides),
  ...compareNames(sides),
];

function testLink(sides: PairSides, nodes: Matched<SchemaNode>, label: Label, topics: Link["topics"]): Link {
  const views = both((side) => sides[side].universe.of(present(nodes[side])));
  return { target: { ...views, label, origin: nodes, isTest: true }, topics };
}

/** Pairs old subschemas with new ones: first those that are written alike, then the rest in order. */
function matchTests<Item>(
  sides: PairSides,
  lists: Both<readonly Item[]>,
  nodeOf: (item: Item) => SchemaNode,
): Matched<Item>[] {
  return matchUp(sides.before.universe, lists, [...likenesses(sides.before.universe, nodeOf), IN_ORDER]);
}

function compareNegations(sides: PairSides): (Difference | Link)[] {
  const negations = both((side) => sides[side].excluded);
  return matchTests(sides, negations, (node) => node).flatMap((match): (Difference | Link)[] => {
    const { before, after } = match;
    const topics = present(before, after);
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

function compareContains(sides: PairSides): (Difference | Link)[] {
  const containments = both((side) => containmentsOf(sides[side]));
  return matchTests(sides, containments, ({ schema }) => schema).flatMap((match) => {
    const { before, after } = match;
    const nodes = both((side) => match[side]?.schema);
    const topics = present(nodes.before, nodes.after);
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

function compareNames(sides: PairSides): Link[] {
  const nodes = both((side) => sides[side].parts.flatMap((part) => appliedUnder(part, "propertyNames")));
  const views = both((side) => sides[side].universe.of(nodes[side]));
  const label = { ...sides.label, path: "", top: `each property name in ${subjectOf(sides.label)}` };
  const origin = both((side) => nodes[side][0]);
  return [{ target: { ...views, label, origin, isTest: true }, topics: ["propertyNames"] }];
}
