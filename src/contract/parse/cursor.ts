import type { CompiledTemplate, LoopRange, Slot } from "../template/compiled-template.js";
import type { TemplateLoop } from "../template/data-path.js";

/** Where a reader stands in a layout: the last stop that it matched, and the item that each loop is at. */
export class TemplateCursor {
  current: Slot | undefined;
  /** The last heading matched; `null` under one that the template lacks. */
  section: Slot | undefined | null;
  /** Set when a paragraph that nothing reads has come after the current stop, which ends a list. */
  isInterrupted = false;
  readonly indexes = new Map<TemplateLoop, number>();
  /** Each pass through a loop's body has a number of its own, so that what it saw is forgotten with it. */
  readonly #passes = new Map<TemplateLoop, number>();
  readonly #seenInPass = new Map<Slot, number>();
  #passCount = 0;

  constructor(readonly template: CompiledTemplate) {}

  /** Whether a stop has been matched, within the current item if it is in a loop. */
  hasSeen(slot: Slot): boolean {
    return this.#seenInPass.get(slot) === this.#passOf(slot);
  }

  markSeen(slot: Slot): void {
    this.#seenInPass.set(slot, this.#passOf(slot));
  }

  isInSection(slot: Slot): boolean {
    return this.section !== null && slot.sections.includes(this.section) && this.canReach(slot);
  }

  /** Whether the reader is in an item of each of a stop's loops. */
  isInside(slot: Slot): boolean {
    return slot.loops.every((loop) => this.#isActive(loop));
  }

  /** A loop that opens with a heading or a table can only be entered there. */
  canReach(slot: Slot): boolean {
    return slot.loops.every(
      (loop) => this.#isActive(loop) || slot.order === this.#rangeOf(loop).first || !this.#hasOpener(loop),
    );
  }

  nearest(test: (slot: Slot) => boolean): Slot | undefined {
    return this.template.nearest(this.current, test);
  }

  /**
   * Moves to a stop, starting a new item of the loop that it repeats.
   * @param chosen The indexes that the line's own row numbers choose.
   * @returns The loops that have moved to another item.
   */
  moveTo(slot: Slot, chosen?: ReadonlyMap<TemplateLoop, number>): TemplateLoop[] {
    const repeated = slot.loops.findLast((loop) => this.#isActive(loop));
    const moved: TemplateLoop[] = [];
    for (const loop of slot.loops) {
      const before = moved.length === 0 && this.#isActive(loop) ? this.indexes.get(loop) : undefined;
      const step = loop === repeated && this.#repeats(loop, slot) ? 1 : 0;
      const index = chosen?.get(loop) ?? (before === undefined ? 0 : before + step);
      if (index === before) continue;
      this.indexes.set(loop, index);
      this.#passes.set(loop, ++this.#passCount);
      moved.push(loop);
    }
    this.current = slot;
    this.isInterrupted = false;
    this.markSeen(slot);
    if (slot.element.kind === "heading") this.section = slot;
    return moved;
  }

  #repeats(loop: TemplateLoop, slot: Slot): boolean {
    if (this.#hasOpener(loop)) return slot.order === this.#rangeOf(loop).first;
    return slot.order <= (this.current?.order ?? -1);
  }

  #hasOpener(loop: TemplateLoop): boolean {
    const { first, last } = this.#rangeOf(loop);
    const [lead, tail] = [this.template.slots[first], this.template.slots[last]];
    const isAlwaysShown =
      lead?.conditions.every((condition) => tail?.conditions.includes(condition)) ?? false;
    return isAlwaysShown && lead?.loops.at(-1) === loop && ["heading", "table"].includes(lead.element.kind);
  }

  #isActive(loop: TemplateLoop): boolean {
    return this.current?.loops.includes(loop) ?? false;
  }

  #rangeOf(loop: TemplateLoop): LoopRange {
    return this.template.loopRanges.get(loop) as LoopRange;
  }

  #passOf({ loops }: Slot): number {
    const loop = loops.at(-1);
    if (!loop) return 0;
    return this.#isActive(loop) ? (this.#passes.get(loop) as number) : -1;
  }
}
