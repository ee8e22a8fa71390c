import { matchEmpty, parseEmpty } from "../elements/empty.js";
import { matchFence, parseFence } from "../elements/fence.js";
import { matchHeading, parseHeading } from "../elements/heading.js";
import { boldLabelOf, hasLabelOf, isLabelSlot } from "../elements/label.js";
import { isExactLine, needsValue, parseLine } from "../elements/line.js";
import { matchBare, matchFencedList, matchItem } from "../elements/list.js";
import { parseTable } from "../elements/table.js";
import { isMissingTable, matchTable, tablesWithHeader } from "../elements/table-header.js";
import { tryTagged } from "../elements/tagged.js";
import { matchText, parseText } from "../elements/text.js";
import { isDelimiterRow, type SourceLine } from "../lines.js";
import type { Slot } from "../template/compiled-template.js";
import { fieldsOf, type LineElement } from "../template/elements.js";
import { isRefused } from "../values/capture.js";
import { namesChoice } from "../values/choice.js";
import { readPattern } from "../values/read-pattern.js";
import { quoted } from "./messages.js";
import type { ReturnParser } from "./parser.js";
import { refuseOtherValue, refuseStrayTable } from "./stray-data.js";

/** Parses what starts at a line, and returns the index of the next line. Undefined: let the next parser try. */
type LineParser = (parser: ReturnParser, index: number, line: SourceLine) => number | undefined;

/** Tried in this order on each line, so that an exact match wins over a repair. A new kind of element goes here. */
const LINE_PARSERS: readonly LineParser[] = [
  tryHeading,
  tryFence,
  tryExactLabel,
  tryTable,
  tryEmpty,
  tryRepairedLabel,
  tryItem,
  tryBoldHeading,
  tryText,
  tryRepeatedLabel,
  tryTagged,
  tryMisplacedTable,
  tryMisplacedLabel,
  tryBare,
];

const PLAIN_LABEL = /^([A-Za-z][\w-]{0,30}(?: [\w-]{1,30}){0,2}): \S/;
const BARE_NONE = /^[(_*]{0,2}none\.?[)_*]{0,2}$/i;
/** `**Open:** none` or `**Open:** 0/4`. */
const EMPTY_FIELD = /^[^:]+:\*{0,2} (?:none\.?|0(?:\/\d+)?)$/i;
const UP_TO_VALUE = /^[^:：]*[:：]\*{0,2}\s*/;
const BOLD_LINE = /^\*\*[^*]+\*\*:?$/;

/** Parses every line from `from` to the end of the input. Text that no slot takes is reported. */
export function parseBody(parser: ReturnParser, from: number): void {
  let index = parser.skipBlanks(from);
  for (let line = parser.lineAt(index); line; line = parser.lineAt(index)) {
    let next: number | undefined;
    for (const tryLine of line.kind === "rule" ? [tryExactLabel] : LINE_PARSERS) {
      next ??= tryLine(parser, index, line);
    }
    index = parser.skipBlanks(next ?? skipUnread(parser, index, line));
  }
}

/** Whether the section under the heading at `index` says only `None.` */
function holdsNothing(parser: ReturnParser, index: number): boolean {
  const first = parser.skipBlanks(index + 1);
  const after = parser.lineAt(parser.skipBlanks(first + 1));
  return BARE_NONE.test(parser.lineAt(first)?.content ?? "") && (!after || after.kind === "heading");
}

function tryHeading(parser: ReturnParser, index: number, line: SourceLine): number | undefined {
  if (line.kind !== "heading") return undefined;
  const match = matchHeading(parser, line);
  if (match) parseHeading(parser, match, line);
  else {
    const text =
      line.level > Math.max(parser.titleLevel, parser.sectionLevel) ? tryText(parser, index) : undefined;
    if (text !== undefined) return text;
    const isSubheading = line.level > parser.sectionLevel && parser.cursor.section !== parser.template.title;
    if (!isSubheading) parser.cursor.section = null;
    parser.unread.reportNamed("section", line.content, line, { isEmpty: holdsNothing(parser, index) });
  }
  return index + 1;
}

function tryFence(parser: ReturnParser, index: number): number | undefined {
  const closer = parser.input.fences.get(index);
  if (closer === undefined) return undefined;
  const slot = matchFence(parser, index);
  if (slot) parseFence(parser, slot, index, closer);
  else {
    const text = tryText(parser, index);
    if (text !== undefined) return text;
    parseFencedList(parser, index, closer);
  }
  return closer + 1;
}

function parseFencedList(parser: ReturnParser, opener: number, closer: number): void {
  const slot = matchFencedList(parser);
  if (!slot) {
    parser.unread.reportLines(opener, closer + 1);
    return;
  }
  parser.collector.note(
    parser.lineAt(opener) as SourceLine,
    "The lines of the fence were read as the items of a list.",
  );
  for (let index = parser.skipBlanks(opener + 1); index < closer; )
    index = parser.skipBlanks(parseLine(parser, slot, index));
}

function tryLabel(
  parser: ReturnParser,
  index: number,
  test: (slot: Slot<LineElement>) => boolean,
): number | undefined {
  const { cursor } = parser;
  const slot = cursor.nearest((slot) => isLabelSlot(slot) && cursor.isInSection(slot) && test(slot));
  return isLabelSlot(slot) ? parseLine(parser, slot, index) : undefined;
}

function tryExactLabel(parser: ReturnParser, index: number, line: SourceLine): number | undefined {
  return tryLabel(parser, index, ({ element }) => isExactLine(element, line));
}

function tryRepairedLabel(parser: ReturnParser, index: number, line: SourceLine): number | undefined {
  return tryLabel(
    parser,
    index,
    (slot) => hasLabelOf(slot.element.pattern, line.content) && needsValue(parser, slot),
  );
}

/** Reads a label that already has a value, so that a second, different value is reported. */
function tryRepeatedLabel(parser: ReturnParser, index: number, line: SourceLine): number | undefined {
  return tryLabel(parser, index, ({ element }) => hasLabelOf(element.pattern, line.content));
}

/** Reads a label that stands in the wrong section, if the template has that label only once. */
function tryMisplacedLabel(parser: ReturnParser, index: number, line: SourceLine): number | undefined {
  const [slot, ...others] = parser.template.slots
    .filter(isLabelSlot)
    .filter(({ element }) => hasLabelOf(element.pattern, line.content));
  if (!slot || others.length > 0 || slot.loops.length > 0) return undefined;
  if (parser.isSkipping) return refuseOtherValue(parser, slot, line) ? index + 1 : undefined;
  if (!needsValue(parser, slot) && isMereProse(slot.element, line)) return undefined;
  parser.collector.note(line, `${quoted(line.text)} is not in the section where the template has it.`);
  return parseLine(parser, slot, index, false);
}

/** Whether a line starts with a label's words but gives no value for it, such as `Status: see the notes`. */
function isMereProse(element: LineElement, line: SourceLine): boolean {
  if (boldLabelOf(line) !== undefined || isExactLine(element, line)) return false;
  const schemas = fieldsOf(element).map((field) => field.path.schema);
  if (schemas.some((schema) => schema.isFreeText)) return true;
  const reading = readPattern(element.pattern, line.content);
  return (
    (!reading || isRefused(reading)) &&
    !schemas.some((schema) => namesChoice(schema.choices ?? [], line.content))
  );
}

function tryTable(parser: ReturnParser, index: number): number | undefined {
  const match = matchTable(parser, index);
  return match && parseTable(parser, match, index);
}

/**
 * Reads a table of the template under a heading that the template lacks, if the return needs that table and has it
 * nowhere else. Any other table with the template's header is refused, since its rows would be lost.
 */
function tryMisplacedTable(parser: ReturnParser, index: number, line: SourceLine): number | undefined {
  const [match, ...others] = tablesWithHeader(parser, index);
  if (!match) return undefined;
  if (others.length > 0 || !isMissingTable(parser, match.slot)) {
    refuseStrayTable(parser, match.slot, line);
    return undefined;
  }
  parser.collector.note(line, "The table is not in the section where the template has it.");
  return parseTable(parser, match, index);
}

function tryEmpty(parser: ReturnParser, index: number, line: SourceLine): number | undefined {
  const slot = matchEmpty(parser, index);
  if (slot) parseEmpty(parser, slot, line);
  return slot && index + 1;
}

function tryItem(parser: ReturnParser, index: number, line: SourceLine): number | undefined {
  const slot = matchItem(parser, line);
  return slot && parseLine(parser, slot, index);
}

/** Reads `**Checks**` on a line of its own as the heading `### Checks`, if the return lacks that heading. */
function tryBoldHeading(parser: ReturnParser, index: number, line: SourceLine): number | undefined {
  const match = line.kind === "text" && BOLD_LINE.test(line.text) ? matchHeading(parser, line) : undefined;
  if (match) parseHeading(parser, match, line);
  return match && index + 1;
}

function tryText(parser: ReturnParser, index: number): number | undefined {
  const slot = matchText(parser, index);
  return slot && parseText(parser, slot, index);
}

function tryBare(parser: ReturnParser, index: number): number | undefined {
  const slot = matchBare(parser, index);
  return slot && parseLine(parser, slot, index);
}

function skipUnread(parser: ReturnParser, index: number, line: SourceLine): number {
  const label = boldLabelOf(line) ?? PLAIN_LABEL.exec(line.content)?.[1];
  if (line.kind === "rule" || (line.indent === 0 && parser.lineAt(index - 1)?.kind === "blank"))
    parser.cursor.isInterrupted = true;
  let next = index + 1;
  // Skip all of an unknown table, so that its rows are not read as labels or list items.
  if (isDelimiterRow(parser.lineAt(next)?.text)) while (parser.lineAt(next)?.text.includes("|")) next++;
  if (line.text.startsWith("<!--")) next = pastComment(parser, index) ?? next;
  if (label === undefined) parser.unread.reportLines(index, next);
  else {
    const values = [line.content.replace(UP_TO_VALUE, "")];
    parser.unread.reportNamed("field", label, line, { isEmpty: EMPTY_FIELD.test(line.content), values });
  }
  return next;
}

/** The index of the line after the comment that opens at `index`, if it is closed before another opens. */
function pastComment(parser: ReturnParser, index: number): number | undefined {
  for (let at = index, line = parser.lineAt(at); line; line = parser.lineAt(++at)) {
    if (at > index && line.text.includes("<!--")) break;
    if (line.text.includes("-->")) return at + 1;
  }
  return undefined;
}
