import { appendTo } from "../../basics/collections.js";
import { listOf } from "../../findings/wording.js";
import { codeSpan } from "../../markdown/escape.js";
import { schemaText } from "../../schema/shape/condition-words.js";
import {
  alternativesIn,
  flatten,
  keywordIn,
  named,
  requiredBy,
  subschema,
  textOf,
} from "../../schema/shape/nodes.js";
import type { Shape } from "../../schema/shape.js";
import { mergedShapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";
import { casesOf, chainOf, isChoiceOfProperties, isLinked, type ListedCase } from "../cases.js";
import { hasMembers } from "../definitions.js";
import { caseConstraints, sharedConstraints } from "./constraints.js";
import { fieldsAmong } from "./fields.js";
import type { CaseSection, Section } from "./model.js";

/** An object as a page shows it: what all its cases share, then each case that has properties of its own. */
export function inCases(shape: Shape): Pick<Section, "fields" | "constraints" | "cases"> | undefined {
  const all = casesOf(shape);
  const byCondition = new Map<string, ListedCase[]>();
  for (const one of all) if (hasOwnSection(one)) appendTo(byCondition, one.condition, one);
  if (byCondition.size === 0) return undefined;

  const isApart = (one: ListedCase): boolean => isLinked(one) || chainOf(one).some(hasOwnSection);
  return {
    fields: fieldsAmong(shape, { all, isApart }, []),
    constraints: [...sharedConstraints(shape), ...caseConstraints(all.filter((one) => !isApart(one)))],
    cases: Array.from(byCondition.values(), (group) => caseSection(group, shape)),
  };
}

/** A case that only requires properties fits in their rows, and so does one of "exactly one of `a` or `b`". */
function hasOwnSection(one: ListedCase): boolean {
  const { own, branch, inner } = one;
  if (isLinked(one) || (branch !== undefined && isChoiceOfProperties(branch.split))) return false;
  if (branch?.count === 1) return false;
  const describes = ({ nodes }: Shape): boolean => nodes.some((node) => named(node, "properties").length > 0);
  const hasOtherMembers = own.properties.length === 0 && hasMembers(own);
  const foldsIn = (each: ListedCase): boolean =>
    !hasOwnSection(each) && (describes(each.own) || each.inner.some(foldsIn));
  return describes(own) || hasOtherMembers || inner.some(foldsIn);
}

/** @param group Cases with one condition. */
function caseSection(group: readonly ListedCase[], object: Shape): CaseSection {
  const within = group[0] as ListedCase;
  const chain = group.flatMap(chainOf);
  const shape = group.length === 1 ? within.own : mergedShapeOf(group.flatMap(({ own }) => own.nodes));
  const outer = chainOf(within.parent);
  const holder = outer.find(hasOwnSection);
  const foldedInto = (one: ListedCase): ListedCase[] =>
    one.inner.filter((each) => !hasOwnSection(each)).flatMap((each) => [each, ...foldedInto(each)]);
  const folded = group.flatMap(foldedInto);
  const always = object.properties.filter(({ required }) => required).map(({ name }) => name);
  const required = [...new Set([...always, ...chain.toReversed().flatMap((one) => one.required)])];
  const { branch, condition, own } = within;
  return {
    condition,
    name: branch?.when !== undefined && branch.isNamed ? branch.name : undefined,
    // Not that of a base, which other cases may include too.
    description: textOf(keywordIn([own.nodes[0] ?? [], own.definition ?? []].flat(), "description")),
    deprecated: own.keyword("deprecated") === true,
    constraints: [
      ...(required.length === 0 ? [] : [`needs ${listOf(required.map(codeSpan), "and")}`]),
      ...sharedConstraints(shape),
      ...caseConstraints(folded),
      ...group.flatMap((one) => (one.isCut ? `fits ${schemaText(one.own.nodes[0] as SchemaNode)}` : [])),
      ...(holder === undefined ? [] : [`also all that applies ${holder.condition}`]),
      ...whenAbsent(within, required),
    ],
    fields: fieldsAmong(shape, { all: folded, isApart: () => false, within }, [
      ...outer.map((one) => one.own),
      object,
    ]),
  };
}

/** `{properties: {kind: {const: "card"}}}` also holds for an object without `kind`, which surprises most readers. */
function whenAbsent({ test }: ListedCase, required: readonly string[]): string[] {
  const names = test === undefined ? [] : [...new Set(testedIfPresent(test))];
  const optional = names.filter((name) => !required.includes(name));
  return optional.length === 0
    ? []
    : [`the condition also holds without ${listOf(optional.map(codeSpan), "or")}`];
}

function testedIfPresent(test: SchemaNode, opensUnions = true): string[] {
  const { nodes } = flatten([test]);
  if (nodes.some((node) => subschema(node, "not") !== undefined)) return [];
  const required = nodes.flatMap(requiredBy);
  const alternatives = opensUnions
    ? nodes.filter((node) => !node.child("oneOf")).flatMap(alternativesIn)
    : [];
  return [
    ...nodes.flatMap((node) => named(node, "properties").map(([name]) => name)),
    ...alternatives.flat().flatMap((node) => testedIfPresent(node, false)),
  ].filter((name) => !required.includes(name));
}
