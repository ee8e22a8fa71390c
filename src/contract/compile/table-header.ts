import { classify, splitCells } from "../lines.js";
import type { TableElement } from "../template/elements.js";
import { sketchOfTokens, sliceTokens, type TemplateLine } from "./template-lines.js";
import type { Compilation, TemplateToken } from "./tokens.js";

/** A table's header is fixed text, in which `{{either …}}` and `{{optional …}}` may give a column several names. */
export function headerOf(
  { tokens, origin }: TemplateLine,
  delimiter: string,
  compilation: Compilation,
): Omit<TableElement, "kind" | "body"> {
  const { text, start } = classify(sketchOfTokens(tokens));
  const cells = splitCells(text);
  if (tokens.every(({ kind }) => kind === "words"))
    return { columns: cells.map((cell) => cell.text), head: [text, delimiter] };
  if (tokens.some((token) => wordsOf(token).length === 0)) {
    const hint = 'Move the value into a row. A column may have several names: {{either "Name" "Title"}}.';
    compilation.refuse(origin, { message: "A table's header must be fixed text.", hint });
  }
  const parts = cells.map((cell) => sliceTokens(tokens, start + cell.start, start + cell.end));
  const names = parts.map(namesOf);
  return {
    columns: names.map(([printed = ""]) => printed),
    names,
    optionalColumns: [...parts.keys()].filter((column) => parts[column]?.some(isOptional)),
    head: [
      tokens
        .map((token) => wordsOf(token)[0])
        .join("")
        .trim(),
      delimiter,
    ],
  };
}

function wordsOf(token: TemplateToken): readonly string[] {
  if (token.kind === "words") return [token.text];
  return token.kind === "inline" && token.inline.kind === "either" ? token.inline.words : [];
}

/** `{{either "Test" "Check"}} name` → `Test name` and `Check name`. */
function namesOf(cell: readonly TemplateToken[]): string[] {
  return cell.reduce(
    (names, token) => names.flatMap((name) => wordsOf(token).map((word) => name + word)),
    [""],
  );
}

function isOptional(token: TemplateToken): boolean {
  return token.kind === "inline" && token.inline.kind === "either" && token.inline.isOptional === true;
}
