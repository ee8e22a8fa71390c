import { memoised } from "../../basics/collections.js";
import { isJsonObject, memberOf } from "../../data/json.js";
import { patternError } from "../keywords/patterns.js";
import { referencesOf } from "../load/references.js";
import { valueWithType } from "../report/words.js";
import type { SchemaNode } from "../types.js";
import { entriesOf, isSchema, keysOf } from "../walk.js";
import { cyclesFrom } from "./cycles.js";
import { anchorFaultsOf, dialectFaultsOf } from "./identifiers.js";
import { metaFaultsOf } from "./meta.js";
import { ownKeywordFaultsOf } from "./own-keywords.js";
import { invalidAt, type SchemaFault } from "./schema-fault.js";

type SubschemaCheck = (node: SchemaNode) => SchemaFault[];

/** The checks that a keyword calls for, beyond its form. */
const CHECKS: ReadonlyMap<string, SubschemaCheck> = new Map(
  Object.entries({
    $schema: dialectFaultsOf,
    "$id id $anchor $dynamicAnchor": anchorFaultsOf,
    "$ref $dynamicRef $recursiveRef": referenceFaultsOf,
    "pattern patternProperties": patternFaultsOf,
    "exclusiveMinimum exclusiveMaximum": looseFlagsOf,
    $async: asyncFaultsOf,
    "x-example-names x-enum-descriptions x-enum-labels x-enum-aliases x-placeholder x-rules x-routes":
      ownKeywordFaultsOf,
  }).flatMap(([keywords, check]) => keywords.split(" ").map((keyword) => [keyword, check] as const)),
);

/** What is wrong with one subschema's own keywords. */
export const faultsOfSubschema = memoised((node: SchemaNode): SchemaFault[] => {
  if (!isSchema(node)) {
    const message = `A schema must be an object, but this is ${valueWithType(node.value)}.`;
    return [
      invalidAt(node, message, 'If the file is not a schema, leave it out of "schemas" in the config.'),
    ];
  }
  if (!isJsonObject(node.value)) return [];
  const checks = keysOf(node)
    .map((keyword) => CHECKS.get(keyword))
    .filter((check) => check !== undefined);
  if (checks.length === 0) return metaFaultsOf(node);
  return [...metaFaultsOf(node), ...[...new Set(checks)].flatMap((check) => check(node))];
});

function referenceFaultsOf(node: SchemaNode): SchemaFault[] {
  const deadEnds = referencesOf(node).flatMap(({ keyword, fault }) =>
    fault ? { node: node.child(keyword) as SchemaNode, fault } : [],
  );
  const cycle = cyclesFrom(node.document).get(node);
  return cycle ? [...deadEnds, cycle] : deadEnds;
}

interface WrittenPattern extends Pick<SchemaFault, "node" | "part"> {
  readonly pattern: string;
}

/** A node's `pattern` and the keys of its `patternProperties`, each with where it stands. */
export function patternsOf(schema: SchemaNode): WrittenPattern[] {
  const patterns = entriesOf(schema.child("patternProperties")).map(
    ([pattern, node]): WrittenPattern => ({ pattern, node, part: "key" }),
  );
  const node = schema.child("pattern");
  return typeof node?.value === "string"
    ? [{ pattern: node.value, node, part: "value" }, ...patterns]
    : patterns;
}

function patternFaultsOf(schema: SchemaNode): SchemaFault[] {
  return patternsOf(schema).flatMap(({ pattern, node, part }) => {
    const error = patternError(pattern);
    if (!error) return [];
    const message = `The pattern "${pattern}" is not a regular expression: ${error}.`;
    return { ...invalidAt(node, message, "Write it in the syntax of JavaScript, without flags."), part };
  });
}

/** Draft 04's exclusive keywords are flags, and need the limit that they qualify. */
function looseFlagsOf(node: SchemaNode): SchemaFault[] {
  return Object.entries({ exclusiveMinimum: "minimum", exclusiveMaximum: "maximum" }).flatMap(
    ([name, limit]) => {
      const flag = node.child(name);
      if (node.draft !== "04" || typeof flag?.value !== "boolean" || node.child(limit)) return [];
      return invalidAt(
        flag,
        `"${name}" needs a "${limit}" beside it.`,
        `Add "${limit}", or remove "${name}".`,
      );
    },
  );
}

function asyncFaultsOf(node: SchemaNode): SchemaFault[] {
  if (memberOf(node.value, "$async") !== true) return [];
  const message = '"$async" asks for checks that run outside the schema, which Schemark cannot make.';
  return [invalidAt(node.child("$async") as SchemaNode, message, 'Remove "$async".')];
}
