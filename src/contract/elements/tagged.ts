import type { SourceLine } from "../lines.js";
import { quoted } from "../parse/messages.js";
import type { ReturnParser } from "../parse/parser.js";
import { isSlotOf, type Slot } from "../template/compiled-template.js";
import { isLabelled } from "../template/elements.js";
import { maskCodeSpans } from "../values/code-span.js";
import { readExactly } from "../values/read-pattern.js";

const TAGGED = /<([\w-]{1,40})>[^<]*<\/\1>/g;

/** Reads a template line such as `<verdict>{{verdict}}</verdict>` inside a sentence. */
export function tryTagged(parser: ReturnParser, index: number, line: SourceLine): number | undefined {
  if (!line.text.includes("</")) return undefined;
  let isRead = false;
  for (const { 0: masked, index: at } of maskCodeSpans(line.text).matchAll(TAGGED)) {
    const text = line.text.slice(at, at + masked.length);
    const slot = parser.cursor.nearest(
      (slot: Slot) =>
        isSlotOf(slot, "line") &&
        isLabelled(slot.element.pattern) &&
        parser.cursor.isInSection(slot) &&
        readExactly(slot.element.pattern, text) !== undefined,
    );
    const reading = isSlotOf(slot, "line") && readExactly(slot.element.pattern, text);
    if (!reading || !parser.enter(slot, line, reading.captures)) continue;
    parser.record(reading, line.start + at, line);
    isRead = true;
  }
  if (isRead) parser.collector.warn(line, `Only the tags in ${quoted(line.text)} were read.`);
  return isRead ? index + 1 : undefined;
}
