import { holesOf, type Line } from "../layout.js";
import { isDelimiterRow, type SourceLine } from "../lines.js";
import type { Stop } from "../outline.js";
import { claimEmpty, takeEmpty } from "../shapes/empty.js";
import { claimFence, takeFence } from "../shapes/fence.js";
import { claimHeading, takeHeading } from "../shapes/heading.js";
import { bearsLabel, boldLabelOf, isLabelStop } from "../shapes/label.js";
import { isExactLine, isWanting, takeLine } from "../shapes/line.js";
import { claimBare, claimFencedList, claimItem } from "../shapes/list.js";
import { claimTable, takeTable } from "../shapes/table.js";
import { claimText, takeText } from "../shapes/text.js";
import { namesChoice } from "../values/choice.js";
import { isRefused, readPattern } from "../values/read-pattern.js";
import { quoted, type Reader } from "./reader.js";

/** Reads what starts at a line and gives the index of the next, or leaves the line to the step after it. */
type Step = (reader: Reader, index: number, line: SourceLine) => number | undefined;

/** In order of precedence: an exact reading beats a repaired one, and that beats not reading. */
const STEPS: readonly Step[] = [
  readHeading,
  readFence,
  readExactLabel,
  readTable,
  readEmpty,
  readWantedLabel,
  readItem,
  readBoldHeading,
  readText,
  readRepeatedLabel,
  readMisplacedLabel,
  readBare,
];

const PLAIN_LABEL = /^([A-Za-z][\w-]{0,30}(?: [\w-]{1,30}){0,2}): \S/;
const BARE_NONE = /^[(_*]{0,2}none\.?[)_*]{0,2}$/i;
/** A label with `none`, or with a count of nothing. */
const EMPTY_FIELD = /^[^:]+:\*{0,2} (?:none\.?|0(?:\/\d+)?)$/i;
const BOLD_LINE = /^\*\*[^*]+\*\*:?$/;

/** Reads every line from `from` to the end of the passage. None is passed over without a note. */
export function readBody(reader: Reader, from: number): void {
  let index = reader.skipBlanks(from);
  for (let line = reader.lineAt(index); line; line = reader.lineAt(index)) {
    let next: number | undefined;
    for (const step of line.kind === "rule" ? [readExactLabel] : STEPS) {
      next ??= step(reader, index, line);
    }
    index = reader.skipBlanks(next ?? passOver(reader, index, line));
  }
}

/** Whether all that stands under the heading at `index` is a bare `None.` */
function holdsNothing(reader: Reader, index: number): boolean {
  const first = reader.skipBlanks(index + 1);
  const after = reader.lineAt(reader.skipBlanks(first + 1));
  return BARE_NONE.test(reader.lineAt(first)?.content ?? "") && (!after || after.kind === "heading");
}

function readHeading(reader: Reader, index: number, line: SourceLine): number | undefined {
  if (line.kind !== "heading") return undefined;
  const claim = claimHeading(reader, line);
  if (claim) takeHeading(reader, claim, line);
  else {
    const text = line.level > reader.titleLevel ? readText(reader, index) : undefined;
    if (text !== undefined) return text;
    reader.extra("section", line.content, line, holdsNothing(reader, index));
    const isSubheading = line.level > reader.sectionLevel && reader.cursor.section !== reader.outline.title;
    if (!isSubheading) reader.cursor.section = null;
  }
  return index + 1;
}

function readFence(reader: Reader, index: number): number | undefined {
  const closer = reader.passage.fences.get(index);
  if (closer === undefined) return undefined;
  const stop = claimFence(reader, index);
  if (stop) takeFence(reader, stop, index, closer);
  else {
    const text = readText(reader, index);
    if (text !== undefined) return text;
    readFencedList(reader, index, closer);
  }
  return closer + 1;
}

function readFencedList(reader: Reader, opener: number, closer: number): void {
  const stop = claimFencedList(reader);
  if (!stop) {
    reader.ignore(opener, closer + 1);
    return;
  }
  reader.collector.note(
    reader.lineAt(opener) as SourceLine,
    "The lines of the fence were read as the items of a list.",
  );
  for (let index = reader.skipBlanks(opener + 1); index < closer; )
    index = reader.skipBlanks(takeLine(reader, stop, index));
}

function readLabel(reader: Reader, index: number, test: (stop: Stop<Line>) => boolean): number | undefined {
  const { cursor } = reader;
  const stop = cursor.nearest((stop) => isLabelStop(stop) && cursor.isInSection(stop) && test(stop));
  return isLabelStop(stop) ? takeLine(reader, stop, index) : undefined;
}

function readExactLabel(reader: Reader, index: number, line: SourceLine): number | undefined {
  return readLabel(reader, index, ({ slot }) => isExactLine(slot, line));
}

function readWantedLabel(reader: Reader, index: number, line: SourceLine): number | undefined {
  return readLabel(
    reader,
    index,
    (stop) => bearsLabel(stop.slot.pattern, line.content) && isWanting(reader, stop),
  );
}

/** A label that the return has already is read again, so that two values for it are found out. */
function readRepeatedLabel(reader: Reader, index: number, line: SourceLine): number | undefined {
  return readLabel(reader, index, ({ slot }) => bearsLabel(slot.pattern, line.content));
}

/** A label under another heading than the template has it under, if only one field has that label. */
function readMisplacedLabel(reader: Reader, index: number, line: SourceLine): number | undefined {
  const [stop, ...others] = reader.outline.stops
    .filter(isLabelStop)
    .filter(({ slot }) => bearsLabel(slot.pattern, line.content));
  if (!stop || others.length > 0 || stop.loops.length > 0) return undefined;
  if (!isWanting(reader, stop) && isMereProse(stop.slot, line)) return undefined;
  reader.collector.note(line, `${quoted(line.text)} stands under another heading than in the template.`);
  return takeLine(reader, stop, index, false);
}

/** Whether a line that starts like a label of another section offers no second value for it. */
function isMereProse(slot: Line, line: SourceLine): boolean {
  if (boldLabelOf(line) !== undefined || isExactLine(slot, line)) return false;
  const forms = holesOf(slot).map((hole) => hole.place.form);
  if (forms.some((form) => form.isFreeText)) return true;
  const reading = readPattern(slot.pattern, line.content);
  return (
    (!reading || isRefused(reading)) && !forms.some((form) => namesChoice(form.choices ?? [], line.content))
  );
}

function readTable(reader: Reader, index: number): number | undefined {
  const claim = claimTable(reader, index);
  return claim && takeTable(reader, claim, index);
}

function readEmpty(reader: Reader, index: number, line: SourceLine): number | undefined {
  const stop = claimEmpty(reader, index);
  if (stop) takeEmpty(reader, stop, line);
  return stop && index + 1;
}

function readItem(reader: Reader, index: number, line: SourceLine): number | undefined {
  const stop = claimItem(reader, line);
  return stop && takeLine(reader, stop, index);
}

/** `**Checks**` on a line of its own, where the return has no such heading. */
function readBoldHeading(reader: Reader, index: number, line: SourceLine): number | undefined {
  const claim = line.kind === "text" && BOLD_LINE.test(line.text) ? claimHeading(reader, line) : undefined;
  if (claim) takeHeading(reader, claim, line);
  return claim && index + 1;
}

function readText(reader: Reader, index: number): number | undefined {
  const stop = claimText(reader, index);
  return stop && takeText(reader, stop, index);
}

function readBare(reader: Reader, index: number): number | undefined {
  const stop = claimBare(reader, index);
  return stop && takeLine(reader, stop, index);
}

function passOver(reader: Reader, index: number, line: SourceLine): number {
  const label = boldLabelOf(line) ?? PLAIN_LABEL.exec(line.content)?.[1];
  if (line.kind === "rule" || (line.indent === 0 && reader.lineAt(index - 1)?.kind === "blank"))
    reader.cursor.isInterrupted = true;
  let next = index + 1;
  // The rows of a table that the template lacks are no labels or items.
  if (isDelimiterRow(reader.lineAt(next)?.text)) while (reader.lineAt(next)?.text.includes("|")) next++;
  if (line.text.startsWith("<!--")) next = pastComment(reader, index) ?? next;
  if (label === undefined) reader.ignore(index, next);
  else reader.extra("field", label, line, EMPTY_FIELD.test(line.content));
  return next;
}

/** The index of the line after the comment that opens at `index`, if it is closed before another opens. */
function pastComment(reader: Reader, index: number): number | undefined {
  for (let at = index, line = reader.lineAt(at); line; line = reader.lineAt(++at)) {
    if (at > index && line.text.includes("<!--")) break;
    if (line.text.includes("-->")) return at + 1;
  }
  return undefined;
}
