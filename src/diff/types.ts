import type { Codec } from "../contract/types.js";
import type { Json } from "../data/json.js";
import type { Fault } from "../findings/finding.js";
import type { SchemaNode } from "../schema/types.js";
import type { Verdict } from "./verdict.js";

/** One version of a schema. It may have dead references but no other error, and needs a registry of its own. */
export interface Side {
  readonly node: SchemaNode;
  /** Markdown is compared when both sides have one. */
  readonly codec?: Codec;
}

export const SIDES = ["before", "after"] as const;

export type SideName = (typeof SIDES)[number];
export type Both<Item> = Readonly<Record<SideName, Item>>;

/** `backward` asks whether the new schema accepts the old one's documents, and `forward` the reverse. */
export type Direction = "backward" | "forward";

export interface DiffOptions {
  readonly direction?: Direction | "full" | undefined;
}

export interface Change {
  /** In the file of `node`. */
  readonly pointer: string;
  readonly impact: Verdict;
  readonly message: string;
  /** A whole document that one version accepts and the other refuses. */
  readonly witness?: Json;
  /** The direction in which the change is breaking or unknown. */
  readonly direction?: Direction;
  /** The version in which `node` stands: `before` for what was removed. */
  readonly side: SideName;
  readonly node: SchemaNode;
  /** Set if other validators read the changed keyword differently from the standard. */
  readonly warning?: Fault;
}

export interface SchemaDiff {
  readonly verdict: Verdict;
  /** The worst first. */
  readonly changes: Change[];
}

/** The version whose documents are in question, and the one that has to accept them. */
export const ROLES: Readonly<Record<Direction, { readonly writer: SideName; readonly reader: SideName }>> = {
  backward: { writer: "before", reader: "after" },
  forward: { writer: "after", reader: "before" },
};

export function otherThan(side: SideName): SideName {
  return side === "before" ? "after" : "before";
}

export function both<Item>(make: (side: SideName) => Item): Both<Item> {
  return { before: make("before"), after: make("after") };
}

/** Drops `undefined`: `present(undefined, node)` is `[node]`. */
export function present<Item>(...items: (Item | undefined)[]): Item[] {
  return items.filter((item) => item !== undefined);
}
