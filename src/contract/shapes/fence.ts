import { readData } from "../../data/read.js";
import type { Span } from "../../findings/source.js";
import type { Fence, ValueHole } from "../layout.js";
import { fenceMarkerOf, type SourceLine } from "../lines.js";
import { isStopOf, type Stop } from "../outline.js";
import { quoted, type Reader } from "../read/reader.js";
import { placeholderOf, readValue } from "../values/hole.js";
import { exactJson } from "../values/inline-json.js";
import { readPattern } from "../values/read-pattern.js";
import { blankOfPattern, isVacant, writePattern } from "../values/write-pattern.js";
import type { Writer } from "../writer.js";

const LEADING_TICKS = /^[ \t]*(`+)/gm;

export function writeFence(slot: Fence, writer: Writer): void {
  const body = bodyOf(slot, writer);
  if (body === undefined) return;
  let length = 3;
  for (const run of body.matchAll(LEADING_TICKS)) length = Math.max(length, (run[1] as string).length + 1);
  const marker = "`".repeat(length);
  writer.write(`${marker}${slot.info}\n${body}\n${marker}`);
}

function bodyOf({ content }: Fence, writer: Writer): string | undefined {
  if (!("hole" in content))
    return isVacant([content], writer) ? undefined : writePattern(content, writer, "yaml");
  if (!writer.has(content.hole.place)) return undefined;
  const value = writer.valueAt(content.hole.place);
  if (value === undefined) return placeholderOf(content.hole, "line");
  return content.as === "verbatim" && typeof value === "string" ? value : exactJson(value);
}

function infoOf(opener: SourceLine): string {
  return opener.text.slice(fenceMarkerOf(opener.text)?.length).trim();
}

/** The section's own fence. Beside free text, which may hold fences too, it is known by its language. */
export function claimFence(reader: Reader, index: number): Stop<Fence> | undefined {
  const { cursor } = reader;
  const info = infoOf(reader.lineAt(index) as SourceLine);
  const isHere = (stop: Stop): stop is Stop<Fence> => isStopOf(stop, "fence") && cursor.isInSection(stop);
  const hasText = reader.outline.stops.some((stop) => stop.slot.kind === "text" && cursor.isInSection(stop));
  const found =
    cursor.nearest((stop) => isHere(stop) && stop.slot.info === info) ??
    cursor.nearest((stop) => isHere(stop) && !hasText && !cursor.hasSeen(stop));
  return found as Stop<Fence> | undefined;
}

export function takeFence(reader: Reader, stop: Stop<Fence>, index: number, closer: number): void {
  const { content, info } = stop.slot;
  const opener = reader.lineAt(index) as SourceLine;
  const lines = reader.passage.lines.slice(index + 1, closer);
  const body = lines.map((line) => line.raw).join("\n");
  const start = lines[0] ? lines[0].start - lines[0].indent : opener.end;
  const span = { start, end: lines.at(-1)?.end ?? start };
  reader.enter(stop, opener);
  if (infoOf(opener) !== info)
    reader.collector.note(opener, `${quoted(opener.text)} was read as "\`\`\`${info}".`);
  if (!("hole" in content)) {
    const reading = readPattern(content, body.trim());
    const expected = blankOfPattern(content);
    if (reading) reader.take(reading, start, span);
    else reader.refuseMisfit(content, span, "The fence", expected, body);
  } else if (
    body.trim() === placeholderOf(content.hole, "line") &&
    content.hole.place.form.constant === undefined
  ) {
    reader.takeValue(content.hole, readValue(content.hole, body.trim()), body.trim(), span);
  } else if (content.as === "verbatim") reader.takeValue(content.hole, { value: body }, body, span);
  else takeJson(reader, content.hole, span);
}

function takeJson(reader: Reader, hole: ValueHole, span: Span): void {
  const keys = reader.keysOf(hole.place);
  const { document, faults } = readData(reader.passage.text.slice(span.start, span.end), "json");
  if (document) reader.collector.embed(keys, document, span);
  else reader.collector.refuseSyntax(keys, faults, span);
}
