import type { SchemaNode } from "../../schema/types.js";
import type { Topic } from "../proof/demand.js";
import type { DifferenceKind, MessageParts } from "../rules.js";
import { ruleFor } from "../rules.js";
import type { Both, SideName } from "../types.js";
import { both, present } from "../types.js";
import type { ChoiceCase } from "../view/choices.js";
import type { View } from "../view/view.js";
import type { Label } from "./label.js";

/** The two versions of the schema for one place in a document. */
export interface PairSides extends Both<View> {
  readonly label: Label;
  /** Where each version is written. A difference with no keyword of its own is reported here. */
  readonly origin: Partial<Both<SchemaNode | undefined>>;
  /** The test of the `if` that leads here. */
  readonly given?: Both<readonly SchemaNode[]>;
  /** Set where a schema only tests a value, as under `not`, so that its `properties` declare nothing. */
  readonly isTest?: boolean;
  /** Set where only one version is a union, as with `type: "string"` and `anyOf: [{ type: "string" }, …]`. */
  readonly isReshaped?: boolean;
}

/** Something that changed, before it has a verdict. */
export interface Difference extends Partial<MessageParts> {
  readonly kind: DifferenceKind;
  /** It may be the cause of an unproved demand that shares one of these topics. */
  readonly topics: readonly Topic[];
  /** Where it is written: in the new version, unless it is only in the old. */
  readonly node: SchemaNode | undefined;
  /** The branch in which to look for a witness. */
  readonly branch?: SchemaNode;
  /** For a keyword that the standard ignores and common validators apply: where each version writes it. */
  readonly disputed?: { readonly keyword: string } & Both<readonly SchemaNode[]>;
}

/** The way from a pair to the pair of two of its subschemas. */
export interface Link<Target = PairSides> {
  readonly target: Target;
  readonly topics: readonly Topic[];
  readonly isMember?: boolean;
  /** For a branch: the schemas that a value passes and fails when it takes the branch. */
  enter?(writer: SideName): ChoiceCase;
}

/** Two sides that have been compared: what differs right there, and the way to their subschemas. */
export interface Pair extends PairSides {
  readonly differences: Difference[];
  readonly links: Link<Pair>[];
}

/** A topic that every demand of a pair has. */
export const ANY_TOPIC = "anything";
/** A topic that every demand on a member has. */
export const ANY_MEMBER = "any member";

/** Says what changed in one family of keywords, and which subschemas correspond. */
export type Comparer = (sides: PairSides) => (Difference | Link)[];

/** The sides for a branch or a `then`, which applies to the same value as `outer`. */
export function beside(outer: PairSides, nodes: Both<SchemaNode | undefined>, label: Label): PairSides {
  const views = both((side) => {
    const { universe, parts, shadows } = outer[side];
    return universe.of(present(nodes[side]), [...parts, ...shadows]);
  });
  const origin = both((side) => nodes[side] ?? outer.origin[side]);
  return { ...views, label, origin, isTest: outer.isTest };
}

/** The pairs that a pair's links lead to, itself included, the nearest first. */
export function pairsFrom(start: Pair, follows: (link: Link<Pair>) => boolean = () => true): Pair[] {
  const pairs = new Set([start]);
  for (const { links } of pairs) for (const link of links) if (follows(link)) pairs.add(link.target);
  return [...pairs];
}

/** The differences at a pair and below it that are not mere annotations. */
export function constrainingDifferencesFrom(start: Pair): Difference[] {
  return pairsFrom(start)
    .flatMap(({ differences }) => differences)
    .filter(({ kind }) => ruleFor(kind).effect !== "nothing");
}
