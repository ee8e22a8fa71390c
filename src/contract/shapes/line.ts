import { holesIn, isLabelled, isValueHole, type Layout, type Line, type Pattern } from "../layout.js";
import type { SourceLine } from "../lines.js";
import { outlineOf, type Stop } from "../outline.js";
import { quoted, type Reader } from "../read/reader.js";
import { saysNone } from "../values/dress.js";
import { startsBlock } from "../values/escape.js";
import { type Filling, isRefused, readExactly, readPattern } from "../values/read-pattern.js";
import { blankOfPattern, isVacant, writePattern } from "../values/write-pattern.js";
import type { Writer } from "../writer.js";
import { continued } from "./continuation.js";
import { looksLikeLabel } from "./label.js";

export function writeLine(slot: Line, writer: Writer, layout: Layout): void {
  const { pattern, numberedBy } = slot;
  const isItem = slot.bullet !== "" && !isLabelled(pattern);
  if (!isItem && isVacant([pattern], writer)) return;
  const collides = (text: string): boolean =>
    !isLabelled(pattern) &&
    ((isValueHole(pattern[0].parts[0]) && startsBlock(text)) ||
      meansEmpty(pattern, text) ||
      looksLikeLabel(outlineOf(layout), text));
  const text = writePattern(pattern, writer, "line", collides);
  const number = numberedBy && `${(writer.indexes.get(numberedBy) ?? 0) + 1}${slot.bullet.slice(-1)}`;
  const marker = slot.bullet === "" ? "" : `${number ?? slot.bullet} `;
  writer.write(`${" ".repeat(slot.indent)}${marker}${text}`.trimEnd());
}

export function blankOfLine({ bullet, pattern }: Line): string {
  return `${bullet} ${blankOfPattern(pattern)}`.trim();
}

function describeRepair(slot: Line, line: SourceLine, isContinued: boolean): string {
  if (isContinued) return `The lines below ${quoted(line.text)} were read as part of it.`;
  const isBareItem = slot.bullet !== "" && line.bullet === "" && !isLabelled(slot.pattern);
  return `${quoted(line.text)} was read as ${isBareItem ? "an item of the list" : quoted(blankOfLine(slot))}.`;
}

/** Whether an item says that there are none, unless that word is one of its allowed values. */
export function meansEmpty(pattern: Pattern, text: string): boolean {
  if (!saysNone(text)) return false;
  const reading = readPattern(pattern, text);
  const isOwnValue = ({ hole, reading: { value, isRepaired } }: Filling): boolean =>
    isValueHole(hole) && (Array.isArray(value) ? !isRepaired : !hole.place.form.isFreeText);
  return reading === undefined || isRefused(reading) || !reading.fillings.every(isOwnValue);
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
  const { text, next, isRepaired } = continued(reader, stop.slot, index);
  const span = { start: line.start, end: (reader.lineAt(next - 1) as SourceLine).end };
  const reading = readPattern(pattern, text);
  if (!isInPlace) {
    reader.cursor.markSeen(stop);
    reader.assume(stop.guards, span);
  } else if (!reader.enter(stop, line, reading?.fillings)) return next;
  if (reading) reader.take(reading, line.contentStart, span);
  if (reading && !reading.isLoose && hasBulletOf(stop.slot, line) && !isRepaired) return next;

  const expected = blankOfLine(stop.slot);
  if (reading && isRefused(reading)) return next;
  if (reading) reader.collector.note(span, describeRepair(stop.slot, line, next > index + 1), { expected });
  else if (holesIn(pattern).length === 0) reader.ignore(index, next);
  else reader.refuseMisfit(pattern, span, `The line ${quoted(line.text)}`, expected, line.text);
  return next;
}
