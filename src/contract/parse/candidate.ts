import type { Span } from "../../findings/source.js";
import { listOf } from "../../findings/wording.js";
import { noteHeadingRepair } from "../elements/heading.js";
import type { SourceLine } from "../lines.js";
import type { CompiledTemplate } from "../template/compiled-template.js";
import { decoratedChoice } from "../values/choice.js";
import { remarkWords } from "../values/decoration.js";
import { parseBody } from "./body.js";
import { quoted, spanOf } from "./messages.js";
import { type ParserInput, ReturnParser } from "./parser.js";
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
  parseBody(parser, title ? title.index + 1 : (front?.to ?? first));
  const hasContent =
    parser.collector.valueCount > valueCount || parser.visits.size > Number(title !== undefined);
  if (title) parsePreamble(parser, front ?? { from: title.index, to: title.index }, title.index);
  if (title?.match.suffix) checkSuffix(parser, title.match.suffix, start);
  if (input.isWrapped) noteWrapper(parser);
  parser.collector.checkShortMentions();
  return { parser, start, hasContent };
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

/** In `## REPORT: BLOCKED`, `BLOCKED` may be a value of one enum property. It must then agree with that property. */
function checkSuffix({ template, collector }: ReturnParser, suffix: string, span: Span): void {
  const named = [...template.schema.properties].flatMap(([name, { schema }]) => {
    const { value } = decoratedChoice(schema.choices ?? [], remarkWords(suffix));
    const isGiven = typeof value === "string" && collector.valueAt([name]) !== undefined;
    return isGiven ? [{ name, value }] : [];
  });
  const [only, ...others] = named;
  if (only && others.length === 0) collector.set([only.name], only.value, span);
}
