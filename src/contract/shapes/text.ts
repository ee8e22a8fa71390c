import { memoised } from "../../basics/collections.js";
import { jsonEquals } from "../../data/json.js";
import { holesIn, isLabelled, type Line, type Text } from "../layout.js";
import { classify, fenceMarkerOf, findFences, type SourceLine, splitLines } from "../lines.js";
import { isStopOf, type Outline, type Stop } from "../outline.js";
import type { Reader } from "../read/reader.js";
import { decodeReferences } from "../values/code-span.js";
import { encodeAt, escapeText, reference } from "../values/escape.js";
import { placeholderOf, readValue, writeValue } from "../values/hole.js";
import { isRefused, readExactly } from "../values/read-pattern.js";
import { isEmptyWord } from "../values/scalar.js";
import type { Writer } from "../writer.js";
import { claimEmpty } from "./empty.js";
import { claimFence } from "./fence.js";
import { claimHeading } from "./heading.js";
import { bearsLabel, boldLabelOf, isLabelStop, looksLikeLabel } from "./label.js";
import { isExactLine, isWanting } from "./line.js";
import { claimTable } from "./table.js";

const OPENING_TAG = /^<([\w-]+)(?: [^<>]*)?>$/;
/** The bullets and quote marks before a line's own words. */
const CONTAINERS = /^(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=[ \t])))*[ \t]*/;
const LONGEST_CONTAINERS = 1000;
/** A heading, a fence, a definition, a rule, a heading's underline or a table's delimiter row. */
const STRUCTURE = /^(?:#{1,6}(?:\s|$)|~~~|\[[^\]]*\]:|[-=_*:|\s]+$)/;
const LEADING_SPACE = /^\s/;
const FINAL_SPACE = /\s$/;
const CHANGED_BY_MARKDOWN = /[\r\0]/;

export function writeText(slot: Text, writer: Writer, outline: Outline): void {
  const { hole } = slot;
  if (!writer.has(hole.place)) {
    if (hole.absentWord !== undefined && !writer.isBlank) writer.write(hole.absentWord);
    return;
  }
  const value = writer.valueAt(hole.place);
  if (value === undefined) writer.write(placeholderOf(hole, "line"));
  else if (typeof value === "string" && value.includes("\n")) writer.write(escapeLines(value, slot, outline));
  else
    writer.write(defuse(writeValue(hole, value, { setting: "line", allowsCode: true }), slot, outline, true));
}

/** Closed fences stay as they are. Elsewhere nothing may end the text or be more than text. */
function escapeLines(value: string, slot: Text, outline: Outline): string {
  // Reading trims the text, so its first and last characters must not be spaces.
  const opening = LEADING_SPACE.test(value) ? reference(value) : "";
  const closing = FINAL_SPACE.test(value.slice(opening ? 1 : 0)) ? reference(value.slice(-1)) : "";
  const lines = value
    .slice(opening ? 1 : 0, closing ? -1 : undefined)
    .split("\n")
    .map((raw) => classify(raw));
  const fences = findFences(lines);
  const last = lines.length - 1;
  const keepsFences = !hasRival(slot, outline, "fence");
  let verbatimTo = -1;
  const written = lines.map(({ raw }, index) => {
    const closer = fences.get(index);
    const [before, after] = [index === 0 ? opening : "", (closer ?? index) === last ? closing : ""];
    if (closer && keepsFences && before + after === "" && staysVerbatim(lines.slice(index, closer + 1)))
      verbatimTo = closer;
    if (index <= verbatimTo) return raw;
    return defuse(
      before + escapeText(raw, "text") + (index === last ? closing : ""),
      slot,
      outline,
      index === 0,
    );
  });
  return written.join("\n");
}

/** Whether Markdown will see the same fence, whatever list the lines before it have opened. */
function staysVerbatim(fence: readonly SourceLine[]): boolean {
  const [opener, closer] = [fence[0] as SourceLine, fence.at(-1) as SourceLine];
  const margin = " ".repeat(opener.indent);
  const isPlainlyIndented = (line: SourceLine): boolean => line.raw === margin + line.text;
  const mayClose = (line: SourceLine): boolean => line.text.startsWith(fenceMarkerOf(opener.text) as string);
  return (
    opener.indent < 4 &&
    isPlainlyIndented(opener) &&
    isPlainlyIndented(closer) &&
    fence.slice(1, -1).every((line) => !mayClose(line) && (line.raw === "" || line.raw.startsWith(margin))) &&
    fence.every(({ raw }) => raw.isWellFormed() && !CHANGED_BY_MARKDOWN.test(raw))
  );
}

/** Encodes the character that would make a line of the text a heading, a label or the end of that text. */
function defuse(escaped: string, slot: Text, outline: Outline, isFirst: boolean): string {
  const line = classify(escaped);
  if (line.kind === "blank") return escaped;
  const endsText =
    line.kind === "rule" ||
    line.kind === "heading" ||
    fenceMarkerOf(line.text) !== undefined ||
    (line.kind === "item" && hasRival(slot, outline, "line")) ||
    (line.text.startsWith("|") && hasRival(slot, outline, "table")) ||
    (isEmptyWord(line.text) && hasRival(slot, outline, "empty"));
  if (endsText || STRUCTURE.test(line.text)) return encodeAt(escaped, line.indent);
  const inner = (CONTAINERS.exec(escaped.slice(0, LONGEST_CONTAINERS)) as RegExpExecArray)[0].length;
  if (STRUCTURE.test(escaped.slice(inner)) || escaped.startsWith("```", inner))
    return encodeAt(escaped, inner);
  const isField = looksLikeLabel(outline, line.content) || (isFirst && boldLabelOf(line) !== undefined);
  return isField ? encodeAt(escaped, line.contentStart) : escaped;
}

/** Whether the text shares its section with a list, a table, a fence or a word for "none". */
function hasRival(slot: Text, outline: Outline, kind: Stop["slot"]["kind"]): boolean {
  const sections = outline.stops.find((stop) => stop.slot === slot)?.sections ?? [];
  return outline.stops.some(
    (stop) =>
      stop.slot.kind === kind &&
      !isLabelStop(stop) &&
      stop.sections.some((section) => sections.includes(section)),
  );
}

/** The free text that starts at `index`, if the section still lacks one. */
export function claimText(reader: Reader, index: number): Stop<Text> | undefined {
  const { cursor } = reader;
  // Under a heading that stands twice the text is read again, so that two values for it are found out.
  const isOpen = (stop: Stop): boolean => !cursor.hasSeen(stop) || cursor.current === cursor.section;
  const stop = cursor.nearest(
    (stop) => stop.slot.kind === "text" && cursor.isInSection(stop) && isOpen(stop),
  );
  if (!isStopOf(stop, "text")) return undefined;
  const isLabel = (line: SourceLine | undefined): boolean =>
    line !== undefined && looksLikeLabel(reader.outline, line.content);
  const isExtraField =
    boldLabelOf(reader.lineAt(index) as SourceLine) !== undefined && isLabel(reader.lineAt(index - 1));
  return isExtraField ? undefined : stop;
}

export function takeText(reader: Reader, stop: Stop<Text>, from: number): number {
  const first = reader.lineAt(from) as SourceLine;
  reader.enter(stop, first);
  const lastLineOf = (index: number): number => reader.passage.fences.get(index) ?? index;
  let last = lastLineOf(from);
  while (!endsText(reader, stop, reader.skipBlanks(last + 1))) last = lastLineOf(reader.skipBlanks(last + 1));
  const span = { start: first.start, end: (reader.lineAt(last) as SourceLine).end };
  const written = reader.passage.text.slice(span.start, span.end);
  const reading = last === from ? readValue(stop.slot.hole, written) : { value: decodeLines(written) };
  reader.takeValue(stop.slot.hole, reading, written, span);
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

function endsText(reader: Reader, text: Stop<Text>, index: number): boolean {
  const { cursor } = reader;
  const line = reader.lineAt(index);
  if (!line || (line.kind === "rule" && line.text.startsWith("---"))) return true;
  if (line.text.startsWith("</") && wrapperClosers(reader).has(line.text)) return true;
  if (line.kind === "heading")
    return line.level <= reader.titleLevel || claimHeading(reader, line) !== undefined;
  if (reader.passage.fences.has(index)) return claimFence(reader, index) !== undefined;
  if (claimTable(reader, index) || (isEmptyWord(line.text) && claimEmpty(reader, index))) return true;
  return reader.outline.stops.some((stop) => {
    if (!isStopOf(stop, "line")) return false;
    if (cursor.hasSeen(stop) && stop.loops.length === 0) return contradicts(reader, stop.slot, line);
    const isHere = cursor.isInSection(stop);
    if (!isLabelled(stop.slot.pattern))
      return isHere && stop.order > text.order && stop.slot.bullet !== "" && line.kind === "item";
    if (!isHere && (stop.loops.length > 0 || stop.order < text.order)) return false;
    if (isHere && isExactLine(stop.slot, line)) return true;
    return (
      bearsLabel(stop.slot.pattern, line.content) &&
      isWanting(reader, stop) &&
      (isHere || isExactLine(stop.slot, line))
    );
  });
}

/** The closing tag for each tag, such as `<report>`, that stands on a line of its own before the return. */
const wrapperClosers = memoised(({ outline, passage, visits }: Reader): Set<string> => {
  const start = (outline.title && visits.get(outline.title)?.start) ?? 0;
  const names = passage.lines.flatMap((line) => (line.end < start && OPENING_TAG.exec(line.text)?.[1]) || []);
  return new Set(names.map((name) => `</${name}>`));
});

/** Whether a line is a label as the template prints it, with another choice or number than the return gave. */
function contradicts(reader: Reader, slot: Line, line: SourceLine): boolean {
  const reading = isLabelled(slot.pattern) ? readExactly(slot.pattern, line.content) : undefined;
  if (!reading || isRefused(reading) || holesIn(slot.pattern).some(({ place }) => place.form.isFreeText))
    return false;
  return reading.fillings.some(
    ({ hole, reading: { value } }) =>
      hole.kind === "value" &&
      value !== undefined &&
      !jsonEquals(value, reader.collector.valueAt(reader.keysOf(hole.place))),
  );
}
