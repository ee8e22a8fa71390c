import type { Span } from "../../findings/source.js";
import type { SourceLine } from "../lines.js";
import { normalised } from "../values/decoration.js";
import { quoted, spanOf } from "./messages.js";
import type { ReturnParser } from "./parser.js";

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
   * Notes a part that has a name, such as a section or a column. It is an error if the schema forbids that name
   * and the part is not empty.
   */
  reportNamed(
    kind: "section" | "field" | "row" | "column" | "key",
    name: string,
    span: Span,
    isEmpty = false,
  ): void {
    const { collector, cursor, template } = this.parser;
    const loops = cursor.current?.loops ?? [];
    const schemas = [template.schema, ...loops.map((loop) => loop.path.schema.items)];
    const isNamed = (forbidden: string): boolean => normalised(forbidden) === normalised(name);
    if (!isEmpty && schemas.some((schema) => schema.forbidden.some(isNamed))) {
      const message = `The ${kind} ${quoted(name)} is not allowed here.`;
      collector.faults.push({ code: "data-invalid", span: spanOf(span), message, hint: "Remove it." });
    } else collector.note(span, `The ${kind} ${quoted(name)} is not in the template, and was not read.`);
  }

  /** Notes the lines from `from` up to `to`. Neighbouring lines share one note. */
  reportLines(from: number, to: number): void {
    const { parser } = this;
    const { faults } = parser.collector;
    const last = this.#last;
    const continues = last?.faultIndex === faults.length - 1 && parser.skipBlanks(last.to) === from;
    const first = continues ? last.first : (parser.lineAt(from) as SourceLine);
    if (continues) faults.pop();
    const span = { start: first.start, end: (parser.lineAt(to - 1) as SourceLine).end };
    const subject = span.end === first.end ? "The text" : "The text that starts";
    parser.collector.note(
      span,
      `${subject} ${quoted(first.text)} has no place in the template, and was not read.`,
    );
    this.#last = { faultIndex: faults.length - 1, first, to };
  }
}
