import { fixedTextOf, type Heading, isLabelled, type Layout, type Pattern } from "../layout.js";
import type { SourceLine } from "../lines.js";
import { isStopOf, outlineOf, type Stop } from "../outline.js";
import { quoted, type Reader } from "../read/reader.js";
import { folded, isNegated, LONGEST_DRESSED, remarkCuts, withoutLeadingGlyphs } from "../values/dress.js";
import { isRefused, type PatternReading, readExactly, readPattern } from "../values/read-pattern.js";
import { blankOfPattern, writePattern } from "../values/write-pattern.js";
import type { Writer } from "../writer.js";

export interface HeadingClaim {
  readonly stop: Stop<Heading>;
  readonly reading: PatternReading;
  /** Where the text that was read starts. */
  readonly offset: number;
}

const NUMBERING = /^§? ?\d+(?:\.\d+)*[.):]? /;

export function writeHeading(slot: Heading, writer: Writer, layout: Layout): void {
  const isRival = (stop: Stop, text: string): boolean =>
    isStopOf(stop, "heading") &&
    isLabelled(stop.slot.pattern) &&
    readLoosely(stop.slot.pattern, text) !== undefined;
  const collides = (text: string): boolean =>
    !isLabelled(slot.pattern) &&
    slot !== outlineOf(layout).title?.slot &&
    outlineOf(layout).stops.some((stop) => isRival(stop, text));
  const text = writePattern(slot.pattern, writer, "heading", collides);
  writer.write(`${"#".repeat(slot.level)} ${text}`.trimEnd());
}

export function blankOfHeading({ level, pattern }: Heading): string {
  return `${"#".repeat(level)} ${blankOfPattern(pattern, "heading")}`;
}

function isExactHeading(slot: Heading, line: SourceLine): boolean {
  return line.level === slot.level && readExactly(slot.pattern, line.content) !== undefined;
}

/** The template's heading that a line is: an exact one, else a repaired one, else one that is all values. */
export function claimHeading(reader: Reader, line: SourceLine): HeadingClaim | undefined {
  const { cursor, outline } = reader;
  const shift = outline.title ? reader.titleLevel - outline.title.slot.level : 0;
  const isOpen = (stop: Stop<Heading>): boolean =>
    stop.loops.length > 0 ||
    !(cursor.hasSeen(stop) || reader.hasExactly(stop, (other) => isExactHeading(stop.slot, other)));
  const tests: ((stop: Stop<Heading>) => boolean)[] = [
    ({ slot }) => isLabelled(slot.pattern) && isExactHeading(slot, line),
    (stop) => isLabelled(stop.slot.pattern) && fitsLoosely(stop.slot.pattern, line.content) && isOpen(stop),
    ({ slot }) =>
      !isLabelled(slot.pattern) &&
      [slot.level, slot.level + shift].includes(line.level) &&
      readPattern(slot.pattern, line.content) !== undefined,
  ];
  for (const test of tests) {
    const stop = cursor.nearest(
      (stop) => isStopOf(stop, "heading") && stop !== outline.title && cursor.canReach(stop) && test(stop),
    );
    if (!isStopOf(stop, "heading")) continue;
    const direct = readPattern(stop.slot.pattern, line.content);
    const reading = direct ?? (readLoosely(stop.slot.pattern, line.content) as PatternReading);
    const skipped = direct ? 0 : line.content.length - withoutLeadingGlyphs(line.content).length;
    return { stop, reading, offset: line.contentStart + skipped };
  }
  return undefined;
}

/** `## Truth tables` is not `## Truth {{@number}}` with a bad number. */
function fitsLoosely(pattern: Pattern, text: string): boolean {
  const reading = readLoosely(pattern, text);
  return reading !== undefined && !isRefused(reading);
}

function readLoosely(pattern: Pattern, text: string): PatternReading | undefined {
  if (text.length > LONGEST_DRESSED) return readExactly(pattern, text);
  const phrase = pattern.find((candidate) => {
    const fixed = fixedTextOf([candidate]);
    return fixed !== undefined && gistOf(fixed) === gistOf(text) && gistOf(text) !== "";
  });
  if (phrase) return { phrase, fillings: [], isLoose: true };
  const reading = readPattern(pattern, withoutLeadingGlyphs(text));
  return reading && { ...reading, isLoose: true };
}

/** A heading's words without its numbering or a remark. */
function gistOf(text: string): string {
  const [cut] = remarkCuts(text);
  const head = cut && !isNegated("", "", cut.remark) ? cut.head : text;
  return folded(head).replace(NUMBERING, "");
}

export function takeHeading(reader: Reader, { stop, reading, offset }: HeadingClaim, line: SourceLine): void {
  if (!reader.enter(stop, line, reading.fillings)) {
    reader.cursor.section = null;
    return;
  }
  reader.sectionLevel = line.level || stop.slot.level;
  reader.take(reading, offset, line);
  if (reading.isLoose || line.level !== stop.slot.level) noteHeadingRepair(reader, stop.slot, line);
}

export function noteHeadingRepair(reader: Reader, slot: Heading, line: SourceLine): void {
  const expected = blankOfHeading(slot);
  reader.collector.note(line, `${quoted(line.text)} was read as the heading ${quoted(expected)}.`, {
    expected,
  });
}
