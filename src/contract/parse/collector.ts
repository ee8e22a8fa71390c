import type { DataDocument } from "../../data/document.js";
import {
  isJsonObject,
  type Json,
  type JsonObject,
  jsonEquals,
  memberOf,
  setMember,
} from "../../data/json.js";
import { parentPointer, pointerOf } from "../../data/pointer.js";
import { preview } from "../../data/print.js";
import type { Fault, TextFault } from "../../findings/finding.js";
import type { Span } from "../../findings/source.js";
import type { DataKey } from "../template/data-path.js";
import { describeKeys } from "./messages.js";
import { SpanLog } from "./span-log.js";

interface ShortMention {
  readonly keys: readonly DataKey[];
  readonly text: string;
  readonly droppedPrefix: string;
  readonly span: Span;
}

type RepairDetails = Pick<Fault, "expected" | "found" | "pointer" | "severity" | "hint">;

const UNREAD_HINT = "Move these words to a part of the template that takes text, or remove them.";

/** Builds the data of a return, value by value. Also keeps the position of each value, and the faults. */
export class ValueCollector {
  readonly faults: TextFault[] = [];
  readonly #spans = new SpanLog();
  /** Pointers to values that already have a fault. Validation skips them. */
  readonly unknown = new Set<string>();
  readonly #embedded = new Map<string, DataDocument>();
  readonly #holder: JsonObject = {};
  readonly #conflicting = new Set<string>();
  readonly #shortMentions: ShortMention[] = [];
  readonly #exclusions: { keys: readonly DataKey[]; value: Json; span: Span }[] = [];
  /** Arrays that the return has called empty. A later item for one of them is a conflict. */
  readonly #closed = new Set<Json>();
  /** How many values the text has given, including refused ones. */
  valueCount = 0;
  /** The text that last had its remark reported. */
  remarked: Span | undefined;

  get value(): Json | undefined {
    return this.#holder.root;
  }

  valueAt(keys: readonly DataKey[]): Json | undefined {
    return keys.reduce<Json | undefined>(memberOf, this.value);
  }

  set(keys: readonly DataKey[], value: Json, span: Span): void {
    this.valueCount++;
    const earlier = this.#put(keys, value, span);
    if (Array.isArray(value) && value.length === 0) this.#closed.add(earlier ?? value);
    if (earlier === undefined || jsonEquals(earlier, value)) return;
    this.#conflict(keys, `as ${preview(earlier)} and as ${preview(value)}`, span);
  }

  /** Sets a value that is not written out, such as a `const`. Does nothing if there is a value already. */
  imply(keys: readonly DataKey[], value: Json, span: Span): void {
    this.#put(keys, value, span);
  }

  /** Marks a value as unknown, so that it is not also reported as missing or invalid. */
  skip(keys: readonly DataKey[], span: Span): void {
    this.#put(keys, null, span);
    this.unknown.add(pointerOf(keys));
  }

  refuse(keys: readonly DataKey[], span: Span, fault: Omit<Fault, "code">): void {
    this.valueCount++;
    const pointer = pointerOf(keys);
    if (!this.unknown.has(pointer)) this.faults.push({ code: "data-invalid", pointer, span, ...fault });
    this.skip(keys, span);
  }

  /** Sets a value that was parsed from a JSON fence. `document` has the positions of its parts. */
  embed(keys: readonly DataKey[], document: DataDocument, span: Span): void {
    this.set(keys, document.value, span);
    this.#embedded.set(pointerOf(keys), document);
  }

  /** @param faults Their spans count from the start of `span`. */
  refuseSyntax(keys: readonly DataKey[], faults: readonly TextFault[], span: Span): void {
    this.valueCount++;
    for (const fault of faults) this.faults.push({ ...fault, span: shifted(fault.span, span) });
    this.skip(keys, span);
  }

  /** The position of the value at a pointer, or else of its nearest parent. */
  locate(pointer: string, part?: "key" | "value"): Span | undefined {
    for (let known = pointer; ; known = parentPointer(known)) {
      const span = this.#spans.spanAt(known);
      const inner = span && this.#embedded.get(known)?.locate(pointer.slice(known.length), part);
      if (span || known === "") return span && inner ? shifted(inner, span) : span;
    }
  }

  /** Reports a repair of form. Text whose remark was just reported gets no note as well. */
  note(span: Span, message: string, details: RepairDetails = {}): void {
    if (span === this.remarked && details.severity === undefined) return;
    this.faults.push({
      code: "return-repaired",
      span: { start: span.start, end: span.end },
      message,
      ...details,
    });
  }

  /** Reports words of the return that were not read. */
  warn(span: Span, message: string, details: RepairDetails = {}): void {
    this.note(span, message, { severity: "warning", hint: UNREAD_HINT, ...details });
  }

  /** Records that a value cannot be `value`, as the `{{else}}` of an `eq` test shows. */
  exclude(keys: readonly DataKey[], value: Json, span: Span): void {
    this.#exclusions.push({ keys, value, span });
  }

  /** Records a `{{short …}}` value, such as `7` for `run-7`. `checkMentions` compares the two at the end. */
  addShortMention(mention: ShortMention): void {
    this.#shortMentions.push(mention);
  }

  /** Compares the finished data with what other lines said about it. */
  checkMentions(): void {
    for (const { keys, value, span } of this.#exclusions) {
      if (this.valueAt(keys) === value)
        this.#conflict(keys, `as ${preview(value)} and as another value`, span);
    }
    for (const { keys, text, droppedPrefix, span } of this.#shortMentions) {
      const whole = this.valueAt(keys);
      if (typeof whole !== "string" || whole === text || whole === droppedPrefix + text) continue;
      this.#conflict(keys, `as ${preview(text)} and as ${preview(whole)}`, span);
    }
  }

  #conflict(keys: readonly DataKey[], how: string, span: Span): void {
    const pointer = pointerOf(keys);
    if (this.unknown.has(pointer)) return;
    this.unknown.add(pointer);
    // Report one conflict for each array: a table that is given twice may differ in many cells.
    const item = keys.findIndex((key) => typeof key === "number");
    const whole = item === -1 ? pointer : pointerOf(keys.slice(0, item));
    if (this.#conflicting.has(whole)) return;
    this.#conflicting.add(whole);
    const message = `The return gives ${describeKeys(keys)} twice, ${how}.`;
    this.faults.push({ code: "return-ambiguous", pointer, span, message, hint: "Give it one value." });
  }

  /** Stores a value and creates its parents. If there is a value already, keeps and returns that one. */
  #put(keys: readonly DataKey[], value: Json, span: Span): Json | undefined {
    let container: Json = this.#holder;
    let key: DataKey = "root";
    for (let depth = 0; ; depth++) {
      const next = keys[depth];
      const earlier = memberAt(container, key);
      const parent = typeof next === "string" ? {} : [];
      const member: Json =
        earlier === undefined ? store(container, key, next === undefined ? value : parent) : earlier;
      if (earlier === undefined) this.#spans.add(keys, depth, span);
      if (next === undefined) return earlier;
      if (!this.#mayHold(member, next)) {
        this.#conflict(keys.slice(0, depth), `as ${preview(member)} and with members`, span);
        return undefined;
      }
      container = member;
      key = next;
    }
  }

  #mayHold(container: Json, key: DataKey): boolean {
    return typeof key === "string"
      ? isJsonObject(container)
      : Array.isArray(container) && !this.#closed.has(container);
  }
}

function store(container: Json, key: DataKey, value: Json): Json {
  if (Array.isArray(container)) container[key as number] = value;
  else setMember(container as JsonObject, key as string, value);
  return value;
}

function shifted({ start, end }: Span, by: Span): Span {
  return { start: by.start + start, end: by.start + end };
}

function memberAt(container: Json, key: DataKey): Json | undefined {
  return Array.isArray(container) ? container[key as number] : memberOf(container, key);
}
