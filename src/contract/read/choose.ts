import type { TextFault } from "../../findings/finding.js";
import { listOf } from "../../findings/wording.js";
import { type SourceLine, splitLines } from "../lines.js";
import type { Outline } from "../outline.js";
import { blankOfHeading } from "../shapes/heading.js";
import { readExactly } from "../values/read-pattern.js";
import { type Draft, draftOf } from "./draft.js";
import { fencedOpenings, type Opening, openingsIn, passageOf, wrappedPassage } from "./find-return.js";
import { type Passage, quoted, spanOf } from "./reader.js";
import { Fit } from "./title.js";

/** Finds the one return in a text, and reads it by each layout that it could follow. */
export function draftsOf(text: string, outlines: readonly Outline[]): Draft[] | TextFault {
  const whole = passageOf(text, splitLines(text));
  const accepted = (): string[] => [
    ...new Set(outlines.flatMap(({ title }) => (title ? [blankOfHeading(title.slot)] : []))),
  ];
  const read = (opening: Opening, passage: Passage): Draft[] =>
    opening.matches.map(({ outline, match }) =>
      draftOf(outline, passage, { index: opening.index, match, accepted }),
    );
  const unfenced = returnsAmong(openingsIn(whole, outlines), read);
  const fenced = unfenced.some(({ fit }) => fit <= Fit.repaired)
    ? []
    : returnsAmong(fencedOpenings(whole, outlines), read);
  // A heading that only resembles the first one, with nothing under it, is a title for the fenced return.
  const isTitleOnly =
    fenced.length > 0 &&
    !unfenced.slice(0, 2).some((opening) => read(opening, whole).some((draft) => draft.hasContent));
  const [first, second] = isTitleOnly ? fenced : unfenced;
  if (first && second) return twoReturns(first, second);
  if (first) return read(first, first.passage);
  return untitledDrafts(whole, outlines) ?? noReturn(whole, accepted());
}

/** The openings that start a return, as against those that only look like one. */
function returnsAmong(
  openings: readonly Opening[],
  read: (opening: Opening, passage: Passage) => Draft[],
): Opening[] {
  const lineOf = ({ passage, index }: Opening): SourceLine => passage.lines[index] as SourceLine;
  const best = openings.reduce<Opening | undefined>(
    (found, next) => (found && found.fit <= next.fit ? found : next),
    undefined,
  );
  if (!best || (openings.length === 1 && best.fit !== Fit.unreadable)) return [...openings];
  const candidates = openings.filter((opening) => {
    if (opening === best || opening.fit === Fit.exact || best.fit === Fit.unreadable) return true;
    const line = lineOf(opening);
    return line.level <= lineOf(best).level && !best.matches.some(({ outline }) => isSection(outline, line));
  });
  const returns: Opening[] = [];
  for (const [position, opening] of candidates.entries()) {
    const { passage, index } = opening;
    const own = {
      ...passage,
      isWrapped: false,
      from: index,
      to: Math.min(passage.to, candidates[position + 1]?.index ?? Infinity),
    };
    if (opening.fit === Fit.exact || read(opening, own).some((draft) => draft.hasContent))
      returns.push(opening);
    if (returns.length > 1 && opening.fit !== Fit.unreadable) break;
  }
  const clear = returns.filter(({ fit }) => fit !== Fit.unreadable);
  if (best.fit === Fit.unreadable) return returns.slice(0, 1);
  return clear.length > 0 ? clear : [best];
}

function isSection(outline: Outline, line: SourceLine): boolean {
  return outline.stops.some(({ slot }) => {
    if (slot.kind !== "heading" || slot === outline.title?.slot || slot.level !== line.level) return false;
    return readExactly(slot.pattern, line.content) !== undefined;
  });
}

/** Without a first heading to look for, the return is the whole text, or all of a fence that holds it. */
function untitledDrafts(whole: Passage, outlines: readonly Outline[]): Draft[] | undefined {
  const untitled = outlines.filter((outline) => !outline.title);
  const [wrapper] = whole.fences;
  const passages = wrapper ? [whole, wrappedPassage(whole, ...wrapper)] : [whole];
  for (const passage of passages) {
    const drafts = untitled.map((outline) => draftOf(outline, passage)).filter((draft) => draft.hasContent);
    if (drafts.length > 0) return drafts;
  }
  return undefined;
}

function twoReturns(first: Opening, second: Opening): TextFault {
  const line = second.passage.lines[second.index] as SourceLine;
  return {
    code: "return-ambiguous",
    span: spanOf(line),
    message: `${quoted(line.text)} starts a second return; the first starts on line ${first.index + 1}.`,
    hint: "Send one return only.",
  };
}

function noReturn({ lines }: Passage, headings: readonly string[]): TextFault {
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
