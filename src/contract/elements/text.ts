import { memoised } from "../../basics/collections.js";
import { findFences, openingRun } from "../../markdown/syntax/fence-lines.js";
import { classify, type SourceLine, splitLines } from "../lines.js";
import type { ReturnParser } from "../parse/parser.js";
import type { TemplateRenderer } from "../render/renderer.js";
import { type CompiledTemplate, isSlotOf, type Slot } from "../template/compiled-template.js";
import { fixedTextOf, isLabelled, type LineElement, type TextElement } from "../template/elements.js";
import { decodeReferences } from "../values/code-span.js";
import { encodeAt, escapeText, reference } from "../values/escape.js";
import { placeholderOf, readValue, renderValue } from "../values/field.js";
import { isEmptyWord } from "../values/scalar.js";
import { matchEmpty } from "./empty.js";
import { matchFence } from "./fence.js";
import { matchHeading } from "./heading.js";
import { boldLabelOf, hasLabelOf, isLabelSlot, looksLikeLabel } from "./label.js";
import { contradicts, isExactLine, needsValue } from "./line.js";
import { matchTable, tablesWithHeader } from "./table-header.js";

const OPENING_TAG = /^<([\w-]+)(?: [^<>]*)?>$/;
/** The bullets and quote marks before a line's own words. */
const CONTAINERS = /^(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=[ \t])))*[ \t]*/;
const LONGEST_CONTAINERS = 1000;
/** A heading, a fence, a definition, a rule, a heading's underline or a table's delimiter row. */
const STRUCTURE = /^(?:#{1,6}(?:\s|$)|~~~|\[[^\]]*\]:|[-=_*:|\s]+$)/;
const LEADING_SPACE = /^\s/;
const FINAL_SPACE = /\s$/;
const CHANGED_BY_MARKDOWN = /[\r\0]/;

export function renderText(
  element: TextElement,
  renderer: TemplateRenderer,
  template: CompiledTemplate,
): void {
  const { field } = element;
  if (!renderer.has(field.path)) {
    if (field.absentWord !== undefined && !renderer.isBlank) renderer.write(field.absentWord);
    return;
  }
  const value = renderer.valueAt(field.path);
  if (value === undefined) renderer.write(placeholderOf(field, "line"));
  else if (typeof value === "string" && value.includes("\n"))
    renderer.write(escapeLines(value, element, template));
  else
    renderer.write(
      escapeLine(renderValue(field, value, { setting: "line", allowsCode: true }), element, template, true),
    );
}

/** Escapes text of several lines, so that no line ends the text or becomes markup. Closed fences stay as they are. */
function escapeLines(value: string, element: TextElement, template: CompiledTemplate): string {
  // Reading trims the text, so its first and last characters must not be spaces.
  const opening = LEADING_SPACE.test(value) ? reference(value) : "";
  const closing = FINAL_SPACE.test(value.slice(opening ? 1 : 0)) ? reference(value.slice(-1)) : "";
  const lines = value
    .slice(opening ? 1 : 0, closing ? -1 : undefined)
    .split("\n")
    .map((raw) => classify(raw));
  const fences = findFences(lines);
  const last = lines.length - 1;
  const keepsFences = !hasRival(element, template, "fence");
  let verbatimTo = -1;
  const written = lines.map(({ raw }, index) => {
    const closer = fences.get(index);
    const [before, after] = [index === 0 ? opening : "", (closer ?? index) === last ? closing : ""];
    if (closer && keepsFences && before + after === "" && staysVerbatim(lines.slice(index, closer + 1)))
      verbatimTo = closer;
    if (index <= verbatimTo) return raw;
    return escapeLine(
      before + escapeText(raw, "text") + (index === last ? closing : ""),
      element,
      template,
      index === 0,
    );
  });
  return written.join("\n");
}

/** Whether a fence can be printed unchanged: Markdown will see the same fence even after a list item. */
function staysVerbatim(fence: readonly SourceLine[]): boolean {
  const [opener, closer] = [fence[0] as SourceLine, fence.at(-1) as SourceLine];
  const margin = " ".repeat(opener.indent);
  const isPlainlyIndented = (line: SourceLine): boolean => line.raw === margin + line.text;
  const mayClose = (line: SourceLine): boolean => line.text.startsWith(openingRun(opener.text) as string);
  return (
    opener.indent < 4 &&
    isPlainlyIndented(opener) &&
    isPlainlyIndented(closer) &&
    fence.slice(1, -1).every((line) => !mayClose(line) && (line.raw === "" || line.raw.startsWith(margin))) &&
    fence.every(({ raw }) => raw.isWellFormed() && !CHANGED_BY_MARKDOWN.test(raw))
  );
}

/**
 * Encodes the one character that would make a line a heading, a label or the end of the text: `## A` →
 * `&#35;# A`.
 */
function escapeLine(
  escaped: string,
  element: TextElement,
  template: CompiledTemplate,
  isFirst: boolean,
): string {
  const line = classify(escaped);
  if (line.kind === "blank") return escaped;
  const endsText =
    line.kind === "rule" ||
    line.kind === "heading" ||
    openingRun(line.text) !== undefined ||
    (line.kind === "item" && hasRival(element, template, "line")) ||
    (line.text.startsWith("|") && hasRival(element, template, "table")) ||
    (isEmptyWord(line.text) && hasRival(element, template, "empty"));
  if (endsText || STRUCTURE.test(line.text)) return encodeAt(escaped, line.indent);
  const inner = (CONTAINERS.exec(escaped.slice(0, LONGEST_CONTAINERS)) as RegExpExecArray)[0].length;
  if (STRUCTURE.test(escaped.slice(inner)) || escaped.startsWith("```", inner))
    return encodeAt(escaped, inner);
  const isField = looksLikeLabel(template, line.content) || (isFirst && boldLabelOf(line) !== undefined);
  return isField ? encodeAt(escaped, line.contentStart) : escaped;
}

/** Whether the text's section also has an element of this kind, which could take one of the text's lines. */
function hasRival(element: TextElement, template: CompiledTemplate, kind: Slot["element"]["kind"]): boolean {
  const sections = template.slots.find((slot) => slot.element === element)?.sections ?? [];
  return template.slots.some(
    (slot) =>
      slot.element.kind === kind &&
      !isLabelSlot(slot) &&
      slot.sections.some((section) => sections.includes(section)),
  );
}

/** Finds the slot for free text that starts at `index`, if the section has no text yet. */
export function matchText(parser: ReturnParser, index: number): Slot<TextElement> | undefined {
  const { cursor } = parser;
  // If a heading is repeated, its text is read again, so that two different texts are reported.
  const isOpen = (slot: Slot): boolean => !cursor.hasSeen(slot) || cursor.current === cursor.section;
  const slot = cursor.nearest(
    (slot) => slot.element.kind === "text" && cursor.isInSection(slot) && isOpen(slot),
  );
  if (!isSlotOf(slot, "text")) return undefined;
  const isLabel = (line: SourceLine | undefined): boolean =>
    line !== undefined && looksLikeLabel(parser.template, line.content);
  const isExtraField =
    boldLabelOf(parser.lineAt(index) as SourceLine) !== undefined && isLabel(parser.lineAt(index - 1));
  return isExtraField ? undefined : slot;
}

export function parseText(parser: ReturnParser, slot: Slot<TextElement>, from: number): number {
  const first = parser.lineAt(from) as SourceLine;
  parser.enter(slot, first);
  const lastLineOf = (index: number): number => parser.input.fences.get(index) ?? index;
  let last = lastLineOf(from);
  for (
    let next = parser.skipBlanks(last + 1);
    !endsText(parser, slot, next);
    next = parser.skipBlanks(lastLineOf(next) + 1)
  ) {
    // A `---` belongs to the text only if more text follows it.
    if (!isDashRule(parser.lineAt(next)?.text)) last = lastLineOf(next);
  }
  const span = { start: first.start, end: (parser.lineAt(last) as SourceLine).end };
  const written = parser.input.text.slice(span.start, span.end);
  const reading = last === from ? readValue(slot.element.field, written) : { value: decodeLines(written) };
  parser.recordValue(slot.element.field, reading, written, span);
  return last + 1;
}

function decodeLines(written: string): string {
  const lines = splitLines(written);
  const fences = findFences(lines);
  let verbatimTo = -1;
  const decoded = lines.map(({ raw }, index) => {
    verbatimTo = fences.get(index) ?? verbatimTo;
    return index <= verbatimTo ? raw : decodeReferences(raw);
  });
  return decoded.join("\n");
}

function isDashRule(text = ""): boolean {
  return /^-{3,}$/.test(text);
}

/** Whether free text ends before the line at `index`. */
function endsText(parser: ReturnParser, text: Slot<TextElement>, index: number): boolean {
  const line = parser.lineAt(index);
  if (!line) return true;
  if (isDashRule(line.text))
    return parser.template.slots.some(
      (slot) => isSlotOf(slot, "line") && isDashRule(fixedTextOf(slot.element.pattern)),
    );
  if (line.text.startsWith("</") && wrapperClosers(parser).has(line.text)) return true;
  if (line.kind === "heading")
    return (
      line.level <= Math.max(parser.titleLevel, parser.sectionLevel) ||
      matchHeading(parser, line) !== undefined
    );
  if (parser.input.fences.has(index)) return matchFence(parser, index) !== undefined;
  if (matchTable(parser, index) || tablesWithHeader(parser, index).length > 0) return true;
  if (isEmptyWord(line.text) && matchEmpty(parser, index)) return true;
  return parser.template.slots.some(
    (slot) => isSlotOf(slot, "line") && takesLineFromText(parser, slot, text, line),
  );
}

/** Whether a line inside free text belongs to a label or a list of the template instead. */
function takesLineFromText(
  parser: ReturnParser,
  slot: Slot<LineElement>,
  text: Slot<TextElement>,
  line: SourceLine,
): boolean {
  const { element } = slot;
  if (parser.cursor.hasSeen(slot) && slot.loops.length === 0) return contradicts(parser, element, line);
  const isInSection = parser.cursor.isInSection(slot);
  const isAfterText = slot.order > text.order;
  if (!isLabelled(element.pattern))
    return isInSection && isAfterText && element.bullet !== "" && line.kind === "item";
  const isOpenLabel = (): boolean => hasLabelOf(element.pattern, line.content) && needsValue(parser, slot);
  if (isInSection) return isExactLine(element, line) || isOpenLabel();
  // A label of a later section ends the text only if it is written exactly as in the template.
  return isAfterText && slot.loops.length === 0 && isOpenLabel() && isExactLine(element, line);
}

/** For a return wrapped in tags: a line `<report>` before the title gives `</report>`, which ends free text. */
const wrapperClosers = memoised(({ template, input, visits }: ReturnParser): Set<string> => {
  const start = (template.title && visits.get(template.title)?.start) ?? 0;
  const names = input.lines.flatMap((line) => (line.end < start && OPENING_TAG.exec(line.text)?.[1]) || []);
  return new Set(names.map((name) => `</${name}>`));
});
