import { preview } from "../../data/print.js";
import { listOf, someOf } from "../../findings/wording.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import type { SchemaNode } from "../../schema/types.js";
import { both, otherThan, present, type SideName } from "../types.js";
import type { ChoiceCase } from "../view/choices.js";
import { type Condition, isCondition, isUnion } from "../view/choices.js";
import { tagsDiffer } from "../view/clash.js";
import { declarationsOf, propertyNamesOf } from "../view/declarations.js";
import type { Universe } from "../view/universe.js";
import { listedValuesOf, requiredOf } from "../view/values.js";
import { code, inTest, type Label, memberLabel, subjectOf, valuesInWords, when } from "./label.js";
import { likenesses, type Matched, matchUp, type Resemblance } from "./matching.js";
import { beside, type Comparer, type Link, type PairSides } from "./pair.js";

/** A test with any other keyword is quoted instead of being put in words. */
const WORDED_KEYWORDS = ["properties", "required", "type", "$ref"];

export const compareConditions: Comparer = (sides) => {
  const { universe } = sides.before;
  const conditions = both((side) => sides[side].choices.filter(isCondition));
  const areIfs = (before: Condition, after: Condition): boolean =>
    before.keyword === "if" && after.keyword === "if";
  const resemblances: Resemblance<Condition>[] = [
    ...likenesses<Condition>(universe, ({ part, keyword }) => (keyword === "if" ? part : undefined)),
    ...likenesses<Condition>(universe, ({ test }) => test),
    ...likenesses<Condition>(universe, ({ then, keyword }) => (keyword === "if" ? then : undefined)),
    {
      holds: (before, after) =>
        areIfs(before, after) && !tagsDiffer(universe.of([before.test]), universe.of([after.test]), false),
    },
  ];
  const isUnchanged = ({ before, after }: Matched<Condition>): boolean =>
    before !== undefined &&
    after !== undefined &&
    areIfs(before, after) &&
    universe.identical.holds(before.part, after.part);
  return matchUp(universe, conditions, resemblances).flatMap((match) =>
    isUnchanged(match) ? [] : linksOf(sides, match),
  );
};

/**
 * Links `then` to `then`, `else` to `else` and `if` to `if`. A missing one counts as a schema that accepts
 * everything.
 */
function linksOf(sides: PairSides, match: Matched<Condition>): Link[] {
  const { universe } = sides.before;
  const conditions = present(match.after, match.before);
  const { test } = conditions[0] as Condition;
  const origin = both((side) => match[side]?.node);
  const links = (["then", "else"] as const).map((role): Link => {
    const nodes = both((side) => match[side]?.[role]);
    const label = when(sides.label, testInWords(universe, test, sides.label, role === "then"));
    const enter = (writer: SideName): ChoiceCase => {
      // It is the reader's test that decides which consequence a document must meet.
      const tests = present(match[otherThan(writer)]?.test);
      return role === "then" ? { holds: tests, fails: [] } : { holds: [], fails: tests };
    };
    const topics = conditions.flatMap((condition) => condition[role] ?? []);
    const given = both((side) => (role === "then" ? [match[side]?.test ?? test] : []));
    return { target: { ...beside(sides, nodes, label), origin, given }, topics, enter };
  });
  if (conditions.length < 2) return links;
  const testNodes = both((side) => match[side]?.test);
  const tests = beside(sides, testNodes, inTest(sides.label, "if"));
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
  const isSimple = keywords.every((keyword) => WORDED_KEYWORDS.includes(keyword));
  if (isSimple && names.length > 0 && clauses.length === names.length)
    return listOf(clauses, holds ? "and" : "or");
  return `${subjectOf(label)} ${holds ? "fits" : "does not fit"} ${code(preview(test.value))}`;
}
