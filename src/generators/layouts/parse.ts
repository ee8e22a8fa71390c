import Handlebars from "handlebars";
import { withLineFeeds } from "../../basics/lines.js";
import type { Finding } from "../../findings/finding.js";
import type { Source } from "../../findings/source.js";
import { type LayoutLocation, layoutFinding } from "./error.js";

export type ParsedLayout =
  | { readonly source: Source; readonly program: hbs.AST.Program; readonly fault?: undefined }
  | { readonly source: Source; readonly program?: undefined; readonly fault: Finding };

const BLOCK_TAG = /\{\{~?\s*([#/])[>*]?\s*([^\s}~]+)/g;
const LINE_NUMBER = /on line (\d+)/;
const MISMATCH = /^(\S+) doesn't match (\S+)/;

/** Line ends become `\n`, so that the output is the same on every machine. */
export function parseLayout(source: Source): ParsedLayout {
  try {
    return { source, program: Handlebars.parse(withLineFeeds(source.text)) };
  } catch (error) {
    return { source, fault: syntaxFinding(source, error as SyntaxFailure) };
  }
}

interface SyntaxFailure extends Error {
  readonly lineNumber?: number;
  readonly column?: number;
}

function syntaxFinding(source: Source, error: SyntaxFailure): Finding {
  const [, opener, closer] = MISMATCH.exec(error.message) ?? [];
  if (opener !== undefined) {
    const place = { start: { line: error.lineNumber ?? 1, column: error.column ?? 0 } };
    const message = `{{#${opener}}} is closed by {{/${closer}}}.`;
    return layoutFinding(source, place, message, `Close it with {{/${opener}}}.`);
  }
  const open = error.message.endsWith("got 'EOF'") ? lastOpenBlock(source) : undefined;
  if (open !== undefined) {
    return layoutFinding(
      source,
      open,
      `{{#${open.name}}} is never closed.`,
      `Close it with {{/${open.name}}}.`,
    );
  }
  const line = error.lineNumber ?? Number(LINE_NUMBER.exec(error.message)?.[1] ?? 1);
  const column = error.column ?? Math.max(0, source.lineText(line)?.indexOf("{{") ?? 0);
  const hint = "Check that each {{ has its }} and each block its opener. Write \\{{ for literal braces.";
  return layoutFinding(source, { start: { line, column } }, "This line is not valid Handlebars.", hint);
}

/** Handlebars blames the end of the file for a block that is left open. */
function lastOpenBlock(source: Source): (LayoutLocation & { name: string }) | undefined {
  const open: RegExpExecArray[] = [];
  for (const tag of source.text.matchAll(BLOCK_TAG)) {
    if (tag[1] === "#") open.push(tag);
    else open.pop();
  }
  const last = open.at(-1);
  if (last === undefined) return undefined;
  const { line, column } = source.positionAt(last.index);
  return { name: last[2] as string, start: { line, column: column - 1 } };
}
