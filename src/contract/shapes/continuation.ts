import { isLabelled, isValueHole, type Line, type Pattern, type ValueHole } from "../layout.js";
import { fenceMarkerOf, type SourceLine } from "../lines.js";
import { isStopOf, type Stop } from "../outline.js";
import type { Reader } from "../read/reader.js";
import { isRefused, type PatternReading, readPattern } from "../values/read-pattern.js";
import { isEmptyWord } from "../values/scalar.js";
import { boldLabelOf, looksLikeLabel } from "./label.js";

/** A line's text together with the lines that continue it. */
export interface Continued {
  readonly text: string;
  /** The index of the line after them. */
  readonly next: number;
  readonly isRepaired?: boolean;
}

const SENTENCE_END = /[.!?:]$/;
const LOWER_CASE_START = /^[a-z]/;
/** A shorter line was ended on purpose, not wrapped. */
const SHORTEST_WRAPPED = 60;

/** Adds what the author put on the lines below: the rest of a sentence, the whole value, or a second label. */
export function continued(reader: Reader, slot: Line, index: number): Continued {
  const line = reader.lineAt(index) as SourceLine;
  const alone = { text: line.content, next: index + 1 };
  const below = reader.lineAt(reader.skipBlanks(index + 1));
  const hasLabel = isLabelled(slot.pattern);
  if (!below || below.kind === "heading" || (below.kind === "item" && !hasLabel)) return alone;
  const reading = readPattern(slot.pattern, line.content);
  if (!reading || boldLabelOf(below) !== undefined) {
    return (
      (below === reader.lineAt(index + 1) && rejoined(slot.pattern, line, below, index, reading)) || alone
    );
  }
  const last = reading.fillings.at(-1);
  if (!last || !isValueHole(last.hole) || reading.phrase.parts.at(-1) !== last.hole) return alone;
  if (hasLabel ? isContested(reader, slot, below) : slot.bullet === "") return alone;
  if (last.text === "" && hasLabel) return valueBelow(reader, index, last.hole) ?? alone;
  return last.hole.place.form.isFreeText ? wrapped(reader, index) : alone;
}

/** Whether the template has something of its own for the lines below a label. */
function isContested(reader: Reader, slot: Line, below: SourceLine): boolean {
  const takesLine = (stop: Stop): boolean =>
    stop.slot.kind === "text" ||
    (stop.slot.kind === "empty" && isEmptyWord(below.text)) ||
    (isStopOf(stop, "line") && !isLabelled(stop.slot.pattern));
  return reader.outline.stops.some(
    (stop) => stop.slot !== slot && takesLine(stop) && reader.cursor.isInSection(stop),
  );
}

/** The paragraph or the list under a label that has nothing after it. Only a list may follow a blank line. */
function valueBelow(reader: Reader, index: number, hole: ValueHole): Continued | undefined {
  const from = reader.skipBlanks(index + 1);
  const isList = reader.lineAt(from)?.kind === "item";
  if (from > index + 1 && !isList) return undefined;
  let next = from;
  while (isPlain(reader, reader.lineAt(next))) next++;
  if (next === from) return undefined;
  const pieces = reader.passage.lines.slice(from, next).map((line) => line.content);
  const value = pieces.join(isList ? (hole.separator ?? "; ") : " ");
  return { text: `${reader.lineAt(index)?.content} ${value}`, next, isRepaired: true };
}

/** A sentence that runs on is one paragraph to Markdown too. Lines that are only indented are a repair. */
function wrapped(reader: Reader, index: number): Continued {
  const line = reader.lineAt(index) as SourceLine;
  const pieces = [line.content];
  let isRepaired = false;
  for (let above = line, below = reader.lineAt(index + 1); below?.kind === "text"; ) {
    const runsOn =
      LOWER_CASE_START.test(below.text) &&
      above.text.length >= SHORTEST_WRAPPED &&
      !SENTENCE_END.test(above.text);
    const isWrapped = runsOn && above.text.includes(" ", SHORTEST_WRAPPED / 2);
    if (!(isWrapped || below.indent > line.indent) || !isPlain(reader, below)) break;
    isRepaired ||= !isWrapped;
    pieces.push(below.text);
    [above, below] = [below, reader.lineAt(index + pieces.length)];
  }
  return { text: pieces.join(" "), next: index + pieces.length, isRepaired };
}

function isPlain(reader: Reader, line: SourceLine | undefined): boolean {
  if (line?.kind !== "text" && line?.kind !== "item") return false;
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
    if (reading && startsValue && !isRefused(reading)) return { text, next: index + 2, isRepaired: true };
  }
  return undefined;
}
