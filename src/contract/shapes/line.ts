import { holesIn, isLabelled, isValueHole, type Line, type Pattern } from "../layout.js";
import { fenceMarkerOf, type SourceLine } from "../lines.js";
import { isStopOf, type Outline, type Stop } from "../outline.js";
import { quoted, type Reader } from "../read/reader.js";
import { saysNone } from "../values/dress.js";
import { startsBlock } from "../values/escape.js";
import {
  isRefused,
  type PatternReading,
  readExactly,
  readPattern,
  startsWithLabel,
} from "../values/read-pattern.js";
import { blankOfPattern, isVacant, writePattern } from "../values/write-pattern.js";
import type { Writer } from "../writer.js";

/** `**Name:**` or `**Name**:` */
const BOLD_LABEL = /^\*\*([^*:]{1,60})(?::\*\*|\*\*:)/;
const SENTENCE_END = /[.!?:]$/;

export function writeLine(slot: Line, writer: Writer, outline: Outline): void {
  const { pattern, numberedBy } = slot;
  const isItem = slot.bullet !== "" && !isLabelled(pattern);
  if (!isItem && isVacant([pattern], writer)) return;
  const collides = (text: string): boolean =>
    !isLabelled(pattern) &&
    ((isValueHole(pattern[0].parts[0]) && startsBlock(text)) ||
      meansEmpty(pattern, text) ||
      looksLikeLabel(outline, text));
  const text = writePattern(pattern, writer, "line", collides);
  const number = numberedBy && `${(writer.indexes.get(numberedBy) ?? 0) + 1}${slot.bullet.slice(-1)}`;
  const marker = slot.bullet === "" ? "" : `${number ?? slot.bullet} `;
  writer.write(`${" ".repeat(slot.indent)}${marker}${text}`.trimEnd());
}

export function blankOfLine({ bullet, pattern }: Line): string {
  return `${bullet} ${blankOfPattern(pattern)}`.trim();
}

/** Whether an item says that there are none, unless that word is one of its allowed values. */
export function meansEmpty(pattern: Pattern, text: string): boolean {
  if (!saysNone(text)) return false;
  const reading = holesIn(pattern)[0]?.place.form.isFreeText ? undefined : readPattern(pattern, text);
  return reading === undefined || isRefused(reading);
}

/** Whether a text could be taken for one of the template's label lines. */
export function looksLikeLabel(outline: Outline, text: string): boolean {
  return outline.stops.some((stop) => isLabelStop(stop) && bearsLabel(stop.slot.pattern, text));
}

export function boldLabelOf(line: SourceLine): string | undefined {
  return BOLD_LABEL.exec(line.content)?.[1];
}

export function isLabelStop(stop: Stop | undefined): stop is Stop<Line> {
  return isStopOf(stop, "line") && isLabelled(stop.slot.pattern);
}

export function bearsLabel(pattern: Pattern, text: string): boolean {
  const hasColon = pattern.every(({ parts: [lead] }) => typeof lead === "string" && lead.includes(":"));
  if (hasColon && !text.includes(":")) return false;
  if (startsWithLabel(pattern, text)) return true;
  const reading = readPattern(pattern, text);
  // Without a colon to mark a label, prose that starts with the same word is only prose.
  return reading !== undefined && !(reading.isLoose && isRefused(reading));
}

export function isExactLine(slot: Line, line: SourceLine): boolean {
  return hasBulletOf(slot, line) && line.level === 0 && readExactly(slot.pattern, line.content) !== undefined;
}

/** Any bullet will do, as a formatter changes one for another. */
function hasBulletOf(slot: Line, line: SourceLine): boolean {
  return (slot.bullet === "") === (line.bullet === "") && line.bullet !== "•";
}

/** Whether nothing better has been, or will be, read for a label. */
export function isWanting(reader: Reader, stop: Stop<Line>): boolean {
  if (stop.loops.length > 0) return true;
  return !reader.cursor.hasSeen(stop) && !reader.hasExactly(stop, (line) => isExactLine(stop.slot, line));
}

/** Reads the line at `index` as a stop, with any lines that continue it, and gives the index of the next. */
export function takeLine(reader: Reader, stop: Stop<Line>, index: number, isInPlace = true): number {
  const { pattern } = stop.slot;
  const line = reader.lineAt(index) as SourceLine;
  const { text, next } = continued(reader, stop.slot, index);
  const span = { start: line.start, end: (reader.lineAt(next - 1) as SourceLine).end };
  const reading = readPattern(pattern, text);
  if (!isInPlace) {
    reader.cursor.markSeen(stop);
    reader.assume(stop.guards, span);
  } else if (!reader.enter(stop, line, reading?.fillings)) return next;
  if (reading) reader.take(reading, line.contentStart, span);
  if (reading && !reading.isLoose && hasBulletOf(stop.slot, line) && next === index + 1) return next;

  const expected = blankOfLine(stop.slot);
  if (reading) {
    const subject = next === index + 1 ? quoted(line.text) : `${quoted(line.text)}, with what continues it,`;
    reader.collector.note(span, `${subject} was read as ${quoted(expected)}.`, { expected });
  } else if (holesIn(pattern).length === 0) reader.ignore(index, next);
  else {
    const message = `The line ${quoted(line.text)} does not have the form ${quoted(expected)}.`;
    reader.refuseAll([pattern], span, message, expected, line.text);
  }
  return next;
}

interface Continued {
  readonly text: string;
  readonly next: number;
}

/** A line's text with what its author put on the lines below: a wrapped sentence, or all of the value. */
function continued(reader: Reader, slot: Line, index: number): Continued {
  const line = reader.lineAt(index) as SourceLine;
  const alone = { text: line.content, next: index + 1 };
  const below = reader.lineAt(index + 1);
  if (!below || below.kind === "blank" || (below.kind === "item" && !isLabelled(slot.pattern))) return alone;
  const reading = readPattern(slot.pattern, line.content);
  if (!reading || boldLabelOf(below) !== undefined)
    return rejoined(slot.pattern, line, below, index, reading) ?? alone;
  const last = reading.fillings.at(-1);
  if (!last || !isValueHole(last.hole) || reading.phrase.parts.at(-1) !== last.hole) return alone;
  const isEmpty = last.text === "" && isLabelled(slot.pattern);
  if (!isEmpty && !last.hole.place.form.isFreeText) return alone;
  const pieces = piecesBelow(reader, slot, index, isEmpty);
  const separator = below.kind === "item" ? (last.hole.separator ?? "; ") : " ";
  return { text: `${line.content} ${pieces.join(separator)}`.trimEnd(), next: index + 1 + pieces.length };
}

function piecesBelow(reader: Reader, slot: Line, index: number, isEmpty: boolean): string[] {
  const line = reader.lineAt(index) as SourceLine;
  const ownsLinesBelow = (stop: Stop): boolean =>
    stop.slot !== slot &&
    reader.cursor.isInSection(stop) &&
    (stop.slot.kind === "text" ||
      stop.slot.kind === "empty" ||
      (isStopOf(stop, "line") && !isLabelled(stop.slot.pattern)));
  const isContested = isLabelled(slot.pattern) && reader.outline.stops.some(ownsLinesBelow);
  const pieces: string[] = [];
  for (let above = line; ; above = reader.lineAt(index + pieces.length) as SourceLine) {
    const below = reader.lineAt(index + 1 + pieces.length);
    if (!below || !isPlain(reader, below)) return pieces;
    const isIndented = below.indent > line.indent && slot.bullet !== "";
    const isWrapped = /^[a-z]/.test(below.text) && above.text.length >= 60 && !SENTENCE_END.test(above.text);
    const continues = below.kind === "item" ? isEmpty : isEmpty || below.indent > line.indent || isWrapped;
    const isOwn = isLabelled(slot.pattern) ? !isContested : slot.bullet !== "" && isIndented;
    if (!continues || !isOwn) return pieces;
    pieces.push(below.content);
  }
}

function isPlain(reader: Reader, line: SourceLine): boolean {
  if (line.kind !== "text" && line.kind !== "item") return false;
  if (line.text.startsWith("|") || fenceMarkerOf(line.text) !== undefined) return false;
  return boldLabelOf(line) === undefined && !looksLikeLabel(reader.outline, line.content);
}

/** Two labels that the template has on one line, written on two. */
function rejoined(
  pattern: Pattern,
  line: SourceLine,
  below: SourceLine,
  index: number,
  alone: PatternReading | undefined,
): Continued | undefined {
  if (alone?.phrase === pattern[0] && !isRefused(alone)) return undefined;
  for (const separator of [" | ", " · ", ", ", " — ", " "]) {
    const text = `${line.content}${separator}${below.content}`;
    const reading = readPattern(pattern, text);
    const startsValue = reading?.fillings.some(({ start }) => start > text.length - below.content.length);
    if (reading && startsValue && !isRefused(reading)) return { text, next: index + 2 };
  }
  return undefined;
}
