import type { SourceLine } from "../lines.js";
import type { ReturnParser } from "../parse/parser.js";
import { isSlotOf, type Slot } from "../template/compiled-template.js";
import { fieldsIn, isLabelled, type LineElement, soleFieldOf } from "../template/elements.js";
import { isRefused } from "../values/capture.js";
import { readPattern } from "../values/read-pattern.js";
import { boldLabelOf } from "./label.js";

const LONGEST_INTRODUCTION = 20;
/** A table row, a comment, an unpaired fence line or a closing tag. None of them is a value. */
const MARKUP = /^(?:\||<!--|`{3,}$|~{3,}$|<\/[\w-]+>$)/;
const PATH = /^(?=\S+$).*[./]\w/;
const SENTENCE = /^[A-Z]\S* .*[.!?:]$/;

/** Whether a slot is a "bare" line of this section: one with no label, such as `- {{this}}` or `{{verdict}}`. */
function isBareSlot(parser: ReturnParser, slot: Slot): slot is Slot<LineElement> {
  return isSlotOf(slot, "line") && !isLabelled(slot.element.pattern) && parser.cursor.isInSection(slot);
}

/** The nearest bare slot that passes a test. A list that a paragraph has ended cannot go on. */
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

/** Finds the list for a line with a bullet. Prefers a list with the same indentation whose pattern fits the line. */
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

/**
 * Finds the slot for a line with no label and no bullet: a value such as `{{verdict}}`, or an item that lost
 * its bullet.
 */
export function matchBare(parser: ReturnParser, index: number): Slot<LineElement> | undefined {
  const line = parser.lineAt(index) as SourceLine;
  if (MARKUP.test(line.text)) return undefined;
  return nearestBare(parser, (slot) =>
    slot.loops.length === 0 ? fitsBareValue(parser, slot, line) : fitsBareItem(parser, slot, index),
  );
}

function fitsBareValue({ cursor }: ReturnParser, slot: Slot<LineElement>, line: SourceLine): boolean {
  const { pattern } = slot.element;
  const reading = readPattern(pattern, line.content);
  const isClear = reading !== undefined && !isRefused(reading);
  if (!cursor.hasSeen(slot)) return isClear || pattern[0].parts.length === 1;
  // A second value is read only to catch a conflict, so it must clearly be an enum value or a number.
  return isClear && fieldsIn(pattern).every((field) => !field.path.schema.isFreeText);
}

function fitsBareItem(parser: ReturnParser, slot: Slot<LineElement>, index: number): boolean {
  const { pattern, bullet } = slot.element;
  const { current } = parser.cursor;
  const line = parser.lineAt(index) as SourceLine;
  if (!readPattern(pattern, line.content)) return false;
  if (bullet === "") return true;
  // The template has bullets and this line has none. `**Note:** x` is then a label, not an item.
  if (pattern[0].parts.length === 1 && boldLabelOf(line) !== undefined) return false;
  if (current === slot) return continuesList(parser, index);
  return slot.order > (current?.order ?? -1) && !isIntroduction(parser, index);
}

/** Whether a line without a bullet is the next item. A full sentence after bullets or file paths is not. */
function continuesList(parser: ReturnParser, index: number): boolean {
  const { text } = parser.lineAt(index) as SourceLine;
  const above = parser.lineAt(index - 1) as SourceLine;
  if (above.kind === "blank") return PATH.test(text) && PATH.test(parser.lineAt(index - 2)?.text ?? "");
  return !(SENTENCE.test(text) && (above.kind === "item" || PATH.test(above.text)));
}

/** Finds the list for a fence that holds one item on each line. */
export function matchFencedList(parser: ReturnParser): Slot<LineElement> | undefined {
  const after = parser.cursor.current?.order ?? -1;
  return nearestBare(
    parser,
    ({ loops, order, element }) =>
      loops.length > 0 && order > after && soleFieldOf(element.pattern) !== undefined,
  );
}

/** Whether a paragraph only introduces a list: it ends with a colon, or bullets follow it. */
function isIntroduction(parser: ReturnParser, index: number): boolean {
  let next = index + 1;
  while (parser.lineAt(next)?.kind === "text" && next < index + LONGEST_INTRODUCTION) next++;
  const after = parser.lineAt(parser.skipBlanks(next));
  const leadsIn =
    (parser.lineAt(index) as SourceLine).text.endsWith(":") && parser.lineAt(index + 1) !== undefined;
  return leadsIn || (after?.kind === "item" && boldLabelOf(after) === undefined);
}
