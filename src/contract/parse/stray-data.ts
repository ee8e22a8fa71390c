/** Text that no slot takes, but that is plainly the contract's data. Dropping it could reverse the answer. */

import { blankOfHeading } from "../elements/heading.js";
import { contradicts } from "../elements/line.js";
import type { SourceLine } from "../lines.js";
import { isSlotOf, rowLoopsOf, type Slot } from "../template/compiled-template.js";
import type { LineElement, TableElement } from "../template/elements.js";
import { quoted, spanOf } from "./messages.js";
import type { ReturnParser } from "./parser.js";

export function refuseStrayTable(parser: ReturnParser, table: Slot<TableElement>, head: SourceLine): void {
  // The list is not reported as missing too.
  if (table.loops.length === 0)
    for (const { path } of rowLoopsOf(table.element))
      parser.collector.skip(parser.keysOf(path), spanOf(head));
  const section = table.sections.at(-1);
  const where = isSlotOf(section, "heading") ? ` under ${blankOfHeading(section.element)}` : "";
  parser.collector.faults.push({
    code: "return-ambiguous",
    span: spanOf(head),
    message: "This table has the template's header, but stands where its rows cannot be read.",
    hint: `Put all the rows in one table${where}.`,
  });
}

/** Refuses a line that gives a label of the return again, with another value. False if the line does not. */
export function refuseOtherValue(parser: ReturnParser, slot: Slot<LineElement>, line: SourceLine): boolean {
  if (!parser.cursor.hasSeen(slot) || !contradicts(parser, slot.element, line)) return false;
  const message = `${quoted(line.text)} disagrees with the value that the return gives.`;
  parser.collector.faults.push({
    code: "return-ambiguous",
    span: spanOf(line),
    message,
    hint: "Give it one value.",
  });
  return true;
}
