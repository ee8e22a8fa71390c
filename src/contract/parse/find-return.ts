import { jsonEquals } from "../../data/json.js";
import type { TextFault } from "../../findings/finding.js";
import { listOf } from "../../findings/wording.js";
import { blankOfHeading } from "../elements/heading.js";
import { type SourceLine, splitLines } from "../lines.js";
import type { CompiledTemplate } from "../template/compiled-template.js";
import { isLabelled } from "../template/elements.js";
import { readExactly } from "../values/read-pattern.js";
import { type ParseCandidate, parseCandidate } from "./candidate.js";
import { quoted, spanOf } from "./messages.js";
import type { ParserInput } from "./parser.js";
import {
  fencedReturnStarts,
  inputOf,
  type ReturnStart,
  returnStartsIn,
  wrappedInput,
} from "./return-starts.js";
import { TitleFit } from "./title.js";

/**
 * Finds the one return in a text, and parses it with each template whose title fits. Gives a fault for no
 * return, or for two.
 */
export function parseCandidates(
  text: string,
  templates: readonly CompiledTemplate[],
): ParseCandidate[] | TextFault {
  const whole = inputOf(text, splitLines(text));
  const accepted = (): string[] => [
    ...new Set(templates.flatMap(({ title }) => (title ? [blankOfHeading(title.element)] : []))),
  ];
  const read = (start: ReturnStart, input: ParserInput): ParseCandidate[] =>
    start.matches.map(({ template, match }) =>
      parseCandidate(template, input, { index: start.index, match, accepted }),
    );
  const bodyStart = pastFrontMatter(whole, templates);
  const unfenced = returnsAmong(titlesBelow(bodyStart, whole, templates), read);
  // A return in a fence counts only if there is no clear one outside: the fence may just quote the template.
  const fenced = unfenced.some(({ fit }) => fit <= TitleFit.repaired)
    ? []
    : returnsAmong(fencedReturnStarts(whole, templates), read);
  // An inexact title with no values under it only introduces the real return, which is in a fence.
  const isTitleOnly =
    fenced.length > 0 && !unfenced.slice(0, 2).some((start) => read(start, whole).some(hasContent));
  const [first, second] = isTitleOnly ? fenced : unfenced;
  if (first && second) return twoReturns(first, second);
  if (!first) return untitledCandidates(whole, templates, bodyStart > 0) ?? noReturn(whole, accepted());
  const candidates = read(first, first.input);
  if (isTitleOnly || whole.fences.size === 0) return candidates;
  const rival = fencedReturnStarts(whole, templates).find(
    (start) => isUnread(start, candidates) && isOtherReturn(read(start, ownLinesOf(start)), candidates),
  );
  if (!rival) return candidates;
  return rival.index < first.index ? twoReturns(rival, first) : twoReturns(first, rival);
}

/** Without the text round it, which would cost time for each fence. */
function ownLinesOf({ input }: ReturnStart): ParserInput {
  return { ...input, isWrapped: false };
}

/** False for a fence that is part of a value, such as free text. */
function isUnread(start: ReturnStart, candidates: readonly ParseCandidate[]): boolean {
  const line = lineOf(start);
  return candidates.every(({ parser }) =>
    parser.collector.faults.some(({ span }) => span.start <= line.start && line.end <= span.end),
  );
}

/** False for a quoted blank, and for a copy of the return itself. */
function isOtherReturn(fenced: readonly ParseCandidate[], found: readonly ParseCandidate[]): boolean {
  const isCopy = ({ parser }: ParseCandidate): boolean =>
    found.some(
      (own) =>
        own.parser.template === parser.template &&
        jsonEquals(own.parser.collector.value, parser.collector.value),
    );
  return (
    fenced.some(hasContent) &&
    !fenced.some((candidate) => candidate.parser.hasPlaceholder || isCopy(candidate))
  );
}

/** The index of the line after the front matter that opens the text, if a template has front matter. Otherwise 0. */
function pastFrontMatter({ lines }: ParserInput, templates: readonly CompiledTemplate[]): number {
  if (!templates.some(hasFrontMatter)) return 0;
  const opener = lines.findIndex(({ kind }) => kind !== "blank");
  if (lines[opener]?.text !== "---" || lines[opener + 1]?.kind === "blank") return 0;
  return lines.findIndex(({ raw }, index) => index > opener && raw.trimEnd() === "---") + 1;
}

function hasFrontMatter({ slots }: CompiledTemplate): boolean {
  return slots[0]?.element.kind === "front-matter";
}

/** The possible titles. Below front matter the title may be absent, so a section must not be taken for it. */
function titlesBelow(
  from: number,
  whole: ParserInput,
  templates: readonly CompiledTemplate[],
): ReturnStart[] {
  if (from === 0) return returnStartsIn(whole, templates);
  const starts = returnStartsIn(inputOf(whole.text, whole.lines, from), templates);
  const mayBeTitle = (start: ReturnStart): boolean =>
    start.matches.some(
      ({ template: { title } }) =>
        title && (isLabelled(title.element.pattern) || lineOf(start).level <= title.element.level),
    );
  return starts.filter(mayBeTitle).map((start) => ({ ...start, input: whole }));
}

/**
 * Keeps the headings that really start a return. An inexact title counts only if values follow it, and if it is
 * not a section of the best match.
 */
function returnsAmong(
  starts: readonly ReturnStart[],
  read: (start: ReturnStart, input: ParserInput) => ParseCandidate[],
): ReturnStart[] {
  const best = starts.toSorted((left, right) => left.fit - right.fit)[0];
  if (!best) return [];
  const isReadable = ({ fit }: ReturnStart): boolean => fit !== TitleFit.unreadable;
  if (starts.length === 1 && isReadable(best)) return [best];

  const possible = starts.filter((start) => !isReadable(best) || mayStartOwnReturn(start, best));
  const returns: ReturnStart[] = [];
  for (const [position, start] of possible.entries()) {
    const to = Math.min(start.input.to, possible[position + 1]?.index ?? Infinity);
    const ownLines = { ...start.input, isWrapped: false, from: start.index, to };
    if (start.fit === TitleFit.exact || read(start, ownLines).some(hasContent)) returns.push(start);
    // Two are enough to refuse the text.
    if (returns.length > 1 && isReadable(start)) break;
  }
  // With no readable title, keep one heading, so that the fault can say what is wrong with it.
  if (!isReadable(best)) return returns.slice(0, 1);
  const readable = returns.filter(isReadable);
  return readable.length > 0 ? readable : [best];
}

/** False for a heading that resembles the title but is a section of the return that `best` starts. */
function mayStartOwnReturn(start: ReturnStart, best: ReturnStart): boolean {
  if (start === best || start.fit === TitleFit.exact) return true;
  const line = lineOf(start);
  return line.level <= lineOf(best).level && !best.matches.some(({ template }) => isSection(template, line));
}

function lineOf({ input, index }: ReturnStart): SourceLine {
  return input.lines[index] as SourceLine;
}

function hasContent(candidate: ParseCandidate): boolean {
  return candidate.hasContent;
}

function isSection(template: CompiledTemplate, line: SourceLine): boolean {
  return template.slots.some(({ element }) => {
    if (element.kind !== "heading" || element === template.title?.element || element.level !== line.level)
      return false;
    return readExactly(element.pattern, line.content) !== undefined;
  });
}

/** For templates with no title, or a text that opens with their front matter: the return is the whole text, or else the content of its first fence. */
function untitledCandidates(
  whole: ParserInput,
  templates: readonly CompiledTemplate[],
  opensWithFrontMatter: boolean,
): ParseCandidate[] | undefined {
  const untitled = templates.filter(
    (template) => !template.title || (opensWithFrontMatter && hasFrontMatter(template)),
  );
  const [wrapper] = whole.fences;
  const inputs = wrapper ? [whole, wrappedInput(whole, ...wrapper)] : [whole];
  for (const input of inputs) {
    const candidates = untitled.map((template) => parseCandidate(template, input)).filter(hasContent);
    if (candidates.length > 0) return candidates;
  }
  return undefined;
}

function twoReturns(first: ReturnStart, second: ReturnStart): TextFault {
  const line = lineOf(second);
  return {
    code: "return-ambiguous",
    span: spanOf(line),
    message: `${quoted(line.text)} starts a second return; the first starts on line ${first.index + 1}.`,
    hint: "Send one return only.",
  };
}

function noReturn({ lines }: ParserInput, headings: readonly string[]): TextFault {
  const span = spanOf(lines.find((line) => line.kind !== "blank") ?? { start: 0, end: 0 });
  if (headings.length === 0) {
    return {
      code: "return-missing",
      span,
      message: "No line of the text matches the template.",
      hint: "Fill in the template.",
    };
  }
  const expected = listOf(headings, "or");
  const message = `The text holds no return: none of its headings is ${listOf(headings.map(quoted), "or")}.`;
  return { code: "return-missing", span, message, expected, hint: `Start the return with ${expected}.` };
}
