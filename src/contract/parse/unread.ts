import type { Span } from "../../findings/source.js";
import type { SourceLine } from "../lines.js";
import { normalised, reportsFailure, saysNone, undecorated } from "../values/decoration.js";
import { quoted, spanOf } from "./messages.js";
import type { ReturnParser } from "./parser.js";

/** The name of a field that counts failures or open items: `Failed tests`, `threats_open`. */
const COUNTS_FAILURES = /(?<!non )\b(?:fail(?:ed|ing|ures?)|errors?|block(?:ed|ers?|ing)|open)\b/;
/** The name of a field in which any words are such a report. */
const LISTS_FAILURES = /^(?:failures?|errors?|blockers?|open(?: \w+s)?)$/;
/** A `---`, an unpaired fence line, or a tag such as `</report>`. */
const MERE_FORM = /^(?:[-*_=`~ ]*|<\/[\w-]+>)$/;
const NOTHING = /^(?:0(?!\d|\.\d)|no\b|false\b|null$)/i;

function isFailure(name: string, value: string): boolean {
  const [label, said] = [normalised(name), undecorated(value)];
  if (saysNone(value) || NOTHING.test(said)) return false;
  return (
    reportsFailure(value) ||
    LISTS_FAILURES.test(label) ||
    (COUNTS_FAILURES.test(label) && /^[1-9]/.test(said))
  );
}

/** The last note about unread lines, which the next unread lines may extend. */
interface UnreadNote {
  readonly faultIndex: number;
  readonly first: SourceLine;
  /** The index of the line after the unread ones. */
  readonly to: number;
}

/** Reports the parts of a return that no slot takes. */
export class UnreadText {
  #last: UnreadNote | undefined;

  constructor(private readonly parser: ReturnParser) {}

  /**
   * Warns of a part that has a name, such as a section or a column. It is an error if one of its values reports a
   * failure, or if the schema forbids that name and the part is not empty.
   */
  reportNamed(
    kind: "section" | "field" | "row" | "column" | "key",
    name: string,
    span: Span,
    { isEmpty = false, values = [] }: { isEmpty?: boolean; values?: readonly string[] } = {},
  ): void {
    if (kind !== "column" && kind !== "row" && this.parser.isSkipping) return;
    const failure = values.find((value) => isFailure(name, value));
    const { collector, cursor, template } = this.parser;
    const loops = cursor.current?.loops ?? [];
    const schemas = [template.schema, ...loops.map((loop) => loop.path.schema.items)];
    const isNamed = (forbidden: string): boolean => normalised(forbidden) === normalised(name);
    if (!isEmpty && schemas.some((schema) => schema.forbidden.some(isNamed))) {
      const message = `The ${kind} ${quoted(name)} is not allowed here.`;
      collector.faults.push({ code: "data-invalid", span: spanOf(span), message, hint: "Remove it." });
    } else if (failure !== undefined) {
      const message = `The ${kind} ${quoted(name)} is not in the template, but reports a failure or an open item: ${quoted(failure)}.`;
      const hint = "Report this with the template's own values, and remove the extra part.";
      collector.faults.push({ code: "data-invalid", span: spanOf(span), message, hint });
    } else collector.warn(span, `The ${kind} ${quoted(name)} is not in the template, and was not read.`);
  }

  /** Reports the lines from `from` up to `to`. Neighbouring lines share one finding, a warning if they have words. */
  reportLines(from: number, to: number): void {
    const { parser } = this;
    if (parser.isSkipping) return;
    const { faults } = parser.collector;
    const last = this.#last;
    const continues = last?.faultIndex === faults.length - 1 && parser.skipBlanks(last.to) === from;
    const first = continues ? last.first : (parser.lineAt(from) as SourceLine);
    const wasWarning = continues && faults.pop()?.severity === "warning";
    const hasWords =
      wasWarning || parser.input.lines.slice(from, to).some(({ text }) => !MERE_FORM.test(text));
    const span = { start: first.start, end: (parser.lineAt(to - 1) as SourceLine).end };
    const subject = span.end === first.end ? "The text" : "The text that starts";
    parser.collector[hasWords ? "warn" : "note"](
      span,
      `${subject} ${quoted(first.text)} has no place in the template, and was not read.`,
    );
    this.#last = { faultIndex: faults.length - 1, first, to };
  }
}
