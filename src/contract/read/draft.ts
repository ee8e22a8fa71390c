import type { Span } from "../../findings/source.js";
import { listOf } from "../../findings/wording.js";
import { holesIn } from "../layout.js";
import { findFences, type SourceLine } from "../lines.js";
import { isStopOf, type Outline } from "../outline.js";
import { takeFrontMatter } from "../shapes/front-matter.js";
import { blankOfHeading } from "../shapes/heading.js";
import { bearsLabel, isLabelStop } from "../shapes/label.js";
import { takeLine } from "../shapes/line.js";
import { dressedChoice } from "../values/choice.js";
import { remarkWords } from "../values/dress.js";
import { readBody } from "./body.js";
import { type Passage, quoted, Reader, spanOf } from "./reader.js";
import { Fit, type TitleMatch } from "./title.js";

/** A return as one layout reads it, before its schema has judged it. */
export interface Draft {
  readonly reader: Reader;
  /** Where a fault of the whole return is shown. */
  readonly start: Span;
  /** Whether anything below the first heading was read as a value. */
  readonly hasContent: boolean;
}

/** The line that opens a return, and how it matched. A template without a first heading has none. */
export interface Title {
  readonly index: number;
  readonly match: TitleMatch;
  /** The first headings of all the contract's layouts. */
  readonly accepted: () => string[];
}

/** The indexes of some lines; `to` is exclusive. */
interface Lines {
  readonly from: number;
  readonly to: number;
}

export function draftOf(outline: Outline, passage: Passage, title?: Title): Draft {
  const reader = new Reader(outline, passage);
  const first = title?.index ?? reader.skipBlanks(passage.from);
  const front = readFrontMatter(reader, title?.index);
  const start = spanOf(reader.lineAt(first) ?? { start: 0, end: 0 });
  if (title) takeTitle(reader, title);
  const offered = title ? reader.collector.offered : 0;
  readBody(reader, title ? title.index + 1 : (front?.to ?? first));
  const hasContent = reader.collector.offered > offered || reader.visits.size > Number(title !== undefined);
  if (title) readPreamble(reader, front ?? { from: title.index, to: title.index }, title.index);
  if (title?.match.suffix) checkSuffix(reader, title.match.suffix, start);
  if (passage.isWrapped) noteWrapper(reader);
  reader.collector.checkEchoes();
  return { reader, start, hasContent };
}

function takeTitle(reader: Reader, { index, match, accepted }: Title): void {
  const stop = reader.outline.title;
  const line = reader.lineAt(index) as SourceLine;
  if (!stop) return;
  reader.enter(stop, line);
  reader.titleLevel = line.level;
  reader.sectionLevel = line.level;
  if (!match.reading || match.fit === Fit.unreadable) {
    const reason = match.reading ? "is none that a return may open with" : "denies or doubts its own words";
    const expected = listOf(accepted(), "or");
    reader.refuseAll(
      [stop.slot.pattern],
      line,
      `The heading ${quoted(line.text)} ${reason}.`,
      expected,
      line.text,
    );
    return;
  }
  const { fillings } = match.reading;
  const found = fillings[0] ? line.content.indexOf(fillings[0].text) - fillings[0].start : 0;
  // The heading's one note covers the repair of a value in it.
  const quiet = fillings.map((filling) => ({
    ...filling,
    reading: { ...filling.reading, isRepaired: false },
  }));
  reader.take(
    { ...match.reading, fillings: quiet },
    line.contentStart + (match.fit === Fit.exact ? 0 : Math.max(found, 0)),
    line,
  );
  if (match.fit === Fit.exact || fillings.some(({ reading }) => reading.refusal)) return;
  const expected = blankOfHeading(stop.slot);
  reader.collector.note(line, `${quoted(line.text)} was read as the heading ${quoted(expected)}.`, {
    expected,
  });
}

/** A suffix that is an allowed value of one field, as in `## REPORT: BLOCKED`, has to agree with that field. */
function checkSuffix({ outline, collector }: Reader, suffix: string, span: Span): void {
  const named = [...outline.layout.form.fields].flatMap(([name, { form }]) => {
    const { value } = dressedChoice(form.choices ?? [], remarkWords(suffix));
    const isGiven = typeof value === "string" && collector.valueAt([name]) !== undefined;
    return isGiven ? [{ name, value }] : [];
  });
  const [only, ...others] = named;
  if (only && others.length === 0) collector.set([only.name], only.value, span);
}

/** Reads the last `---` block before the first heading, or the first one of a return without a heading. */
function readFrontMatter(reader: Reader, title: number | undefined): Lines | undefined {
  const stop = reader.outline.stops[0];
  if (!isStopOf(stop, "front-matter")) return undefined;
  const { lines, from, to } = reader.passage;
  const rules: number[] = [];
  for (let index = from; index < (title ?? to); index++)
    if (lines[index]?.raw.trimEnd() === "---") rules.push(index);
  const startsWithKey = (rule: number): boolean => /^(?:[\w"'#]|---)/.test(lines[rule + 1]?.text ?? "");
  const openers = rules.slice(0, -1).filter(startsWithKey);
  const opener = (title === undefined ? openers[0] : openers.at(-1)) ?? rules.at(-2);
  if (opener === undefined) return readUnclosed(reader, rules[0], title ?? to);
  const closer = rules[rules.indexOf(opener) + 1] as number;
  const inside = lines[opener + 1] as SourceLine;
  takeFrontMatter(reader, stop, {
    start: inside.start - inside.indent,
    end: (lines[closer] as SourceLine).start,
  });
  if (title === undefined) noteOutside(reader, from, opener, "before");
  return { from: opener, to: closer + 1 };
}

function readUnclosed(reader: Reader, opener: number | undefined, to: number): Lines | undefined {
  if (opener === undefined || !/^[\w-]+:/.test(reader.lineAt(opener + 1)?.text ?? "")) return undefined;
  const span = spanOf(reader.lineAt(opener) as SourceLine);
  const fault = {
    code: "data-syntax",
    message: "The front matter is never closed.",
    hint: "End it with a line of ---.",
  } as const;
  reader.collector.refuseSyntax([], [{ ...fault, span: { start: 0, end: 3 } }], span);
  return { from: opener, to };
}

/** Notes the text before a return, and takes from it each label that the return lacks and that stands there once. */
function readPreamble(reader: Reader, front: Lines, title: number): void {
  const { lines, from, isWrapped } = reader.passage;
  noteOutside(reader, from, front.from, "before");
  noteOutside(reader, front.to, title, "before");
  const unfenced = [
    ...(isWrapped ? unfencedIn(lines, { from: 0, to: from - 1 }) : []),
    ...unfencedIn(lines, { from, to: front.from }),
    ...unfencedIn(lines, { from: front.to, to: title }),
  ];
  for (const stop of reader.outline.stops.filter(isLabelStop)) {
    if (stop.loops.length > 0 || reader.cursor.hasSeen(stop) || holesIn(stop.slot.pattern).length === 0)
      continue;
    const [index, ...others] = unfenced.filter((at) =>
      bearsLabel(stop.slot.pattern, (reader.lineAt(at) as SourceLine).content),
    );
    if (index === undefined || others.length > 0) continue;
    const line = reader.lineAt(index) as SourceLine;
    reader.collector.note(
      line,
      `${quoted(line.text)} was taken from the text before the return, which lacks it.`,
    );
    takeLine(reader, stop, index, false);
  }
}

function unfencedIn(lines: readonly SourceLine[], { from, to }: Lines): number[] {
  const fences = findFences(lines, from, to);
  const indexes: number[] = [];
  for (let index = from; index < to; index = (fences.get(index) ?? index) + 1) indexes.push(index);
  return indexes;
}

function noteWrapper(reader: Reader): void {
  const { lines, from, to } = reader.passage;

  noteOutside(reader, 0, from - 1, "before");
  reader.collector.note(lines[from - 1] as SourceLine, "The return stands inside a code fence.");
  noteOutside(reader, to + 1, lines.length, "after");
}

function noteOutside(reader: Reader, from: number, to: number, side: "before" | "after"): void {
  const lines = reader.passage.lines.slice(from, to).filter((line) => line.kind !== "blank");
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last) return;
  reader.collector.note(
    { start: first.start, end: last.end },
    `There is text ${side} the return: ${quoted(first.text)}.`,
  );
}
