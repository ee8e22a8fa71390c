import type { SchemaNode } from "../../schema/types.js";
import type { Topic } from "../proof/demand.js";
import type { DifferenceKind, Words } from "../rules.js";
import type { Both, SideName } from "../types.js";
import type { Case } from "../view/choices.js";
import type { View } from "../view/view.js";
import type { Label } from "./label.js";

/** The two versions of the schema for one place in a document. */
export interface Sides extends Both<View> {
  readonly label: Label;
  /** Where each is written, for what has no place of its own. */
  readonly origin: Partial<Both<SchemaNode | undefined>>;
  /** The test of the `if` that leads here. */
  readonly given?: Both<readonly SchemaNode[]>;
  /** Set where a schema only tests a value, as under `not`, so that its `properties` declare nothing. */
  readonly isTest?: boolean;
  /** Set where one version spells as a union what the other does not. */
  readonly isReshaped?: boolean;
}

/** Something that changed, with no word on how bad it is. */
export interface Difference extends Partial<Words> {
  readonly kind: DifferenceKind;
  /** The demands that it has a bearing on. */
  readonly topics: readonly Topic[];
  /** Where it is written: in the new version, unless it is only in the old. */
  readonly node: SchemaNode | undefined;
  /** The branch in which to look for a witness. */
  readonly branch?: SchemaNode;
}

/** The way from a pair to the pair of two of its subschemas. */
export interface Link<Target = Sides> {
  readonly target: Target;
  readonly topics: readonly Topic[];
  readonly isMember?: boolean;
  /** For a branch: what holds on taking it, given which version wrote the document. */
  enter?(writer: SideName): Case;
}

export interface Pair extends Sides {
  readonly differences: Difference[];
  readonly links: Link<Pair>[];
}

/** A topic that every demand of a pair has. */
export const ANY_TOPIC = "anything";
/** A topic that every demand on a member has. */
export const ANY_MEMBER = "any member";

/** Says what changed in one family of keywords, and which subschemas correspond. */
export type Comparer = (sides: Sides) => (Difference | Link)[];

/** The sides for subschemas that judge the same value as `outer`. */
export function beside(outer: Sides, nodes: Both<SchemaNode | undefined>, label: Label): Sides {
  const viewOf = (side: SideName): View => {
    const { universe, parts, shadows } = outer[side];
    return universe.of([nodes[side] ?? []].flat(), [...parts, ...shadows]);
  };
  const origin = { before: nodes.before ?? outer.origin.before, after: nodes.after ?? outer.origin.after };
  return { before: viewOf("before"), after: viewOf("after"), label, origin, isTest: outer.isTest };
}
