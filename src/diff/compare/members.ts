import { memoised } from "../../basics/collections.js";
import type { SchemaNode } from "../../schema/types.js";
import { itemsOf } from "../../schema/walk.js";
import { type Both, both, otherThan, SIDES, type SideName } from "../types.js";
import { declarationsOf } from "../view/declarations.js";
import { type MemberKey, namesIn, patternsIn, schemasOfParts, topicOf, type Unnamed } from "../view/keys.js";
import { keysAcross, memberView, shadowsOfMember } from "../view/members.js";
import { allUnder, surroundingsOf } from "../view/surroundings.js";
import { declaredKindsOf, requiredOf } from "../view/values.js";
import { appliedUnder, type View } from "../view/view.js";
import { code, type Label, memberLabel, subjectOf } from "./label.js";
import { ANY_MEMBER, type Comparer, type Difference, type Link, type PairSides } from "./pair.js";

/** The names that a schema declares, in whichever branch. */
const declaredNamesOf = memoised((view: View) => new Set(allUnder(view).flatMap(namesIn)));

/** The names that enclosing schemas and matching branches declare. Variants with another tag do not count. */
const declaredAround = memoised((view: View) => new Set(surroundingsOf(view).flatMap(namesIn)));

/**
 * The side that alone declares a property, which makes it new or removed. Neither does if the other side still
 * declares it in a branch or further out, or if the declaration only forbids it.
 */
function onlyDeclarerOf(sides: PairSides, name: string): SideName | undefined {
  const declarers = SIDES.filter((side) => declarationsOf(sides[side], name).length > 0);
  const [side] = declarers;
  if (sides.isTest || declarers.length !== 1 || !side) return undefined;
  const other = otherThan(side);
  const isElsewhere =
    declaredNamesOf(sides[other]).has(name) ||
    declaredAround(sides[other].and(sides.given?.[other] ?? [])).has(name);
  const isKept = isElsewhere && declaredKindsOf(memberView(sides[other], name)).length > 0;
  return isKept || isFalse(sides[side], declarationsOf(sides[side], name)) ? undefined : side;
}

function isFalse({ universe }: View, nodes: readonly SchemaNode[]): boolean {
  return universe.of(nodes).parts.some(({ value }) => value === false);
}

export const compareRequired: Comparer = (sides) =>
  SIDES.flatMap((side) => {
    const others = requiredOf(sides[otherThan(side)]);
    const names = [...requiredOf(sides[side])].filter(
      (name) => !others.has(name) && onlyDeclarerOf(sides, name) !== side,
    );
    if (names.length === 0) return [];
    const entries = sides[side].stated("required").flatMap(({ part }) => itemsOf(part.child("required")));
    const places = new Map(entries.map((entry) => [entry.value, entry]));
    return names.map(
      (name): Difference => ({
        kind: side === "after" ? "required-added" : "required-removed",
        topics: [`required ${name}`],
        node: places.get(name),
        subject: subjectOf(memberLabel(sides.label, name)),
      }),
    );
  });

export const compareProperties: Comparer = (sides) =>
  keysAcross([sides.after, sides.before], "object").flatMap((key) =>
    typeof key === "string" ? compareNamed(sides, key) : compareUnnamed(sides, key as Unnamed),
  );

function compareNamed(sides: PairSides, name: string): (Difference | Link)[] {
  const nodes = both((side) => declarationsOf(sides[side], name));
  if (sides.before.universe.identical.holdsForEach(nodes.before, nodes.after)) return [];
  const label = memberLabel(sides.label, name);
  const side = onlyDeclarerOf(sides, name);
  if (!side) return compareMember(sides, name, nodes, label);
  const isRequired = requiredOf(sides[side]).has(name);
  const noun = isRequired ? "required property" : "optional property";
  const topics = [topicOf(name), `required ${name}`];
  const kind = side === "after" ? "property-added" : "property-removed";
  return [{ kind, topics, node: nodes[side][0], subject: subjectOf(label), from: noun, to: noun }];
}

function compareUnnamed(sides: PairSides, key: Unnamed): (Difference | Link)[] {
  const { pattern } = key;
  const label = memberLabel(sides.label, key);
  if (pattern === undefined) {
    const nodes = both((side) =>
      sides[side].parts.flatMap((part) => [
        ...appliedUnder(part, "additionalProperties"),
        ...appliedUnder(part, "unevaluatedProperties"),
      ]),
    );
    return compareMember(sides, key, nodes, label, "undeclared properties");
  }
  const nodes = both((side) =>
    sides[side].parts.flatMap(patternsIn).flatMap(([own, schema]) => (own === pattern ? schema : [])),
  );
  const words = `properties that match ${code(pattern)}`;
  const [before, after] = [nodes.before[0], nodes.after[0]];
  if (Boolean(before) === Boolean(after)) return compareMember(sides, key, nodes, label, words);
  const kind = after ? "pattern-property-added" : "pattern-property-removed";
  return [{ kind, topics: [topicOf(key), ANY_MEMBER], node: after ?? before, from: words, to: words }];
}

export const compareItems: Comparer = (sides) => {
  const keys = keysAcross([sides.after, sides.before], "array");
  return keys.flatMap((key) => {
    const nodes = both((side) => {
      const view = sides[side];
      const own = schemasOfParts(view, key);
      return own.length > 0 ? own : view.parts.flatMap((part) => appliedUnder(part, "unevaluatedItems"));
    });
    const isRest = key === keys.at(-1);
    const rest = key === 0 ? "any items" : `items after the first ${key === 1 ? "one" : key}`;
    return compareMember(sides, key, nodes, memberLabel(sides.label, key, isRest), isRest ? rest : undefined);
  });
};

/** @param plural What to call the members, when the key stands for many. */
function compareMember(
  sides: PairSides,
  key: MemberKey,
  nodes: Both<SchemaNode[]>,
  label: Label,
  plural?: string,
): (Difference | Link)[] {
  if (nodes.before.length + nodes.after.length === 0) return [];
  const topics = plural ? [topicOf(key), ANY_MEMBER] : [topicOf(key)];
  const origin = both((side) => nodes[side][0]);
  const refuses = both((side) => isFalse(sides[side], nodes[side]));
  if (refuses.before !== refuses.after) {
    const where = { topics, node: origin.after ?? origin.before };
    if (plural) return [{ kind: refuses.after ? "closed" : "opened", from: plural, to: plural, ...where }];
    return [{ kind: refuses.after ? "forbidden" : "permitted", subject: subjectOf(label), ...where }];
  }
  const views = both((side) =>
    sides[side].universe.of(nodes[side], shadowsOfMember(sides[side].and(sides.given?.[side] ?? []), key)),
  );
  return [{ target: { ...views, label, origin, isTest: sides.isTest }, topics, isMember: true }];
}
