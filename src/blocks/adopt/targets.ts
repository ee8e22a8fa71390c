import { appendTo, memoised, reachableFrom } from "../../basics/collections.js";
import { KeyedIndex } from "../../basics/keyed-index.js";
import { isJsonObject, type Json } from "../../data/json.js";
import { crdVersionsAt } from "../../schema/crd/definitions.js";
import { entryAround, isWholeSchema } from "../../schema/entries.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import { isLeaf } from "../../schema/shape/leaf.js";
import type { Shape } from "../../schema/shape.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";
import { entriesOf, subschemasUnder } from "../../schema/walk.js";
import { type CaseProperty, elementShapes, type FlatCase, flatCasesOf, hasCatchAll } from "./cases.js";
import { MOST_ITEMS } from "./evidence.js";
import { familyOf, type Hints, hintsOfNode, labelOf, newestFirst } from "./hints.js";
import { Releases } from "./releases.js";
import { tagStem } from "./tags.js";
import { weightOfKey } from "./words.js";

const DEFINITIONS = [["$defs"], ["definitions"], ["components", "schemas"]];
/** Keywords whose subschemas describe a whole value of their own, unlike a condition or one member of an `allOf`. */
const DESCRIBE_A_VALUE = ["properties", "patternProperties", "additionalProperties", "items", "prefixItems"];
const CONSTANT_WEIGHT = 2;

/** A schema, or a part of one, that a block could show. */
export interface Target {
  readonly node: SchemaNode;
  readonly shape: Shape;
  readonly name: Hints;
  /** What a message calls the target: see `labelOf`. */
  readonly label: string;
  /** The keys and constants by which `TargetIndex` finds this target: see `cluesIn`. */
  readonly clues: ReadonlySet<string>;
}

export function targetFor(node: SchemaNode): Target {
  const shape = shapeOf(node);
  const name = hintsOfNode(node);
  return { node, shape, name, label: labelOf(name), clues: new Set(flatCasesOf(shape).flatMap(cluesOfCase)) };
}

/** A whole schema, its definitions, and the values of its properties at any depth. */
export function targetsIn(root: SchemaNode): Target[] {
  // A block that does not name its CRD's version shows the current one.
  const versions = crdVersionsAt(root);
  if (versions.length > 0 && !versions.some(({ isStorage }) => isStorage)) return [];
  // Authors keep definitions in any of these, whatever their draft says.
  const definitionsOf = (node: SchemaNode): SchemaNode[] =>
    DEFINITIONS.flatMap((keys) => entriesOf(node.child(...keys)).map(([, definition]) => definition));
  const referredTo = (node: SchemaNode): SchemaNode[] => {
    const target = node.referenced();
    return target?.document === root.document && (entryAround(target)?.node ?? root) === root ? [target] : [];
  };
  const partsOf = (node: SchemaNode): SchemaNode[] => [
    ...definitionsOf(node),
    ...referredTo(node),
    ...DESCRIBE_A_VALUE.flatMap((keyword) => subschemasUnder(node, keyword)),
  ];
  const inside = (node: SchemaNode): SchemaNode[] => [
    ...partsOf(node),
    ...["allOf", "oneOf", "anyOf", "then", "else"].flatMap((keyword) => subschemasUnder(node, keyword)),
  ];
  const parts = reachableFrom(root, inside).flatMap(partsOf);
  return [...new Set([root, ...parts.filter((node) => !isAlias(node))])]
    .filter((node) => isJsonObject(node.value))
    .filter((node) => !isLeaf(node))
    .map(targetFor)
    .filter(({ node, shape, clues }) => clues.size > 0 && (node === root || !hasCatchAll(shape)));
}

/** Whether a node is only a `$ref` to another target, which has the better name. */
function isAlias(node: SchemaNode): boolean {
  const isOnlyReference = Object.keys(constraintsOf(node)).join() === "$ref";
  const target = node.referenced()?.document;
  return isOnlyReference && !node.child("examples") && target?.registry.declares(target.file) === true;
}

function cluesOfCase(flatCase: FlatCase): string[] {
  const own = [...flatCase.members].flatMap(([key, member]) => {
    const clues = [`.${key}`, ...constantClues(key, member)];
    for (const shape of member.shapes)
      for (const clue of cluesBelow(shape)) clues.push(`${clue[0]}${key}.${clue.slice(1)}`);
    return clues;
  });
  return [...own, ...keysDeclaredBy(elementShapes(flatCase)).map((key) => `*${key}`)];
}

/** The clues that an object or a list gives to the object that holds it. */
const cluesBelow = memoised((shape: Shape): string[] =>
  flatCasesOf(shape).flatMap(({ members, items }) => [
    ...[...members].flatMap(([key, member]) => [`.${key}`, ...constantClues(key, member)]),
    ...keysDeclaredBy(items).map((key) => `.${key}`),
  ]),
);

function constantClues(key: string, { shapes }: CaseProperty): string[] {
  const choices = shapes[0]?.choices;
  return choices?.length === 1 ? stringClues(key, choices[0]?.value) : [];
}

/** A string with a version also gives a clue without it, so that a stale block still finds its schema. */
function stringClues(path: string, value: Json | undefined): string[] {
  if (typeof value !== "string") return [];
  const stem = tagStem(value);
  return stem === undefined ? [`=${path}=${value}`] : [`=${path}=${value}`, `~${path}=${stem}`];
}

function keysDeclaredBy(shapes: readonly Shape[]): string[] {
  return shapes.flatMap(flatCasesOf).flatMap(({ members }) => [...members.keys()]);
}

/**
 * A value's keys (`.key`), its strings (`=key=text`) and its elements' keys (`*key`), each with its weight.
 * The keys and strings one level down (`.key.inner`) tell apart schemas that share an envelope.
 */
function cluesIn(values: readonly Json[]): Map<string, number> {
  const clues = new Map<string, number>();
  for (const value of values) {
    const entries = isJsonObject(value) ? Object.entries(value) : [];
    for (const [key, member] of entries) {
      clues.set(`.${key}`, weightOfKey(key));
      for (const clue of stringCluesIn(key, member)) clues.set(clue, CONSTANT_WEIGHT);
      for (const inner of keysOfObjects([member].flat())) clues.set(`.${key}.${inner}`, weightOfKey(inner));
    }
    const members = entries.map(([, member]) => member);
    if (!members.every(isJsonObject)) continue;
    for (const key of keysOfObjects(Array.isArray(value) ? value : members))
      clues.set(`*${key}`, weightOfKey(key));
  }
  return clues;
}

function stringCluesIn(key: string, value: Json): string[] {
  if (!isJsonObject(value)) return stringClues(key, value);
  return Object.entries(value).flatMap(([inner, member]) => stringClues(`${key}.${inner}`, member));
}

function keysOfObjects(values: readonly Json[]): string[] {
  return values.slice(0, MOST_ITEMS).filter(isJsonObject).flatMap(Object.keys);
}

/** Finds the targets that share keys with a value, without visiting the rest. */
export class TargetIndex {
  readonly #byClue = new KeyedIndex<Target>();
  readonly releases: Releases;
  #byFamily: Map<string, Target[]> | undefined;

  constructor(private readonly targets: readonly Target[]) {
    for (const target of targets) this.#byClue.add(target, target.clues);
    this.releases = new Releases(targets.map(({ node }) => node.document));
  }

  declares(key: string): boolean {
    return this.#byClue.has(`.${key}`);
  }

  /** Whether some whole schema has this property. */
  declaresAtTop(key: string): boolean {
    return this.#byClue.itemsWith(`.${key}`).some(({ node }) => isWholeSchema(node));
  }

  /** The targets in which a key can have only this value. */
  withConstant(key: string, value: Json): readonly Target[] {
    return typeof value === "string" ? this.#byClue.itemsWith(`=${key}=${value}`) : [];
  }

  /** The same part in the newest version of the schema. Undefined if the target is the newest. */
  successorOf({ node }: Target): Target | undefined {
    if (this.#byFamily === undefined) {
      this.#byFamily = new Map();
      for (const target of this.targets) appendTo(this.#byFamily, familyOf(target.node), target);
    }
    const family = this.#byFamily.get(familyOf(node)) ?? [];
    const [newest] = family.toSorted((left, right) => newestFirst(left.node, right.node));
    return newest && newestFirst(newest.node, node) < 0 ? newest : undefined;
  }

  /** Each target that shares a clue with the values, with the weight of all that it shares. */
  resembling(values: readonly Json[]): [target: Target, weight: number][] {
    return this.#byClue.weigh([...cluesIn(values)].map(([clue, weight]) => [[clue], weight]));
  }
}
