import type { SourceLine } from "../lines.js";
import { quoted } from "../parse/messages.js";
import type { ReturnParser } from "../parse/parser.js";
import type { TemplateRenderer } from "../render/renderer.js";
import { type CompiledTemplate, isSlotOf, type Slot } from "../template/compiled-template.js";
import { fixedTextOf, type HeadingElement, isLabelled, type LinePattern } from "../template/elements.js";
import { isRefused, type PatternReading } from "../values/capture.js";
import {
  isNegated,
  LONGEST_DECORATED,
  normalised,
  remarkCuts,
  withoutLeadingSymbols,
} from "../values/decoration.js";
import { readExactly, readPattern } from "../values/read-pattern.js";
import { blankOfPattern, renderPattern } from "../values/render-pattern.js";

export interface HeadingMatch {
  readonly slot: Slot<HeadingElement>;
  readonly reading: PatternReading;
  /** Where the text that was read starts. */
  readonly offset: number;
}

const NUMBERING = /^§? ?\d+(?:\.\d+)*[.):]? /;

export function renderHeading(
  element: HeadingElement,
  renderer: TemplateRenderer,
  template: CompiledTemplate,
): void {
  const isRival = (slot: Slot, text: string): boolean =>
    isSlotOf(slot, "heading") &&
    isLabelled(slot.element.pattern) &&
    readLoosely(slot.element.pattern, text) !== undefined;
  const isMisread = (text: string): boolean =>
    !isLabelled(element.pattern) &&
    element !== template.title?.element &&
    template.slots.some((slot) => isRival(slot, text));
  const text = renderPattern(element.pattern, renderer, "heading", isMisread);
  renderer.write(`${"#".repeat(element.level)} ${text}`.trimEnd());
}

export function blankOfHeading({ level, pattern }: HeadingElement): string {
  return `${"#".repeat(level)} ${blankOfPattern(pattern, "heading")}`;
}

function isExactHeading(element: HeadingElement, line: SourceLine): boolean {
  return line.level === element.level && readExactly(element.pattern, line.content) !== undefined;
}

/**
 * Finds the slot for a heading. Tries an exact match, then a repaired one, then a heading that has no fixed
 * words at its start, such as `### {{name}}`.
 */
export function matchHeading(parser: ReturnParser, line: SourceLine): HeadingMatch | undefined {
  const { cursor, template } = parser;
  const shift = template.title ? parser.titleLevel - template.title.element.level : 0;
  const isOpen = (slot: Slot<HeadingElement>): boolean =>
    slot.loops.length > 0 ||
    !(cursor.hasSeen(slot) || parser.hasExactly(slot, (other) => isExactHeading(slot.element, other)));
  const tests: ((slot: Slot<HeadingElement>) => boolean)[] = [
    ({ element }) => isLabelled(element.pattern) && isExactHeading(element, line),
    (slot) =>
      isLabelled(slot.element.pattern) && fitsLoosely(slot.element.pattern, line.content) && isOpen(slot),
    ({ element }) =>
      !isLabelled(element.pattern) &&
      [element.level, element.level + shift].includes(line.level) &&
      readPattern(element.pattern, line.content) !== undefined,
  ];
  for (const test of tests) {
    const slot = cursor.nearest(
      (slot) => isSlotOf(slot, "heading") && slot !== template.title && cursor.canReach(slot) && test(slot),
    );
    if (!isSlotOf(slot, "heading")) continue;
    const direct = readPattern(slot.element.pattern, line.content);
    const reading = direct ?? (readLoosely(slot.element.pattern, line.content) as PatternReading);
    const skipped = direct ? 0 : line.content.length - withoutLeadingSymbols(line.content).length;
    return { slot, reading, offset: line.contentStart + skipped };
  }
  return undefined;
}

/** `## Truth tables` is not `## Truth {{@number}}` with a bad number. */
function fitsLoosely(pattern: LinePattern, text: string): boolean {
  const reading = readLoosely(pattern, text);
  return reading !== undefined && !isRefused(reading);
}

function readLoosely(pattern: LinePattern, text: string): PatternReading | undefined {
  if (text.length > LONGEST_DECORATED) return readExactly(pattern, text);
  const alternative = pattern.find((candidate) => {
    const fixed = fixedTextOf([candidate]);
    return fixed !== undefined && gistOf(fixed) === gistOf(text) && gistOf(text) !== "";
  });
  if (alternative) return { alternative, captures: [], isLoose: true };
  const reading = readPattern(pattern, withoutLeadingSymbols(text));
  return reading && { ...reading, isLoose: true };
}

/** The words that identify a heading: `2. Open Risks (3)` → `open risks`. */
function gistOf(text: string): string {
  const [cut] = remarkCuts(text);
  const head = cut && !isNegated("", "", cut.remark) ? cut.head : text;
  return normalised(head).replace(NUMBERING, "");
}

export function parseHeading(
  parser: ReturnParser,
  { slot, reading, offset }: HeadingMatch,
  line: SourceLine,
): void {
  if (!parser.enter(slot, line, reading.captures)) {
    parser.cursor.section = null;
    return;
  }
  parser.sectionLevel = line.level || slot.element.level;
  parser.record(reading, offset, line);
  if (reading.isLoose || line.level !== slot.element.level) noteHeadingRepair(parser, slot.element, line);
}

export function noteHeadingRepair(parser: ReturnParser, element: HeadingElement, line: SourceLine): void {
  const expected = blankOfHeading(element);
  parser.collector.note(line, `${quoted(line.text)} was read as the heading ${quoted(expected)}.`, {
    expected,
  });
}
