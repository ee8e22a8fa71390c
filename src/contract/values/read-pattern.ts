import { memoised } from "../../basics/collections.js";
import type { Span } from "../../findings/source.js";
import { wholeCodeSpan } from "../../markdown/syntax/code-spans.js";
import {
  isFreeText,
  isValueField,
  type LinePattern,
  type PatternAlternative,
  type PatternPart,
  type TemplateField,
} from "../template/elements.js";
import { bracketPairs } from "./brackets.js";
import { captureOf, type FieldCapture, isExact, isRefused, type PatternReading } from "./capture.js";
import { maskCodeSpans, maskReferences } from "./code-span.js";
import { isNegated, isRemark, undecorated, withoutEmphasis } from "./decoration.js";
import { placeholderOf } from "./field.js";
import { findExact, findLoose, findPartialWords, type LiteralSearch, looseExpression } from "./literal.js";
import { chooseSplit, mayHaveSeveralSplits } from "./splits.js";
import { endBeforeRemark, startsWithValue } from "./value-end.js";

const EMPHASIS_MARK = /[*_]/;
const BRACKET = /[()]/;
const COLON = /[:：]/;
const LONGEST_LABEL = 200;

/** A cache of the loose regular expression for each literal of an alternative. */
const expressionsOf = memoised((_phrase: PatternAlternative): RegExp[] => []);

/** Reads a line or a cell whose fixed text is exactly the template's. Its values may still need a repair. */
export function readExactly(pattern: LinePattern, text: string): PatternReading | undefined {
  if (pattern.length === 1) return readAlternative(pattern[0], text, false);
  const readings = pattern.flatMap((alternative) => readAlternative(alternative, text, false) ?? []);
  // Prefer the alternative that explains the most as fixed text. Otherwise one field could take the words of an
  // `{{else}}`, or hide an unfilled placeholder.
  return (
    readings.find(hasPlaceholder) ?? bestOf(readings.sort((left, right) => sizeOf(left) - sizeOf(right)))
  );
}

function hasPlaceholder({ captures }: PatternReading): boolean {
  return captures.some(({ reading }) => reading.refusal?.isPlaceholder);
}

/** How much of the text the values take up. */
function sizeOf({ captures }: PatternReading): number {
  return captures.reduce((size, { text }) => size + text.length, 0);
}

/**
 * Reads a line or a cell: `done: 3 / 4` with `Done: {{a}}/{{b}}` gives 3 and 4. Prefers an exact reading,
 * then a repaired one, then one with a refused value. Undefined if the fixed text is not there.
 */
export function readPattern(pattern: LinePattern, text: string): PatternReading | undefined {
  const exact = readExactly(pattern, text);
  if (exact && (!isRefused(exact) || hasPlaceholder(exact))) return exact;
  const loose = pattern.map((alternative) => readAlternative(alternative, withoutOuterBold(text), true));
  // Emphasis may cover several values, as in `**3/4**`, so try without it too. Free text must keep its own
  // marks.
  const bare = withoutEmphasis(text);
  const stripped =
    bare === text ? [] : pattern.map((alternative) => readAlternative(alternative, bare, true));
  const isUnharmed = (reading: PatternReading | undefined): boolean =>
    reading?.captures.every((capture) => !isFreeText(capture.field) || standsAlone(capture.text, text)) ??
    false;
  const best = bestOf([exact, ...loose.filter(keepsSpansWhole), ...stripped.filter(isUnharmed), ...loose]);
  const isOneSpan = best?.isLoose && !isRefused(best) && wholeCodeSpan(text) !== undefined;
  return (isOneSpan && readExactly(pattern, wholeCodeSpan(text) as string)) || best;
}

/** False if a value ends with a lone backtick, because its code span began in the fixed text. */
function keepsSpansWhole(reading: PatternReading | undefined): boolean {
  return !reading?.captures.some(({ text }) => text.endsWith("`") && text.indexOf("`") === text.length - 1);
}

function standsAlone(value: string, text: string): boolean {
  const at = text.indexOf(value);
  return at !== -1 && !EMPHASIS_MARK.test(`${text[at - 1] ?? ""}${text[at + value.length] ?? ""}`);
}

function bestOf(readings: readonly (PatternReading | undefined)[]): PatternReading | undefined {
  const found = readings.filter((reading) => reading !== undefined);
  return found.find(isExact) ?? found.find((reading) => !isRefused(reading)) ?? found[0];
}

/** `**Status: done**` without the marks that would otherwise end up in its value. */
function withoutOuterBold(text: string): string {
  const isBold = text.startsWith("**") && text.length > 4 && text.indexOf("**", 2) === text.length - 2;
  return isBold ? text.slice(0, -2) : text;
}

/**
 * Whether a code span of the template holds a field together with other text, so that its backticks are fixed
 * text.
 */
export function hasOpenCode(alternative: PatternAlternative): boolean {
  return alternative.parts.some(
    (part) => typeof part === "string" && part.includes("`") && maskCodeSpans(part).includes("`"),
  );
}

/**
 * Splits the text at the first occurrence of each separator. `chooseSplit` then checks for other ways to split
 * it.
 */
function readAlternative(
  alternative: PatternAlternative,
  text: string,
  isLoose: boolean,
): PatternReading | undefined {
  const { parts } = alternative;
  const captures: FieldCapture[] = [];
  const mask = parts.length > 2 || typeof parts[1] === "string" ? maskOf(alternative, text) : text;
  const separators: Span[] = [];
  let from = 0;
  for (let index = 0; index < parts.length; index++) {
    if (typeof parts[index] !== "string") continue;
    const field = parts[index - 1] as TemplateField | undefined;
    const found = findWords(alternative, index, { text, mask, from }, isLoose);
    if (!found) return undefined;
    if (field) {
      captures.push(captureOf(field, text, from, found.start));
      separators.push(found);
    }
    from = found.end;
  }
  const last = parts.at(-1);
  if (typeof last === "object") captures.push(captureOf(last, text, from, text.length));
  else if (from < text.length && !(isLoose && isHarmlessEnding(text.slice(from).trim()))) return undefined;
  const remark = typeof last === "object" || from >= text.length ? undefined : text.slice(from).trim();
  const reading = { alternative, captures, isLoose, remark };
  return mayHaveSeveralSplits(alternative) ? chooseSplit(reading, separators, { text, mask }) : reading;
}

function findWords(
  alternative: PatternAlternative,
  index: number,
  { text, mask, from }: Omit<LiteralSearch, "anchor">,
  isLoose: boolean,
): Span | undefined {
  const { parts } = alternative;
  const field = parts[index - 1] as TemplateField | undefined;
  const isLast = index === parts.length - 1;
  const next = parts[index + 1];
  if (isValueField(next) && next.isRemark && isValueField(field)) {
    const end = endBeforeRemark(field, text, from);
    return { start: end, end };
  }
  // In `Name: {{first}} {{last}}`, the space after the label ends the first value only if that is absent.
  const skipsSpace =
    parts[index] === " " &&
    text[from] === " " &&
    isValueField(field) &&
    (field.path.isRequired || startsWithValue(field, text.slice(from).trim()));
  const valueStart = skipsSpace ? text.length - text.slice(from).trimStart().length : from;
  const earliest = Math.max(pastPlaceholder(field, text, valueStart), beforeLastBracket(parts, index, mask));
  const search = { text, mask, from: earliest, anchor: anchorOf(index, isLast) };
  const exact = findExact(parts[index] as string, search);
  if (exact || !isLoose) return exact;
  // After a number or an enum value, the closing words may be missing: `2/3` for `2/3 tasks complete`.
  const mayLack = isLast && field !== undefined && !isFreeText(field);
  return (
    findLoose(expressionAt(alternative, index), search) ??
    (mayLack ? findPartialWords(parts[index] as string, search) : undefined)
  );
}

/**
 * For `{{text}} ({{note}})`, where to look for ` (`: at the bracket that the final `)` closes. In
 * `a (b) c (d)`, that gives `note` the `d`. Returns 0 for other patterns.
 */
function beforeLastBracket(parts: readonly PatternPart[], index: number, mask: string): number {
  const bracket = (parts[index] as string).indexOf("(");
  // Only free text can have brackets of its own; after any other value the first bracket is the template's.
  if (bracket === -1 || !isFreeText(parts[index - 1]) || parts.at(-1) !== ")" || !mask.endsWith(")"))
    return 0;
  const isOnlyPair = parts
    .slice(index + 1, -1)
    .every((part) => typeof part !== "string" || !BRACKET.test(part));
  const opener = isOnlyPair ? bracketPairs(mask).get(mask.length - 1) : undefined;
  return opener === undefined ? 0 : opener - bracket;
}

function anchorOf(index: number, isLast: boolean): LiteralSearch["anchor"] {
  if (index === 0) return "start";
  return isLast ? "end" : "none";
}

function maskOf(alternative: PatternAlternative, text: string): string {
  return maskReferences(text.includes("`") && !hasOpenCode(alternative) ? maskCodeSpans(text) : text);
}

/** Whether text after the end of a pattern is harmless: a symbol, a full stop, or a remark that denies nothing. */
function isHarmlessEnding(rest: string): boolean {
  return (
    undecorated(rest) === "" || rest === ":" || rest === "：" || (isRemark(rest) && !isNegated("", "", rest))
  );
}

/** A placeholder such as `{a / b}` may hold the separator, and is still one value. */
function pastPlaceholder(field: TemplateField | undefined, text: string, from: number): number {
  const start = text[from] === " " ? from + 1 : from;
  if (text[start] !== "{" || !isValueField(field)) return from;
  const placeholders = [placeholderOf(field, "line"), placeholderOf(field, "cell")];
  const found = placeholders.find((placeholder) => text.startsWith(placeholder, start));
  return found === undefined ? from : start + found.length;
}

function expressionAt(alternative: PatternAlternative, index: number): RegExp {
  const expressions = expressionsOf(alternative);
  const before = isFreeText(alternative.parts[index - 1]) ? "text" : "value";
  expressions[index] ??= looseExpression(
    alternative.parts[index] as string,
    index === 0 ? "nothing" : before,
  );
  return expressions[index];
}

/** Whether a text starts with a pattern's label, the words up to its first colon, whatever follows. */
export function startsWithLabel(pattern: LinePattern, text: string): boolean {
  const colon = text.search(COLON);
  if (colon === -1 || colon > LONGEST_LABEL) return false;
  return pattern.some((alternative) => {
    const label = labelOf(alternative);
    const reading = label && readAlternative(label, text.slice(0, colon + 1), true);
    return reading?.captures.every((capture) => !capture.text.includes(" ")) ?? false;
  });
}

const labelOf = memoised(({ parts }: PatternAlternative): PatternAlternative | undefined => {
  const index = parts.findIndex((part) => typeof part === "string" && part.includes(":"));
  if (index === -1 || typeof parts[0] !== "string") return undefined;
  const literal = parts[index] as string;
  return { conditions: [], parts: [...parts.slice(0, index), literal.slice(0, literal.indexOf(":") + 1)] };
});
