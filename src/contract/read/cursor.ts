import type { Extent, Outline, Stop } from "../outline.js";
import type { Loop } from "../place.js";

/** Where a reader stands in a layout: the last stop that it matched, and the item that each loop is at. */
export class Cursor {
  current: Stop | undefined;
  /** The last heading matched; `null` under one that the template lacks. */
  section: Stop | undefined | null;
  /** Set when a paragraph that nothing reads has come after the current stop, which ends a list. */
  isInterrupted = false;
  readonly indexes = new Map<Loop, number>();
  /** Each pass through a loop's body has a number of its own, so that what it saw is forgotten with it. */
  readonly #passes = new Map<Loop, number>();
  readonly #seenInPass = new Map<Stop, number>();
  #passCount = 0;

  constructor(readonly outline: Outline) {}

  /** Whether a stop has been matched, within the current item if it is in a loop. */
  hasSeen(stop: Stop): boolean {
    return this.#seenInPass.get(stop) === this.#passOf(stop);
  }

  markSeen(stop: Stop): void {
    this.#seenInPass.set(stop, this.#passOf(stop));
  }

  isInSection(stop: Stop): boolean {
    return this.section !== null && stop.sections.includes(this.section) && this.canReach(stop);
  }

  /** Whether the reader is in an item of each of a stop's loops. */
  isInside(stop: Stop): boolean {
    return stop.loops.every((loop) => this.#isActive(loop));
  }

  /** A loop that opens with a heading or a table can only be entered there. */
  canReach(stop: Stop): boolean {
    return stop.loops.every(
      (loop) => this.#isActive(loop) || stop.order === this.#extentOf(loop).first || !this.#hasFirmLead(loop),
    );
  }

  nearest(test: (stop: Stop) => boolean): Stop | undefined {
    return this.outline.nearest(this.current, test);
  }

  /**
   * Moves to a stop, starting a new item of the loop that it repeats.
   * @param chosen The indexes that the line's own row numbers choose.
   * @returns The loops that have moved to another item.
   */
  moveTo(stop: Stop, chosen?: ReadonlyMap<Loop, number>): Loop[] {
    const repeated = stop.loops.findLast((loop) => this.#isActive(loop));
    const moved: Loop[] = [];
    for (const loop of stop.loops) {
      const before = moved.length === 0 && this.#isActive(loop) ? this.indexes.get(loop) : undefined;
      const step = loop === repeated && this.#repeats(loop, stop) ? 1 : 0;
      const index = chosen?.get(loop) ?? (before === undefined ? 0 : before + step);
      if (index === before) continue;
      this.indexes.set(loop, index);
      this.#passes.set(loop, ++this.#passCount);
      moved.push(loop);
    }
    this.current = stop;
    this.isInterrupted = false;
    this.markSeen(stop);
    if (stop.slot.kind === "heading") this.section = stop;
    return moved;
  }

  #repeats(loop: Loop, stop: Stop): boolean {
    if (this.#hasFirmLead(loop)) return stop.order === this.#extentOf(loop).first;
    return stop.order <= (this.current?.order ?? -1);
  }

  #hasFirmLead(loop: Loop): boolean {
    const { first, last } = this.#extentOf(loop);
    const [lead, tail] = [this.outline.stops[first], this.outline.stops[last]];
    const isAlwaysShown = lead?.guards.every((guard) => tail?.guards.includes(guard)) ?? false;
    return isAlwaysShown && lead?.loops.at(-1) === loop && ["heading", "table"].includes(lead.slot.kind);
  }

  #isActive(loop: Loop): boolean {
    return this.current?.loops.includes(loop) ?? false;
  }

  #extentOf(loop: Loop): Extent {
    return this.outline.extents.get(loop) as Extent;
  }

  #passOf({ loops }: Stop): number {
    const loop = loops.at(-1);
    if (!loop) return 0;
    return this.#isActive(loop) ? (this.#passes.get(loop) as number) : -1;
  }
}
