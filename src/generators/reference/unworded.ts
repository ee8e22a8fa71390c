import type { Json } from "../../data/json.js";
import { oneLineJson } from "../../data/print.js";
import { codeSpan } from "../../markdown/escape.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import { isLeaf } from "../../schema/shape/leaf.js";
import { acceptsAll, constraint } from "../../schema/shape/nodes.js";
import type { Shape } from "../../schema/shape.js";
import { isConstraint, KEYWORDS } from "../../schema/vocabulary.js";
import { casesOf } from "../cases.js";

/* Constraints that have no words are shown as schema text, so that a page leaves nothing out. */

const INNER_KEYWORDS = [
  "items",
  "prefixItems",
  "additionalItems",
  "contains",
  "propertyNames",
  "not",
  "anyOf",
  "oneOf",
];

const IN_TYPE_OR_ROWS = /^(type|\$ref|properties|required)$/;
const HOLDS_TYPES = /items$|Of$|^additionalProperties$/i;

export function holdsSubschemas({ nodes }: Shape): boolean {
  return nodes.some((node) => !isLeaf(node) && Object.keys(constraintsOf(node)).join() !== "$ref");
}

/** What a shape asks through its subschemas, where it stands too deep for words. Properties have rows at any depth. */
export function innerAsText(shape: Shape): string[] {
  const keywords = [...INNER_KEYWORDS, "additionalProperties"].filter((keyword) =>
    shape.nodes.some((node) => !isShownElsewhere(keyword, constraint(node, keyword))),
  );
  return asText(shape, keywords);
}

/** Whether a keyword adds nothing to the type's words and the rows, like `items: {type: "string"}`. */
function isShownElsewhere(keyword: string, value: Json | undefined): boolean {
  const known = KEYWORDS.get(keyword);
  if (value === undefined || known === undefined || !isConstraint(known) || IN_TYPE_OR_ROWS.test(keyword))
    return true;
  return (
    HOLDS_TYPES.test(keyword) &&
    [value]
      .flat()
      .every((schema) => Object.entries(schema ?? {}).every((entry) => isShownElsewhere(...entry)))
  );
}

/** The keywords that a `Shape` cannot follow, and each union that is neither in the type nor among the cases. */
export function leftOverAsText(shape: Shape): string[] {
  const keywords = ["$dynamicRef", "$recursiveRef"];
  if (shape.items === true) keywords.push("unevaluatedItems");
  if (shape.additionalProperties === true) keywords.push("unevaluatedProperties");
  const listed = new Set(casesOf(shape).map(({ own }) => own));
  const unions = shape.splits.filter(
    ({ keyword, cases }) =>
      keyword.endsWith("Of") &&
      cases[0]?.node !== shape.branches[0]?.node &&
      !cases.every(({ own }) => listed.has(own)),
  );
  return [
    ...asText(shape, keywords),
    ...unions.map(({ keyword, cases }) =>
      fits(
        keyword,
        cases.map(({ node }) => node.value),
      ),
    ),
  ];
}

function asText({ nodes }: Shape, keywords: readonly string[]): string[] {
  return nodes.flatMap((node) =>
    keywords.flatMap((keyword) => {
      const value = constraint(node, keyword);
      return value === undefined || acceptsAll(value) ? [] : fits(keyword, value);
    }),
  );
}

function fits(keyword: string, value: Json): string {
  return `fits ${codeSpan(oneLineJson({ [keyword]: value }))}`;
}
