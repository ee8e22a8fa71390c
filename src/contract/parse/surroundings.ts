import { findFences, openingRun } from "../../markdown/syntax/fence-lines.js";
import { parseFrontMatterYaml } from "../elements/front-matter.js";
import { hasLabelOf, isLabelSlot } from "../elements/label.js";
import { parseLine } from "../elements/line.js";
import { tablesWithHeader } from "../elements/table-header.js";
import type { SourceLine } from "../lines.js";
import { isSlotOf } from "../template/compiled-template.js";
import { fieldsIn } from "../template/elements.js";
import { quoted, spanOf } from "./messages.js";
import type { ReturnParser } from "./parser.js";
import { refuseOtherValue, refuseStrayTable } from "./stray-data.js";

/** A key, a comment, or the end of front matter that is empty. */
const OPENS_YAML = /^(?:[\w"'#]|---)/;
const YAML_KEY = /^[\w-]+:/;

/** The indexes of some lines; `to` is exclusive. */
interface LineIndexRange {
  readonly from: number;
  readonly to: number;
}

/** Parses the last `---` block before the title. If the template has no title, parses the first block. */
export function parseFrontMatter(
  parser: ReturnParser,
  title: number | undefined,
): LineIndexRange | undefined {
  const slot = parser.template.slots[0];
  if (!isSlotOf(slot, "front-matter")) return undefined;
  const { lines, from, to } = parser.input;
  const rules: number[] = [];
  for (let index = from; index < (title ?? to); index++)
    if (lines[index]?.raw.trimEnd() === "---") rules.push(index);
  const startsWithKey = (rule: number): boolean => OPENS_YAML.test(lines[rule + 1]?.text ?? "");
  const openers = rules.slice(0, -1).filter(startsWithKey);
  const opener = (title === undefined ? openers[0] : openers.at(-1)) ?? rules.at(-2);
  if (opener === undefined) return refuseUnclosed(parser, rules[0], title ?? to);
  const closer = rules[rules.indexOf(opener) + 1] as number;
  const inside = lines[opener + 1] as SourceLine;
  parseFrontMatterYaml(parser, slot, {
    start: inside.start - inside.indent,
    end: (lines[closer] as SourceLine).start,
  });
  if (title === undefined) noteOutside(parser, from, opener, "before");
  return { from: opener, to: closer + 1 };
}

function refuseUnclosed(
  parser: ReturnParser,
  opener: number | undefined,
  to: number,
): LineIndexRange | undefined {
  if (opener === undefined || !YAML_KEY.test(parser.lineAt(opener + 1)?.text ?? "")) return undefined;
  const span = spanOf(parser.lineAt(opener) as SourceLine);
  const fault = {
    code: "data-syntax",
    message: "The front matter is never closed.",
    hint: "End it with a line of ---.",
  } as const;
  parser.collector.refuseSyntax([], [{ ...fault, span: { start: 0, end: 3 } }], span);
  return { from: opener, to };
}

/**
 * Notes the text before a return. A label that the return lacks is taken from that text, if it stands there
 * exactly once.
 */
export function parsePreamble(parser: ReturnParser, front: LineIndexRange, title: number): void {
  const { lines, from, isWrapped } = parser.input;
  noteOutside(parser, from, front.from, "before");
  noteOutside(parser, front.to, title, "before");
  const unfenced = [
    ...(isWrapped ? unfencedIn(lines, { from: 0, to: from - 1 }) : []),
    ...unfencedIn(lines, { from, to: front.from }),
    ...unfencedIn(lines, { from: front.to, to: title }),
  ];
  refuseData(parser, unfenced);
  const isUnclosed = (index: number): boolean =>
    openingRun((lines[index] as SourceLine).text) !== undefined && !parser.input.fences.has(index);
  if (!isWrapped && unfenced.some(isUnclosed)) {
    const message = "A fence opens before the return and is never closed, so the return may be cut off.";
    parser.collector.warn(lines[title] as SourceLine, message, { hint: "Close the fence, or remove it." });
  }
  for (const slot of parser.template.slots.filter(isLabelSlot)) {
    if (slot.loops.length > 0 || parser.cursor.hasSeen(slot) || fieldsIn(slot.element.pattern).length === 0)
      continue;
    const [index, ...others] = unfenced.filter((at) =>
      hasLabelOf(slot.element.pattern, (parser.lineAt(at) as SourceLine).content),
    );
    if (index === undefined || others.length > 0) continue;
    const line = parser.lineAt(index) as SourceLine;
    parser.collector.note(
      line,
      `${quoted(line.text)} is missing from the return, and was read from the text before it.`,
    );
    parseLine(parser, slot, index, false);
  }
}

/** Refuses the lines outside a return that have one of its tables, or another value for one of its labels. */
function refuseData(parser: ReturnParser, indexes: readonly number[]): void {
  const labels = parser.template.slots.filter(isLabelSlot).filter(({ loops }) => loops.length === 0);
  for (const index of indexes) {
    const line = parser.input.lines[index] as SourceLine;
    const [table] = tablesWithHeader(parser, index);
    if (table) refuseStrayTable(parser, table.slot, line);
    else labels.some((slot) => refuseOtherValue(parser, slot, line));
  }
}

function unfencedIn(lines: readonly SourceLine[], { from, to }: LineIndexRange): number[] {
  const fences = findFences(lines, from, to);
  const indexes: number[] = [];
  for (let index = from; index < to; index = (fences.get(index) ?? index) + 1) indexes.push(index);
  return indexes;
}

export function noteWrapper(parser: ReturnParser): void {
  const { lines, from, to } = parser.input;

  noteOutside(parser, 0, from - 1, "before");
  parser.collector.note(lines[from - 1] as SourceLine, "The return stands inside a code fence.");
  noteOutside(parser, to + 1, lines.length, "after");
  refuseData(parser, unfencedIn(lines, { from: to + 1, to: lines.length }));
}

function noteOutside(parser: ReturnParser, from: number, to: number, side: "before" | "after"): void {
  const lines = parser.input.lines.slice(from, to).filter((line) => line.kind !== "blank");
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last) return;
  // Text before a return is taken for a greeting. Text after it may take it back.
  parser.collector[side === "before" ? "note" : "warn"](
    { start: first.start, end: last.end },
    `There is text ${side} the return: ${quoted(first.text)}.`,
  );
}
