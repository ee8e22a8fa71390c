import { pointerOf } from "../../data/pointer.js";
import type { Span } from "../../findings/source.js";
import type { Key } from "../place.js";

/**
 * Where each value of a return stands. A clean return never asks, so entries are only written down: in flat
 * lists, because an object for each cell would keep the garbage collector busy on a long table.
 */
export class SpanLog {
  readonly #byPointer = new Map<string, Span>();
  /** Three for each entry: its start, its end, and how many of `#keys` are its own. */
  #numbers: number[] = [];
  #keys: Key[] = [];

  /** Notes the span of the value that the first `depth` keys lead to. */
  add(keys: readonly Key[], depth: number, { start, end }: Span): void {
    this.#numbers.push(start, end, depth);
    for (let index = 0; index < depth; index++) this.#keys.push(keys[index] as Key);
  }

  spanAt(pointer: string): Span | undefined {
    if (this.#numbers.length > 0) this.#index();
    return this.#byPointer.get(pointer);
  }

  #index(): void {
    let firstKey = 0;
    for (let entry = 0; entry < this.#numbers.length; entry += 3) {
      const [start = 0, end = 0, depth = 0] = this.#numbers.slice(entry, entry + 3);
      this.#byPointer.set(pointerOf(this.#keys.slice(firstKey, firstKey + depth)), { start, end });
      firstKey += depth;
    }
    this.#numbers = [];
    this.#keys = [];
  }
}
