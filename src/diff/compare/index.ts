import type { SchemaNode } from "../../schema/types.js";
import type { Both } from "../types.js";
import type { Universe } from "../view/universe.js";
import { compareAnnotations } from "./annotations.js";
import { compareConditions } from "./conditions.js";
import { compareConstraints, compareLimits, compareTypes, compareValues } from "./keywords.js";
import type { Label } from "./label.js";
import { compareItems, compareProperties, compareRequired } from "./members.js";
import type { Comparer, Pair, PairSides } from "./pair.js";
import { compareReshaped } from "./reshaped.js";
import { compareUnions } from "./unions.js";
import { compareValueTests } from "./value-tests.js";

const COMPARERS: readonly Comparer[] = [
  compareTypes,
  compareValues,
  compareLimits,
  compareConstraints,
  compareRequired,
  compareProperties,
  compareItems,
  compareUnions,
  compareConditions,
  compareValueTests,
  compareAnnotations,
];

/** Says what changed. A definition that is used in many places is compared once, under its shortest path. */
export class Comparison {
  readonly #pairs = new Map<string, Pair>();

  constructor(readonly universe: Universe) {}

  /** Undefined when the two are written alike. */
  start(nodes: Both<SchemaNode>, label: Label): Pair | undefined {
    const pending: Pair[] = [];
    const [before, after] = [this.universe.of([nodes.before]), this.universe.of([nodes.after])];
    const first = this.#pairOf({ before, after, label, origin: nodes }, pending);
    // `pending` grows as links are found, so the walk is breadth first.
    for (const pair of pending) {
      for (const found of compareReshaped(pair) ?? COMPARERS.flatMap((compare) => compare(pair))) {
        if ("kind" in found) pair.differences.push(found);
        else {
          const target = this.#pairOf(found.target, pending);
          if (target) pair.links.push({ ...found, target });
        }
      }
    }
    return first;
  }

  #pairOf(sides: PairSides, pending: Pair[]): Pair | undefined {
    if (this.universe.identical.holdsForEach(sides.before.parts, sides.after.parts)) return undefined;
    const ids = [sides.before, sides.after].map((view) => view.with({ shadows: [] }).id);
    const key = `${ids.join()} ${sides.isTest === true}`;
    const known = this.#pairs.get(key);
    if (known) return known;
    const pair = { ...sides, differences: [], links: [] };
    this.#pairs.set(key, pair);
    pending.push(pair);
    return pair;
  }
}
