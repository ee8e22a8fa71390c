import type { Span } from "../../findings/source.js";
import { listOf } from "../../findings/wording.js";
import type { SourceLine } from "../lines.js";
import type { Outline } from "../outline.js";
import { noteHeadingRepair } from "../shapes/heading.js";
import { dressedChoice } from "../values/choice.js";
import { remarkWords } from "../values/dress.js";
import { readBody } from "./body.js";
import { type Passage, quoted, Reader, spanOf } from "./reader.js";
import { noteWrapper, readFrontMatter, readPreamble } from "./surroundings.js";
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
  noteHeadingRepair(reader, stop.slot, line);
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
