import { cached } from "../../basics/collections.js";
import { pointerOf } from "../../data/pointer.js";
import { preview } from "../../data/print.js";
import type { Span } from "../../findings/source.js";
import { counted, listOf, shortened } from "../../findings/wording.js";
import type { SourceLine } from "../lines.js";
import type { CompiledTemplate, Slot } from "../template/compiled-template.js";
import {
  type DataKey,
  type DataPath,
  itemPath,
  keysAt,
  type PathCondition,
  type TemplateLoop,
} from "../template/data-path.js";
import { fieldsIn, isValueField, type LinePattern, type ValueField } from "../template/elements.js";
import type { FieldCapture, PatternReading } from "../values/capture.js";
import { normalised } from "../values/decoration.js";
import type { ValueReading } from "../values/scalar.js";
import { describeKeys, ValueCollector } from "./collector.js";
import { TemplateCursor } from "./cursor.js";

/** The lines of a text in which a return is looked for. */
export interface ParserInput {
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
export class ReturnParser {
  readonly cursor: TemplateCursor;
  readonly collector = new ValueCollector();
  /** Where the stops outside loops were found, which is where their missing values are reported. */
  readonly visits = new Map<Slot, Span>();
  /** The level of the return's first heading, and of the last heading that the template has. */
  titleLevel = 0;
  sectionLevel = 0;
  readonly #exact = new Map<Slot, boolean>();
  /** The last note of unread text: its index among the faults, the line after that text, and its first line. */
  #lastUnread: { fault: number; line: number; first: SourceLine } | undefined;

  constructor(
    readonly template: CompiledTemplate,
    readonly input: ParserInput,
  ) {
    this.cursor = new TemplateCursor(template);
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

  /** Whether the return has a stop's line just as the template prints it, which beats any that needs a repair. */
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

  /** Moves to a stop, and records what its being there says. False if a row number leads nowhere. */
  enter(slot: Slot, line: Span, captures: readonly FieldCapture[] = []): boolean {
    const span = spanOf(line);
    const numbers = rowNumbers(captures);
    const chosen = numbers && new Map([...numbers].filter(([loop]) => this.#joinsByNumber(loop, slot)));
    if (chosen && ![...chosen].every(([loop, index]) => this.#checkJoin(loop, index, span))) return false;
    const moved = this.cursor.moveTo(slot, chosen);
    for (const loop of moved) {
      if (loop.path.schema.items.is("object") && !this.#showsWhole(slot, loop)) {
        this.collector.imply(this.keysOf(itemPath(loop)), {}, span);
      }
    }
    for (const [loop, index] of numbers ?? []) this.#checkNumber(loop, index, span);
    if (slot.loops.length === 0) this.visits.set(slot, span);
    if (slot.element.kind !== "empty") this.recordConditions(slot.conditions, span);
    return true;
  }

  /** A conditional part that is there shows that its object, its constant or its empty array is. */
  recordConditions(conditions: readonly PathCondition[], span: Span): void {
    for (const { path, state } of conditions) {
      const { schema } = path;
      if (state === "empty") this.collector.set(this.keysOf(path), [], span);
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
    if (line.isAmbiguous) this.#reportAmbiguousSplit(line, spanOf(limit));
    for (const { field, reading, text, start, end } of captures) {
      const span = { start: Math.min(offset + start, limit.end), end: Math.min(offset + end, limit.end) };
      if (field.kind === "value") this.recordValue(field, reading, text, span);
      else if (reading.refusal)
        this.collector.note(span, `The row number ${quoted(text)} is no number, and was not read.`);
    }
  }

  recordValue(
    field: ValueField,
    { value, refusal, isRepaired }: ValueReading,
    found: string,
    span: Span,
  ): void {
    const keys = this.keysOf(field.path);
    if (refusal) {
      const { reason, expected, hint = `Write ${expected}.` } = refusal;
      const message = `${describeKeys(keys)} is ${quoted(found)}, ${reason}.`;
      this.collector.refuse(keys, span, { message, expected, found: shortened(found), hint });
    } else if (field.droppedPrefix !== undefined) {
      if (typeof value === "string")
        this.collector.addShortMention({ keys, text: value, droppedPrefix: field.droppedPrefix, span });
    } else if (value !== undefined) this.collector.set(keys, value, span);
    if (!isRepaired) return;
    const meaning = value === undefined ? "no value" : preview(value);
    const outcome = value === found ? "is not written with its label" : `was read as ${meaning}`;
    this.collector.note(span, `${quoted(found)} ${outcome}.`, { pointer: pointerOf(keys) });
  }

  /** One fault for a line or a cell whose values cannot be told apart. */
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

  /** `refuseAll` for text that the pattern does not fit at all. `subject` opens the message: `The cell "x"`. */
  refuseMismatch(pattern: LinePattern, span: Span, subject: string, expected: string, found: string): void {
    this.refuseAll(
      [pattern],
      span,
      `${subject} does not have the form ${quoted(expected)}.`,
      expected,
      found,
    );
  }

  /** Notes a section, field or column that the template lacks, or refuses one that the schema forbids unless it is empty. */
  reportExtra(kind: string, name: string, span: Span, isEmpty = false): void {
    const loops = this.cursor.current?.loops ?? [];
    const schemas = [this.template.schema, ...loops.map((loop) => loop.path.schema.items)];
    const isNamed = (forbidden: string): boolean => normalised(forbidden) === normalised(name);
    if (!isEmpty && schemas.some((schema) => schema.forbidden.some(isNamed))) {
      const message = `The ${kind} ${quoted(name)} is not allowed here.`;
      this.collector.faults.push({ code: "data-invalid", span: spanOf(span), message, hint: "Remove it." });
    } else this.collector.note(span, `The ${kind} ${quoted(name)} is not in the template, and was not read.`);
  }

  /** Notes lines that nothing reads. Neighbours share a note. */
  reportUnread(from: number, to: number): void {
    const { faults } = this.collector;
    const last = this.#lastUnread;
    const continues = last?.fault === faults.length - 1 && this.skipBlanks(last.line) === from;
    const first = continues ? last.first : (this.lineAt(from) as SourceLine);
    if (continues) faults.pop();
    const span = { start: first.start, end: (this.lineAt(to - 1) as SourceLine).end };
    const subject = span.end === first.end ? "The text" : "The text that starts";
    this.collector.note(
      span,
      `${subject} ${quoted(first.text)} has no place in the template, and was not read.`,
    );
    this.#lastUnread = { fault: faults.length - 1, line: to, first };
  }

  /** An error if a field of the line has `split="refuse"`. Otherwise a warning, and the first split is used. */
  #reportAmbiguousSplit({ alternative, captures }: PatternReading, span: Span): void {
    const fields = alternative.parts.filter(isValueField);
    const names = listOf(
      fields.map(({ path }) => describeKeys(this.keysOf(path))),
      "and",
    );
    const message = `There is more than one way to split this text into ${names}.`;
    const hint = "If a value contains the separator, put that whole value between backticks.";
    if (fields.some(({ split }) => split === "refuse")) {
      this.collector.faults.push({ code: "return-ambiguous", span, message, hint });
      for (const { path } of fields) this.collector.unknown.add(pointerOf(this.keysOf(path)));
    } else {
      const values = listOf(
        captures.map(({ text }) => quoted(text)),
        "and",
      );
      this.collector.faults.push({
        code: "return-ambiguous",
        severity: "warning",
        span,
        message: `${message} It was read as ${values}.`,
        hint,
      });
    }
  }

  #showsWhole(slot: Slot, loop: TemplateLoop): boolean {
    return slot.element.kind === "empty" || this.template.shownAt(itemPath(loop))?.isWhole === true;
  }

  #joinsByNumber(loop: TemplateLoop, slot: Slot): boolean {
    return this.template.loopRanges.get(loop)?.isRepeat === true || loop !== slot.loops.at(-1);
  }

  #checkJoin(loop: TemplateLoop, index: number, span: Span): boolean {
    const keys = this.keysOf(loop.path);
    const items = this.collector.valueAt(keys);
    const count = Array.isArray(items) ? items.length : 0;
    const mayAdd = !this.template.loopRanges.get(loop)?.isRepeat;
    if (index >= 0 && index < count + Number(mayAdd)) return true;
    if (this.collector.unknown.has(pointerOf(keys))) return false;
    const message = `The number ${index + 1} names no item of ${describeKeys(keys)}, which has ${counted(count, "item")}.`;
    const hint = "Use the number of the row that this belongs to.";
    this.collector.faults.push({ code: "data-invalid", pointer: pointerOf(keys), span, message, hint });
    return false;
  }

  #checkNumber(loop: TemplateLoop, written: number, span: Span): void {
    const index = this.cursor.indexes.get(loop) ?? 0;
    if (written === index) return;
    const message = `Item ${index + 1} of ${describeKeys(this.keysOf(loop.path))} has another number`;
    if (!this.template.isJoined(loop)) this.collector.note(span, `${message}, and was read by its position.`);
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
function rowNumbers(captures: readonly FieldCapture[]): Map<TemplateLoop, number> | undefined {
  let numbers: Map<TemplateLoop, number> | undefined;
  for (const { field, reading } of captures) {
    if (field.kind !== "number" || typeof reading.value !== "number") continue;
    numbers ??= new Map();
    numbers.set(field.loop, reading.value - field.from);
  }
  return numbers;
}
