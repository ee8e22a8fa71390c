import { cached } from "../../basics/collections.js";
import { pointerOf } from "../../data/pointer.js";
import { preview } from "../../data/print.js";
import type { Span } from "../../findings/source.js";
import { counted, shortened } from "../../findings/wording.js";
import { holesIn, type Pattern, type ValueHole } from "../layout.js";
import type { SourceLine } from "../lines.js";
import type { Outline, Stop } from "../outline.js";
import { type Guard, itemPlace, type Key, keysAt, type Loop, type Place } from "../place.js";
import { folded } from "../values/dress.js";
import type { Filling, PatternReading } from "../values/read-pattern.js";
import type { ValueReading } from "../values/scalar.js";
import { Collector, describeKeys } from "./collector.js";
import { Cursor } from "./cursor.js";

/** The lines of a text in which a return is looked for. */
export interface Passage {
  readonly text: string;
  readonly lines: readonly SourceLine[];
  readonly from: number;
  readonly to: number;
  /** The index of each fence's closing line by that of its opening line. */
  readonly fences: ReadonlyMap<number, number>;
  /** Set when the lines before and after these are a fence round them. */
  readonly isWrapped?: boolean;
}

export function quoted(text: string): string {
  return `"${shortened(text, 60)}"`;
}

export function spanOf({ start, end }: Span): Span {
  return { start, end };
}

/** What the shapes share while they read one return by one layout. */
export class Reader {
  readonly cursor: Cursor;
  readonly collector = new Collector();
  /** Where the stops outside loops were found, which is where their missing values are reported. */
  readonly visits = new Map<Stop, Span>();
  /** The level of the return's first heading, and of the last heading that the template has. */
  titleLevel = 0;
  sectionLevel = 0;
  readonly #exact = new Map<Stop, boolean>();
  /** The last note of unread text: its index among the faults, the line after that text, and its first line. */
  #ignored: { fault: number; line: number; first: SourceLine } | undefined;

  constructor(
    readonly outline: Outline,
    readonly passage: Passage,
  ) {
    this.cursor = new Cursor(outline);
  }

  lineAt(index: number): SourceLine | undefined {
    return index < this.passage.to ? this.passage.lines[index] : undefined;
  }

  /** The index of the first line from `index` on that is not blank. */
  skipBlanks(index: number): number {
    let next = index;
    while (this.lineAt(next)?.kind === "blank") next++;
    return next;
  }

  /** Whether the return has a stop's line just as the template prints it, which beats any that needs a repair. */
  hasExactly(stop: Stop, isExact: (line: SourceLine) => boolean): boolean {
    return cached(this.#exact, stop, () => {
      const { lines, from, to, fences } = this.passage;
      let index = from;
      while (index < to && !isExact(lines[index] as SourceLine)) index = (fences.get(index) ?? index) + 1;
      return index < to;
    });
  }

  keysOf(place: Place): Key[] {
    return keysAt(place, this.cursor.indexes);
  }

  /** Moves to a stop, and records what its being there says. False if a row number leads nowhere. */
  enter(stop: Stop, line: Span, fillings: readonly Filling[] = []): boolean {
    const span = spanOf(line);
    const numbers = rowNumbers(fillings);
    const chosen = numbers && new Map([...numbers].filter(([loop]) => this.#joinsByNumber(loop, stop)));
    if (chosen && ![...chosen].every(([loop, index]) => this.#checkJoin(loop, index, span))) return false;
    const moved = this.cursor.moveTo(stop, chosen);
    for (const loop of moved) {
      if (loop.place.form.items.is("object") && !this.#showsWhole(stop, loop)) {
        this.collector.imply(this.keysOf(itemPlace(loop)), {}, span);
      }
    }
    for (const [loop, index] of numbers ?? []) this.#checkNumber(loop, index, span);
    if (stop.loops.length === 0) this.visits.set(stop, span);
    if (stop.slot.kind !== "empty") this.assume(stop.guards, span);
    return true;
  }

  /** A conditional part that is there shows that its object, its constant or its empty array is. */
  assume(guards: readonly Guard[], span: Span): void {
    for (const { place, state } of guards) {
      const { form } = place;
      if (state === "empty") this.collector.set(this.keysOf(place), [], span);
      else if (state === "absent" || place.isForeign) continue;
      else if (form.constant !== undefined) this.collector.imply(this.keysOf(place), form.constant, span);
      else if (form.is("object") && !this.outline.shownAt(place)?.isWhole) {
        this.collector.imply(this.keysOf(place), {}, span);
      }
    }
  }

  /** Records the values of a line or a cell that starts at `offset`. */
  take({ phrase, fillings }: PatternReading, offset: number, limit: Span): void {
    if (phrase.guards.length > 0) this.assume(phrase.guards, spanOf(limit));
    for (const { hole, reading, text, start, end } of fillings) {
      const span = { start: Math.min(offset + start, limit.end), end: Math.min(offset + end, limit.end) };
      if (hole.kind === "value") this.takeValue(hole, reading, text, span);
      else if (reading.refusal)
        this.collector.note(span, `The row number ${quoted(text)} is no number, and was not read.`);
    }
  }

  takeValue(hole: ValueHole, { value, refusal, isRepaired }: ValueReading, found: string, span: Span): void {
    const keys = this.keysOf(hole.place);
    if (refusal) {
      const { reason, expected, hint = `Write ${expected}.` } = refusal;
      const message = `${describeKeys(keys)} is ${quoted(found)}, ${reason}.`;
      this.collector.refuse(keys, span, { message, expected, found: shortened(found), hint });
    } else if (hole.dropped !== undefined) {
      if (typeof value === "string") this.collector.echo({ keys, text: value, dropped: hole.dropped, span });
    } else if (value !== undefined) this.collector.set(keys, value, span);
    if (!isRepaired) return;
    const meaning = value === undefined ? "no value" : preview(value);
    const outcome = value === found ? "is not written with its label" : `was read as ${meaning}`;
    this.collector.note(span, `${quoted(found)} ${outcome}.`, { pointer: pointerOf(keys) });
  }

  /** One fault for a line or a cell whose values cannot be told apart. */
  refuseAll(
    patterns: readonly Pattern[],
    span: Span,
    message: string,
    expected: string,
    found: string,
  ): void {
    const [first, ...others] = patterns.flatMap(holesIn).map((hole) => this.keysOf(hole.place));
    const fault = { message, expected, found: shortened(found), hint: `Write it as: ${expected}` };
    if (first) this.collector.refuse(first, spanOf(span), fault);
    else this.collector.faults.push({ code: "data-invalid", span: spanOf(span), ...fault });
    for (const keys of others) this.collector.skip(keys, spanOf(span));
  }

  /** `refuseAll` for text that the pattern does not fit at all. `subject` opens the message: `The cell "x"`. */
  refuseMisfit(pattern: Pattern, span: Span, subject: string, expected: string, found: string): void {
    this.refuseAll(
      [pattern],
      span,
      `${subject} does not have the form ${quoted(expected)}.`,
      expected,
      found,
    );
  }

  /** Notes a section, field or column that the template lacks, or refuses one that the schema forbids unless it is empty. */
  extra(kind: string, name: string, span: Span, isEmpty = false): void {
    const loops = this.cursor.current?.loops ?? [];
    const forms = [this.outline.layout.form, ...loops.map((loop) => loop.place.form.items)];
    const isNamed = (forbidden: string): boolean => folded(forbidden) === folded(name);
    if (!isEmpty && forms.some((form) => form.forbidden.some(isNamed))) {
      const message = `The ${kind} ${quoted(name)} is not allowed here.`;
      this.collector.faults.push({ code: "data-invalid", span: spanOf(span), message, hint: "Remove it." });
    } else this.collector.note(span, `The ${kind} ${quoted(name)} is not in the template, and was not read.`);
  }

  /** Notes lines that nothing reads. Neighbours share a note. */
  ignore(from: number, to: number): void {
    const { faults } = this.collector;
    const last = this.#ignored;
    const continues = last?.fault === faults.length - 1 && this.skipBlanks(last.line) === from;
    const first = continues ? last.first : (this.lineAt(from) as SourceLine);
    if (continues) faults.pop();
    const span = { start: first.start, end: (this.lineAt(to - 1) as SourceLine).end };
    const subject = span.end === first.end ? "The text" : "The text that starts";
    this.collector.note(
      span,
      `${subject} ${quoted(first.text)} has no place in the template, and was not read.`,
    );
    this.#ignored = { fault: faults.length - 1, line: to, first };
  }

  #showsWhole(stop: Stop, loop: Loop): boolean {
    return stop.slot.kind === "empty" || this.outline.shownAt(itemPlace(loop))?.isWhole === true;
  }

  #joinsByNumber(loop: Loop, stop: Stop): boolean {
    return this.outline.extents.get(loop)?.isRepeat === true || loop !== stop.loops.at(-1);
  }

  #checkJoin(loop: Loop, index: number, span: Span): boolean {
    const keys = this.keysOf(loop.place);
    const items = this.collector.valueAt(keys);
    const count = Array.isArray(items) ? items.length : 0;
    const mayAdd = !this.outline.extents.get(loop)?.isRepeat;
    if (index >= 0 && index < count + Number(mayAdd)) return true;
    if (this.collector.unknown.has(pointerOf(keys))) return false;
    const message = `The number ${index + 1} names no item of ${describeKeys(keys)}, which has ${counted(count, "item")}.`;
    const hint = "Use the number of the row that this belongs to.";
    this.collector.faults.push({ code: "data-invalid", pointer: pointerOf(keys), span, message, hint });
    return false;
  }

  #checkNumber(loop: Loop, written: number, span: Span): void {
    const index = this.cursor.indexes.get(loop) ?? 0;
    if (written === index) return;
    const message = `Item ${index + 1} of ${describeKeys(this.keysOf(loop.place))} has another number`;
    if (!this.outline.isJoined(loop)) this.collector.note(span, `${message}, and was read by its position.`);
    else {
      const hint = "Number the items from 1, in order.";
      this.collector.faults.push({
        code: "data-invalid",
        span,
        message: `${message}, and others refer to it by number.`,
        hint,
      });
    }
  }
}

/** Undefined for a line that has none, as most have not. */
function rowNumbers(fillings: readonly Filling[]): Map<Loop, number> | undefined {
  let numbers: Map<Loop, number> | undefined;
  for (const { hole, reading } of fillings) {
    if (hole.kind !== "number" || typeof reading.value !== "number") continue;
    numbers ??= new Map();
    numbers.set(hole.loop, reading.value - hole.from);
  }
  return numbers;
}
