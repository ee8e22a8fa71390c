import type { Span } from "../../findings/source.js";
import { listOf } from "../../findings/wording.js";
import { blankOfHeading, matchHeading, noteHeadingRepair } from "../elements/heading.js";
import { isLabelSlot } from "../elements/label.js";
import type { SourceLine } from "../lines.js";
import type { CompiledTemplate } from "../template/compiled-template.js";
import { type DataPath, memberPath } from "../template/data-path.js";
import { fieldsIn } from "../template/elements.js";
import { decoratedChoice } from "../values/choice.js";
import { normalised, remarkWords } from "../values/decoration.js";
import { isHarmless } from "../values/remark.js";
import { parseBody } from "./body.js";
import { quoted, spanOf } from "./messages.js";
import { type ParserInput, ReturnParser } from "./parser.js";
import { reportRemark } from "./remarks.js";
import { noteWrapper, parseFrontMatter, parsePreamble } from "./surroundings.js";
import { TitleFit, type TitleMatch } from "./title.js";

/** The result of parsing a return with one variant's template, before validation. */
export interface ParseCandidate {
  readonly parser: ReturnParser;
  /** The return's first line. Faults of the whole return are reported here. */
  readonly start: Span;
  /** Whether anything below the first heading was read as a value. */
  readonly hasContent: boolean;
}

/** The heading that starts a return, and how well it matched. */
export interface FoundTitle {
  readonly index: number;
  readonly match: TitleMatch;
  /** The titles of all variants, for a message. */
  readonly accepted: () => string[];
}

export function parseCandidate(
  template: CompiledTemplate,
  input: ParserInput,
  title?: FoundTitle,
): ParseCandidate {
  const parser = new ReturnParser(template, input);
  const first = title?.index ?? parser.skipBlanks(input.from);
  const front = parseFrontMatter(parser, title?.index);
  const start = spanOf(parser.lineAt(first) ?? { start: 0, end: 0 });
  if (title) parseTitle(parser, title);
  const valueCount = title ? parser.collector.valueCount : 0;
  parseBody(parser, title ? title.index + 1 : skipOtherTitle(parser, front?.to ?? first));
  const hasContent =
    parser.collector.valueCount > valueCount || parser.visits.size > Number(title !== undefined);
  if (title) parsePreamble(parser, front ?? { from: title.index, to: title.index }, title.index);
  if (title?.match.suffix) checkSuffix(parser, title.match.suffix, start);
  if (input.isWrapped) noteWrapper(parser);
  parser.collector.checkMentions();
  return { parser, start, hasContent };
}

/** Starts a return that opens with its front matter, and has another title or none. Gives the next line's index. */
function skipOtherTitle(parser: ReturnParser, from: number): number {
  const { title } = parser.template;
  if (!title) return from;
  parser.cursor.moveTo(title);
  parser.titleLevel = title.element.level;
  parser.sectionLevel = title.element.level;
  const index = parser.skipBlanks(from);
  const line = parser.lineAt(index);
  if (line?.kind !== "heading" || line.level > title.element.level || matchHeading(parser, line)) return from;
  const expected = blankOfHeading(title.element);
  parser.collector.warn(line, `The title ${quoted(line.text)} was not read.`, {
    expected,
    hint: `Write it as: ${expected}`,
  });
  return index + 1;
}

function parseTitle(parser: ReturnParser, { index, match, accepted }: FoundTitle): void {
  const slot = parser.template.title;
  const line = parser.lineAt(index) as SourceLine;
  if (!slot) return;
  parser.enter(slot, line);
  parser.titleLevel = line.level;
  parser.sectionLevel = line.level;
  if (!match.reading || match.fit === TitleFit.unreadable) {
    const reason = match.reading
      ? "is not one of the allowed first headings"
      : "denies its result or puts it in doubt";
    const expected = listOf(accepted(), "or");
    parser.refuseAll(
      [slot.element.pattern],
      line,
      `The heading ${quoted(line.text)} ${reason}.`,
      expected,
      line.text,
    );
    return;
  }
  const { captures } = match.reading;
  const found = captures[0] ? line.content.indexOf(captures[0].text) - captures[0].start : 0;
  // The heading gets one repair note, so its values get none of their own.
  const quiet = captures.map((capture) => ({
    ...capture,
    reading: { ...capture.reading, isRepaired: false },
  }));
  parser.record(
    { ...match.reading, captures: quiet },
    line.contentStart + (match.fit === TitleFit.exact ? 0 : Math.max(found, 0)),
    line,
  );
  if (match.fit === TitleFit.exact || captures.some(({ reading }) => reading.refusal)) return;
  noteHeadingRepair(parser, slot.element, line);
}

/**
 * In `## REPORT: BLOCKED`, `BLOCKED` may be a value of one enum property. It must then agree with that property.
 * Any other words after the title are a remark on it.
 */
function checkSuffix(parser: ReturnParser, suffix: string, span: Span): void {
  const { template, collector } = parser;
  const named = [...template.schema.properties].flatMap(([name, { schema }]) => {
    const { value, remark } = decoratedChoice(schema.choices ?? [], remarkWords(suffix));
    const isGiven = typeof value === "string" && !remark && collector.valueAt([name]) !== undefined;
    return isGiven ? [{ name, value }] : [];
  });
  const [only, ...others] = named;
  if (only && others.length === 0) collector.set([only.name], only.value, span);
  else if (!isHarmless(suffix) && !repeatsLine(parser, suffix)) {
    // The remark's finding takes the place of the heading's note.
    const note = collector.faults.findIndex(
      (fault) => fault.code === "return-repaired" && fault.span.start === span.start,
    );
    if (note !== -1) collector.faults.splice(note, 1);
    reportRemark(parser, remarkWords(suffix), span, valueOfTitle(template));
  }
}

/** Whether the words only repeat the start of a label line, as `Phase 3` does for `**Phase:** 3 — login`. */
function repeatsLine({ template, input, visits }: ReturnParser, suffix: string): boolean {
  const wordsOf = (text: string): string => `${normalised(text).replaceAll(":", " ")} `;
  return template.slots.some((slot) => {
    const span = isLabelSlot(slot) && visits.get(slot);
    const said = wordsOf(remarkWords(suffix));
    return span && /\d/.test(said) && wordsOf(input.text.slice(span.start, span.end)).startsWith(said);
  });
}

/** The value that the title gives: its last enum, or the `const` that tells its variant from the others. */
function valueOfTitle({ title, schema, shown, variant }: CompiledTemplate): DataPath | undefined {
  const field = title && fieldsIn(title.element.pattern).findLast(({ path }) => path.schema.choices);
  if (field || variant === undefined) return field?.path;
  const tag = [...schema.properties].find(
    ([name, own]) => own.schema.constant !== undefined && !shown.members.has(name),
  );
  return tag && memberPath({ steps: [], schema }, tag[0], tag[1].schema);
}
