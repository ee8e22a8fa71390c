import { memoised } from "../basics/collections.js";
import { frequenciesIn } from "../basics/list-index.js";
import { type Json, memberOf } from "../data/json.js";
import { keysOfPointer } from "../data/pointer.js";
import { entryAround, entryOf, pointerInSchema } from "../schema/entries.js";
import { constraintsOf } from "../schema/load/dialect.js";
import { constraint, flatten, keywordIn } from "../schema/shape/nodes.js";
import type { Shape } from "../schema/shape.js";
import { shapeOf } from "../schema/shape-of.js";
import type { SchemaDocument, SchemaNode } from "../schema/types.js";
import { subschemasUnder } from "../schema/walk.js";
import { schemaStemOf } from "./names.js";

/** Beside a `$ref`, these keywords make a new type out of the definition. Others, such as `maximum`, do not. */
const FORMING_KEYWORDS = [
  ...["properties", "required", "patternProperties", "additionalProperties"],
  ...["items", "prefixItems", "enum", "const", "oneOf", "anyOf"],
];
const NOT_A_NAME =
  /^(\d+|items|prefixItems|additionalProperties|properties|allOf|anyOf|oneOf|\$defs|definitions)$/;
/** The end of `/components/responses/NotFound/content/application~1json/schema`. */
const BODY_PLACE =
  /\/content\/[^/]+\/schema$|(?<=^|\/(?:responses|parameters|messages)\/[^/]+)\/(?:schema|payload)$/;
/** A longer title is a sentence, and makes a poor name. */
const MOST_WORDS_IN_A_NAME = 6;

/** The schemas in a node's `$defs` and `definitions`, nested ones included. */
export function definitionsIn(node: SchemaNode): SchemaNode[] {
  return ["$defs", "definitions"]
    .flatMap((keyword) => subschemasUnder(node, keyword))
    .flatMap((definition) => [definition, ...definitionsIn(definition)]);
}

/**
 * The definition that a shape refers to, if the shape adds only annotations and limits to it. So `{ "$ref":
 * "#/$defs/Money", "minimum": 0 }` gives `Money`, but not if it also has `properties`.
 */
export function aliasedBy(shape: Shape): SchemaNode | undefined {
  return shape.definition !== undefined && isAlias(shape) ? shape.definition : undefined;
}

const isAlias = memoised((shape: Shape): boolean => {
  if (isWrittenForOneEntry(shape)) return false;
  const target = shapeOf(shape.definition as SchemaNode);
  const inherited = new Set(target.nodes);
  const addsForm = (node: SchemaNode): boolean =>
    !inherited.has(node) && FORMING_KEYWORDS.some((keyword) => constraint(node, keyword) !== undefined);
  return !shape.nodes.some(addsForm) && shape.types?.join() === target.types?.join();
});

/** A body that is written in another file, or in a response that no other operation uses, needs no name of its own. */
export function isWrittenForOneEntry({ nodes: [first], definition }: Shape): boolean {
  if (first?.standsFor === undefined || first.standsFor !== definition?.original) return false;
  return usesIn(first.document).get(first.standsFor) === 1;
}

const usesIn = memoised(({ entries }: SchemaDocument) =>
  frequenciesIn(entries.map(({ node }) => [node.standsFor])),
);

/** The nodes of a shape that were written in place, not reached through a `$ref`. */
const ownNodes = memoised((shape: Shape): SchemaNode[] => {
  const inherited = new Set(flatten(shape.nodes.flatMap((node) => node.referenced() ?? [])).nodes);
  return shape.nodes.filter((node) => !inherited.has(node));
});

/** An annotation such as `description`, unless it is inherited from a definition whose own section shows it. */
export function ownAnnotation(shape: Shape, keyword: string): Json | undefined {
  if (shape.definition === undefined || (isScalar(shape) && aliasedBy(shape) === undefined)) {
    return shape.keyword(keyword);
  }
  return keywordIn(ownNodes(shape), keyword);
}

/** Whether a file is there only to hold definitions. */
export function holdsOnlyDefinitions(root: SchemaNode): boolean {
  const saysNothing = Object.keys(constraintsOf(root)).length === 0;
  return saysNothing && memberOf(root.value, "examples") === undefined && definitionsIn(root).length > 0;
}

/** The name that an API description gives a node, or else its own title, if that is short enough to serve as one. */
export function titleAsName(node: SchemaNode): string | undefined {
  const label = entryOf(node)?.label;
  if (label !== undefined) return label;
  const { role } = node.dialect;
  // `Kiln` without its read-only properties is `KilnInput`.
  if (role && !node.parent?.dialect.role)
    return `${titleAsName(node.original) ?? keyAsName(node.original)} ${role === "request" ? "input" : "output"}`;
  const title = memberOf(node.value, "title");
  if (typeof title !== "string" || !/[\p{L}\p{N}]/u.test(title)) return undefined;
  const words = title.trim().split(/\s+/);
  return words.length <= MOST_WORDS_IN_A_NAME ? words.join(" ") : undefined;
}

/**
 * A name for a node from where it stands: `/$defs/line` gives `line`, `/properties/tags/items` gives `tags item`, and
 * a whole schema gets its own name.
 */
export function keyAsName(node: SchemaNode): string {
  const keys = keysOfPointer(
    entryAround(node) ? pointerInSchema(node) : node.pointer.replace(BODY_PLACE, ""),
  );
  const isDefinition = keys.at(-2) === "$defs" || keys.at(-2) === "definitions";
  const key = isDefinition ? keys.at(-1) : keys.findLast((candidate) => !NOT_A_NAME.test(candidate));
  const name = key || entryAround(node)?.key || schemaStemOf(node.document);
  return !isDefinition && keys.at(-1) === "items" ? `${name} item` : name;
}

/** Whether a shape says anything about an object's members. */
export function hasMembers(shape: Shape): boolean {
  return (
    shape.properties.length > 0 ||
    shape.patternProperties.length > 0 ||
    typeof shape.additionalProperties !== "boolean"
  );
}

export function isScalar(shape: Shape): boolean {
  return shape.types?.every((type) => type !== "object" && type !== "array") ?? false;
}
