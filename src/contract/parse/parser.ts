import { cached } from "../../basics/collections.js";
import type { Json } from "../../data/json.js";
import { pointerOf } from "../../data/pointer.js";
import { preview } from "../../data/print.js";
import type { Span } from "../../findings/source.js";
import { shortened } from "../../findings/wording.js";
import type { SourceLine } from "../lines.js";
import type { CompiledTemplate, Slot } from "../template/compiled-template.js";
import {
  type DataKey,
  type DataPath,
  itemPath,
  keysAt,
  onlyOtherValue,
  type PathCondition,
  type TemplateLoop,
} from "../template/data-path.js";
import {
  fieldsIn,
  isFreeText,
  isValueField,
  type LinePattern,
  type ValueField,
} from "../template/elements.js";
import type { FieldCapture, PatternReading } from "../values/capture.js";
import { isHarmless } from "../values/remark.js";
import type { ValueReading } from "../values/scalar.js";
import { reportAmbiguousSplit } from "./ambiguous-split.js";
import { ValueCollector } from "./collector.js";
import { TemplateCursor } from "./cursor.js";
import { describeKeys, quoted, spanOf } from "./messages.js";
import { reportRemark } from "./remarks.js";
import { checkReference, checkRowNumber, referencesAmong, rowNumbers } from "./row-numbers.js";
import { UnreadText } from "./unread.js";

/** A text, and the range of its lines to parse. `to` is exclusive. */
export interface ParserInput {
  readonly text: string;
  readonly lines: readonly SourceLine[];
  readonly from: number;
  readonly to: number;
  /** Maps the index of each fence's opening line to the index of its closing line. */
  readonly fences: ReadonlyMap<number, number>;
  /** Set when the range is the inside of a fence. */
  readonly isWrapped?: boolean;
}

/** The state of parsing one return with one template. The functions in `elements/` record what they read here. */
export class ReturnParser {
  readonly cursor: TemplateCursor;
  readonly collector = new ValueCollector();
  readonly unread: UnreadText = new UnreadText(this);
  /** Where each slot outside a loop was found. A missing value is reported at its section. */
  readonly visits = new Map<Slot, Span>();
  /** The levels, as the return has them, of its title and of the last heading that matched. */
  titleLevel = 0;
  sectionLevel = 0;
  /** Set when a value is still its placeholder, as in a quoted blank. */
  hasPlaceholder = false;
  readonly #exact = new Map<Slot, boolean>();

  constructor(
    readonly template: CompiledTemplate,
    readonly input: ParserInput,
  ) {
    this.cursor = new TemplateCursor(template, (slot) => slot.conditions.some((test) => this.#isFalse(test)));
  }

  /** Whether the cursor is in a section that has `{{skip}}`. */
  get isSkipping(): boolean {
    return this.template.slots.some((slot) => slot.element.kind === "skip" && this.cursor.isInSection(slot));
  }

  lineAt(index: number): SourceLine | undefined {
    return index < this.input.to ? this.input.lines[index] : undefined;
  }

  /** The index of the first line from `index` on that is not blank. */
  skipBlanks(index: number): number {
    let next = index;
    while (this.lineAt(next)?.kind === "blank") next++;
    return next;
  }

  /**
   * Whether any line of the return matches a slot exactly. If one does, no other line is repaired to fit that
   * slot.
   */
  hasExactly(slot: Slot, isExact: (line: SourceLine) => boolean): boolean {
    return cached(this.#exact, slot, () => {
      const { lines, from, to, fences } = this.input;
      let index = from;
      while (index < to && !isExact(lines[index] as SourceLine)) index = (fences.get(index) ?? index) + 1;
      return index < to;
    });
  }

  keysOf(path: DataPath): DataKey[] {
    return keysAt(path, this.cursor.indexes);
  }

  /**
   * Moves the cursor to a slot, and records the objects that its line implies. False if its row number names no
   * item.
   */
  enter(slot: Slot, line: Span, captures: readonly FieldCapture[] = []): boolean {
    const span = spanOf(line);
    const numbers = rowNumbers(captures);
    const chosen = numbers && referencesAmong(this, numbers, slot);
    if (chosen && ![...chosen].every(([loop, index]) => checkReference(this, loop, index, span)))
      return false;
    const moved = this.cursor.moveTo(slot, chosen);
    for (const loop of moved) {
      if (loop.path.schema.items.is("object") && !this.#showsWhole(slot, loop)) {
        this.collector.imply(this.keysOf(itemPath(loop)), {}, span);
      }
    }
    for (const [loop, index] of numbers ?? []) checkRowNumber(this, loop, index, span);
    if (slot.loops.length === 0) this.visits.set(slot, span);
    if (slot.element.kind !== "empty") this.recordConditions(slot.conditions, span);
    return true;
  }

  /**
   * Records what a conditional line proves. A line inside `{{#with owner}}` proves that `owner` exists, so
   * record `owner: {}` even if all its fields are absent. A line in the `{{else}}` of a loop proves that the
   * array is empty.
   */
  recordConditions(conditions: readonly PathCondition[], span: Span): void {
    for (const { path, state, equals } of conditions) {
      const { schema } = path;
      if (equals !== undefined) this.#recordTest({ path, state, equals }, equals, span);
      else if (state === "empty") this.collector.set(this.keysOf(path), [], span);
      else if (state === "absent" || path.isForeign) continue;
      else if (schema.constant !== undefined) this.collector.imply(this.keysOf(path), schema.constant, span);
      else if (schema.is("object") && !this.template.shownAt(path)?.isWhole) {
        this.collector.imply(this.keysOf(path), {}, span);
      }
    }
  }

  /** Records the values of a line or a cell that starts at `offset`. */
  record(line: PatternReading, offset: number, limit: Span): void {
    const { alternative, captures } = line;
    if (alternative.conditions.length > 0) this.recordConditions(alternative.conditions, spanOf(limit));
    if (line.isAmbiguous) reportAmbiguousSplit(this, line, spanOf(limit));
    for (const { field, reading, text, start, end } of captures) {
      const span = { start: Math.min(offset + start, limit.end), end: Math.min(offset + end, limit.end) };
      if (field.kind === "value") this.recordValue(field, reading, text, span);
      else if (reading.refusal)
        this.collector.warn(span, `The row number ${quoted(text)} is not a number, and was not read.`);
    }
    if (line.remark && !isHarmless(line.remark)) {
      const last = captures.at(-1)?.field;
      reportRemark(this, line.remark, limit, isValueField(last) && !isFreeText(last) ? last.path : undefined);
    }
  }

  recordValue(
    field: ValueField,
    { value, refusal, remark, isRepaired }: ValueReading,
    found: string,
    span: Span,
  ): void {
    const keys = this.keysOf(field.path);
    if (refusal) {
      this.hasPlaceholder ||= refusal.isPlaceholder === true;
      const { reason, expected, hint = `Write ${expected}.` } = refusal;
      const message = `${describeKeys(keys)} is ${quoted(found)}, ${reason}.`;
      this.collector.refuse(keys, span, { message, expected, found: shortened(found), hint });
    } else if (field.droppedPrefix !== undefined) {
      if (typeof value === "string")
        this.collector.addShortMention({ keys, text: value, droppedPrefix: field.droppedPrefix, span });
    } else if (value !== undefined) this.collector.set(keys, value, span);
    if (remark) reportRemark(this, remark, span, field.path);
    if (remark || !isRepaired) return;
    const meaning = value === undefined ? "no value" : preview(value);
    const outcome =
      value === found
        ? "is accepted, but the template prints this value differently"
        : `was read as ${meaning}`;
    this.collector.note(span, `${quoted(found)} ${outcome}.`, { pointer: pointerOf(keys) });
  }

  /** Refuses all values of a line or a cell with one fault. */
  refuseAll(
    patterns: readonly LinePattern[],
    span: Span,
    message: string,
    expected: string,
    found: string,
  ): void {
    const [first, ...others] = patterns.flatMap(fieldsIn).map((field) => this.keysOf(field.path));
    const fault = { message, expected, found: shortened(found), hint: `Write it as: ${expected}` };
    if (first) this.collector.refuse(first, spanOf(span), fault);
    else this.collector.faults.push({ code: "data-invalid", span: spanOf(span), ...fault });
    for (const keys of others) this.collector.skip(keys, spanOf(span));
  }

  /** Refuses text that does not fit its pattern at all. `subject` starts the message: `The cell "x"`. */
  refuseMismatch(pattern: LinePattern, span: Span, subject: string, expected: string, found: string): void {
    this.refuseAll(
      [pattern],
      span,
      `${subject} does not have the form ${quoted(expected)}.`,
      expected,
      found,
    );
  }

  /** A line in `{{#if (eq a 1)}}` says that `a` is 1, and one in its `{{else}}` that it is not. */
  #recordTest(test: PathCondition, equals: Json, span: Span): void {
    if (test.path.isForeign) return;
    const keys = this.keysOf(test.path);
    const value = test.state === "present" ? equals : onlyOtherValue(test);
    if (value === undefined) this.collector.exclude(keys, equals, span);
    else this.collector.set(keys, value, span);
  }

  /** Whether the values so far show that an `eq` test has the other result. */
  #isFalse({ path, state, equals }: PathCondition): boolean {
    const value = equals === undefined ? undefined : this.collector.valueAt(this.keysOf(path));
    return value !== undefined && (value === equals) !== (state === "present");
  }

  #showsWhole(slot: Slot, loop: TemplateLoop): boolean {
    return slot.element.kind === "empty" || this.template.shownAt(itemPath(loop))?.isWhole === true;
  }
}
