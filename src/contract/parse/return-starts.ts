import { memoised } from "../../basics/collections.js";
import { closesFence, findFences, openingRun } from "../../markdown/syntax/fence-lines.js";
import type { SourceLine } from "../lines.js";
import type { CompiledTemplate } from "../template/compiled-template.js";
import { blankOfPattern } from "../values/render-pattern.js";
import type { ParserInput } from "./parser.js";
import { matchTitle, TitleFit, type TitleMatch } from "./title.js";

/** A heading that may start a return, with the templates whose title it fits best. */
export interface ReturnStart {
  readonly input: ParserInput;
  readonly index: number;
  readonly fit: TitleMatch["fit"];
  readonly matches: readonly { readonly template: CompiledTemplate; readonly match: TitleMatch }[];
}

const titleWordsOf = memoised(
  ({ title }: CompiledTemplate): string | undefined => title && blankOfPattern(title.element.pattern),
);

export function inputOf(
  text: string,
  lines: readonly SourceLine[],
  from = 0,
  to = lines.length,
): ParserInput {
  return { text, lines, from, to, fences: findFences(lines, from, to) };
}

export function wrappedInput({ text, lines }: ParserInput, opener: number, closer: number): ParserInput {
  return { ...inputOf(text, lines, opener + 1, closer), isWrapped: true };
}

export function returnStartAt(
  input: ParserInput,
  index: number,
  templates: readonly CompiledTemplate[],
): ReturnStart | undefined {
  const line = input.lines[index] as SourceLine;
  if (line.kind !== "heading") return undefined;
  const matches = templates.flatMap((template) => {
    const match = template.title && matchTitle(template.title.element, line, rivalsOf(template, templates));
    return match ? [{ template, match }] : [];
  });
  if (matches.length === 0) return undefined;
  const fit = Math.min(...matches.map(({ match }) => match.fit)) as ReturnStart["fit"];
  return { input, index, fit, matches: matches.filter(({ match }) => match.fit === fit) };
}

/** The titles of the other variants. */
function rivalsOf(template: CompiledTemplate, templates: readonly CompiledTemplate[]): string[] {
  return templates
    .flatMap((other) => titleWordsOf(other) ?? [])
    .filter((words) => words !== titleWordsOf(template));
}

/** The possible starts of a return outside fences. */
export function returnStartsIn(input: ParserInput, templates: readonly CompiledTemplate[]): ReturnStart[] {
  const starts: ReturnStart[] = [];
  for (let index = input.from; index < input.to; index = (input.fences.get(index) ?? index) + 1) {
    const returnStart = returnStartAt(input, index, templates);
    if (returnStart) starts.push(returnStart);
  }
  return starts;
}

/** The possible starts of a return inside fences. */
export function fencedReturnStarts(
  whole: ParserInput,
  templates: readonly CompiledTemplate[],
): ReturnStart[] {
  const starts: ReturnStart[] = [];
  let from = 0;
  for (const [opener, closer] of whole.fences) {
    if (opener < from) continue;
    const inside = returnStartsIn(wrappedInput(whole, opener, closer), templates);
    if (inside.every(({ fit }) => fit === TitleFit.unreadable)) continue;
    from = wrapperEnd(whole.lines, opener) + 1;
    for (const returnStart of returnStartsIn(wrappedInput(whole, opener, from - 1), templates))
      starts.push(returnStart);
  }
  return starts;
}

/**
 * Finds the line that closes a fence round a return. Authors use three backticks both for it and for the fences
 * inside it, so the first closing line may belong to an inner one.
 */
function wrapperEnd(lines: readonly SourceLine[], opener: number): number {
  const run = openingRun((lines[opener] as SourceLine).text) as string;
  let candidate: number | undefined;
  let isInside = false;
  let last = opener;
  for (let index = opener + 1; index < lines.length; index++) {
    const { text } = lines[index] as SourceLine;
    if (!text.startsWith(run) || openingRun(text) === undefined) continue;
    const isBare = closesFence(text, run);
    // A line such as ```json only opens a fence, so the plain fence line before it was the end.
    if (!isBare && candidate !== undefined) return candidate;
    candidate = isBare && !isInside ? index : undefined;
    isInside = !isBare || !isInside;
    if (isBare) last = index;
  }
  return candidate ?? last;
}
