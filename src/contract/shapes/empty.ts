import { type Empty, fixedTextOf, isLabelled } from "../layout.js";
import type { SourceLine } from "../lines.js";
import { isStopOf, type Stop } from "../outline.js";
import { nameOf, type Place } from "../place.js";
import { describeKeys } from "../read/collector.js";
import { quoted, type Reader, spanOf } from "../read/reader.js";
import { saysNone } from "../values/dress.js";
import { isEmptyWord, NONE } from "../values/scalar.js";
import type { Writer } from "../writer.js";
import { meansEmpty } from "./line.js";

const NO_SOMETHING = /^no(?: [a-z-]+){1,6}\.?$/i;
const WORD_BREAK = /(?=[A-Z])|[\s_-]/;

export function writeEmpty({ place, isSilent }: Empty, writer: Writer): void {
  const value = writer.valueAt(place);
  if (value === null) writer.write("null");
  else if (!isSilent && Array.isArray(value) && value.length === 0) writer.write(NONE);
}

/** The array or object that the line at `index` says is empty or `null`. */
export function claimEmpty(reader: Reader, index: number): Stop<Empty> | undefined {
  const { cursor } = reader;
  const line = reader.lineAt(index) as SourceLine;
  const isNull = line.text === "null";
  const isNone = isNull || saysNone(line.content);
  if (!isNone && !NO_SOMETHING.test(line.text)) return undefined;
  const isAmongItems = line.kind === "item" && reader.lineAt(index + 1)?.kind === "item";
  const stop = cursor.nearest((candidate) => {
    if (!isStopOf(candidate, "empty") || !cursor.isInSection(candidate) || cursor.hasSeen(candidate))
      return false;
    if (!cursor.isInside(candidate) || !(isNone || namesList(line.text, candidate.slot.place))) return false;
    const { form } = candidate.slot.place;
    const items = reader.collector.valueAt(reader.keysOf(candidate.slot.place));
    const hasItems = items !== undefined && !(Array.isArray(items) && items.length === 0);
    return !hasItems && (isNull ? form.isNullable : form.allows("array") && !isAmongItems);
  });
  if (!isStopOf(stop, "empty")) return undefined;
  return isNull || !isOtherwiseMeant(reader, stop, line) ? stop : undefined;
}

/** `No open threats.` says that `openThreats` is empty. */
function namesList(sentence: string, place: Place): boolean {
  const noun = nameOf(place).split(WORD_BREAK).at(-1) as string;
  return noun.length > 2 && sentence.toLowerCase().includes(` ${noun.toLowerCase()}`);
}

/** The word may be an allowed value of the list, or the text that comes before it. */
function isOtherwiseMeant(reader: Reader, empty: Stop<Empty>, line: SourceLine): boolean {
  const { cursor } = reader;
  return reader.outline.stops.slice((cursor.current?.order ?? -1) + 1, empty.order).some((stop) => {
    if (!cursor.isInSection(stop)) return false;
    if (!isStopOf(stop, "line")) return stop.slot.kind === "text" && line.text !== NONE;
    if (isLabelled(stop.slot.pattern)) return false;
    return saysNone(line.content) ? !meansEmpty(stop.slot.pattern, line.content) : stop.slot.bullet === "";
  });
}

export function takeEmpty(reader: Reader, stop: Stop<Empty>, line: SourceLine): void {
  const { place } = stop.slot;
  reader.enter(stop, line);
  const keys = reader.keysOf(place);
  reader.collector.set(keys, line.text === "null" ? null : [], spanOf(line));
  if (isEmptyWord(line.text)) return;
  const own = reader.outline.stops.find(({ guards }) =>
    guards.some((guard) => guard.state === "empty" && guard.place === place),
  );
  const expected = (isStopOf(own, "line") ? fixedTextOf(own.slot.pattern) : undefined) ?? NONE;
  reader.collector.note(line, `${quoted(line.text)} was read as an empty list of ${describeKeys(keys)}.`, {
    expected,
  });
}
