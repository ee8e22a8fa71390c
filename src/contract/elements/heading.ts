import { memoised } from "../../basics/collections.js";
import type { SourceLine } from "../lines.js";
import { quoted } from "../parse/messages.js";
import type { ReturnParser } from "../parse/parser.js";
import type { TemplateRenderer } from "../render/renderer.js";
import { type CompiledTemplate, isSlotOf, type Slot } from "../template/compiled-template.js";
import {
  fieldsOf,
  fixedTextOf,
  type HeadingElement,
  isLabelled,
  type LinePattern,
  type TemplateElement,
} from "../template/elements.js";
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

/** As in `### Risks (3)`. */
const COUNT = /^[(（]\d+[)）]$/;
const NUMBERING = /^§? ?\d+(?:\.\d+)*[.):]? /;

/** The headings with nothing to print: they have fixed words, and their sections hold only `{{skip}}`. */
const skippedHeadings = memoised(({ slots, title }: CompiledTemplate): Set<TemplateElement> => {
  const isSkipped = (slot: Slot): boolean =>
    slots[slot.order + 1]?.element.kind === "skip" &&
    (slots[slot.order + 2]?.element.kind ?? "heading") === "heading" &&
    slot !== title &&
    slot.loops.length + slot.conditions.length + fieldsOf(slot.element).length === 0;
  return new Set(slots.filter(isSkipped).map(({ element }) => element));
});

export function renderHeading(
  element: HeadingElement,
  renderer: TemplateRenderer,
  template: CompiledTemplate,
): void {
  if (!renderer.isBlank && skippedHeadings(template).has(element)) return;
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
  // `### Checks (continued)` goes on with the table of `### Checks`.
  const mayRepeat = (slot: Slot): boolean => {
    const kind = template.slots[slot.order + 1]?.element.kind;
    return kind === "skip" || (kind === "table" && cursor.section === slot);
  };
  const isOpen = (slot: Slot<HeadingElement>): boolean =>
    slot.loops.length > 0 ||
    mayRepeat(slot) ||
    !(cursor.hasSeen(slot) || parser.hasExactly(slot, (other) => isExactHeading(slot.element, other)));
  const fits = (slot: Slot<HeadingElement>): boolean =>
    isLabelled(slot.element.pattern) && fitsLoosely(slot.element.pattern, line.content) && isOpen(slot);
  const tests: ((slot: Slot<HeadingElement>) => boolean)[] = [
    ({ element }) => isLabelled(element.pattern) && isExactHeading(element, line),
    // Of `Open (old)` and `Open (new)`, `Open (new, 2)` is the second, and `Open (continued)` is the current one.
    (slot) => startsWithOwnRemark(slot.element.pattern, line.content) && fits(slot),
    (slot) => slot === cursor.section && slot.loops.length === 0 && fits(slot),
    fits,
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

function startsWithOwnRemark(pattern: LinePattern, text: string): boolean {
  return pattern.some((alternative) => {
    const fixed = fixedTextOf([alternative]);
    return fixed?.endsWith(")") && normalised(text).startsWith(normalised(fixed.slice(0, -1)));
  });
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
  if (alternative) {
    const remark = remarkCuts(text)[0]?.remark ?? "";
    const isOwn = normalised(fixedTextOf([alternative]) as string).endsWith(normalised(remark));
    return { alternative, captures: [], isLoose: true, remark: isOwn ? undefined : remark };
  }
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
  const isPlain = COUNT.test(reading.remark ?? "") || parser.isSkipping;
  parser.record(isPlain ? { ...reading, remark: undefined } : reading, offset, line);
  if (reading.isLoose || line.level !== slot.element.level) noteHeadingRepair(parser, slot.element, line);
}

export function noteHeadingRepair(parser: ReturnParser, element: HeadingElement, line: SourceLine): void {
  const expected = blankOfHeading(element);
  parser.collector.note(line, `${quoted(line.text)} was read as the heading ${quoted(expected)}.`, {
    expected,
  });
}
