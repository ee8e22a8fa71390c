import type { SourceLine } from "../lines.js";
import { type CompiledTemplate, isSlotOf, type Slot } from "../template/compiled-template.js";
import { isLabelled, type LineElement, type LinePattern } from "../template/elements.js";
import { isRefused } from "../values/capture.js";
import { readPattern, startsWithLabel } from "../values/read-pattern.js";

/** `**Name:**` or `**Name**:` */
const BOLD_LABEL = /^\*\*([^*:：]{1,60})(?:[:：]\*\*|\*\*[:：])/;

export function boldLabelOf(line: SourceLine): string | undefined {
  return BOLD_LABEL.exec(line.content)?.[1];
}

export function isLabelSlot(slot: Slot | undefined): slot is Slot<LineElement> {
  return isSlotOf(slot, "line") && isLabelled(slot.element.pattern);
}

/** Whether a text starts with a pattern's label, in any style. `status: x` has the label of `**Status:** {{s}}`. */
export function hasLabelOf(pattern: LinePattern, text: string): boolean {
  if (pattern.every(({ parts: [lead] }) => typeof lead === "string" && lead.includes(":")))
    return startsWithLabel(pattern, text);
  if (startsWithLabel(pattern, text)) return true;
  const reading = readPattern(pattern, text);
  // With no colon, the value must be readable too: `Took a while` is not `took {{seconds}} s`.
  return reading !== undefined && !(reading.isLoose && isRefused(reading));
}

/** Whether a text could be taken for one of the template's label lines. */
export function looksLikeLabel(template: CompiledTemplate, text: string): boolean {
  return template.slots.some((slot) => isLabelSlot(slot) && hasLabelOf(slot.element.pattern, text));
}
