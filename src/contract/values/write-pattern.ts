import { type Json, jsonEquals } from "../../data/json.js";
import { type Hole, isValueHole, type Pattern, type Phrase, type ValueHole } from "../layout.js";
import { Writer } from "../writer.js";
import { encodeAt, encodeSeparator, type Setting } from "./escape.js";
import { placeholderOf, writeValue } from "./hole.js";
import { hasOpenCode, isExact, readExactly } from "./read-pattern.js";

/** Tells whether a line would be taken for something else where it stands. */
export type Collides = (line: string) => boolean;

/** Whether a pattern has values to show and all of them are absent. */
export function isVacant(patterns: readonly Pattern[], writer: Writer): boolean {
  const holes = patterns.flatMap((pattern) => phraseFor(pattern, writer).parts.filter(isValueHole));
  const isConditional = patterns.some((pattern) => pattern.length > 1);
  if (holes.length === 0) return isConditional && patterns.every((pattern) => isDormant(pattern, writer));
  return holes.every((hole) => !writer.has(hole.place) && (writer.isBlank || hole.absentWord === undefined));
}

/** Whether all of a pattern's values lie in conditions that do not hold, with no `else` to stand for them. */
function isDormant(pattern: Pattern, writer: Writer): boolean {
  const words = phraseFor(pattern, writer).parts.join("").trim();
  return pattern.length === 1 || words === "" || /:\W*$/.test(words);
}

function phraseFor(pattern: Pattern, writer: Writer): Phrase {
  return pattern.find((phrase) => writer.holds(phrase.guards)) ?? pattern[0];
}

/** How a line or a cell looks in the blank, for a message. */
export function blankOfPattern(pattern: Pattern, setting: Setting = "line"): string {
  return writePattern(pattern, new Writer(undefined), setting);
}

/** Prints a line or a cell, reads it back, and encodes more only if that gives other values. */
export function writePattern(
  pattern: Pattern,
  writer: Writer,
  setting: Setting,
  collides?: Collides,
): string {
  const phrase = phraseFor(pattern, writer);
  const print = (write: (hole: ValueHole, index: number) => string): string =>
    phrase.parts
      .map((part, index) => {
        if (typeof part === "string") return part;
        return part.kind === "value" ? write(part, index) : String(numberOf(part, writer));
      })
      .reduce(joinParts, "")
      .trim();
  if (writer.isBlank) return print((hole) => blankOf(hole, setting));

  const spell = (hole: ValueHole, allowsCode: boolean): string =>
    writeValue(hole, shownValue(hole, writer), { setting, allowsCode });
  const separate = (hole: ValueHole, index: number): string =>
    separatorsAfter(pattern, hole, phrase.parts[index + 1]).reduce(encodeSeparator, spell(hole, false));
  const disguise = (hole: ValueHole, text: string): string =>
    writer.has(hole.place) ? encodeAt(text, 0) : text;
  const allowsCode = !hasOpenCode(phrase);
  const first = phrase.parts.find(isValueHole);
  const attempts: ((hole: ValueHole, index: number) => string)[] = [
    (hole) => spell(hole, allowsCode),
    separate,
    (hole, index) => (hole === first ? disguise(hole, separate(hole, index)) : separate(hole, index)),
    (hole, index) => disguise(hole, separate(hole, index)),
  ];
  // A value that has its line or cell to itself has been read back already.
  const isAlone = pattern.length === 1 && phrase.parts.length === 1;
  let line = "";
  for (const attempt of attempts) {
    line = print(attempt);
    if (!first || (!collides?.(line) && (isAlone || readsBack(pattern, phrase, line, writer)))) break;
  }
  return line;
}

function shownValue({ place, dropped }: ValueHole, writer: Writer): Json | undefined {
  const value = writer.valueAt(place);
  return typeof value === "string" && dropped && value.startsWith(dropped)
    ? value.slice(dropped.length)
    : value;
}

/** An absent value leaves one space between its neighbours, as a formatter would. */
function joinParts(line: string, part: string): string {
  return line.endsWith(" ") && part.startsWith(" ") ? line + part.slice(1) : line + part;
}

function numberOf(hole: Hole & { kind: "number" }, writer: Writer): number {
  return (writer.indexes.get(hole.loop) ?? 0) + hole.from;
}

function blankOf(hole: ValueHole, setting: Setting): string {
  if (hole.place.isForeign) return "";
  const placeholder = placeholderOf(hole, setting);
  return hole.isCode && !placeholder.includes("`") ? `\`${placeholder}\`` : placeholder;
}

/** The fixed words that could end a value: in its own phrase, and in those that the line might be taken for. */
function separatorsAfter(
  pattern: Pattern,
  hole: ValueHole,
  own: Phrase["parts"][number] | undefined,
): string[] {
  const following = pattern.flatMap(({ parts }) => {
    const index = parts.indexOf(hole);
    return index === -1 ? parts.slice(1) : [parts[index + 1]];
  });
  const brackets = pattern.some(({ parts }) => parts.at(-1) === ")") ? ["(", ")"] : [];
  return [...new Set([own, ...following, ...brackets])].filter((part) => typeof part === "string");
}

function readsBack(pattern: Pattern, phrase: Phrase, line: string, writer: Writer): boolean {
  const reading = readExactly(pattern, line);
  if (reading?.phrase !== phrase || !isExact(reading)) return false;
  return reading.fillings.every(
    ({ hole, reading: { value } }) => hole.kind === "number" || jsonEquals(value, shownValue(hole, writer)),
  );
}
