import { type Json, memberOf } from "../../data/json.js";
import type { Fault } from "../../findings/finding.js";
import { editDistance } from "../../findings/nearest.js";
import { dialectKeyword } from "../dialects/dialect.js";
import { isBefore } from "../drafts.js";
import { constraintsOf, isOnlyReference } from "../load/dialect.js";
import type { SchemaNode } from "../types.js";
import { unusableTypeKeywordsIn } from "../typescript/keywords.js";
import { isConstraint, isInDraft, KEYWORDS, type Keyword } from "../vocabulary.js";
import { keysOf } from "../walk.js";
import { foreignEscapesIn } from "./foreign-escapes.js";
import { acceptsValue } from "./meta.js";
import { misspeltFormatsIn } from "./misspelt-formats.js";
import { OWN_KEYWORDS } from "./own-keywords-schema.js";
import type { SchemaFault } from "./schema-fault.js";

/** Close to a real keyword, but in wide use as annotations. */
const ANNOTATIONS: ReadonlySet<string> = new Set(
  "example comment comments $comments x-link x-roles x-versions x-variants x-enumDescriptions".split(" "),
);

/** Most of any schema is made of these, and only a `$ref` beside them can take away their effect. */
const IN_EVERY_DRAFT: ReadonlySet<string> = new Set(
  [...KEYWORDS].flatMap(([name, { since, until }]) => ((since ?? until) === undefined ? [name] : [])),
);

const SUCCESSORS: ReadonlyMap<string, string> = new Map([
  ["dependencies", '"dependentRequired" or "dependentSchemas"'],
  ["additionalItems", '"items", beside "prefixItems",'],
  ["$recursiveRef", '"$dynamicRef"'],
]);

/** `note` is one letter from `not`, but no typo. Below this length, the value must also suit the keyword. */
const SHORT_KEYWORD = 6;
const LONG_KEYWORD = 10;

/** Keywords that look like constraints but have no effect, such as `requried`. Each is reported at its first use. */
export function unknownKeywordsIn(nodes: readonly SchemaNode[]): SchemaFault[] {
  const found = new Map<string, SchemaFault>();
  const harmless = new Set(ANNOTATIONS);
  for (const node of nodes) {
    const isBesideReference = isOnlyReference(node);
    for (const name of keysOf(node)) {
      if (!isBesideReference && IN_EVERY_DRAFT.has(name)) continue;
      if (found.has(name) || harmless.has(name) || Object.hasOwn(OWN_KEYWORDS, name)) continue;
      const keyword = KEYWORDS.get(name);
      const fault = faultOf(node, name, keyword);
      if (fault) found.set(name, { node: node.child(name) as SchemaNode, part: "key", fault });
      else if (!keyword && name !== "nullable" && name.length > SHORT_KEYWORD) harmless.add(name);
    }
  }
  return [
    ...found.values(),
    ...misspeltFormatsIn(nodes),
    ...foreignEscapesIn(nodes),
    ...unusableTypeKeywordsIn(nodes),
  ];
}

function faultOf(node: SchemaNode, name: string, keyword: Keyword | undefined): Fault | undefined {
  if (name === "nullable") return idleNullable(node);
  return keyword ? ignored(node, name, keyword) : misspelt(node, name);
}

function idleNullable(node: SchemaNode): Fault | undefined {
  if (memberOf(node.value, "nullable") !== true) return undefined;
  const code = "unknown-keyword";
  if (!dialectKeyword(node, "nullable")) {
    const hint = 'To allow null, add "null" to "type", as in ["string", "null"].';
    return { code, message: `"nullable" has no effect in ${node.dialect.name}.`, hint };
  }
  const { type, $ref, allOf, anyOf, oneOf } = constraintsOf(node);
  if (type !== undefined || ($ref ?? allOf ?? anyOf ?? oneOf) === undefined) return undefined;
  return {
    code,
    message: `"nullable" does not reach into a reference or a subschema in ${node.dialect.name}.`,
    hint: 'Put it beside the "type" that is to allow null.',
  };
}

function ignored(node: SchemaNode, name: string, keyword: Keyword): Fault | undefined {
  if (!isConstraint(keyword)) return undefined;
  const { draft } = node;
  if (!isInDraft(keyword, draft)) {
    const hint = isBefore(draft, keyword.since ?? draft)
      ? `Name draft ${keyword.since} or a later one in "$schema".`
      : `Use ${SUCCESSORS.get(name)} instead, or name draft ${keyword.until} in "$schema".`;
    return { code: "unknown-keyword", message: `"${name}" has no effect in draft ${draft}.`, hint };
  }
  if (name === "$ref" || !isOnlyReference(node)) return undefined;
  return {
    code: "unknown-keyword",
    message: `"${name}" has no effect beside "$ref" in ${node.dialect.name}.`,
    hint: `Move the "$ref" into an "allOf"${node.dialect.keywords ? "" : ', or name draft 2019-09 or a later one in "$schema"'}.`,
  };
}

function misspelt(node: SchemaNode, name: string): Fault | undefined {
  const value = memberOf(node.value, name) as Json;
  const [meant] = [...KEYWORDS.keys(), ...Object.keys(OWN_KEYWORDS)]
    .filter(
      (keyword) =>
        Math.abs(keyword.length - name.length) <= 2 && keyword.startsWith("x-") === name.startsWith("x-"),
    )
    .map((keyword) => ({ keyword, distance: editDistance(name.toLowerCase(), keyword.toLowerCase()) }))
    .filter(({ keyword, distance }) => distance <= (keyword.length >= LONG_KEYWORD ? 2 : 1))
    .filter(({ keyword }) => keyword.length >= SHORT_KEYWORD || acceptsValue(node, keyword, value))
    .sort((left, right) => left.distance - right.distance);
  if (!meant) return undefined;
  return {
    code: "unknown-keyword",
    message: `"${name}" is not a keyword, so it has no effect.`,
    expected: `"${meant.keyword}"`,
    found: `"${name}"`,
    hint: `Did you mean "${meant.keyword}"?`,
  };
}
