import { isNumeric, type Json, type Numeric } from "../../data/json.js";
import { codeSpan } from "../../markdown/escape.js";
import { valueInWords } from "../../schema/shape/condition-words.js";
import { constraint } from "../../schema/shape/nodes.js";
import type { Choice, Shape } from "../../schema/shape.js";

/* The keywords that hold no subschema, in words. Where there is nothing to say, a phrase is empty. */

type Count = readonly [minimum: string, maximum: string, one: string, many: string];

export const COUNTS: readonly Count[] = [
  ["minLength", "maxLength", "character", "characters"],
  ["minItems", "maxItems", "item", "items"],
  ["minProperties", "maxProperties", "property", "properties"],
];

const LOWER_BOUND = /^min|Minimum$/;

export function formInWords(shape: Shape): string[] {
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

export function rangeInWords(shape: Shape): string[] {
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

export function countInWords(shape: Shape, [minimum, maximum, one, many]: Count): string {
  const least = tightest(shape, minimum) || undefined;
  const most = tightest(shape, maximum);
  const noun = (most ?? least) === 1 ? one : many;
  if (most === undefined) return least === undefined ? "" : `at least ${least} ${noun}`;
  if (least === undefined) return `at most ${most} ${noun}`;
  return least === most ? `exactly ${most} ${noun}` : `${least} to ${most} ${noun}`;
}
