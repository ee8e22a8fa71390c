import { appendTo } from "./collections.js";

/** A list of up to this many items is quicker to search than to index. */
export const LONGEST_UNINDEXED = 16;

/** Finds the items of a long list by their keys. An item whose keys are `undefined` matches every search. */
export class ListIndex<Item> {
  readonly #byKey = new Map<unknown, number[]>();
  readonly #unkeyed: number[] = [];

  constructor(
    private readonly items: readonly Item[],
    keysOf: (item: Item) => Iterable<unknown> | undefined,
  ) {
    for (const [position, item] of items.entries()) {
      const keys = keysOf(item);
      if (keys === undefined) this.#unkeyed.push(position);
      for (const key of keys ?? []) appendTo(this.#byKey, key, position);
    }
  }

  /** The items that have one of these keys, in the order of the list. All items, if `keys` is `undefined`. */
  find(keys: Iterable<unknown> | undefined): readonly Item[] {
    if (keys === undefined || this.#unkeyed.length === this.items.length) return this.items;
    const positions = new Set([...keys].flatMap((key) => this.#byKey.get(key) ?? []).concat(this.#unkeyed));
    return [...positions].sort((left, right) => left - right).map((position) => this.items[position] as Item);
  }
}

/** How many of the lists hold each key, the most frequent first: `[["a", "b"], ["b"]]` gives b → 2, a → 1. */
export function frequenciesIn<Key>(lists: readonly Iterable<Key>[]): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const list of lists) for (const key of new Set(list)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return new Map([...counts].sort(([, left], [, right]) => right - left));
}
