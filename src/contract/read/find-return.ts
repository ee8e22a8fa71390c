import { memoised } from "../../basics/collections.js";
import { closesFence, fenceMarkerOf, findFences, type SourceLine } from "../lines.js";
import type { Outline } from "../outline.js";
import { blankOfPattern } from "../values/write-pattern.js";
import type { Passage } from "./reader.js";
import { Fit, matchTitle, type TitleMatch } from "./title.js";

/** A heading that may open a return, with the layouts that it fits best. */
export interface Opening {
  readonly passage: Passage;
  readonly index: number;
  readonly fit: TitleMatch["fit"];
  readonly matches: readonly { readonly outline: Outline; readonly match: TitleMatch }[];
}

const titleWordsOf = memoised(
  ({ title }: Outline): string | undefined => title && blankOfPattern(title.slot.pattern),
);

export function passageOf(text: string, lines: readonly SourceLine[], from = 0, to = lines.length): Passage {
  return { text, lines, from, to, fences: findFences(lines, from, to) };
}

export function wrappedPassage({ text, lines }: Passage, opener: number, closer: number): Passage {
  return { ...passageOf(text, lines, opener + 1, closer), isWrapped: true };
}

export function openingAt(
  passage: Passage,
  index: number,
  outlines: readonly Outline[],
): Opening | undefined {
  const line = passage.lines[index] as SourceLine;
  if (line.kind !== "heading") return undefined;
  const matches = outlines.flatMap((outline) => {
    const match = outline.title && matchTitle(outline.title.slot, line, rivalsOf(outline, outlines));
    return match ? [{ outline, match }] : [];
  });
  if (matches.length === 0) return undefined;
  const fit = Math.min(...matches.map(({ match }) => match.fit)) as Opening["fit"];
  return { passage, index, fit, matches: matches.filter(({ match }) => match.fit === fit) };
}

/** The words of the other layouts' first headings. */
function rivalsOf(outline: Outline, outlines: readonly Outline[]): string[] {
  return outlines
    .flatMap((other) => titleWordsOf(other) ?? [])
    .filter((words) => words !== titleWordsOf(outline));
}

/** The openings outside a passage's fences. */
export function openingsIn(passage: Passage, outlines: readonly Outline[]): Opening[] {
  const openings: Opening[] = [];
  for (let index = passage.from; index < passage.to; index = (passage.fences.get(index) ?? index) + 1) {
    const opening = openingAt(passage, index, outlines);
    if (opening) openings.push(opening);
  }
  return openings;
}

/** The openings inside each fence that is wrapped round a return. */
export function fencedOpenings(whole: Passage, outlines: readonly Outline[]): Opening[] {
  const openings: Opening[] = [];
  let from = 0;
  for (const [opener, closer] of whole.fences) {
    if (opener < from) continue;
    const inside = openingsIn(wrappedPassage(whole, opener, closer), outlines);
    if (inside.every(({ fit }) => fit === Fit.unreadable)) continue;
    from = wrapperEnd(whole.lines, opener) + 1;
    for (const opening of openingsIn(wrappedPassage(whole, opener, from - 1), outlines))
      openings.push(opening);
  }
  return openings;
}

/** Authors do not lengthen the fence round a return that has fences of its own, so its closer is the last one. */
function wrapperEnd(lines: readonly SourceLine[], opener: number): number {
  const marker = fenceMarkerOf((lines[opener] as SourceLine).text) as string;
  let candidate: number | undefined;
  let isInside = false;
  let last = opener;
  for (let index = opener + 1; index < lines.length; index++) {
    const { text } = lines[index] as SourceLine;
    if (!text.startsWith(marker) || fenceMarkerOf(text) === undefined) continue;
    const isBare = closesFence(text, marker);
    // A fence with a language cannot close anything, so the bare one before it was the end.
    if (!isBare && candidate !== undefined) return candidate;
    candidate = isBare && !isInside ? index : undefined;
    isInside = !isBare || !isInside;
    if (isBare) last = index;
  }
  return candidate ?? last;
}
