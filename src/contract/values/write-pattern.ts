import { type Json, jsonEquals } from "../../data/json.js";
import { type Hole, isValueHole, type Part, type Pattern, type Phrase, type ValueHole } from "../layout.js";
import { Writer } from "../writer.js";
import { encodeAt, encodeSeparator, type Setting } from "./escape.js";
import { placeholderOf, writeValue } from "./hole.js";
import { hasOpenCode, isExact, readExactly } from "./read-pattern.js";

const ENDS_AS_LABEL = /:\W*$/;

/** Tells whether a line would be taken for something else where it stands. */
export type Collides = (line: string) => boolean;

const DISGUISES = ["none", "first", "all"] as const;

/** Whether a pattern has values to show and all of them are absent. */
export function isVacant(patterns: readonly Pattern[], writer: Writer): boolean {
  let hasHoles = false;
  for (const pattern of patterns) {
    for (const part of phraseFor(pattern, writer).parts) {
      if (!isValueHole(part)) continue;
      if (writer.has(part.place) || (!writer.isBlank && part.absentWord !== undefined)) return false;
      hasHoles = true;
    }
  }
  const isConditional = patterns.some((pattern) => pattern.length > 1);
  return hasHoles || (isConditional && patterns.every((pattern) => isDormant(pattern, writer)));
}

/** Whether all of a pattern's values lie in conditions that do not hold, with no `else` to stand for them. */
function isDormant(pattern: Pattern, writer: Writer): boolean {
  const words = phraseFor(pattern, writer).parts.join("").trim();
  return pattern.length === 1 || words === "" || ENDS_AS_LABEL.test(words);
}

function phraseFor(pattern: Pattern, writer: Writer): Phrase {
  return (pattern.length > 1 && pattern.find((phrase) => writer.holds(phrase.guards))) || pattern[0];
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
  if (writer.isBlank) return print(phrase, writer, (hole) => blankOf(hole, setting));
  const first = phrase.parts.find(isValueHole);
  // A line's only value takes the rest of it, and has been read back already.
  const isAlone = pattern.length === 1 && phrase.parts.length <= 2 && phrase.parts.at(-1) === first;
  const isSound = (line: string): boolean =>
    !first || (!collides?.(line) && (isAlone || readsBack(pattern, phrase, line, writer)));
  const spell = (hole: ValueHole, allowsCode: boolean): string =>
    writeValue(hole, shownValue(hole, writer), { setting, allowsCode });
  let line = print(phrase, writer, (hole) => spell(hole, !hasOpenCode(phrase)));
  // Then separators are encoded; then the first character of the first value too; then that of every value.
  for (const disguised of DISGUISES) {
    if (isSound(line)) break;
    line = print(phrase, writer, (hole, index) => {
      const text = separatorsAfter(pattern, hole, phrase.parts[index + 1]).reduce(
        encodeSeparator,
        spell(hole, false),
      );
      const isDisguised = disguised === "all" || (disguised === "first" && hole === first);
      return isDisguised && writer.has(hole.place) ? encodeAt(text, 0) : text;
    });
  }
  return line;
}

function print({ parts }: Phrase, writer: Writer, write: (hole: ValueHole, index: number) => string): string {
  let line = "";
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index] as Part;
    if (typeof part === "string") line = joinParts(line, part);
    else line += part.kind === "value" ? write(part, index) : numberOf(part, writer);
  }
  return line.trim();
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
function separatorsAfter(pattern: Pattern, hole: ValueHole, own: Part | undefined): string[] {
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
