/**
 * A `{{@number}}` has one of two roles. In the first loop over an array it only counts the items. In a later
 * loop over the same array, or inside a nested loop, it is a reference: `#### Cluster 2` names the second item.
 */

import { pointerOf } from "../../data/pointer.js";
import type { Span } from "../../findings/source.js";
import { counted } from "../../findings/wording.js";
import type { Slot } from "../template/compiled-template.js";
import type { LoopIndexes, TemplateLoop } from "../template/data-path.js";
import type { FieldCapture } from "../values/capture.js";
import { describeKeys } from "./messages.js";
import type { ReturnParser } from "./parser.js";

/** The index that each row number of a line gives. Undefined if there is none, which saves a map for most lines. */
export function rowNumbers(captures: readonly FieldCapture[]): LoopIndexes | undefined {
  let numbers: Map<TemplateLoop, number> | undefined;
  for (const { field, reading } of captures) {
    if (field.kind !== "number" || typeof reading.value !== "number") continue;
    numbers ??= new Map();
    numbers.set(field.loop, reading.value - field.from);
  }
  return numbers;
}

/** The row numbers that are references. */
export function referencesAmong({ template }: ReturnParser, numbers: LoopIndexes, slot: Slot): LoopIndexes {
  const isReference = (loop: TemplateLoop): boolean =>
    template.loopRanges.get(loop)?.isRepeat === true || loop !== slot.loops.at(-1);
  return new Map([...numbers].filter(([loop]) => isReference(loop)));
}

/** Whether a reference names an item that exists, or the next new one in a first loop. Reports it if not. */
export function checkReference(parser: ReturnParser, loop: TemplateLoop, index: number, span: Span): boolean {
  const { collector, template } = parser;
  const keys = parser.keysOf(loop.path);
  const items = collector.valueAt(keys);
  const count = Array.isArray(items) ? items.length : 0;
  const mayAdd = !template.loopRanges.get(loop)?.isRepeat;
  if (index >= 0 && index < count + Number(mayAdd)) return true;
  if (collector.unknown.has(pointerOf(keys))) return false;
  const message = `There is no item ${index + 1} in ${describeKeys(keys)}, which has ${counted(count, "item")}.`;
  const hint = "Use the number of the row that this belongs to.";
  collector.faults.push({ code: "data-invalid", pointer: pointerOf(keys), span, message, hint });
  return false;
}

/** Notes a number that is not the item's position. That is an error if another loop refers to these items. */
export function checkRowNumber(parser: ReturnParser, loop: TemplateLoop, written: number, span: Span): void {
  const { collector, cursor, template } = parser;
  const index = cursor.indexes.get(loop) ?? 0;
  if (written === index) return;
  const wrong = `Item ${index + 1} of ${describeKeys(parser.keysOf(loop.path))} has the wrong number`;
  if (template.isJoined(loop)) {
    const message = `${wrong}, and other lines refer to the items by number.`;
    collector.faults.push({
      code: "data-invalid",
      span,
      message,
      hint: "Number the items from 1, in order.",
    });
  } else collector.note(span, `${wrong}, and was read by its position.`);
}
