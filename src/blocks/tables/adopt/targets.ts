import { appendTo, reachableFrom } from "../../../basics/collections.js";
import { KeyedIndex } from "../../../basics/keyed-index.js";
import { isJsonObject } from "../../../data/json.js";
import { keysOfPointer } from "../../../data/pointer.js";
import { entryAround, pointerInSchema } from "../../../schema/entries.js";
import { shapeOf } from "../../../schema/shape-of.js";
import type { SchemaNode } from "../../../schema/types.js";
import { entriesOf, subschemasUnder } from "../../../schema/walk.js";
import { familyOfFile } from "../../adopt/hints.js";
import { weightOfKey } from "../../adopt/words.js";
import { schemaValueOf } from "../fields.js";

const DEFINITIONS = ["$defs", "definitions"];
const OF_A_VALUE = ["properties", "patternProperties", "additionalProperties", "items", "prefixItems"];
const OF_A_CASE = ["allOf", "oneOf", "anyOf", "then", "else"];

/** A part of a schema, with the property names or the values that a table of it would list. */
export interface ListingTarget {
  readonly node: SchemaNode;
  readonly names: readonly string[];
}

export function listingTargetsIn(root: SchemaNode): ListingTarget[] {
  const referredTo = (node: SchemaNode): SchemaNode[] => {
    const target = node.referenced();
    if (target === undefined) return [];
    if (target.document === root.document)
      return (entryAround(target)?.node ?? root) === root ? [target] : [];
    // A walk from the top of that file would miss a schema under a key that is no keyword, as in `other.json#/linux`.
    const { registry, file } = target.document;
    const [key] = keysOfPointer(pointerInSchema(target));
    return registry.declares(file) && key !== undefined && ![...DEFINITIONS, ...OF_A_VALUE].includes(key)
      ? [target]
      : [];
  };
  const inside = (node: SchemaNode): SchemaNode[] => [
    ...DEFINITIONS.flatMap((keyword) => entriesOf(node.child(keyword)).map(([, definition]) => definition)),
    ...[...OF_A_VALUE, ...OF_A_CASE].flatMap((keyword) => subschemasUnder(node, keyword)),
    ...referredTo(node),
  ];
  return reachableFrom(root, inside).flatMap((node) => {
    // A lone condition describes no value of its own.
    if (!isJsonObject(node.value) || ("if" in node.value && node.parent?.pointer.endsWith("/allOf")))
      return [];
    const { object, listedChoices = [] } = schemaValueOf(shapeOf(node));
    const values = listedChoices.length > 1 ? listedChoices.map(({ value }) => String(value)) : [];
    const names = object.byName.size > 0 ? [...object.byName.keys()] : values;
    return names.length === 0 ? [] : { node, names };
  });
}

/** Finds the targets that share names with a table, without visiting the rest. */
export class ListingTargets {
  readonly #byName = new KeyedIndex<SchemaNode>();
  readonly #byFamily = new Map<string, SchemaNode[]>();

  constructor(targets: readonly ListingTarget[]) {
    for (const [document, node] of new Map(targets.map(({ node }) => [node.document, node])))
      appendTo(this.#byFamily, familyOfFile(document), node);
    // Several files may lead to one node.
    for (const { node, names } of new Map(targets.map((target) => [target.node, target])).values())
      this.#byName.add(node, names);
  }

  /** The targets that have some of the names, with the weight of those. Each has at least a third of the greatest. */
  sharing(names: readonly string[]): Map<SchemaNode, number> {
    const weights = this.#byName.weigh(names.map((name) => [keysOf(name), weightOfKey(name)]));
    const most = weights.reduce((heaviest, [, weight]) => Math.max(heaviest, weight), 0);
    return new Map(weights.filter(([, weight]) => weight * 3 >= most));
  }

  /** One target from each version of a file. */
  filesOfFamily(family: string): SchemaNode[] {
    return this.#byFamily.get(family) ?? [];
  }

  sharesAny(names: readonly string[]): boolean {
    return names.some((name) => keysOf(name).some((key) => this.#byName.has(key)));
  }
}

/** `shelf.width` may start at the object that has `shelf`, or at `shelf` itself. */
function keysOf(name: string): string[] {
  return [name, ...name.split(/\[\w*\]\.?|\./)];
}
