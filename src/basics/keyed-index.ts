import { appendTo } from "./collections.js";

/** Finds the items that have some of a set of keys, without visiting the rest. */
export class KeyedIndex<Item> {
  readonly #items: Item[] = [];
  /** For each key, the places of its items in `#items`. Summing by place is much faster than in a map. */
  readonly #places = new Map<string, number[]>();

  add(item: Item, keys: Iterable<string>): void {
    const place = this.#items.push(item) - 1;
    for (const key of keys) appendTo(this.#places, key, place);
  }

  has(key: string): boolean {
    return this.#places.has(key);
  }

  itemsWith(key: string): Item[] {
    return (this.#places.get(key) ?? []).map((place) => this.#items[place] as Item);
  }

  /**
   * Each item that has a key of some group, with the summed weight of those groups, in the order that they were met.
   * @param groups Each weight is above zero. It counts once, however many of the group's keys an item has.
   */
  weigh(groups: Iterable<readonly [keys: Iterable<string>, weight: number]>): [item: Item, weight: number][] {
    const sums = new Float64Array(this.#items.length);
    const lastGroups = new Uint32Array(this.#items.length);
    const met: number[] = [];
    let group = 0;
    for (const [keys, weight] of groups) {
      group++;
      for (const key of keys) {
        for (const place of this.#places.get(key) ?? []) {
          if (lastGroups[place] === group) continue;
          if (lastGroups[place] === 0) met.push(place);
          lastGroups[place] = group;
          sums[place] = (sums[place] as number) + weight;
        }
      }
    }
    return met.map((place) => [this.#items[place] as Item, sums[place] as number]);
  }
}
