import { openingRun } from "../../markdown/syntax/fence-lines.js";
import type { SourceLine } from "../lines.js";
import type { ReturnParser } from "../parse/parser.js";
import { isSlotOf, type Slot } from "../template/compiled-template.js";
import {
  isFreeText,
  isLabelled,
  isValueField,
  type LineElement,
  type LinePattern,
  type ValueField,
} from "../template/elements.js";
import { type FieldCapture, isRefused, type PatternReading } from "../values/capture.js";
import { isRemark } from "../values/decoration.js";
import { readValue } from "../values/field.js";
import { readPattern } from "../values/read-pattern.js";
import { isEmptyWord } from "../values/scalar.js";
import { boldLabelOf, looksLikeLabel } from "./label.js";

/** A line's text together with the lines that continue it. */
export interface ContinuedLine {
  readonly text: string;
  /** The index of the line after them. */
  readonly next: number;
  readonly isRepaired?: boolean;
}

const SENTENCE_END = /[.!?:]$/;
const LOWER_CASE_START = /^[a-z]/;
/** A shorter line was ended on purpose, not wrapped. */
const SHORTEST_WRAPPED = 60;

/**
 * Joins a line with the lines below that belong to it. They may hold the rest of a wrapped sentence, the value
 * of a label that stands alone, or a second label that the template has on the same line.
 */
export function continued(parser: ReturnParser, element: LineElement, index: number): ContinuedLine {
  const line = parser.lineAt(index) as SourceLine;
  const alone = { text: line.content, next: index + 1 };
  const below = parser.lineAt(parser.skipBlanks(index + 1));
  const hasLabel = isLabelled(element.pattern);
  if (!below || below.kind === "heading" || (below.kind === "item" && !hasLabel)) return alone;
  const reading = readPattern(element.pattern, line.content);
  if (!reading || boldLabelOf(below) !== undefined) {
    return (
      (below === parser.lineAt(index + 1) && rejoined(element.pattern, line, below, index, reading)) || alone
    );
  }
  const last = reading.captures.at(-1);
  if (!last || !isValueField(last.field) || reading.alternative.parts.at(-1) !== last.field) return alone;
  if (hasLabel ? isContested(parser, element, below) : element.bullet === "") return alone;
  if (last.field.isRemark && last.text === "")
    return qualified(parser, index, reading.captures.at(-2) as FieldCapture) ?? alone;
  return continuedValue(parser, index, last, hasLabel) ?? alone;
}

function continuedValue(
  parser: ReturnParser,
  index: number,
  last: FieldCapture,
  hasLabel: boolean,
): ContinuedLine | undefined {
  const field = last.field as ValueField;
  if (last.text === "" && hasLabel) return valueBelow(parser, index, field);
  if (field.path.schema.isFreeText) return wrapped(parser, index);
  return hasLabel && !isFreeText(field) ? qualified(parser, index, last) : undefined;
}

/** Joins a status with a remark or another allowed value below it, so that `pass\nfail` is judged as `pass / fail`. */
function qualified(
  parser: ReturnParser,
  index: number,
  { field, reading }: FieldCapture,
): ContinuedLine | undefined {
  const at = parser.skipBlanks(index + 1);
  const below = parser.lineAt(at) as SourceLine;
  if (!isValueField(field) || !isPlain(parser, below)) return undefined;
  const other = field.path.schema.values && readValue(field, below.content).value;
  const isRival = other !== undefined && other !== reading.value;
  if (!isRival && !(at === index + 1 && below.kind === "text" && isRemark(below.text))) return undefined;
  const text = `${parser.lineAt(index)?.content} ${isRival ? "/ " : ""}${below.content}`;
  return { text, next: at + 1, isRepaired: true };
}

/** Whether this section has free text or a list, which has the first right to the line below a label. */
function isContested(parser: ReturnParser, element: LineElement, below: SourceLine): boolean {
  const takesLine = (slot: Slot): boolean =>
    slot.element.kind === "text" ||
    (slot.element.kind === "empty" && isEmptyWord(below.text)) ||
    (isSlotOf(slot, "line") && !isLabelled(slot.element.pattern));
  return parser.template.slots.some(
    (slot) => slot.element !== element && takesLine(slot) && parser.cursor.isInSection(slot),
  );
}

/**
 * Reads a value that stands below its label: `Files:\n- a\n- b` → `Files: a, b`. Only a list may follow a blank
 * line.
 */
function valueBelow(parser: ReturnParser, index: number, field: ValueField): ContinuedLine | undefined {
  const from = parser.skipBlanks(index + 1);
  const isList = parser.lineAt(from)?.kind === "item";
  if (from > index + 1 && !isList) return undefined;
  let next = from;
  while (isPlain(parser, parser.lineAt(next))) next++;
  if (next === from) return undefined;
  const pieces = parser.input.lines.slice(from, next).map((line) => line.content);
  const value = pieces.join(isList ? (field.separator ?? "; ") : " ");
  return { text: `${parser.lineAt(index)?.content} ${value}`, next, isRepaired: true };
}

/** Joins the lines of a wrapped sentence. That is normal Markdown, so only an indented line gets a repair note. */
function wrapped(parser: ReturnParser, index: number): ContinuedLine {
  const line = parser.lineAt(index) as SourceLine;
  const pieces = [line.content];
  let isRepaired = false;
  for (let above = line, below = parser.lineAt(index + 1); below?.kind === "text"; ) {
    const runsOn =
      LOWER_CASE_START.test(below.text) &&
      above.text.length >= SHORTEST_WRAPPED &&
      !SENTENCE_END.test(above.text);
    const isWrapped = runsOn && above.text.includes(" ", SHORTEST_WRAPPED / 2);
    if (!(isWrapped || below.indent > line.indent) || !isPlain(parser, below)) break;
    isRepaired ||= !isWrapped;
    pieces.push(below.text);
    [above, below] = [below, parser.lineAt(index + pieces.length)];
  }
  return { text: pieces.join(" "), next: index + pieces.length, isRepaired };
}

function isPlain(parser: ReturnParser, line: SourceLine | undefined): boolean {
  if (line?.kind !== "text" && line?.kind !== "item") return false;
  if (line.text.startsWith("|") || openingRun(line.text) !== undefined) return false;
  return boldLabelOf(line) === undefined && !looksLikeLabel(parser.template, line.content);
}

/** Joins two labels that the template has on one line: `**Up:** 1\n**Down:** 2` → `**Up:** 1 | **Down:** 2`. */
function rejoined(
  pattern: LinePattern,
  line: SourceLine,
  below: SourceLine,
  index: number,
  alone: PatternReading | undefined,
): ContinuedLine | undefined {
  if (alone?.alternative === pattern[0] && !isRefused(alone)) return undefined;
  for (const separator of [" | ", " · ", ", ", " — ", " "]) {
    const text = `${line.content}${separator}${below.content}`;
    const reading = readPattern(pattern, text);
    const startsValue = reading?.captures.some(({ start }) => start > text.length - below.content.length);
    if (reading && startsValue && !isRefused(reading)) return { text, next: index + 2, isRepaired: true };
  }
  return undefined;
}
