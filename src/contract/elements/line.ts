import { jsonEquals } from "../../data/json.js";
import type { SourceLine } from "../lines.js";
import { quoted } from "../parse/messages.js";
import type { ReturnParser } from "../parse/parser.js";
import type { TemplateRenderer } from "../render/renderer.js";
import type { CompiledTemplate, Slot } from "../template/compiled-template.js";
import {
  fieldsIn,
  isLabelled,
  isValueField,
  type LineElement,
  type LinePattern,
} from "../template/elements.js";
import { type FieldCapture, isRefused } from "../values/capture.js";
import { saysNone } from "../values/decoration.js";
import { startsBlock } from "../values/escape.js";
import { readExactly, readPattern } from "../values/read-pattern.js";
import { blankOfPattern, hasOnlyAbsentValues, renderPattern } from "../values/render-pattern.js";
import { continued } from "./continuation.js";
import { boldLabelOf, looksLikeLabel } from "./label.js";

export function renderLine(
  element: LineElement,
  renderer: TemplateRenderer,
  template: CompiledTemplate,
): void {
  const { pattern, numberedBy } = element;
  const isItem = element.bullet !== "" && !isLabelled(pattern);
  if (!isItem && hasOnlyAbsentValues([pattern], renderer)) return;
  const isMisread = (text: string): boolean =>
    !isLabelled(pattern) &&
    ((isValueField(pattern[0].parts[0]) && startsBlock(text)) ||
      meansEmpty(pattern, text) ||
      looksLikeLabel(template, text));
  const text = renderPattern(pattern, renderer, "line", isMisread);
  const number = numberedBy && `${(renderer.indexes.get(numberedBy) ?? 0) + 1}${element.bullet.slice(-1)}`;
  const marker = element.bullet === "" ? "" : `${number ?? element.bullet} `;
  renderer.write(`${" ".repeat(element.indent)}${marker}${text}`.trimEnd());
}

export function blankOfLine({ bullet, pattern }: LineElement): string {
  return `${bullet} ${blankOfPattern(pattern)}`.trim();
}

function describeRepair(element: LineElement, line: SourceLine, isContinued: boolean): string {
  if (isContinued) return `The lines below ${quoted(line.text)} were read as part of it.`;
  const isBareItem = element.bullet !== "" && line.bullet === "" && !isLabelled(element.pattern);
  return `${quoted(line.text)} was read as ${isBareItem ? "an item of the list" : quoted(blankOfLine(element))}.`;
}

/** Whether a list item such as `- none` means an empty list. It does not if `none` is an enum value of the item. */
export function meansEmpty(pattern: LinePattern, text: string): boolean {
  if (!saysNone(text)) return false;
  const reading = readPattern(pattern, text);
  const isOwnValue = ({ field, reading: { value, isRepaired } }: FieldCapture): boolean =>
    isValueField(field) && (Array.isArray(value) ? !isRepaired : !field.path.schema.isFreeText);
  return reading === undefined || isRefused(reading) || !reading.captures.every(isOwnValue);
}

export function isExactLine(element: LineElement, line: SourceLine): boolean {
  return (
    hasBulletOf(element, line) && line.level === 0 && readExactly(element.pattern, line.content) !== undefined
  );
}

/** `-`, `*` and `+` count as the same, because formatters change one into another. */
function hasBulletOf(element: LineElement, line: SourceLine): boolean {
  return (element.bullet === "") === (line.bullet === "") && line.bullet !== "•";
}

/** Whether a label may be read from an inexact line: it has no value yet, and the return has no exact line for it. */
export function needsValue(parser: ReturnParser, slot: Slot<LineElement>): boolean {
  if (slot.loops.length > 0) return true;
  return !parser.cursor.hasSeen(slot) && !parser.hasExactly(slot, (line) => isExactLine(slot.element, line));
}

/**
 * Parses the line at `index`, with any lines that continue it. Returns the index of the next line.
 *
 * @param isInPlace False for a label found outside its section. The cursor then stays where it is.
 */
export function parseLine(
  parser: ReturnParser,
  slot: Slot<LineElement>,
  index: number,
  isInPlace = true,
): number {
  const { pattern } = slot.element;
  const line = parser.lineAt(index) as SourceLine;
  const { text, next, isRepaired } = continued(parser, slot.element, index);
  const span = { start: line.start, end: (parser.lineAt(next - 1) as SourceLine).end };
  const reading = readPattern(pattern, text);
  if (!isInPlace) {
    parser.cursor.markSeen(slot);
    parser.recordConditions(slot.conditions, span);
  } else if (!parser.enter(slot, line, reading?.captures)) return next;
  if (reading) parser.record(reading, line.contentStart, span);
  if (reading && !reading.isLoose && hasBulletOf(slot.element, line) && !isRepaired) return next;

  const expected = blankOfLine(slot.element);
  if (reading && isRefused(reading)) return next;
  if (reading)
    parser.collector.note(span, describeRepair(slot.element, line, next > index + 1), { expected });
  else if (fieldsIn(pattern).length === 0) parser.unread.reportLines(index, next);
  else parser.refuseMismatch(pattern, span, `The line ${quoted(line.text)}`, expected, line.text);
  return next;
}

/** Whether a line gives a label again with another enum value or number, such as a second `**Status:**`. */
export function contradicts(parser: ReturnParser, { pattern }: LineElement, line: SourceLine): boolean {
  if (
    !isLabelled(pattern) ||
    fieldsIn(pattern).some(({ path, isRemark }) => path.schema.isFreeText && !isRemark)
  )
    return false;
  const reading = (boldLabelOf(line) === undefined ? readExactly : readPattern)(pattern, line.content);
  if (!reading || isRefused(reading)) return false;
  return reading.captures.some(
    ({ field, reading: { value } }) =>
      field.kind === "value" &&
      !field.isRemark &&
      value !== undefined &&
      !jsonEquals(value, parser.collector.valueAt(parser.keysOf(field.path))),
  );
}
