import type { SchemaNode } from "../../schema/types.js";
import type { Both } from "../types.js";
import type { Universe } from "../view/universe.js";

export type Resemblance<Item> = (before: Item, after: Item) => boolean;
export type Matched<Item> = Both<Item | undefined>;

/** Pairs up two lists, by the strongest resemblance first. What is left over is matched with nothing. */
export function matchUp<Item>(
  lists: Both<readonly Item[]>,
  resemblances: readonly Resemblance<Item>[],
): Matched<Item>[] {
  const unmatched = new Set(lists.before);
  const partners = new Map<Item, Item>();
  for (const resembles of resemblances) {
    for (const after of lists.after) {
      if (partners.has(after)) continue;
      const before = firstIn(unmatched, (candidate) => resembles(candidate, after));
      if (before === undefined) continue;
      partners.set(after, before);
      unmatched.delete(before);
    }
  }
  return [
    ...lists.after.map((after) => ({ before: partners.get(after), after })),
    ...[...unmatched].map((before) => ({ before, after: undefined })),
  ];
}

function firstIn<Item>(items: Iterable<Item>, test: (item: Item) => boolean): Item | undefined {
  for (const item of items) if (test(item)) return item;
  return undefined;
}

/** The two strongest resemblances: written alike with the same words, and written alike. */
export function likenesses<Item>(
  universe: Universe,
  nodeOf: (item: Item) => SchemaNode | undefined,
): Resemblance<Item>[] {
  return [universe.identical, universe.alike].map((sameness) => (before, after) => {
    const [ours, theirs] = [nodeOf(before), nodeOf(after)];
    return ours !== undefined && theirs !== undefined && sameness.holds(ours, theirs);
  });
}
