import type { SourceLine } from "../lines.js";
import type { ReturnParser } from "../parse/parser.js";
import { isSlotOf, type Slot } from "../template/compiled-template.js";
import { fieldsIn, isLabelled, type LineElement, soleFieldOf } from "../template/elements.js";
import { isRefused } from "../values/capture.js";
import { readPattern } from "../values/read-pattern.js";
import { boldLabelOf } from "./label.js";

const LONGEST_INTRODUCTION = 20;
/** A row, a comment, a fence without its pair or a closing tag: none of them is a value. */
const MARKUP = /^(?:\||<!--|`{3,}$|~{3,}$|<\/[\w-]+>$)/;
const PATH = /^(?=\S+$).*[./]\w/;
const SENTENCE = /^[A-Z]\S* .*[.!?:]$/;

/** A line that is known only by where it stands: a list item, or a value with no label. */
function isBareSlot(parser: ReturnParser, slot: Slot): slot is Slot<LineElement> {
  return isSlotOf(slot, "line") && !isLabelled(slot.element.pattern) && parser.cursor.isInSection(slot);
}

/** The list that the reader is in goes on before another begins. */
function nearestBare(
  parser: ReturnParser,
  test: (slot: Slot<LineElement>) => boolean,
): Slot<LineElement> | undefined {
  const { cursor } = parser;
  const isOver = (slot: Slot): boolean =>
    cursor.isInterrupted && slot.loops.length > 0 && slot.order <= (cursor.current?.order ?? -1);
  const found = cursor.nearest((slot) => isBareSlot(parser, slot) && !isOver(slot) && test(slot));
  return isSlotOf(found, "line") ? found : undefined;
}

/** The list that an item with a bullet belongs to, by its indentation and then by its form. */
export function matchItem(parser: ReturnParser, line: SourceLine): Slot<LineElement> | undefined {
  if (line.kind !== "item") return undefined;
  const fits = ({ element }: Slot<LineElement>): boolean =>
    readPattern(element.pattern, line.content) !== undefined;
  const hasBullet = ({ element }: Slot<LineElement>): boolean => element.bullet !== "";
  const isAsDeep = ({ element }: Slot<LineElement>): boolean =>
    Math.sign(element.indent) === Math.sign(line.indent);
  return (
    nearestBare(parser, (slot) => hasBullet(slot) && slot.element.indent === line.indent && fits(slot)) ??
    nearestBare(parser, (slot) => hasBullet(slot) && isAsDeep(slot) && fits(slot)) ??
    nearestBare(parser, (slot) => hasBullet(slot) && isAsDeep(slot)) ??
    nearestBare(parser, hasBullet)
  );
}

/** The value without a label, or the list without its bullets, that the line at `index` is. */
export function matchBare(parser: ReturnParser, index: number): Slot<LineElement> | undefined {
  const { cursor } = parser;
  const line = parser.lineAt(index) as SourceLine;
  if (MARKUP.test(line.text)) return undefined;
  return nearestBare(parser, (slot) => {
    const { pattern, bullet } = slot.element;
    const reading = readPattern(pattern, line.content);
    const isClear = reading !== undefined && !isRefused(reading);
    const isTyped = fieldsIn(pattern).every((field) => !field.path.schema.isFreeText);
    // A second value is read only to be compared with the first, so prose must not pass for one.
    if (slot.loops.length === 0 && cursor.hasSeen(slot)) return isClear && isTyped;
    if (slot.loops.length === 0) return isClear || pattern[0].parts.length === 1;
    if (!reading || (boldLabelOf(line) !== undefined && bullet !== "" && pattern[0].parts.length === 1))
      return false;
    if (bullet === "") return true;
    if (cursor.current === slot) return continuesList(parser, index);
    return slot.order > (cursor.current?.order ?? -1) && !isIntroduction(parser, index);
  });
}

/** Whether a line without a bullet is the next item, and not a sentence that follows bullets or paths. */
function continuesList(parser: ReturnParser, index: number): boolean {
  const { text } = parser.lineAt(index) as SourceLine;
  const above = parser.lineAt(index - 1) as SourceLine;
  if (above.kind === "blank") return PATH.test(text) && PATH.test(parser.lineAt(index - 2)?.text ?? "");
  return !(SENTENCE.test(text) && (above.kind === "item" || PATH.test(above.text)));
}

/** The list whose items a fence holds, one to a line. */
export function matchFencedList(parser: ReturnParser): Slot<LineElement> | undefined {
  const after = parser.cursor.current?.order ?? -1;
  return nearestBare(
    parser,
    ({ loops, order, element }) =>
      loops.length > 0 && order > after && soleFieldOf(element.pattern) !== undefined,
  );
}

/** A paragraph that is followed by bullets is not the list itself. */
function isIntroduction(parser: ReturnParser, index: number): boolean {
  let next = index + 1;
  while (parser.lineAt(next)?.kind === "text" && next < index + LONGEST_INTRODUCTION) next++;
  const after = parser.lineAt(parser.skipBlanks(next));
  const leadsIn =
    (parser.lineAt(index) as SourceLine).text.endsWith(":") && parser.lineAt(index + 1) !== undefined;
  return leadsIn || (after?.kind === "item" && boldLabelOf(after) === undefined);
}
