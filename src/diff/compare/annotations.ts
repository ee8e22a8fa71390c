import { appendTo } from "../../basics/collections.js";
import { canonical } from "../../data/canonical.js";
import { isJsonObject, type Json } from "../../data/json.js";
import { preview } from "../../data/print.js";
import { dialectKeyword } from "../../schema/dialects/dialect.js";
import { isWholeSchema } from "../../schema/entries.js";
import { constraintsOf, isOnlyReference } from "../../schema/load/dialect.js";
import { rulesKeywordOf, rulesOf } from "../../schema/rules.js";
import type { SchemaNode } from "../../schema/types.js";
import { versionOf, versionPattern } from "../../schema/version.js";
import { isConstraint, KEYWORDS } from "../../schema/vocabulary.js";
import { keysOf } from "../../schema/walk.js";
import type { Both } from "../types.js";
import { both, SIDES } from "../types.js";
import { isAppliedByOtherValidators } from "../view/disputed.js";
import type { View } from "../view/view.js";
import { code } from "./label.js";
import type { Comparer, Difference } from "./pair.js";

/** Not annotations: these are layout, the version, and routes, which `judge/routes.ts` compares. */
const PASSED_OVER: ReadonlySet<string> = new Set(
  "$defs definitions $anchor $dynamicAnchor $recursiveAnchor $vocabulary x-version x-routes".split(" "),
);
/** These name a file, so they count only at the top of the one that is being compared. */
const OF_THE_FILE: ReadonlySet<string> = new Set(["$id", "id", "$schema"]);
const MAY_HOLD_VERSION: ReadonlySet<string> = new Set(["$id", "id", "examples", "example", "default"]);

/** The `1.2` of `/v1.2/` or `order-1.2.json`, with any `-beta.1` after it, or the word in its place. */
const VERSION_IN_ID =
  /(?<=[/@._-])(?:v?\d{1,16}(?:\.\d{1,16}){0,2}(?:-[a-z]{1,16}\.?\d{0,16})?|latest|current)/g;

/** Keywords that have no effect without a partner beside them, such as `then` without `if`. */
const PARTNERS: ReadonlyMap<string, readonly string[]> = new Map([
  ["if", ["then", "else"]],
  ["then", ["if"]],
  ["else", ["if"]],
  ["minContains", ["contains"]],
  ["maxContains", ["contains"]],
]);

/** What a message calls a keyword when it is added or removed, and when it is changed. */
const NAMES: ReadonlyMap<string, readonly [string, string]> = new Map([
  ["description", ["a description", "a new description"]],
  ["title", ["a title", "a new title"]],
  ["examples", ["examples", "other examples"]],
  ["$comment", ["a comment", "a new comment"]],
  ["x-rules", ["rules", "new wording for its rules"]],
]);

export const compareAnnotations: Comparer = (sides) => {
  const { roots } = sides.before.universe;
  const isTop = SIDES.every((side) => sides.origin[side] === roots[side]);
  const { before, after } = both((side) => annotationsIn(sides[side], isTop ? roots[side] : undefined));
  return [...new Set([...after.keys(), ...before.keys()])].flatMap((keyword): Difference[] => {
    const nodes = { before: before.get(keyword) ?? [], after: after.get(keyword) ?? [] };
    const hasChanged = keyword === "x-rules" ? isReworded(nodes) : !agree(keyword, nodes.before, nodes.after);
    return hasChanged ? [differenceIn(keyword, nodes)] : [];
  });
};

function differenceIn(keyword: string, { before, after }: Both<readonly SchemaNode[]>): Difference {
  const isNew = (entry: SchemaNode): boolean => !before.some((old) => agree(keyword, [old], [entry]));
  const node = after.find(isNew) ?? after[0] ?? before[0];
  const written = code(`${keyword}: ${preview(node?.value ?? null)}`);
  const [name, renewed] = NAMES.get(keyword) ?? [
    written,
    `${written} (was ${code(preview(before[0]?.value ?? null))})`,
  ];
  const known = KEYWORDS.get(keyword);
  const isDisputed = [...before, ...after].some((each) => isAppliedByOtherValidators(keyword, each));
  const remark = known && isConstraint(known) && !isDisputed ? ", which has no effect here" : "";
  const common = { topics: [], node, ...(isDisputed && { disputed: { keyword, before, after } }) };
  if (before.length === 0) return { kind: "annotation-added", ...common, to: name + remark };
  if (after.length === 0) return { kind: "annotation-removed", ...common, from: name };
  return { kind: "annotation-changed", ...common, to: renewed + remark };
}

/** The keywords of a view that constrain nothing, each with the places where it is written. */
function annotationsIn({ parts }: View, top: SchemaNode | undefined): Map<string, SchemaNode[]> {
  const annotations = new Map<string, SchemaNode[]>();
  for (const part of parts) {
    for (const key of keysOf(part)) {
      if (isInForce(part, key) || PASSED_OVER.has(key)) continue;
      if ((OF_THE_FILE.has(key) && part !== top) || (key === "version" && isWholeSchema(part))) continue;
      appendTo(annotations, key === rulesKeywordOf(part) ? "x-rules" : key, part.child(key) as SchemaNode);
    }
  }
  return annotations;
}

function isInForce(part: SchemaNode, keyword: string): boolean {
  const constraints = constraintsOf(part);
  if (dialectKeyword(part, keyword)?.means && !isOnlyReference(part)) return true;
  if (!Object.hasOwn(constraints, keyword)) return false;
  if (keyword === "additionalItems") return Array.isArray(constraints.items);
  return PARTNERS.get(keyword)?.some((partner) => partner in constraints) ?? true;
}

/** Whether an annotation has the same values on both sides, version numbers aside. */
function agree(keyword: string, before: readonly SchemaNode[], after: readonly SchemaNode[]): boolean {
  const textsOf = (nodes: readonly SchemaNode[], read: (node: SchemaNode) => Json): string =>
    [...new Set(nodes.map((node) => canonical(read(node))))].sort().join();
  if (textsOf(before, ({ value }) => value) === textsOf(after, ({ value }) => value)) return true;
  if (!MAY_HOLD_VERSION.has(keyword)) return false;
  const versions = [...before, ...after].flatMap((node) => versionOf(node) ?? []);
  const unversioned = ({ value }: SchemaNode): Json => {
    if (keyword.endsWith("id")) return canonical(value).replace(VERSION_IN_ID, "");
    return withoutVersions(value, versionPattern(versions));
  };
  return textsOf(before, unversioned) === textsOf(after, unversioned);
}

function withoutVersions(value: Json, version: RegExp): Json {
  if (typeof value === "string") return value.replace(version, "");
  if (Array.isArray(value)) return value.map((item) => withoutVersions(item, version));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, withoutVersions(member, version)]),
  );
}

/** Whether a rule that both sides have differs in its id, message or pointer. */
function isReworded(lists: Both<readonly SchemaNode[]>): boolean {
  const { before, after } = both((side) =>
    lists[side].flatMap(({ parent }) => (parent ? rulesOf(parent) : [])),
  );
  const wordings = new Map(before.map((rule) => [rule.rule, JSON.stringify(rule)]));
  return after.some((rule) => wordings.has(rule.rule) && wordings.get(rule.rule) !== JSON.stringify(rule));
}
