import { pointerOf } from "../../data/pointer.js";
import type { Span } from "../../findings/source.js";
import type { DataKey } from "../template/data-path.js";

/** The log is kept in pages of this length, because a single array would be copied each time it grew. */
const PAGE_LENGTH = 4096;

/**
 * The position of each value of a return. Only a fault needs a position, so entries are written to flat arrays
 * and indexed on first use. An object for each cell would make a long table slow.
 */
export class SpanLog {
  readonly #byPointer = new Map<string, Span>();
  /** Each entry is its start, its end, the number of its keys, and those keys. */
  readonly #pages: DataKey[][] = [];

  /** Notes the span of the value that the first `depth` keys lead to. */
  add(keys: readonly DataKey[], depth: number, { start, end }: Span): void {
    if ((this.#pages.at(-1)?.length ?? PAGE_LENGTH) >= PAGE_LENGTH) this.#pages.push([]);
    const page = this.#pages.at(-1) as DataKey[];
    page.push(start, end, depth);
    for (let index = 0; index < depth; index++) page.push(keys[index] as DataKey);
  }

  spanAt(pointer: string): Span | undefined {
    for (const page of this.#pages.splice(0)) this.#index(page);
    return this.#byPointer.get(pointer);
  }

  #index(page: readonly DataKey[]): void {
    for (let entry = 0; entry < page.length; ) {
      const [start, end, depth] = page.slice(entry, entry + 3) as [number, number, number];
      const next = entry + 3 + depth;
      this.#byPointer.set(pointerOf(page.slice(entry + 3, next)), { start, end });
      entry = next;
    }
  }
}
