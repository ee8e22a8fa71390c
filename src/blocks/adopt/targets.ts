import { appendTo, reachableFrom } from "../../basics/collections.js";
import { isJsonObject, type Json } from "../../data/json.js";
import { entryAround } from "../../schema/entries.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import type { Shape } from "../../schema/shape.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";
import { entriesOf, subschemasUnder } from "../../schema/walk.js";
import { elementShapes, type FlatCase, flatCasesOf } from "./cases.js";
import { MOST_ITEMS } from "./evidence.js";
import { familyOf, type Hints, hintsOfNode, newestFirst } from "./hints.js";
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
  /** The keys and constants by which `TargetIndex` finds this target: see `cluesIn`. */
  readonly clues: ReadonlySet<string>;
}

export function targetFor(node: SchemaNode): Target {
  const shape = shapeOf(node);
  return { node, shape, name: hintsOfNode(node), clues: new Set(flatCasesOf(shape).flatMap(cluesOfCase)) };
}

/** A whole schema, its definitions, and the values of its properties at any depth. */
export function targetsIn(root: SchemaNode): Target[] {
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
    .map(targetFor)
    .filter(({ clues }) => clues.size > 0);
}

/** Whether a node is only a `$ref` to another target, which has the better name. */
function isAlias(node: SchemaNode): boolean {
  const isOnlyReference = Object.keys(constraintsOf(node)).join() === "$ref";
  const target = node.referenced()?.document;
  return isOnlyReference && !node.child("examples") && target?.registry.declares(target.file) === true;
}

function cluesOfCase(flatCase: FlatCase): string[] {
  const own = [...flatCase.members].flatMap(([key, { shapes }]) => {
    const [only, ...others] = shapes[0]?.choices ?? [];
    const constant = typeof only?.value === "string" && others.length === 0 ? [`=${key}=${only.value}`] : [];
    const inner = shapes
      .flatMap(flatCasesOf)
      .flatMap(({ members, items }) => [...members.keys(), ...keysDeclaredBy(items)]);
    return [`.${key}`, ...constant, ...inner.map((innerKey) => `.${key}.${innerKey}`)];
  });
  return [...own, ...keysDeclaredBy(elementShapes(flatCase)).map((key) => `*${key}`)];
}

function keysDeclaredBy(shapes: readonly Shape[]): string[] {
  return shapes.flatMap(flatCasesOf).flatMap(({ members }) => [...members.keys()]);
}

/**
 * A value's keys (`.key`), its strings (`=key=text`) and its elements' keys (`*key`), each with its weight.
 * The keys one level down (`.key.inner`) tell apart schemas that share an envelope.
 */
function cluesIn(values: readonly Json[]): Map<string, number> {
  const clues = new Map<string, number>();
  for (const value of values) {
    const entries = isJsonObject(value) ? Object.entries(value) : [];
    for (const [key, member] of entries) {
      clues.set(`.${key}`, weightOfKey(key));
      if (typeof member === "string") clues.set(`=${key}=${member}`, CONSTANT_WEIGHT);
      for (const inner of keysOfObjects([member].flat())) clues.set(`.${key}.${inner}`, weightOfKey(inner));
    }
    const members = entries.map(([, member]) => member);
    if (!members.every(isJsonObject)) continue;
    for (const key of keysOfObjects(Array.isArray(value) ? value : members))
      clues.set(`*${key}`, weightOfKey(key));
  }
  return clues;
}

function keysOfObjects(values: readonly Json[]): string[] {
  return values.slice(0, MOST_ITEMS).filter(isJsonObject).flatMap(Object.keys);
}

/** Finds the targets that share keys with a value, without visiting the rest. */
export class TargetIndex {
  readonly #byClue = new Map<string, Target[]>();
  #byFamily: Map<string, Target[]> | undefined;

  constructor(private readonly targets: readonly Target[]) {
    for (const target of targets) for (const clue of target.clues) appendTo(this.#byClue, clue, target);
  }

  declares(key: string): boolean {
    return this.#byClue.has(`.${key}`);
  }

  /** The targets in which a key can have only this value. */
  withConstant(key: string, value: Json): readonly Target[] {
    return (typeof value === "string" && this.#byClue.get(`=${key}=${value}`)) || [];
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
  resembling(values: readonly Json[]): Map<Target, number> {
    const weights = new Map<Target, number>();
    for (const [clue, weight] of cluesIn(values)) {
      for (const target of this.#byClue.get(clue) ?? [])
        weights.set(target, (weights.get(target) ?? 0) + weight);
    }
    return weights;
  }
}
