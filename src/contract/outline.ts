import { memoised } from "../basics/collections.js";
import { type Block, type Heading, holesOf, type Layout, type Slot, type Table } from "./layout.js";
import { type Guard, identityOf, type Loop, type Place } from "./place.js";

/** A slot with all that surrounds it. */
export interface Stop<Kind extends Slot = Slot> {
  readonly slot: Kind;
  /** Its position in the outline. */
  readonly order: number;
  /** Outermost first. */
  readonly loops: readonly Loop[];
  readonly guards: readonly Guard[];
  /** The headings that may be the last one before it; undefined is the top of the return. */
  readonly sections: readonly (Stop | undefined)[];
  /** A row's table. */
  readonly table: Stop | undefined;
}

export interface Extent {
  /** The orders of the loop's first and last stops. */
  readonly first: number;
  last: number;
  /** Whether an earlier loop has shown the same array, so that row numbers join the two. */
  readonly isRepeat: boolean;
}

/** What a layout shows of a place and of those below it. */
export interface Shown {
  /** The first stop that shows the place or a part of it. */
  readonly stop: Stop | undefined;
  /** A hole prints all of it. */
  isWhole: boolean;
  /** Something in the text tells an empty array from an absent one. */
  marksEmpty: boolean;
  readonly members: Map<string, Shown>;
  items?: Shown;
}

type Scope = Pick<Stop, "loops" | "guards" | "table">;

export const outlineOf = memoised((layout: Layout): Outline => new Outline(layout));

export function isStopOf<Kind extends Slot["kind"]>(
  stop: Stop | undefined,
  kind: Kind,
): stop is Stop<Slot & { kind: Kind }> {
  return stop?.slot.kind === kind;
}

/** The loops that walk a table's own rows, whose arrays its header alone shows to be empty. */
export function rowLoopsOf(table: Table): Loop[] {
  const loopsIn = (blocks: readonly Block[]): Loop[] =>
    blocks.flatMap((block) => {
      if (block.kind === "each") return [block.loop];
      return block.kind === "if" && block.entersValue ? loopsIn(block.body) : [];
    });
  return loopsIn(table.body);
}

/** A layout laid flat, in the order that a return follows it. */
export class Outline {
  readonly stops: Stop[] = [];
  readonly extents = new Map<Loop, Extent>();
  readonly shown: Shown = newShown(undefined);
  /** The heading that opens a return, unless the template starts with something else. */
  readonly title: Stop<Heading> | undefined;
  readonly #walked = new Set<string>();
  #sections: Stop["sections"] = [undefined];

  constructor(readonly layout: Layout) {
    this.#addAll(layout.blocks, { loops: [], guards: [], table: undefined });
    const first = this.stops.find(({ slot }) => slot.kind !== "front-matter" && !isComment(slot));
    const isTitle = isStopOf(first, "heading") && first.loops.length === 0;
    this.title = isTitle ? first : undefined;
  }

  shownAt(place: Place): Shown | undefined {
    return place.path.reduce<Shown | undefined>(
      (shown, step) => (typeof step === "string" ? shown?.members.get(step) : shown?.items),
      this.shown,
    );
  }

  /** Whether another loop shows the same array. */
  isJoined(loop: Loop): boolean {
    const identity = identityOf(loop.place.path);
    return [...this.extents.keys()].some(
      (other) => other !== loop && identityOf(other.place.path) === identity,
    );
  }

  /** The first stop that passes a test, looking where a return is most likely to go after `current`. */
  nearest(current: Stop | undefined, test: (stop: Stop) => boolean): Stop | undefined {
    let before = (current?.order ?? -1) + 1;
    let after = before;
    const ranges = (current?.loops ?? []).map((loop) => this.extents.get(loop) as Extent).reverse();
    for (const { first, last } of [...ranges, { first: 0, last: this.stops.length - 1 }]) {
      for (; after <= last; after++) if (test(this.stops[after] as Stop)) return this.stops[after];
      for (let order = first; order < before; order++) {
        if (test(this.stops[order] as Stop)) return this.stops[order];
      }
      before = first;
    }
    return undefined;
  }

  #addAll(blocks: readonly Block[], scope: Scope): void {
    for (const block of blocks) {
      if (block.kind === "each") this.#addLoop(block, scope);
      else if (block.kind === "if") this.#addCondition(block, scope);
      else if (block.kind !== "gap") this.#addSlot(block, scope);
    }
  }

  #addLoop({ loop, body, otherwise }: Block & { kind: "each" }, scope: Scope): void {
    const before = this.#sections;
    const identity = identityOf(loop.place.path);
    const extent = { first: this.stops.length, last: 0, isRepeat: this.#walked.has(identity) };
    this.#walked.add(identity);
    this.extents.set(loop, extent);
    const afterBody = this.#addBranch(body, { ...scope, loops: [...scope.loops, loop] }, before);
    extent.last = this.stops.length - 1;
    const guards = [...scope.guards, { place: loop.place, state: "empty" } as const];
    this.#sections = [
      ...new Set([...afterBody, ...this.#addBranch(otherwise, { ...scope, guards }, before)]),
    ];
    if (otherwise.length > 0) this.#show(loop.place, this.stops.at(-1)).marksEmpty = true;
  }

  #addCondition({ place, body, otherwise }: Block & { kind: "if" }, scope: Scope): void {
    const before = this.#sections;
    const guarded = (state: Guard["state"]): Scope => ({
      ...scope,
      guards: [...scope.guards, { place, state }],
    });
    const afterBody = this.#addBranch(body, guarded("present"), before);
    this.#sections = [...new Set([...afterBody, ...this.#addBranch(otherwise, guarded("absent"), before)])];
    // That an optional constant is there is all that there is to say about it.
    if (place.form.constant !== undefined) this.#show(place, undefined).isWhole = true;
  }

  #addBranch(blocks: readonly Block[], scope: Scope, sections: Stop["sections"]): Stop["sections"] {
    this.#sections = sections;
    this.#addAll(blocks, scope);
    return this.#sections;
  }

  #addSlot(slot: Slot, { loops, guards, table }: Scope): void {
    const stop = { slot, order: this.stops.length, loops, guards, table, sections: this.#sections };
    this.stops.push(stop);
    for (const hole of holesOf(slot)) {
      if (hole.dropped === undefined) this.#show(hole.place, stop).isWhole = true;
    }
    if (slot.kind === "heading") this.#sections = [stop];
    if (slot.kind === "empty") this.#show(slot.place, stop).marksEmpty = true;
    if (slot.kind === "table") {
      for (const loop of rowLoopsOf(slot)) this.#show(loop.place, stop).marksEmpty = true;
      this.#addAll(slot.body, { loops, guards, table: stop });
    }
  }

  #show(place: Place, stop: Stop | undefined): Shown {
    let shown = this.shown;
    for (const step of place.path) {
      const next = (typeof step === "string" ? shown.members.get(step) : shown.items) ?? newShown(stop);
      if (typeof step === "string") shown.members.set(step, next);
      else shown.items = next;
      shown = next;
    }
    return shown;
  }
}

function newShown(stop: Stop | undefined): Shown {
  return { stop, isWhole: false, marksEmpty: false, members: new Map() };
}

function isComment(slot: Slot): boolean {
  const lead = slot.kind === "line" ? slot.pattern[0].parts[0] : undefined;
  return typeof lead === "string" && lead.startsWith("<!--");
}
