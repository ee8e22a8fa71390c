import { isLabelled, type Line, type Pattern } from "../layout.js";
import type { SourceLine } from "../lines.js";
import { isStopOf, type Outline, type Stop } from "../outline.js";
import { isRefused, readPattern, startsWithLabel } from "../values/read-pattern.js";

/** `**Name:**` or `**Name**:` */
const BOLD_LABEL = /^\*\*([^*:]{1,60})(?::\*\*|\*\*:)/;

export function boldLabelOf(line: SourceLine): string | undefined {
  return BOLD_LABEL.exec(line.content)?.[1];
}

export function isLabelStop(stop: Stop | undefined): stop is Stop<Line> {
  return isStopOf(stop, "line") && isLabelled(stop.slot.pattern);
}

/** Whether a text opens with a pattern's label, in any dress. */
export function bearsLabel(pattern: Pattern, text: string): boolean {
  if (pattern.every(({ parts: [lead] }) => typeof lead === "string" && lead.includes(":")))
    return startsWithLabel(pattern, text);
  if (startsWithLabel(pattern, text)) return true;
  const reading = readPattern(pattern, text);
  // Without a colon to mark a label, prose that starts with the same word is only prose.
  return reading !== undefined && !(reading.isLoose && isRefused(reading));
}

/** Whether a text could be taken for one of the template's label lines. */
export function looksLikeLabel(outline: Outline, text: string): boolean {
  return outline.stops.some((stop) => isLabelStop(stop) && bearsLabel(stop.slot.pattern, text));
}
