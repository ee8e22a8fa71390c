import { type Json, jsonEquals } from "../../data/json.js";
import { TemplateRenderer } from "../render/renderer.js";
import {
  isValueField,
  type LinePattern,
  type PatternAlternative,
  type PatternPart,
  type TemplateField,
  type ValueField,
} from "../template/elements.js";
import { isExact, type PatternReading } from "./capture.js";
import { encodeAt, encodeSeparator, type ValueSetting } from "./escape.js";
import { placeholderOf, renderValue } from "./field.js";
import { hasOpenCode, readExactly } from "./read-pattern.js";
import { encodeLineSeparators, mayHaveSeveralSplits } from "./splits.js";

const ENDS_AS_LABEL = /:\W*$/;

/** Whether the parser would take a line for another element, such as a list item that looks like a label. */
export type IsMisread = (line: string) => boolean;

type SpellValue = (field: ValueField, allowsCode: boolean) => string;

/** What is encoded: separators; then also the first character of the first value; then that of every value. */
const ENCODING_LEVELS = ["separators", "first-value", "every-value"] as const;

/** Whether a line or a row can be left out, because it has fields and all their values are absent. */
export function hasOnlyAbsentValues(patterns: readonly LinePattern[], renderer: TemplateRenderer): boolean {
  let hasFields = false;
  for (const pattern of patterns) {
    for (const part of alternativeFor(pattern, renderer).parts) {
      if (!isValueField(part)) continue;
      if (renderer.has(part.path) || (!renderer.isBlank && part.absentWord !== undefined)) return false;
      hasFields = true;
    }
  }
  const isConditional = patterns.some((pattern) => pattern.length > 1);
  return hasFields || (isConditional && patterns.every((pattern) => hasNoActiveBranch(pattern, renderer)));
}

/** Whether a pattern prints no more than its label, as `Owner: {{#if owner}}{{owner}}{{/if}}` does with no owner. */
function hasNoActiveBranch(pattern: LinePattern, renderer: TemplateRenderer): boolean {
  const words = alternativeFor(pattern, renderer).parts.join("").trim();
  return pattern.length === 1 || words === "" || ENDS_AS_LABEL.test(words);
}

function alternativeFor(pattern: LinePattern, renderer: TemplateRenderer): PatternAlternative {
  return (
    (pattern.length > 1 && pattern.find((alternative) => renderer.holds(alternative.conditions))) ||
    pattern[0]
  );
}

/** How a line or a cell looks in the blank, for a message. */
export function blankOfPattern(pattern: LinePattern, setting: ValueSetting = "line"): string {
  return renderPattern(pattern, new TemplateRenderer(undefined), setting);
}

/**
 * Prints a line or a cell and reads it back. Encodes more characters only if the values come back changed or in
 * doubt.
 */
export function renderPattern(
  pattern: LinePattern,
  renderer: TemplateRenderer,
  setting: ValueSetting,
  isMisread?: IsMisread,
): string {
  const alternative = alternativeFor(pattern, renderer);
  if (renderer.isBlank) return print(alternative, renderer, (field) => blankOf(field, setting));
  const first = alternative.parts.find(isValueField);
  // A single value at the end of the line needs no second check: `renderValue` has read it back.
  const isAlone = pattern.length === 1 && alternative.parts.length <= 2 && alternative.parts.at(-1) === first;
  let isAmbiguous = false;
  const isSound = (line: string): boolean => {
    if (!first) return true;
    if (isMisread?.(line)) return false;
    if (isAlone) return true;
    const reading = readExactly(pattern, line);
    isAmbiguous = reading?.isAmbiguous === true;
    return reading?.alternative === alternative && hasSameValues(reading, renderer);
  };
  const spell: SpellValue = (field, allowsCode) =>
    renderValue(field, shownValue(field, renderer), { setting, allowsCode });
  const { line, isLastResort } = firstSoundLine(pattern, renderer, spell, isSound);
  if (!(isAmbiguous || isLastResort) || !mayHaveSeveralSplits(alternative)) return line;
  const spellWithoutSeparators: SpellValue = (field, allowsCode) =>
    encodeLineSeparators(spell(field, allowsCode), alternative);
  return firstSoundLine(pattern, renderer, spellWithoutSeparators, isSound).line;
}

/** Prints the line plainly, and then with more and more encoding until `isSound` accepts it. */
function firstSoundLine(
  pattern: LinePattern,
  renderer: TemplateRenderer,
  spell: SpellValue,
  isSound: (line: string) => boolean,
): { line: string; isLastResort: boolean } {
  const alternative = alternativeFor(pattern, renderer);
  const first = alternative.parts.find(isValueField);
  let line = print(alternative, renderer, (field) => spell(field, !hasOpenCode(alternative)));
  for (const level of ENCODING_LEVELS) {
    if (isSound(line)) return { line, isLastResort: false };
    line = print(alternative, renderer, (field, index) => {
      const separators = separatorsAfter(pattern, field, alternative.parts[index + 1]);
      const text = separators.reduce(encodeSeparator, spell(field, false));
      const encodesStart = level === "every-value" || (level === "first-value" && field === first);
      return encodesStart && renderer.has(field.path) ? encodeAt(text, 0) : text;
    });
  }
  return { line, isLastResort: true };
}

function print(
  { parts }: PatternAlternative,
  renderer: TemplateRenderer,
  write: (field: ValueField, index: number) => string,
): string {
  let line = "";
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index] as PatternPart;
    if (typeof part === "string") line = joinParts(line, part);
    else line += part.kind === "value" ? write(part, index) : numberOf(part, renderer);
  }
  return line.trim();
}

function shownValue({ path, droppedPrefix }: ValueField, renderer: TemplateRenderer): Json | undefined {
  const value = renderer.valueAt(path);
  return typeof value === "string" && droppedPrefix && value.startsWith(droppedPrefix)
    ? value.slice(droppedPrefix.length)
    : value;
}

/** An absent value leaves one space between its neighbours, as a formatter would. */
function joinParts(line: string, part: string): string {
  return line.endsWith(" ") && part.startsWith(" ") ? line + part.slice(1) : line + part;
}

function numberOf(field: TemplateField & { kind: "number" }, renderer: TemplateRenderer): number {
  return (renderer.indexes.get(field.loop) ?? 0) + field.from;
}

function blankOf(field: ValueField, setting: ValueSetting): string {
  if (field.path.isForeign) return "";
  const placeholder = placeholderOf(field, setting);
  if (field.isRemark) return `(${placeholder})`;
  return field.isCode && !placeholder.includes("`") ? `\`${placeholder}\`` : placeholder;
}

/** The fixed text that could end a field's value, in any alternative of the pattern. */
function separatorsAfter(pattern: LinePattern, field: ValueField, own: PatternPart | undefined): string[] {
  const following = pattern.flatMap(({ parts }) => {
    const index = parts.indexOf(field);
    return index === -1 ? parts.slice(1) : [parts[index + 1]];
  });
  const brackets = pattern.some(({ parts }) => parts.at(-1) === ")") ? ["(", ")"] : [];
  // After an absent `title`, a space in the name of `{{title}} {{name}}` would end a title.
  const followsOptional = pattern.some(({ parts }) => {
    const index = parts.indexOf(field);
    const before = parts[index - 2];
    return parts[index - 1] === " " && !field.isRemark && isValueField(before) && !before.path.isRequired;
  });
  return [...new Set([own, ...following, ...brackets, followsOptional && " "])].filter(
    (part) => typeof part === "string",
  );
}

function hasSameValues(reading: PatternReading, renderer: TemplateRenderer): boolean {
  if (!isExact(reading)) return false;
  return reading.captures.every(
    ({ field, reading: { value } }) =>
      field.kind === "number" || jsonEquals(value, shownValue(field, renderer)),
  );
}
