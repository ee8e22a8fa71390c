import type { ParsedLayout } from "./parse.js";
import { originalOf } from "./rewrite.js";

/** In a layout's pattern, stands for any text. */
export const ANY_TEXT = "\0";

/** The tags that print something more definite than any text. */
const KNOWN_FORMS = new Map([
  ["fence", "```"],
  ["code", `\`${ANY_TEXT}\``],
]);

type FindPartial = (name: string) => ParsedLayout | undefined;

/**
 * Every line that a layout can print, whatever its context, with `ANY_TEXT` for each value. Writing that as `…`,
 * `- {{name}}{{#if old}} (old){{/if}}` gives `- ……`. Both sides of an `if` are there, and the body of a loop once.
 */
export function layoutPattern(layout: ParsedLayout | undefined, findPartial: FindPartial): string {
  const seen = new Set<ParsedLayout | undefined>();
  let pattern = "";

  function addLayout(each: ParsedLayout | undefined): void {
    if (seen.has(each)) return;
    seen.add(each);
    addProgram(each?.program);
    seen.delete(each);
  }

  function addProgram(program: hbs.AST.Program | undefined): void {
    for (const statement of program?.body ?? []) addStatement(statement);
  }

  function addStatement(statement: hbs.AST.Statement): void {
    if (statement.type === "ContentStatement") pattern += (statement as hbs.AST.ContentStatement).value;
    if (statement.type === "BlockStatement") addBlock(statement as hbs.AST.BlockStatement);
    if (statement.type === "PartialStatement")
      addLayout(findPartial(originalOf((statement as hbs.AST.PartialStatement).name)));
    if (statement.type === "MustacheStatement")
      pattern += KNOWN_FORMS.get(originalOf((statement as hbs.AST.MustacheStatement).path)) ?? ANY_TEXT;
  }

  function addBlock({ program, inverse, loc }: hbs.AST.BlockStatement): void {
    const isOnOneLine = loc.start.line === loc.end.line;
    if (isOnOneLine && pattern !== "" && !pattern.endsWith("\n")) {
      pattern += ANY_TEXT;
      return;
    }
    addProgram(program);
    if (isOnOneLine) pattern += inverse ? `${ANY_TEXT}\n` : ANY_TEXT;
    addProgram(inverse);
  }

  addLayout(layout);
  return pattern;
}
