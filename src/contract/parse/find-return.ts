import type { TextFault } from "../../findings/finding.js";
import { listOf } from "../../findings/wording.js";
import { blankOfHeading } from "../elements/heading.js";
import { type SourceLine, splitLines } from "../lines.js";
import type { CompiledTemplate } from "../template/compiled-template.js";
import { readExactly } from "../values/read-pattern.js";
import { type ParseCandidate, parseCandidate } from "./candidate.js";
import { type ParserInput, quoted, spanOf } from "./parser.js";
import {
  fencedReturnStarts,
  inputOf,
  type ReturnStart,
  returnStartsIn,
  wrappedInput,
} from "./return-starts.js";
import { TitleFit } from "./title.js";

/** Finds the one return in a text, and reads it by each layout that it could follow. */
export function parseCandidates(
  text: string,
  templates: readonly CompiledTemplate[],
): ParseCandidate[] | TextFault {
  const whole = inputOf(text, splitLines(text));
  const accepted = (): string[] => [
    ...new Set(templates.flatMap(({ title }) => (title ? [blankOfHeading(title.element)] : []))),
  ];
  const read = (returnStart: ReturnStart, input: ParserInput): ParseCandidate[] =>
    returnStart.matches.map(({ template, match }) =>
      parseCandidate(template, input, { index: returnStart.index, match, accepted }),
    );
  const unfenced = returnsAmong(returnStartsIn(whole, templates), read);
  const fenced = unfenced.some(({ fit }) => fit <= TitleFit.repaired)
    ? []
    : returnsAmong(fencedReturnStarts(whole, templates), read);
  // A heading that only resembles the first one, with nothing under it, is a title for the fenced return.
  const isTitleOnly =
    fenced.length > 0 &&
    !unfenced
      .slice(0, 2)
      .some((returnStart) => read(returnStart, whole).some((candidate) => candidate.hasContent));
  const [first, second] = isTitleOnly ? fenced : unfenced;
  if (first && second) return twoReturns(first, second);
  if (first) return read(first, first.input);
  return untitledCandidates(whole, templates) ?? noReturn(whole, accepted());
}

/** The openings that start a return, as against those that only look like one. */
function returnsAmong(
  starts: readonly ReturnStart[],
  read: (returnStart: ReturnStart, input: ParserInput) => ParseCandidate[],
): ReturnStart[] {
  const lineOf = ({ input, index }: ReturnStart): SourceLine => input.lines[index] as SourceLine;
  const best = starts.reduce<ReturnStart | undefined>(
    (found, next) => (found && found.fit <= next.fit ? found : next),
    undefined,
  );
  if (!best || (starts.length === 1 && best.fit !== TitleFit.unreadable)) return [...starts];
  const possible = starts.filter((returnStart) => {
    if (returnStart === best || returnStart.fit === TitleFit.exact || best.fit === TitleFit.unreadable)
      return true;
    const line = lineOf(returnStart);
    return (
      line.level <= lineOf(best).level && !best.matches.some(({ template }) => isSection(template, line))
    );
  });
  const returns: ReturnStart[] = [];
  for (const [position, returnStart] of possible.entries()) {
    const { input, index } = returnStart;
    const own = {
      ...input,
      isWrapped: false,
      from: index,
      to: Math.min(input.to, possible[position + 1]?.index ?? Infinity),
    };
    if (
      returnStart.fit === TitleFit.exact ||
      read(returnStart, own).some((candidate) => candidate.hasContent)
    )
      returns.push(returnStart);
    if (returns.length > 1 && returnStart.fit !== TitleFit.unreadable) break;
  }
  const clear = returns.filter(({ fit }) => fit !== TitleFit.unreadable);
  if (best.fit === TitleFit.unreadable) return returns.slice(0, 1);
  return clear.length > 0 ? clear : [best];
}

function isSection(template: CompiledTemplate, line: SourceLine): boolean {
  return template.slots.some(({ element }) => {
    if (element.kind !== "heading" || element === template.title?.element || element.level !== line.level)
      return false;
    return readExactly(element.pattern, line.content) !== undefined;
  });
}

/** Without a first heading to look for, the return is the whole text, or all of a fence that holds it. */
function untitledCandidates(
  whole: ParserInput,
  templates: readonly CompiledTemplate[],
): ParseCandidate[] | undefined {
  const untitled = templates.filter((template) => !template.title);
  const [wrapper] = whole.fences;
  const inputs = wrapper ? [whole, wrappedInput(whole, ...wrapper)] : [whole];
  for (const input of inputs) {
    const candidates = untitled
      .map((template) => parseCandidate(template, input))
      .filter((candidate) => candidate.hasContent);
    if (candidates.length > 0) return candidates;
  }
  return undefined;
}

function twoReturns(first: ReturnStart, second: ReturnStart): TextFault {
  const line = second.input.lines[second.index] as SourceLine;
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
      message: "The text holds no line of the template.",
      hint: "Fill in the template.",
    };
  }
  const expected = listOf(headings, "or");
  const message = `The text holds no return: none of its headings is ${listOf(headings.map(quoted), "or")}.`;
  return { code: "return-missing", span, message, expected, hint: `Start the return with ${expected}.` };
}
