import type { Json } from "../data/json.js";
import type { Block } from "./layout.js";
import { type Guard, type Loop, type Place, valueAtPlace } from "./place.js";

/** Where a walk through a layout stands in the data, and the lines that it has written. */
export class Writer {
  readonly indexes = new Map<Loop, number>();
  readonly #lines: string[] = [];
  #needsGap = false;

  /** @param root The data; without it the walk writes the blank. */
  constructor(readonly root: Json | undefined) {}

  get isBlank(): boolean {
    return this.root === undefined;
  }

  valueAt(place: Place): Json | undefined {
    return valueAtPlace(this.root, place, this.indexes);
  }

  /** A blank shows every place that its variant has. */
  has(place: Place): boolean {
    return this.isBlank ? !place.isForeign : this.valueAt(place) !== undefined;
  }

  holds(guards: readonly Guard[]): boolean {
    return guards.every(({ place, state }) => this.has(place) === (state !== "absent"));
  }

  /** Calls back once for each item, or once in a blank. Undefined: there is no array. */
  forEachItem(loop: Loop, visit: () => void): number | undefined {
    const items = this.isBlank && !loop.place.isForeign ? [null] : this.valueAt(loop.place);
    if (!Array.isArray(items)) return undefined;
    for (let index = 0; index < items.length; index++) {
      this.indexes.set(loop, index);
      visit();
    }
    return items.length;
  }

  /** Visits the slots and gaps that the loops and conditions let through. */
  walk(blocks: readonly Block[], visit: (block: Exclude<Block, { kind: "each" | "if" }>) => void): void {
    for (const block of blocks) {
      if (block.kind === "each") {
        const count = this.forEachItem(block.loop, () => this.walk(block.body, visit));
        if (count === 0) this.walk(block.otherwise, visit);
      } else if (block.kind !== "if") visit(block);
      else if (!this.has(block.place)) this.walk(block.otherwise, visit);
      else if (!block.entersValue || this.valueAt(block.place) !== null) this.walk(block.body, visit);
    }
  }

  write(line: string): void {
    if (this.#needsGap && this.#lines.length > 0) this.#lines.push("");
    this.#needsGap = false;
    this.#lines.push(line);
  }

  /** Asks for a blank line before the next one. Several in a row make one. */
  gap(): void {
    this.#needsGap = true;
  }

  toString(): string {
    return `${this.#lines.join("\n")}\n`;
  }
}
