import type { EachBlock, IfBlock, TemplateOrigin } from "../template/elements.js";
import { spansLines, type TemplateToken } from "./tokens.js";

export interface TemplateLine {
  readonly kind: "line";
  readonly tokens: readonly TemplateToken[];
  readonly origin: TemplateOrigin;
}

/** A line of a template, or an `#each` or `#if` block that holds whole lines. */
export type TemplateItem = TemplateLine | EachBlock<TemplateItem> | IfBlock<TemplateItem>;

export function itemsOf(tokens: readonly TemplateToken[]): TemplateItem[] {
  const items: TemplateItem[] = [];
  let line: TemplateToken[] = [];
  const endLine = (origin: TemplateOrigin): void => {
    const [only] = line;
    // If an `#if` is the whole line, it becomes a block: a false condition then removes the line.
    if (only?.kind === "if" && line.length === 1) items.push(blockOf(only));
    else items.push({ kind: "line", tokens: line, origin: only?.origin ?? origin });
    line = [];
  };
  for (const token of tokens) {
    if (token.kind === "break") endLine(token.origin);
    else if ((token.kind === "each" || token.kind === "if") && spansLines(token)) {
      const followsWords = !isBlank(line);
      if (followsWords) endLine(token.origin);
      line = [];
      // In `Files:{{#each files}}\n`, the line break ends `Files:`. It is no blank line in the loop.
      const body = followsWords && token.body[0]?.kind === "break" ? token.body.slice(1) : token.body;
      items.push(blockOf({ ...token, body }));
    } else line.push(token);
  }
  if (line[0]) endLine(line[0].origin);
  return items;
}

function blockOf(token: TemplateToken & { kind: "each" | "if" }): TemplateItem {
  return { ...token, body: itemsOf(token.body), otherwise: itemsOf(token.otherwise) };
}

function isBlank(tokens: readonly TemplateToken[]): boolean {
  return tokens.every((token) => token.kind === "words" && token.text.trim() === "");
}

/**
 * A line with one character for each tag: `## {{@number}}. {{title}}` → `## 1. x`. The functions for plain
 * Markdown can then tell what kind of line it is.
 */
export function sketchOfTokens(tokens: readonly TemplateToken[]): string {
  const sketch = (token: TemplateToken): string => {
    if (token.kind === "words") return token.text;
    return token.kind === "inline" && token.inline.kind === "number" ? "1" : "x";
  };
  return tokens.map(sketch).join("");
}

/** Undefined for a block, or past the last item. */
export function sketchOf(item: TemplateItem | undefined): string | undefined {
  return item?.kind === "line" ? sketchOfTokens(item.tokens) : undefined;
}

export function isSkip([first, ...others]: readonly TemplateToken[]): boolean {
  return first?.kind === "inline" && first.inline.kind === "skip" && others.length === 0;
}

/** The tokens between two offsets of a line's sketch. */
export function sliceTokens(tokens: readonly TemplateToken[], from: number, to = Infinity): TemplateToken[] {
  let offset = 0;
  return tokens.flatMap((token): TemplateToken[] => {
    const start = offset;
    offset += token.kind === "words" ? token.text.length : 1;
    if (offset <= from || start >= to) return [];
    return token.kind === "words"
      ? [{ ...token, text: token.text.slice(Math.max(from - start, 0), to - start) }]
      : [token];
  });
}
