import type { SourceLine } from "../lines.js";
import { describeKeys, quoted, spanOf } from "../parse/messages.js";
import type { ReturnParser } from "../parse/parser.js";
import { reportRemark } from "../parse/remarks.js";
import type { TemplateRenderer } from "../render/renderer.js";
import { isSlotOf, type Slot } from "../template/compiled-template.js";
import { type DataPath, nameOf } from "../template/data-path.js";
import { type EmptyElement, fixedTextOf, isLabelled } from "../template/elements.js";
import { EXCEPTION, normalised, remarkOnNone, saysNone } from "../values/decoration.js";
import { isHarmless } from "../values/remark.js";
import { isEmptyWord, NONE } from "../values/scalar.js";
import { meansEmpty } from "./line.js";

const NO_SOMETHING = /^no(?: [a-z-]+){1,6}\.?$/i;
/** Words that add nothing to such a sentence: `No threats were found.` */
const MERE_FINDING = /^(?:no|was|were|are|found|identified|detected|reported|needed|required)$/;
const WORD_BREAK = /(?=[A-Z])|[\s_-]/;

export function renderEmpty({ path, isSilent }: EmptyElement, renderer: TemplateRenderer): void {
  const value = renderer.valueAt(path);
  if (value === null) renderer.write("null");
  else if (!isSilent && Array.isArray(value) && value.length === 0) renderer.write(NONE);
}

/** If the line at `index` is a word such as `none` or `null`, finds the slot of the array or object that it means. */
export function matchEmpty(parser: ReturnParser, index: number): Slot<EmptyElement> | undefined {
  const { cursor } = parser;
  const line = parser.lineAt(index) as SourceLine;
  const isNull = line.text === "null";
  const isNone = isNull || saysNone(line.content);
  if (!isNone && (!NO_SOMETHING.test(line.text) || EXCEPTION.test(line.text))) return undefined;
  const isAmongItems = line.kind === "item" && parser.lineAt(index + 1)?.kind === "item";
  const slot = cursor.nearest((candidate) => {
    if (!isSlotOf(candidate, "empty") || !cursor.isInSection(candidate) || cursor.hasSeen(candidate))
      return false;
    if (!cursor.isInside(candidate) || !(isNone || namesList(line.text, candidate.element.path)))
      return false;
    const { schema } = candidate.element.path;
    const items = parser.collector.valueAt(parser.keysOf(candidate.element.path));
    const hasItems = items !== undefined && !(Array.isArray(items) && items.length === 0);
    return !hasItems && (isNull ? schema.isNullable : schema.allows("array") && !isAmongItems);
  });
  if (!isSlotOf(slot, "empty")) return undefined;
  return isNull || !isOtherwiseMeant(parser, slot, line) ? slot : undefined;
}

/** `No open threats.` says that `openThreats` is empty. */
function namesList(sentence: string, path: DataPath): boolean {
  const noun = nameOf(path).split(WORD_BREAK).at(-1) as string;
  return noun.length > 2 && sentence.toLowerCase().includes(` ${noun.toLowerCase()}`);
}

/** Whether `none` is a value here, not an empty list: an enum value of the items, or free text before the list. */
function isOtherwiseMeant(parser: ReturnParser, empty: Slot<EmptyElement>, line: SourceLine): boolean {
  const { cursor } = parser;
  return parser.template.slots.slice((cursor.current?.order ?? -1) + 1, empty.order).some((slot) => {
    if (!cursor.isInSection(slot)) return false;
    if (!isSlotOf(slot, "line")) return slot.element.kind === "text" && line.text !== NONE;
    if (isLabelled(slot.element.pattern)) return false;
    return saysNone(line.content)
      ? !meansEmpty(slot.element.pattern, line.content)
      : slot.element.bullet === "";
  });
}

export function parseEmpty(parser: ReturnParser, slot: Slot<EmptyElement>, line: SourceLine): void {
  const { path } = slot.element;
  parser.enter(slot, line);
  const keys = parser.keysOf(path);
  parser.collector.set(keys, line.text === "null" ? null : [], spanOf(line));
  if (isEmptyWord(line.text)) return;
  const own = parser.template.slots.find(({ conditions }) =>
    conditions.some((condition) => condition.state === "empty" && condition.path === path),
  );
  const expected = (isSlotOf(own, "line") ? fixedTextOf(own.element.pattern) : undefined) ?? NONE;
  const heading = parser.cursor.section?.element;
  const title = heading?.kind === "heading" ? fixedTextOf(heading.pattern) : undefined;
  const remark = saysNone(line.content)
    ? remarkOnNone(line.content)
    : remarkInSentence(line.text, [...nameOf(path).split(WORD_BREAK), title ?? "", expected]);
  if (!isHarmless(remark)) reportRemark(parser, remark, line);
  parser.collector.note(line, `${quoted(line.text)} was read as an empty list of ${describeKeys(keys)}.`, {
    expected,
  });
}

/**
 * The words of `No critical threats.` that could leave the list with items: `critical`.
 * @param names What the template calls the list, and what it prints for an empty one.
 */
function remarkInSentence(sentence: string, names: readonly string[]): string {
  const known = names.flatMap((name) => normalised(name).split(" "));
  const isKnown = (word: string): boolean =>
    MERE_FINDING.test(word) || known.some((own) => word === own || word === `${own}s`);
  return normalised(sentence)
    .split(" ")
    .filter((word) => !isKnown(word))
    .join(" ");
}
