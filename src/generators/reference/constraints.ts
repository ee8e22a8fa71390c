import { isJsonObject, isNumeric, type Json, memberOf, type Numeric } from "../../data/json.js";
import { listOf } from "../../findings/wording.js";
import { codeSpan } from "../../markdown/escape.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import { valueInWords } from "../../schema/shape/condition-words.js";
import { constraint, subschema } from "../../schema/shape/nodes.js";
import type { Choice, Shape } from "../../schema/shape.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";
import { aliasedBy, hasMembers, isScalar } from "../definitions.js";
import { valuesOfMap } from "./type-words.js";

type Count = readonly [minimum: string, maximum: string, one: string, many: string];

const COUNTS: readonly Count[] = [
  ["minLength", "maxLength", "character", "characters"],
  ["minItems", "maxItems", "item", "items"],
  ["minProperties", "maxProperties", "property", "properties"],
];

const LOWER_BOUND = /^min|Minimum$/;

/** Constraints nested deeper than this, such as on the items of items, are not put into words. */
const DEEPEST_WORDING = 2;

/** The keywords that each group of phrases is about, and how it is worded. */
const WORDINGS: readonly (readonly [RegExp, (shape: Shape, depth: number) => string[]])[] = [
  [/imum$/, rangeInWords],
  [/^(min|max)[A-Z]/, (shape) => COUNTS.map((count) => countInWords(shape, count))],
  [/^(multipleOf|format|pattern|uniqueItems)$/, formInWords],
  [
    /items$|^(propertyNames|contains|not|anyOf|oneOf|additionalProperties|unevaluatedProperties)$/i,
    innerPhrases,
  ],
  [/properties$|^not$/i, objectPhrases],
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
  const fallback = shape.keyword("default");
  const phrases = [choicesInWords(shape.choices)];
  // Most subschemas have few keywords, so each group of phrases is worked out only if one of its own is there.
  const keywords =
    shape.nodes.length === 1 ? Object.keys(constraintsOf(shape.nodes[0] as SchemaNode)) : undefined;
  for (const [group, word] of WORDINGS) {
    const mayApply = keywords === undefined || keywords.some((keyword) => group.test(keyword));
    if (mayApply) for (const phrase of word(shape, depth)) phrases.push(phrase);
  }
  phrases.push(
    fallback === undefined ? "" : `default ${valueInWords(fallback)}`,
    shape.keyword("readOnly") === true ? "read-only" : "",
    shape.keyword("writeOnly") === true ? "write-only" : "",
  );
  return [...new Set(phrases)].filter((phrase) => phrase !== "");
}

function formInWords(shape: Shape): string[] {
  return [
    ...valuesOf(shape, "multipleOf").map((step) => `a multiple of ${step}`),
    ...valuesOf(shape, "format").map((format) => `format ${codeSpan(String(format))}`),
    ...valuesOf(shape, "pattern").map((pattern) => `matches ${codeSpan(String(pattern))}`),
    valuesOf(shape, "uniqueItems").includes(true) ? "no duplicates" : "",
  ];
}

function valuesOf(shape: Shape, keyword: string): Json[] {
  const values: Json[] = [];
  for (const node of shape.nodes) {
    const value = constraint(node, keyword);
    if (value !== undefined && !values.includes(value)) values.push(value);
  }
  return values;
}

export function choicesInWords(choices: readonly Choice[] | undefined): string {
  const values = (choices ?? []).map((choice) => valueInWords(choice.value));
  if (values.length === 0) return "";
  return values.length === 1 ? `always ${values[0]}` : `one of ${values.join(", ")}`;
}

/** The tightest of a keyword's bounds, as written. */
function tightest(shape: Shape, keyword: string): Numeric | undefined {
  const bounds = valuesOf(shape, keyword).filter(isNumeric);
  bounds.sort((left, right) => Number(left) - Number(right));
  return LOWER_BOUND.test(keyword) ? bounds.at(-1) : bounds[0];
}

function rangeInWords(shape: Shape): string[] {
  const least = tightest(shape, "minimum");
  const most = tightest(shape, "maximum");
  // In draft 04 the exclusive keywords are flags on the inclusive ones.
  const above = shape.keyword("exclusiveMinimum") === true ? least : tightest(shape, "exclusiveMinimum");
  const below = shape.keyword("exclusiveMaximum") === true ? most : tightest(shape, "exclusiveMaximum");
  const isClosed = above === undefined && below === undefined;
  if (isClosed && least !== undefined && most !== undefined)
    return [least === most ? `exactly ${most}` : `from ${least} to ${most}`];
  return [
    least === undefined || least === above ? "" : `at least ${least}`,
    above === undefined ? "" : `more than ${above}`,
    most === undefined || most === below ? "" : `at most ${most}`,
    below === undefined ? "" : `less than ${below}`,
  ];
}

function countInWords(shape: Shape, [minimum, maximum, one, many]: Count): string {
  const least = tightest(shape, minimum) || undefined;
  const most = tightest(shape, maximum);
  const noun = (most ?? least) === 1 ? one : many;
  if (most === undefined) return least === undefined ? "" : `at least ${least} ${noun}`;
  if (least === undefined) return `at most ${most} ${noun}`;
  return least === most ? `exactly ${most} ${noun}` : `${least} to ${most} ${noun}`;
}

function innerPhrases(shape: Shape, outerDepth: number): string[] {
  if (outerDepth >= DEEPEST_WORDING) return [];
  const depth = outerDepth + 1;
  const about = (subject: string, inner: Shape | boolean | undefined): string => {
    const phrases = typeof inner === "object" ? constraintsInWords(inner, depth) : [];
    return phrases.length === 0 ? "" : `${subject}: ${phrases.join(", ")}`;
  };
  const under = (keyword: string): Shape[] =>
    shape.nodes.flatMap((node) => subschema(node, keyword) ?? []).map(shapeOf);
  return [
    ...shape.prefixItems.map((item, index) => about(`item ${index + 1}`, item)),
    about(shape.prefixItems.length > 0 ? "each further item" : "each item", shape.items),
    about("each value", valuesOfMap(shape)),
    ...under("propertyNames").map((names) => about("each name", names)),
    ...under("contains").map((item) => containsInWords(shape, item, depth)),
    ...under("not").map((refused) => refusedInWords(refused)),
    ...alternativesInWords(shape, depth),
  ];
}

function containsInWords(list: Shape, item: Shape, depth: number): string {
  const phrases = constraintsInWords(item, depth);
  const demand = phrases.join(", ") || (item.properties.length === 0 && item.types?.join(" or "));
  const count = countInWords(list, ["minContains", "maxContains", "item", "items"]);
  return demand ? `${count || "some item"}: ${demand}` : "";
}

function refusedInWords({ choices, nodes }: Shape): string {
  const values = choices?.map((choice) => valueInWords(choice.value));
  if (values !== undefined) return `not ${listOf(values, "or")}`;
  const schema = nodes[0]?.value;
  const pattern =
    isJsonObject(schema) && Object.keys(schema).length === 1 ? memberOf(schema, "pattern") : undefined;
  return typeof pattern === "string" ? `does not match ${codeSpan(pattern)}` : "";
}

/** The constraints of a union's members, unless they are objects, whose properties have rows of their own. */
function alternativesInWords(shape: Shape, depth: number): string[] {
  const branches = shape.branches.filter(({ own }) => own.types?.join() !== "null" && !hasMembers(own));
  const demands = branches.map(({ own }) => constraintsInWords(own, depth).filter(isDemand));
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
  return [
    shape.forbidden.length > 0 ? `must not have ${listOf(shape.forbidden.map(codeSpan), "or")}` : "",
    isClosed ? "no other properties" : "",
  ];
}
