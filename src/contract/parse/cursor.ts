import type { CompiledTemplate, LoopRange, Slot } from "../template/compiled-template.js";
import type { TemplateLoop } from "../template/data-path.js";

/** The parser's position in the template: the last slot that matched, and the current item of each loop. */
export class TemplateCursor {
  current: Slot | undefined;
  /**
   * The last heading that matched. Undefined before the first one; `null` under a heading that the template
   * lacks.
   */
  section: Slot | undefined | null;
  /** Set when an unread paragraph follows the current slot. That ends a list. */
  isInterrupted = false;
  readonly indexes = new Map<TemplateLoop, number>();
  /** Each new item of a loop gets a new pass number, so a slot seen in the previous item counts as not seen. */
  readonly #passes = new Map<TemplateLoop, number>();
  readonly #seenInPass = new Map<Slot, number>();
  #passCount = 0;

  /** @param isRuledOut Whether a slot is in the branch of an `eq` test that the values so far did not take. */
  constructor(
    readonly template: CompiledTemplate,
    private readonly isRuledOut: (slot: Slot) => boolean,
  ) {}

  /** Whether a slot has matched. In a loop, only the current item counts. */
  hasSeen(slot: Slot): boolean {
    return this.#seenInPass.get(slot) === this.#passOf(slot);
  }

  markSeen(slot: Slot): void {
    this.#seenInPass.set(slot, this.#passOf(slot));
  }

  isInSection(slot: Slot): boolean {
    return this.section !== null && slot.sections.includes(this.section) && this.canReach(slot);
  }

  /** Whether the parser is inside every loop that surrounds a slot. */
  isInside(slot: Slot): boolean {
    return slot.loops.every((loop) => this.#isActive(loop));
  }

  /** False for a slot inside a loop that starts with a heading or a table, until that heading or table is found. */
  canReach(slot: Slot): boolean {
    return slot.loops.every(
      (loop) => this.#isActive(loop) || slot.order === this.#rangeOf(loop).first || !this.#hasOpener(loop),
    );
  }

  nearest(test: (slot: Slot) => boolean): Slot | undefined {
    const { template, current } = this;
    const likely =
      template.testsValues && template.nearest(current, (slot) => !this.isRuledOut(slot) && test(slot));
    return likely || template.nearest(current, test);
  }

  /**
   * Moves to a slot. Going back to the start of a loop begins its next item.
   * @param chosen The items that row numbers on the line name: `Cluster 2` → index 1.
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
