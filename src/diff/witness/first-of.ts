/** The first `count` items of a lazy sequence. It computes no others. */
export function* firstOf<Item>(items: Iterable<Item>, count: number): Generator<Item> {
  let left = count;
  for (const item of items) {
    yield item;
    if (--left <= 0) return;
  }
}
