import { parse } from "handlebars/dist/cjs/handlebars/compiler/base.js";
import { LINE_END, withLineFeeds } from "../../basics/lines.js";
import type { TextFault } from "../../findings/finding.js";
import type { Source, Span } from "../../findings/source.js";

export type HbsProgram = hbs.AST.Program;
export type HbsExpression = hbs.AST.Expression;
export type HbsPath = hbs.AST.PathExpression;
export type HbsMustache = hbs.AST.MustacheStatement;
export type HbsBlock = hbs.AST.BlockStatement;
export type HbsPartial = hbs.AST.PartialStatement & { readonly indent?: string };
export type HbsContent = hbs.AST.ContentStatement;

const PARSE_ERROR = /^(?:Parse|Lexical) error on line (\d+)/;
const PLACED_ERROR = / - \d+:\d+$/;
const BLOCK_TAG = /\{\{~?([#/])[^{}]*\}\}/g;

/** A template file with its syntax tree, or with the reason why it has none. */
export class TemplateFile {
  readonly program: HbsProgram | undefined;
  readonly fault: TextFault | undefined;
  readonly #lineStarts: number[];

  constructor(readonly source: Source) {
    this.#lineStarts = [0, ...Array.from(source.text.matchAll(LINE_END), (end) => end.index + end[0].length)];
    try {
      this.program = parse(withLineFeeds(source.text));
    } catch (error) {
      this.fault = this.#faultOf(error as Error & { lineNumber?: number; column?: number });
    }
  }

  spanOf({ loc }: hbs.AST.Node): Span {
    return {
      start: this.#offsetOf(loc.start.line, loc.start.column),
      end: this.#offsetOf(loc.end.line, loc.end.column),
    };
  }

  /** The span of a whole line, counting from 1. */
  lineSpan(line: number): Span {
    const start = this.#offsetOf(line, 0);
    return { start, end: start + (this.source.lineText(line)?.length ?? 0) };
  }

  #offsetOf(line: number, column: number): number {
    return Math.min((this.#lineStarts[line - 1] ?? Infinity) + column, this.source.text.length);
  }

  #faultOf(error: Error & { lineNumber?: number; column?: number }): TextFault {
    const reported = error.lineNumber ?? Number(PARSE_ERROR.exec(error.message)?.[1] ?? 1);
    const isAtEnd = error.message.endsWith("got 'EOF'");
    const unclosed = isAtEnd ? this.#unclosedBlock() : undefined;
    const line = this.lineSpan(reported);
    const span = unclosed ?? { start: Math.min(line.start + (error.column ?? 0), line.end), end: line.end };
    let reason = error.message.replace(PLACED_ERROR, "");
    if (PARSE_ERROR.test(reason))
      reason = unclosed ? "this block is never closed" : "a tag on this line is malformed";
    const hint = "Close each {{ with }} and each {{#block}} with its {{/block}}.";
    return {
      code: "template-invalid",
      span,
      message: `The template is not valid Handlebars: ${reason}.`,
      hint,
    };
  }

  #unclosedBlock(): Span | undefined {
    const open: Span[] = [];
    for (const tag of this.source.text.matchAll(BLOCK_TAG)) {
      if (tag[1] === "/") open.pop();
      else open.push({ start: tag.index, end: tag.index + tag[0].length });
    }
    return open.at(-1);
  }
}
