import {
  type DataPath,
  identityOf,
  onlyOtherValue,
  type PathCondition,
  type TemplateLoop,
} from "./data-path.js";
import {
  fieldsOf,
  type HeadingElement,
  type TableElement,
  type TemplateElement,
  type TemplateNode,
} from "./elements.js";
import type { FieldSchema } from "./field-schema.js";

/** An element with its position in the template: its order, its section, and the blocks round it. */
export interface Slot<Kind extends TemplateElement = TemplateElement> {
  readonly element: Kind;
  /** Its index in `CompiledTemplate.slots`. */
  readonly order: number;
  /** Outermost first. */
  readonly loops: readonly TemplateLoop[];
  readonly conditions: readonly PathCondition[];
  /**
   * The headings that it can stand under: more than one if the heading before it is optional. Undefined means
   * no heading.
   */
  readonly sections: readonly (Slot | undefined)[];
  /** A row's table. */
  readonly table: Slot | undefined;
}

export interface LoopRange {
  /** The indexes of the loop's first and last slots. */
  readonly first: number;
  last: number;
  /** Whether an earlier loop shows the same array. Row numbers then say which item a line belongs to. */
  readonly isRepeat: boolean;
}

/** A tree that mirrors the data, with a node for each value that the template prints, whole or in part. */
export interface ShownData {
  /** The first slot that prints this value or a part of it. */
  readonly slot: Slot | undefined;
  /** One field prints all of it, as `{{json owner}}` does. */
  isWhole: boolean;
  /** An empty array prints something, such as `none` or a table header, so it differs from an absent one. */
  marksEmpty: boolean;
  readonly members: Map<string, ShownData>;
  items?: ShownData;
}

type SlotContext = Pick<Slot, "loops" | "conditions" | "table">;

export function isSlotOf<Kind extends TemplateElement["kind"]>(
  slot: Slot | undefined,
  kind: Kind,
): slot is Slot<TemplateElement & { kind: Kind }> {
  return slot?.element.kind === kind;
}

/** The loops that give a table its rows. A header with no rows means that their arrays are empty. */
export function rowLoopsOf(table: TableElement): TemplateLoop[] {
  const loopsIn = (nodes: readonly TemplateNode[]): TemplateLoop[] =>
    nodes.flatMap((node) => {
      if (node.kind === "each") return [node.loop];
      return node.kind === "if" && node.entersValue ? loopsIn(node.body) : [];
    });
  return loopsIn(table.body);
}

/** A template for one variant, ready to use. Rendering walks its `nodes`; parsing searches its `slots`. */
export class CompiledTemplate {
  #builtIndex: SlotIndex | undefined;

  constructor(
    readonly variant: string | undefined,
    readonly schema: FieldSchema,
    readonly nodes: readonly TemplateNode[],
  ) {}

  /** Every element, from the top of the template to its end. */
  get slots(): readonly Slot[] {
    return this.#index.slots;
  }

  /** The slot of the first heading. Undefined if the template starts with something else. */
  get title(): Slot<HeadingElement> | undefined {
    return this.#index.title;
  }

  get loopRanges(): ReadonlyMap<TemplateLoop, LoopRange> {
    return this.#index.loopRanges;
  }

  /** Whether any lines stand in an `{{#if (eq …)}}` block. */
  get testsValues(): boolean {
    return this.#index.testsValues;
  }

  /** Which parts of the data the template prints. */
  get shown(): ShownData {
    return this.#index.shown;
  }

  shownAt(path: DataPath): ShownData | undefined {
    return path.steps.reduce<ShownData | undefined>(
      (shown, step) => (typeof step === "string" ? shown?.members.get(step) : shown?.items),
      this.shown,
    );
  }

  /** Whether another loop shows the same array. */
  isJoined(loop: TemplateLoop): boolean {
    const identity = identityOf(loop.path.steps);
    return [...this.loopRanges.keys()].some(
      (other) => other !== loop && identityOf(other.path.steps) === identity,
    );
  }

  /**
   * The first slot that passes a test, searching in the order that a return most likely follows. That is: after
   * `current` in its innermost loop, then from the start of that loop, then the same for each outer loop and
   * for the whole template.
   */
  nearest(current: Slot | undefined, test: (slot: Slot) => boolean): Slot | undefined {
    let before = (current?.order ?? -1) + 1;
    let after = before;
    const ranges = (current?.loops ?? []).map((loop) => this.loopRanges.get(loop) as LoopRange).reverse();
    for (const { first, last } of [...ranges, { first: 0, last: this.slots.length - 1 }]) {
      for (; after <= last; after++) if (test(this.slots[after] as Slot)) return this.slots[after];
      for (let order = first; order < before; order++) {
        if (test(this.slots[order] as Slot)) return this.slots[order];
      }
      before = first;
    }
    return undefined;
  }

  /** Built on first use, because most rendering does not need it. */
  get #index(): SlotIndex {
    this.#builtIndex ??= new SlotIndex(this.nodes);
    return this.#builtIndex;
  }
}

/** Flattens a template's tree into a list of slots. */
class SlotIndex {
  readonly slots: Slot[] = [];
  readonly loopRanges = new Map<TemplateLoop, LoopRange>();
  readonly shown: ShownData = newShown(undefined);
  readonly title: Slot<HeadingElement> | undefined;
  testsValues = false;
  readonly #walked = new Set<string>();
  #sections: Slot["sections"] = [undefined];

  constructor(nodes: readonly TemplateNode[]) {
    this.#addAll(nodes, { loops: [], conditions: [], table: undefined });
    const first = this.slots.find(({ element }) => element.kind !== "front-matter" && !isComment(element));
    const isTitle = isSlotOf(first, "heading") && first.loops.length === 0;
    this.title = isTitle ? first : undefined;
  }

  #addAll(nodes: readonly TemplateNode[], context: SlotContext): void {
    for (const node of nodes) {
      if (node.kind === "each") this.#addLoop(node, context);
      else if (node.kind === "if") this.#addCondition(node, context);
      else if (node.kind !== "gap") this.#addElement(node, context);
    }
  }

  #addLoop({ loop, body, otherwise }: TemplateNode & { kind: "each" }, context: SlotContext): void {
    const before = this.#sections;
    const identity = identityOf(loop.path.steps);
    const range = { first: this.slots.length, last: 0, isRepeat: this.#walked.has(identity) };
    this.#walked.add(identity);
    this.loopRanges.set(loop, range);
    const afterBody = this.#addBranch(body, { ...context, loops: [...context.loops, loop] }, before);
    range.last = this.slots.length - 1;
    const conditions = [...context.conditions, { path: loop.path, state: "empty" } as const];
    this.#sections = [
      ...new Set([...afterBody, ...this.#addBranch(otherwise, { ...context, conditions }, before)]),
    ];
    if (otherwise.length > 0) this.#show(loop.path, this.slots.at(-1)).marksEmpty = true;
  }

  #addCondition(
    { path, equals, body, otherwise }: TemplateNode & { kind: "if" },
    context: SlotContext,
  ): void {
    const before = this.#sections;
    const conditional = (state: PathCondition["state"]): SlotContext => ({
      ...context,
      conditions: [...context.conditions, { path, state, equals }],
    });
    const afterBody = this.#addBranch(body, conditional("present"), before);
    this.#sections = [
      ...new Set([...afterBody, ...this.#addBranch(otherwise, conditional("absent"), before)]),
    ];
    // `{{#if flag}}` is enough to show an optional `const`: it is either present or absent.
    if (path.schema.constant !== undefined) this.#show(path, undefined).isWhole = true;
    if (equals === undefined) return;
    this.testsValues = true;
    if (body.length > 0 && otherwise.length > 0 && onlyOtherValue({ path, equals }) !== undefined)
      this.#show(path, undefined).isWhole = true;
  }

  #addBranch(
    nodes: readonly TemplateNode[],
    context: SlotContext,
    sections: Slot["sections"],
  ): Slot["sections"] {
    this.#sections = sections;
    this.#addAll(nodes, context);
    return this.#sections;
  }

  #addElement(element: TemplateElement, { loops, conditions, table }: SlotContext): void {
    const slot = { element, order: this.slots.length, loops, conditions, table, sections: this.#sections };
    this.slots.push(slot);
    for (const field of fieldsOf(element)) {
      if (field.droppedPrefix === undefined) this.#show(field.path, slot).isWhole = true;
    }
    this.#showTested(slot);
    if (element.kind === "heading") this.#sections = [slot];
    if (element.kind === "empty") this.#show(element.path, slot).marksEmpty = true;
    if (element.kind === "table") {
      for (const loop of rowLoopsOf(element)) this.#show(loop.path, slot).marksEmpty = true;
      this.#addAll(element.body, { loops, conditions, table: slot });
    }
  }

  /** `{{#if (eq ok true)}}yes{{else}}no{{/if}}` inside a line or a cell shows `ok` too. */
  #showTested(slot: Slot): void {
    const { element } = slot;
    const cells = element.kind === "row" ? element.cells.flat() : [];
    const alternatives = "pattern" in element ? element.pattern : cells;
    for (const test of alternatives.flatMap(({ conditions }) => conditions)) {
      if (test.equals !== undefined && onlyOtherValue(test) !== undefined)
        this.#show(test.path, slot).isWhole = true;
    }
  }

  #show(path: DataPath, slot: Slot | undefined): ShownData {
    let shown = this.shown;
    for (const step of path.steps) {
      const next = (typeof step === "string" ? shown.members.get(step) : shown.items) ?? newShown(slot);
      if (typeof step === "string") shown.members.set(step, next);
      else shown.items = next;
      shown = next;
    }
    return shown;
  }
}

function newShown(slot: Slot | undefined): ShownData {
  return { slot, isWhole: false, marksEmpty: false, members: new Map() };
}

function isComment(element: TemplateElement): boolean {
  const lead = element.kind === "line" ? element.pattern[0].parts[0] : undefined;
  return typeof lead === "string" && lead.startsWith("<!--");
}
