import { holesIn, isLabelled, type Line, soleHoleOf } from "../layout.js";
import type { SourceLine } from "../lines.js";
import { isStopOf, type Stop } from "../outline.js";
import type { Reader } from "../read/reader.js";
import { isRefused, readPattern } from "../values/read-pattern.js";
import { boldLabelOf } from "./label.js";

const LONGEST_INTRODUCTION = 20;
/** A row, a comment, a fence without its pair or a closing tag: none of them is a value. */
const MARKUP = /^(?:\||<!--|`{3,}$|~{3,}$|<\/[\w-]+>$)/;
const PATH = /^(?=\S+$).*[./]\w/;
const SENTENCE = /^[A-Z]\S* .*[.!?:]$/;

/** A line that is known only by where it stands: a list item, or a value with no label. */
function isBareStop(reader: Reader, stop: Stop): stop is Stop<Line> {
  return isStopOf(stop, "line") && !isLabelled(stop.slot.pattern) && reader.cursor.isInSection(stop);
}

/** The list that the reader is in goes on before another begins. */
function nearestBare(reader: Reader, test: (stop: Stop<Line>) => boolean): Stop<Line> | undefined {
  const { cursor } = reader;
  const isOver = (stop: Stop): boolean =>
    cursor.isInterrupted && stop.loops.length > 0 && stop.order <= (cursor.current?.order ?? -1);
  const found = cursor.nearest((stop) => isBareStop(reader, stop) && !isOver(stop) && test(stop));
  return isStopOf(found, "line") ? found : undefined;
}

/** The list that an item with a bullet belongs to, by its indentation and then by its form. */
export function claimItem(reader: Reader, line: SourceLine): Stop<Line> | undefined {
  if (line.kind !== "item") return undefined;
  const fits = ({ slot }: Stop<Line>): boolean => readPattern(slot.pattern, line.content) !== undefined;
  const hasBullet = ({ slot }: Stop<Line>): boolean => slot.bullet !== "";
  const isAsDeep = ({ slot }: Stop<Line>): boolean => Math.sign(slot.indent) === Math.sign(line.indent);
  return (
    nearestBare(reader, (stop) => hasBullet(stop) && stop.slot.indent === line.indent && fits(stop)) ??
    nearestBare(reader, (stop) => hasBullet(stop) && isAsDeep(stop) && fits(stop)) ??
    nearestBare(reader, (stop) => hasBullet(stop) && isAsDeep(stop)) ??
    nearestBare(reader, hasBullet)
  );
}

/** The value without a label, or the list without its bullets, that the line at `index` is. */
export function claimBare(reader: Reader, index: number): Stop<Line> | undefined {
  const { cursor } = reader;
  const line = reader.lineAt(index) as SourceLine;
  if (MARKUP.test(line.text)) return undefined;
  return nearestBare(reader, (stop) => {
    const { pattern, bullet } = stop.slot;
    const reading = readPattern(pattern, line.content);
    const isClear = reading !== undefined && !isRefused(reading);
    const isTyped = holesIn(pattern).every((hole) => !hole.place.form.isFreeText);
    // A second value is read only to be compared with the first, so prose must not pass for one.
    if (stop.loops.length === 0 && cursor.hasSeen(stop)) return isClear && isTyped;
    if (stop.loops.length === 0) return isClear || pattern[0].parts.length === 1;
    if (!reading || (boldLabelOf(line) !== undefined && bullet !== "" && pattern[0].parts.length === 1))
      return false;
    if (bullet === "") return true;
    if (cursor.current === stop) return continuesList(reader, index);
    return stop.order > (cursor.current?.order ?? -1) && !isIntroduction(reader, index);
  });
}

/** Whether a line without a bullet is the next item, and not a sentence that follows bullets or paths. */
function continuesList(reader: Reader, index: number): boolean {
  const { text } = reader.lineAt(index) as SourceLine;
  const above = reader.lineAt(index - 1) as SourceLine;
  if (above.kind === "blank") return PATH.test(text) && PATH.test(reader.lineAt(index - 2)?.text ?? "");
  return !(SENTENCE.test(text) && (above.kind === "item" || PATH.test(above.text)));
}

/** The list whose items a fence holds, one to a line. */
export function claimFencedList(reader: Reader): Stop<Line> | undefined {
  const after = reader.cursor.current?.order ?? -1;
  return nearestBare(
    reader,
    ({ loops, order, slot }) => loops.length > 0 && order > after && soleHoleOf(slot.pattern) !== undefined,
  );
}

/** A paragraph that is followed by bullets is not the list itself. */
function isIntroduction(reader: Reader, index: number): boolean {
  let next = index + 1;
  while (reader.lineAt(next)?.kind === "text" && next < index + LONGEST_INTRODUCTION) next++;
  const after = reader.lineAt(reader.skipBlanks(next));
  const leadsIn =
    (reader.lineAt(index) as SourceLine).text.endsWith(":") && reader.lineAt(index + 1) !== undefined;
  return leadsIn || (after?.kind === "item" && boldLabelOf(after) === undefined);
}
