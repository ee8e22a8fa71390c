import { ListIndex, LONGEST_UNINDEXED } from "../../basics/list-index.js";
import type { SchemaNode } from "../../schema/types.js";
import type { Both } from "../types.js";
import type { Universe } from "../view/universe.js";

/** A sign that an old item and a new one are two versions of the same thing. */
export interface Resemblance<Item> {
  holds(before: Item, after: Item): boolean;
  /** For a long list: a quick way to find the old items for which `holds` can be true. */
  searchIn?(before: readonly Item[]): (after: Item) => readonly Item[];
}

export type Matched<Item> = Both<Item | undefined>;

/** The weakest resemblance, which matches the remaining items in order. */
export const IN_ORDER = { holds: (): boolean => true };

/** Pairs up two lists, by the strongest resemblance first. What is left over is matched with nothing. */
export function matchUp<Item>(
  { work }: Universe,
  lists: Both<readonly Item[]>,
  resemblances: readonly Resemblance<Item>[],
): Matched<Item>[] {
  const unmatched = new Set(lists.before);
  const partners = new Map<Item, Item>();
  for (const { holds, searchIn } of resemblances) {
    const search = unmatched.size > LONGEST_UNINDEXED ? searchIn?.([...unmatched]) : undefined;
    for (const after of lists.after) {
      if (partners.has(after)) continue;
      for (const before of search?.(after) ?? unmatched) {
        work.count();
        if (!unmatched.has(before) || !holds(before, after)) continue;
        partners.set(after, before);
        unmatched.delete(before);
        break;
      }
    }
  }
  return [
    ...lists.after.map((after) => ({ before: partners.get(after), after })),
    ...[...unmatched].map((before) => ({ before, after: undefined })),
  ];
}

/** Finds the old items that have the same key as a new one. An item with no key is never found. */
export function searchByKey<Item>(keyOf: (item: Item) => unknown): Resemblance<Item>["searchIn"] {
  const keysOf = (item: Item): unknown[] => [keyOf(item)].filter((key) => key !== undefined);
  return (before) => {
    const index = new ListIndex(before, keysOf);
    return (after) => index.find(keysOf(after));
  };
}

/** The two strongest resemblances: the same constraints and annotations, and then the same constraints. */
export function likenesses<Item>(
  universe: Universe,
  nodeOf: (item: Item) => SchemaNode | undefined,
): Resemblance<Item>[] {
  return [universe.identical, universe.alike].map((sameness) => ({
    holds(before, after) {
      const [ours, theirs] = [nodeOf(before), nodeOf(after)];
      return ours !== undefined && theirs !== undefined && sameness.holds(ours, theirs);
    },
    searchIn: searchByKey((item) => {
      const node = nodeOf(item);
      return node && universe.fingerprints.of(node);
    }),
  }));
}
