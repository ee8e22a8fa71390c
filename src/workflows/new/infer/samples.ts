import { type SourceLine, splitLines } from "../../../contract/lines.js";
import { blankedOut, thinkingIn } from "../../../contract/parse/thinking.js";
import type { Source } from "../../../findings/source.js";
import { findFences } from "../../../markdown/syntax/fence-lines.js";
import { outlineOf, type SampleOutline } from "./outline.js";
import { hasPlaceholder } from "./values.js";

export interface ReplySample {
  readonly file: string;
  /** The line of its fence, if it has one. */
  readonly line?: number;
  /** Its lines have the numbers that they have in the file. */
  readonly text: string;
  readonly outline: SampleOutline;
  /** It shows a form with placeholders, so no contract can parse it. */
  readonly isBlank: boolean;
}

const CAPITALS = /^\P{L}*\p{Lu}{2}\P{Ll}*($|[:{[<])/u;
const BRACED = /^\{[^{}"]+\}$/;
const MARKDOWN_FENCE = /^[`~]+\s*(markdown|md|text)?$/i;

/**
 * A prompt, which has a blank in a fence, gives its Markdown fences. A reply gives itself, or its fence if the return is in one.
 * @param line Chooses the fence that holds this line.
 */
export function samplesIn({ file = "", text: whole }: Source, line?: number): ReplySample[] {
  const text = blankedOut(whole, thinkingIn(whole, []));
  const lines = splitLines(text);
  const fenced = [...findFences(lines)].flatMap(([first, last]) => {
    const opener = lines[first] as SourceLine;
    const body = lines.slice(first + 1, last);
    const start = body.find(({ kind }) => kind !== "blank");
    const mayBeReturn =
      MARKDOWN_FENCE.test(opener.text) && (start?.kind === "heading" || start?.text === "---");
    if (line === undefined ? !mayBeReturn : line <= first || line > last + 1) return [];
    const unindented = body.map(({ raw, indent }) => `${raw.slice(Math.min(indent, opener.indent))}\n`);
    return sampleOf({ file, line: first + 1, text: "\n".repeat(first + 1) + unindented.join("") });
  });
  if (line !== undefined) return fenced;
  const own = sampleOf({ file, text });
  return own.length === 0 || fenced.some(({ isBlank }) => isBlank) ? likelyReturns(fenced) : own;
}

/** A prompt also shows files and notes in fences. Where some titles are in capitals, those are its returns. */
function likelyReturns(samples: ReplySample[]): ReplySample[] {
  const inCapitals = samples.filter(({ outline }) => CAPITALS.test(outline.sections[0]?.heading ?? ""));
  return inCapitals.length > 0 ? inCapitals : samples;
}

/** None for a text with no heading, or with nothing under it. */
function sampleOf(found: Pick<ReplySample, "file" | "line" | "text">): ReplySample[] {
  const outline = outlineOf(found.text);
  if (!outline) return [];
  const values = outline.sections.flatMap(({ labels, table, items }) => [
    ...labels.map(({ value }) => value),
    ...table.slice(1).flat(),
    ...items,
  ]);
  const all = values.length > 0 ? values : outline.sections.flatMap(({ prose }) => prose);
  const isBlank =
    (found.line !== undefined && all.some((value) => BRACED.test(value))) ||
    all.filter(hasPlaceholder).length * 3 >= all.length;
  return all.length > 0 ? [{ ...found, outline, isBlank }] : [];
}
