import { canonical } from "../../data/canonical.js";
import type { Json } from "../../data/json.js";
import { preview } from "../../data/print.js";
import { rulesKeywordOf, rulesOf } from "../../schema/rules.js";
import type { SchemaNode } from "../../schema/types.js";
import { itemsOf } from "../../schema/walk.js";
import type { DifferenceKind } from "../rules.js";
import { both, present } from "../types.js";
import { expressionKey } from "../view/expressions.js";
import { isAsTight, type Limit, MEASURES, type Measure, statedLimitOf } from "../view/limits.js";
import { byText, declaredKindsOf, finiteValuesOf, listedValuesOf, listingsOf } from "../view/values.js";
import { placeOf, type Statement, type View } from "../view/view.js";
import { typeDifferences } from "./kinds.js";
import { code, valuesInWords } from "./label.js";
import type { Comparer, Difference } from "./pair.js";
import { isListedByUnion } from "./reshaped.js";

function firstPlace(...lists: (readonly Statement[])[]): SchemaNode | undefined {
  const [statement] = lists.flat();
  return statement && placeOf(statement);
}

export const compareTypes: Comparer = (sides) => {
  if (isListedByUnion(sides)) return [];
  const node = firstPlace(sides.after.stated("type"), sides.before.stated("type"));
  return typeDifferences(
    both((side) => declaredKindsOf(sides[side])),
    node,
  );
};

export const compareValues: Comparer = (sides) => {
  const byUnion = isListedByUnion(sides);
  const { before, after } = both((side) =>
    byUnion ? byText(finiteValuesOf(sides[side]) ?? []) : listedValuesOf(sides[side]),
  );
  const unions = byUnion ? [...sides.after.choices, ...sides.before.choices].map(({ node }) => node) : [];
  const node = firstPlace(listingsOf(sides.after)) ?? unions[0] ?? firstPlace(listingsOf(sides.before));
  const where = { topics: ["values", ...unions], node };
  if (!before || !after)
    return constraintDifferences(before && listInWords(before), after && listInWords(after), where);
  const removed = [...before].flatMap(([text, value]) => (after.has(text) ? [] : [value]));
  const added = [...after].flatMap(([text, value]) => (before.has(text) ? [] : [value]));
  if (before.size === 1 && after.size === 1 && added.length === 1)
    return constraintDifferences(listInWords(before), listInWords(after), where);
  const differences: Difference[] = [];
  if (removed.length > 0) differences.push({ kind: "value-removed", from: valuesInWords(removed), ...where });
  if (added.length > 0) differences.push({ kind: "value-added", to: valuesInWords(added), ...where });
  return differences;
};

function listInWords(values: ReadonlyMap<string, Json>): string {
  return `be ${valuesInWords(values.values())}`;
}

/** The difference for an added, removed or replaced constraint. `from` and `to` follow "must", as in "be at most 5". */
export function constraintDifferences(
  from: string | undefined,
  to: string | undefined,
  where: Pick<Difference, "topics" | "node">,
): Difference[] {
  if (from === undefined && to === undefined) return [];
  if (from === undefined) return [{ kind: "constraint-added", to, ...where }];
  return [{ kind: to === undefined ? "constraint-removed" : "constraint-replaced", from, to, ...where }];
}

export const compareLimits: Comparer = (sides) =>
  MEASURES.flatMap((measure): Difference[] => {
    const { before, after } = both((side) => statedLimitOf(sides[side], measure));
    const statement = (after ?? before)?.statement;
    const where = { topics: [measure.keyword], node: statement && placeOf(statement) };
    const [from, to] = [before, after].map((limit) => limit && limitInWords(measure, limit));
    if (!before || !after) return constraintDifferences(from, to, where);
    if (from === to) return [];
    const kind: DifferenceKind = isAsTight(measure, after, before) ? "limit-tightened" : "limit-relaxed";
    const was = before.isExclusive === after.isExclusive ? String(before.value) : from?.replace("be ", "");
    return [{ kind, from: was, to, ...where }];
  });

function limitInWords({ isLower, unit }: Measure, { value, isExclusive }: Limit): string {
  if (isExclusive) return `be ${isLower ? "greater" : "less"} than ${value}`;
  const bound = `at ${isLower ? "least" : "most"} ${value}`;
  return unit ? `have ${bound} ${unit[value === 1 ? 0 : 1]}` : `be ${bound}`;
}

/** A constraint that is only present or absent, and never tighter or looser: a pattern, a format, a rule. */
interface SimpleConstraint {
  /** Equal for the same constraint. */
  readonly key: string;
  readonly topic: string;
  readonly words: string;
  readonly node: SchemaNode | undefined;
}

function keywordReader(keyword: string, words: (value: Json) => string): (view: View) => SimpleConstraint[] {
  return (view) =>
    view
      .stated(keyword)
      .filter(({ value }) => value !== false)
      .map((statement) => ({
        key: canonical(statement.value),
        topic: keyword,
        words: words(statement.value),
        node: placeOf(statement),
      }));
}

function rulesIn(view: View): SimpleConstraint[] {
  return view.parts.flatMap((part) =>
    rulesOf(part).map(({ id, rule }, index) => ({
      key: expressionKey(rule),
      topic: `rule ${rule}`,
      words: `keep the rule ${id === undefined ? "" : `"${id}", `}${code(rule)}`,
      node: itemsOf(part.child(rulesKeywordOf(part)))[index] ?? part,
    })),
  );
}

const ASSERTION_READERS: readonly ((view: View) => SimpleConstraint[])[] = [
  keywordReader("pattern", (pattern) => `match ${code(String(pattern))}`),
  keywordReader("format", (format) => `have the format ${code(String(format))}`),
  keywordReader("multipleOf", (step) => `be a multiple of ${preview(step)}`),
  keywordReader("uniqueItems", () => "have items that all differ"),
  rulesIn,
];

export const compareConstraints: Comparer = (sides) =>
  ASSERTION_READERS.flatMap((read) => {
    const { before, after } = both(
      (side) => new Map(read(sides[side]).map((assertion) => [assertion.key, assertion])),
    );
    const removed = [...before.values()].filter(({ key }) => !after.has(key));
    const added = [...after.values()].filter(({ key }) => !before.has(key));
    if (removed.length === 1 && added.length === 1) return assertionDifferences(removed[0], added[0]);
    return [
      ...removed.flatMap((assertion) => assertionDifferences(assertion, undefined)),
      ...added.flatMap((assertion) => assertionDifferences(undefined, assertion)),
    ];
  });

function assertionDifferences(
  before: SimpleConstraint | undefined,
  after: SimpleConstraint | undefined,
): Difference[] {
  const topics = present(before?.topic, after?.topic);
  return constraintDifferences(before?.words, after?.words, { topics, node: (after ?? before)?.node });
}
