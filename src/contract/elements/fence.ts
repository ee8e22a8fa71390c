import { readData } from "../../data/read.js";
import type { Span } from "../../findings/source.js";
import { fenceFor } from "../../markdown/escape.js";
import { openingRun } from "../../markdown/syntax/fence-lines.js";
import type { SourceLine } from "../lines.js";
import { quoted } from "../parse/messages.js";
import type { ReturnParser } from "../parse/parser.js";
import type { TemplateRenderer } from "../render/renderer.js";
import { isSlotOf, type Slot } from "../template/compiled-template.js";
import type { FenceElement, ValueField } from "../template/elements.js";
import { placeholderOf, readValue } from "../values/field.js";
import { exactJson } from "../values/inline-json.js";
import { readPattern } from "../values/read-pattern.js";
import { blankOfPattern, hasOnlyAbsentValues, renderPattern } from "../values/render-pattern.js";

/** Only backticks at the start of a line could close the fence. */
const LEADING_TICKS = /^[ \t]*`+/gm;

export function renderFence(element: FenceElement, renderer: TemplateRenderer): void {
  const body = bodyOf(element, renderer);
  if (body === undefined) return;
  const run = fenceFor(body.match(LEADING_TICKS)?.join("\n") ?? "");
  renderer.write(`${run}${element.info}\n${body}\n${run}`);
}

function bodyOf({ content }: FenceElement, renderer: TemplateRenderer): string | undefined {
  if (!("field" in content))
    return hasOnlyAbsentValues([content], renderer) ? undefined : renderPattern(content, renderer, "yaml");
  if (!renderer.has(content.field.path)) return undefined;
  const value = renderer.valueAt(content.field.path);
  if (value === undefined) return placeholderOf(content.field, "line");
  return content.as === "verbatim" && typeof value === "string" ? value : exactJson(value);
}

function infoOf(opener: SourceLine): string {
  return opener.text.slice(openingRun(opener.text)?.length).trim();
}

/** Finds the slot for a fence. If the section also has free text, which may hold fences, the language must match. */
export function matchFence(parser: ReturnParser, index: number): Slot<FenceElement> | undefined {
  const { cursor } = parser;
  const info = infoOf(parser.lineAt(index) as SourceLine);
  const isHere = (slot: Slot): slot is Slot<FenceElement> =>
    isSlotOf(slot, "fence") && cursor.isInSection(slot);
  const hasText = parser.template.slots.some(
    (slot) => slot.element.kind === "text" && cursor.isInSection(slot),
  );
  const found =
    cursor.nearest((slot) => isHere(slot) && slot.element.info === info) ??
    cursor.nearest((slot) => isHere(slot) && !hasText && !cursor.hasSeen(slot));
  return found as Slot<FenceElement> | undefined;
}

export function parseFence(
  parser: ReturnParser,
  slot: Slot<FenceElement>,
  index: number,
  closer: number,
): void {
  const { content, info } = slot.element;
  const opener = parser.lineAt(index) as SourceLine;
  const lines = parser.input.lines.slice(index + 1, closer);
  const body = lines.map((line) => line.raw).join("\n");
  const start = lines[0] ? lines[0].start - lines[0].indent : opener.end;
  const span = { start, end: lines.at(-1)?.end ?? start };
  parser.enter(slot, opener);
  if (infoOf(opener) !== info)
    parser.collector.note(opener, `${quoted(opener.text)} was read as "\`\`\`${info}".`);
  if (!("field" in content)) {
    const reading = readPattern(content, body.trim());
    const expected = blankOfPattern(content);
    if (reading) parser.record(reading, start, span);
    else parser.refuseMismatch(content, span, "The fence", expected, body);
  } else if (
    body.trim() === placeholderOf(content.field, "line") &&
    content.field.path.schema.constant === undefined
  ) {
    parser.recordValue(content.field, readValue(content.field, body.trim()), body.trim(), span);
  } else if (content.as === "verbatim") parser.recordValue(content.field, { value: body }, body, span);
  else parseJson(parser, content.field, span);
}

function parseJson(parser: ReturnParser, field: ValueField, span: Span): void {
  const keys = parser.keysOf(field.path);
  const { document, faults } = readData(parser.input.text.slice(span.start, span.end), "json");
  if (document) parser.collector.embed(keys, document, span);
  else parser.collector.refuseSyntax(keys, faults, span);
}
