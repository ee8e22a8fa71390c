import { cached, memoised, reachableFrom } from "../../basics/collections.js";
import { literalPattern } from "../../basics/search.js";
import { isJsonObject, type Json, memberOf } from "../../data/json.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import { rulesOf } from "../../schema/rules.js";
import type { SchemaNode } from "../../schema/types.js";
import { itemsOf } from "../../schema/walk.js";
import { SIDES } from "../types.js";
import { branchesAccepting } from "./branches.js";
import { choicesOf, isUnion } from "./choices.js";
import { schemasFor } from "./keys.js";
import { sizeRangeOf } from "./limits.js";
import { shadowedMemberView } from "./members.js";
import { mentionedNamesOf, surroundingsOf } from "./surroundings.js";
import type { Universe } from "./universe.js";
import { declaredKindsOf } from "./values.js";
import { appliedUnder, type View } from "./view.js";

/** An author who writes one of these, with any value but `false`, expects keys that are not declared. */
const INVITATIONS = [
  "additionalProperties",
  "unevaluatedProperties",
  "propertyNames",
  "x-kubernetes-preserve-unknown-fields",
];

/**
 * Whether existing documents may have a property. The comparison assumes that they have none which their schema
 * gives no sign of; otherwise every new optional property would be breaking. This lists the signs.
 */
export function mayHaveProperty(view: View, name: string): boolean {
  if (mentionedNamesOf(view).has(name) || isMap(view)) return true;
  const member = shadowedMemberView(view, name);
  if (member.parts.length + member.shadows.length > 0) return true;
  const shown = undeclaredNamesShown(view.universe);
  return schemasAt(view).some((schema) => shown.get(schema)?.has(name) || isReadByRule(schema, name));
}

function schemasAt(view: View): SchemaNode[] {
  return [...view.parts, ...surroundingsOf(view)];
}

/** Whether an object is meant to hold keys of the user's choice. */
const isMap = memoised((view: View): boolean => {
  const schemas = schemasAt(view);
  const invites = (schema: SchemaNode): boolean =>
    INVITATIONS.some((keyword) => (memberOf(schema.value, keyword) ?? false) !== false);
  const names = [...mentionedNamesOf(view)].filter((name) => name !== undefined);
  return schemas.some(invites) || sizeRangeOf(view, "Properties").least > names.length || isFreeForm(view);
});

/** `"labels": { "type": "object" }` lists no properties at all, so every key that it holds is undeclared. */
function isFreeForm(view: View): boolean {
  const { roots } = view.universe;
  const schemas = schemasAt(view);
  if (!declaredKindsOf(view).includes("object") || SIDES.some((side) => schemas.includes(roots[side])))
    return false;
  return schemas.every(
    (schema) => (constraintsOf(schema).properties ?? constraintsOf(schema).required) === undefined,
  );
}

/** Whether a rule reads `self.name` or `self["name"]`, or asks for `"name" in self`. */
function isReadByRule(schema: SchemaNode, name: string): boolean {
  const literal = literalPattern(name);
  const reads = String.raw`\bself\.\??${literal}\b|\bself\[\??["']${literal}["']|["']${literal}["'] in self\b`;
  return rulesOf(schema).some(({ rule }) => new RegExp(reads).test(rule));
}

/**
 * For each subschema, the undeclared names that a `default` or an example gives its objects. With the example
 * `{ "run": { "env": "dev" } }` at the root, the schema of `run` gets `env`, unless it declares that.
 */
const undeclaredNamesShown = memoised((universe: Universe): ReadonlyMap<SchemaNode, ReadonlySet<string>> => {
  const shown = new Map<SchemaNode, Set<string>>();
  const pending = SIDES.flatMap((side) => universe.reaches[side].nodes).flatMap((node) =>
    valuesShownBy(node).map((value): [SchemaNode[], Json] => [[node], value]),
  );
  for (const [nodes, value] of pending) {
    if (typeof value !== "object" || value === null) continue;
    const schemas = [...new Set(nodes.flatMap((node) => schemasApplying(universe, node, value)))];
    for (const key of isJsonObject(value) ? Object.keys(value) : value.keys()) {
      const below = schemas.flatMap((schema) => schemasFor(universe, schema, key));
      if (below.length > 0) pending.push([below, memberOf(value, key) as Json]);
      else for (const schema of schemas) cached(shown, schema, () => new Set()).add(String(key));
    }
  }
  return shown;
});

function valuesShownBy(node: SchemaNode): Json[] {
  const nodes = [node.child("default"), node.child("example"), ...itemsOf(node.child("examples"))];
  return nodes.flatMap((each) => (each ? [each.value] : []));
}

/** A schema, and those in its references, `allOf`, branches and conditions that apply to one value. */
function schemasApplying(universe: Universe, node: SchemaNode, value: Json): SchemaNode[] {
  return reachableFrom(node, (schema) => [
    ...universe.targetsOf(schema),
    ...appliedUnder(schema, "allOf"),
    ...choicesOf(schema).flatMap((choice) => {
      if (isUnion(choice)) return branchesAccepting(universe, choice.branches, value);
      return (universe.accepts(choice.test, value) ? choice.then : choice.else) ?? [];
    }),
  ]);
}
