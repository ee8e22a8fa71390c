import { appendTo } from "../../basics/collections.js";
import { listOf } from "../../findings/wording.js";
import { codeSpan } from "../../markdown/escape.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import { anyCondition, schemaText, valueInWords } from "../../schema/shape/condition-words.js";
import { refusedTogetherBy } from "../../schema/shape/conditions.js";
import { refusesAll, subschema } from "../../schema/shape/nodes.js";
import type { Shape, Split } from "../../schema/shape.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";
import { casesOf, isChoiceOfProperties, isLinked, type ListedCase } from "../cases.js";
import { aliasedBy, hasMembers, isScalar } from "../definitions.js";
import { COUNTS, choicesInWords, countInWords, formInWords, rangeInWords } from "./limit-words.js";
import { valuesOfMap } from "./type-words.js";
import { holdsSubschemas, innerAsText, leftOverAsText } from "./unworded.js";

/** Constraints nested deeper than this, such as on the items of items, are shown as schema text. */
const DEEPEST_WORDING = 3;

const LISTS_VALUES = /^(type|const|enum|anyOf|oneOf|\$ref)$/;

/** The keywords that each group of phrases is about, and how it is worded. */
const WORDINGS: readonly (readonly [RegExp, (shape: Shape, depth: number) => string[]])[] = [
  [/imum$/, rangeInWords],
  [/^(min|max)[A-Z]/, (shape) => COUNTS.map((count) => countInWords(shape, count))],
  [/^(multipleOf|format|pattern|uniqueItems)$/, formInWords],
  [
    /items$|^(propertyNames|contains|not|anyOf|oneOf|additionalProperties|unevaluatedProperties)$/i,
    innerPhrases,
  ],
  [/properties$|^not$|Of$/i, objectPhrases],
  [/Of$|Ref$|^unevaluated/, leftOverAsText],
];

/**
 * A value's constraints as short phrases, such as "at least 1 item". Those of a linked object or array are shown
 * at its definition instead.
 */
export function constraintsInWords(shape: Shape, depth = 0): string[] {
  const definition = isScalar(shape) || shape.choices !== undefined ? undefined : aliasedBy(shape);
  if (definition === undefined) return phrasesFor(shape, depth);
  const said = new Set(phrasesFor(shapeOf(definition), depth));
  return phrasesFor(shape, depth).filter((phrase) => !said.has(phrase));
}

function phrasesFor(shape: Shape, depth: number): string[] {
  const shared = sharedConstraints(shape, depth);
  if (shape.splits.length === 0) return shared;
  const cases = casesOf(shape).filter((one) => !isLinked(one));
  return [...shared, ...caseConstraints(cases, depth)];
}

/** What some cases ask of a value as a whole, such as "at most 3 characters when the value matches `^a`". */
export function caseConstraints(cases: readonly ListedCase[], depth = 0): string[] {
  const byDemand = new Map<string, ListedCase[]>();
  for (const one of cases) {
    const { own, branch, isCut } = one;
    // The type of a branch is among the type's words.
    const isTypeNew =
      branch === undefined && own.keyword("type") !== undefined && own.types?.join() !== "object";
    const phrases = [
      isTypeNew ? `of type ${own.types?.join(" or ")}` : "",
      ...(own.types?.length === 0 ? ["not allowed"] : sharedConstraints(own, depth)),
      own.keyword("deprecated") === true ? "deprecated" : "",
      isCut ? `fits ${schemaText(own.nodes[0] as SchemaNode)}` : "",
    ];
    const demand = phrases.filter((phrase) => phrase !== "").join(", ");
    if (demand !== "") appendTo(byDemand, demand, one);
  }
  return Array.from(byDemand, ([demand, group]) => {
    const union = group[0]?.branch;
    const isEverywhere =
      group.length === union?.count &&
      group.every(({ parent, branch }) => !parent && branch?.split === union.split);
    return isEverywhere ? demand : `${demand} ${anyCondition(group.map(({ condition }) => condition))}`;
  });
}

/** The constraints that hold in every case. */
export function sharedConstraints(shape: Shape, depth = 0): string[] {
  const fallback = shape.keyword("default");
  const phrases = [choicesInWords(shape.choices)];
  // Most subschemas have few keywords, so each group of phrases is worked out only if one of its own is there.
  const keywords = shape.nodes.flatMap((node) => Object.keys(constraintsOf(node)));
  for (const [group, word] of WORDINGS) {
    const mayApply = keywords.some((keyword) => group.test(keyword));
    if (mayApply) for (const phrase of word(shape, depth)) phrases.push(phrase);
  }
  phrases.push(
    fallback === undefined ? "" : `default ${valueInWords(fallback)}`,
    shape.keyword("readOnly") === true ? "read-only" : "",
    shape.keyword("writeOnly") === true ? "write-only" : "",
  );
  return [...new Set(phrases)].filter((phrase) => phrase !== "");
}

function innerPhrases(shape: Shape, outerDepth: number): string[] {
  if (outerDepth >= DEEPEST_WORDING) return innerAsText(shape);
  const depth = outerDepth + 1;
  const about = (subject: string, inner: Shape | boolean | undefined): string => {
    const phrases = typeof inner === "object" ? constraintsInWords(inner, depth) : [];
    return phrases.length === 0 ? "" : `${subject}: ${phrases.join(", ")}`;
  };
  const under = (keyword: string): SchemaNode[] =>
    shape.nodes.flatMap((node) => subschema(node, keyword) ?? []);
  const count = shape.prefixItems.length;
  return [
    ...shape.prefixItems.map((item, index) => about(`item ${index + 1}`, item)),
    about(shape.prefixItems.length > 0 ? "each further item" : "each item", shape.items),
    shape.items === false && count === 0 ? "no items" : "",
    about("each value", valuesOfMap(shape)),
    ...under("propertyNames").map((names) => about("each name", shapeOf(names))),
    ...under("contains").map((item) => containsInWords(shape, item, depth)),
    ...shape.nodes.flatMap(refusedInWords),
    ...alternativesInWords(shape, depth),
  ];
}

function containsInWords(list: Shape, node: SchemaNode, depth: number): string {
  const item = shapeOf(node);
  const phrases = holdsSubschemas(item) || hasMembers(item) ? [] : constraintsInWords(item, depth);
  const isTypeAlone = Object.keys(constraintsOf(node)).join() === "type";
  const type =
    item.choices === undefined && item.keyword("type") !== undefined ? item.types?.join(" or ") : undefined;
  const isWorded = phrases.length > 0 || isTypeAlone;
  const demand = isWorded ? [type ?? [], phrases].flat().join(", ") : `fits ${schemaText(node)}`;
  const count = countInWords(list, ["minContains", "maxContains", "item", "items"]);
  return `${count || (list.keyword("minContains") === 0 ? "any number of items" : "some item")}: ${demand}`;
}

/** A node's `not`. One that refuses a single property is among the shape's `forbidden`. */
function refusedInWords(node: SchemaNode): string[] {
  const refused = subschema(node, "not");
  if (refused === undefined || refusesAll(node)) return [];
  const { pattern, anyOf } = constraintsOf(refused);
  const keywords = Object.keys(constraintsOf(refused));
  const together = refusedTogetherBy(node);
  if (together.length === (Array.isArray(anyOf) ? anyOf.length : 1)) {
    return together
      .filter(({ length }) => length > 1)
      .map((names) => `must not have ${listOf(names.map(codeSpan), "and")} together`);
  }
  const values = shapeOf(refused).choices?.map((choice) => valueInWords(choice.value));
  if (values !== undefined && keywords.every((keyword) => LISTS_VALUES.test(keyword)))
    return [`not ${listOf(values, "or")}`];
  const isPattern = keywords.length === 1 && typeof pattern === "string";
  return [isPattern ? `does not match ${codeSpan(pattern)}` : `must not fit ${schemaText(refused)}`];
}

/** The constraints of a union's members, unless they are objects, whose properties have rows of their own. */
function alternativesInWords(shape: Shape, depth: number): string[] {
  const listed = new Set(casesOf(shape).map(({ own }) => own));
  const branches = shape.branches.filter(
    ({ own, whole }) => own.types?.join() !== "null" && whole.types?.length !== 0 && !listed.has(own),
  );
  const demands = branches.map(({ own }) => [
    ...constraintsInWords(own, depth).filter(
      (phrase) => isDemand(phrase) || shape.keyword("default") === undefined,
    ),
    ...(own.keyword("deprecated") === true ? ["deprecated"] : []),
  ]);
  const types = branches.map(({ whole }) => whole.types?.join(" or ") ?? "value");
  // Branches share a phrase only if they have the same type: "at least 1" is about the number, not the string
  // beside it.
  const candidates = types.length > 1 && new Set(types).size === 1 ? (demands[0] ?? []) : [];
  const shared = candidates.filter((phrase) => demands.every((phrases) => phrases.includes(phrase)));
  if (shared.length === 0) return [eitherInWords(demands, types)];
  const further = demands.map((phrases) => phrases.filter((phrase) => !shared.includes(phrase)));
  const asking = further.filter((phrases) => phrases.length > 0);
  const rest = eitherInWords(asking, types);
  return [...shared, rest !== "" && asking.length < further.length ? `in some cases ${rest}` : rest];
}

/** @param types For each list of phrases, the type that it is about. */
function eitherInWords(demands: readonly string[][], types: readonly string[]): string {
  const worded = demands.map((phrases) => phrases.join(", "));
  if (worded.every((words) => words === "")) return "";
  // "a, b or c, d" would not show where the first list ends.
  const hasList = demands.some((phrases) => phrases.length > 1 || phrases.join().includes(": "));
  if (hasList && types.length > 1 && new Set(types).size === types.length)
    return worded.flatMap((words, index) => (words ? `as ${types[index]}: ${words}` : [])).join("; ");
  return [...new Set(worded.map((words, index) => words || `any ${types[index]}`))].join(", or ");
}

function isDemand(phrase: string): boolean {
  return !phrase.startsWith("default ");
}

function objectPhrases(shape: Shape): string[] {
  const isClosed = shape.additionalProperties === false;
  // `unevaluatedProperties` lets through what the case that applies declares.
  const casesAdd =
    isClosed &&
    shape.keyword("additionalProperties") === undefined &&
    casesOf(shape).some(({ own }) => hasMembers(own));
  return [
    ...shape.splits.filter(isChoiceOfProperties).map(choiceInWords),
    shape.forbidden.length > 0 ? `must not have ${listOf(shape.forbidden.map(codeSpan), "or")}` : "",
    isClosed ? `no other properties${casesAdd ? ", except those of a case that applies" : ""}` : "",
  ];
}

/** "exactly one of `file`, `url` or `host` with `port`". */
function choiceInWords({ keyword, cases }: Split): string {
  const alternatives = cases.map(({ required }) => required.map(codeSpan).join(" with "));
  return `${keyword === "oneOf" ? "exactly" : "at least"} one of ${listOf(alternatives, "or")}`;
}
