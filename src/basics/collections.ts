/** Stands for a result that is `undefined`, which in a slot means that there is none yet. */
const NOTHING = Symbol("nothing");
/** Functions that are memoised anew for each job would otherwise take slots without end. */
const MOST_SLOTS = 48;
let slotsTaken = 0;

/**
 * An object that holds the results of `memoised` functions itself. For a class with very many instances, that costs
 * the garbage collector far less than their entries in weak maps.
 */
export class MemoHolder {
  #results: unknown[] | undefined;

  static resultsOf(key: object): unknown[] | undefined {
    if (!(#results in key)) return undefined;
    key.#results ??= [];
    return key.#results;
  }
}

/** Remembers a function's result for as long as its argument lives. Nothing is stored if it throws. */
export function memoised<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const others = new WeakMap<Key, unknown>();
  let slot: number | undefined;
  return (key) => {
    const own = MemoHolder.resultsOf(key);
    if (own !== undefined) slot ??= slotsTaken++;
    const results = slot !== undefined && slot < MOST_SLOTS ? own : undefined;
    const known = results === undefined ? others.get(key) : results[slot as number];
    if (known !== undefined) return (known === NOTHING ? undefined : known) as Value;
    const result = compute(key);
    const stored = result === undefined ? NOTHING : result;
    if (results === undefined) others.set(key, stored);
    else results[slot as number] = stored;
    return result;
  };
}

/** Remembers only the latest result. Keeping thousands of large ones alive slows the garbage collector. */
export function memoisedLatest<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  let latest: { key: Key; value: Value } | undefined;
  return (key) => {
    if (latest?.key !== key) latest = { key, value: compute(key) };
    return latest.value;
  };
}

/** The value under a key, worked out and stored if it is not there yet. */
export function cached<Key, Value>(values: Map<Key, Value>, key: Key, compute: () => Value): Value {
  const known = values.get(key);
  if (known !== undefined || values.has(key)) return known as Value;
  const value = compute();
  values.set(key, value);
  return value;
}

export function appendTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** Everything that `next` leads to from `start`, each once, depth first and without recursion. */
export function reachableFrom<Item>(start: Item, next: (item: Item) => readonly Item[]): Item[] {
  return reachableFromAll([start], next);
}

export function reachableFromAll<Item>(
  starts: readonly Item[],
  next: (item: Item) => readonly Item[],
): Item[] {
  const seen = new Set<Item>();
  const pending = starts.toReversed();
  for (let item = pending.pop(); item !== undefined; item = pending.pop()) {
    if (seen.has(item)) continue;
    seen.add(item);
    const following = next(item);
    for (let index = following.length - 1; index >= 0; index--) pending.push(following[index] as Item);
  }
  return [...seen];
}

/** A binary search for the first item that fails the test: `[1, 3, 8]` and `n < 5` give 2. */
export function partitionPoint<Item>(items: ArrayLike<Item>, passes: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}
