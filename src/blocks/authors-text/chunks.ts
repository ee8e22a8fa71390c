import type { Span } from "../../findings/source.js";
import { findFences, openingRun } from "../../markdown/syntax/fence-lines.js";
import {
  frontMatterEnd,
  headingLevel,
  isThematicBreak,
  isUnderline,
  listMarkLength,
} from "../../markdown/syntax/line-kinds.js";
import { isDelimiterRowAt } from "../../markdown/syntax/table-rows.js";

export interface ChunkLine {
  /** Trimmed. */
  readonly text: string;
  readonly indent: number;
  readonly span: Span;
}

/** One piece of Markdown, and its lines that are not blank. A nested list item is a chunk like any other. */
export interface MarkdownChunk {
  readonly kind: "paragraph" | "heading" | "list item" | "quote" | "table" | "fence" | "comment" | "rule";
  readonly lines: [ChunkLine, ...ChunkLine[]];
}

const COMMENT_OPENER = /^(?:<!--|\{\s*\/\*|\[\/\/\]:)/;
const MAY_WRAP: readonly MarkdownChunk["kind"][] = ["paragraph", "list item", "quote", "comment"];

/**
 * Cuts a block's text, or a layout's pattern, into chunks. Unlike Markdown, it does not take a line of prose right
 * under a table for one of its rows. Front matter counts as a YAML fence.
 */
export function chunksOf(text: string, { hasFrontMatter = false } = {}): MarkdownChunk[] {
  const lines = linesOf(text);
  const fences = findFences(lines);
  const bodyStart = hasFrontMatter ? frontMatterEnd(text) : 0;
  if (bodyStart > 0)
    fences.set(
      0,
      lines.findLastIndex(({ span }) => span.start < bodyStart),
    );
  const chunks: MarkdownChunk[] = [];
  let open: MarkdownChunk | undefined;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as ChunkLine;
    const closer = fences.get(index);
    if (closer !== undefined) {
      chunks.push({ kind: "fence", lines: [line, ...lines.slice(index + 1, closer)] });
      index = closer;
    }
    if (closer !== undefined || line.text === "") {
      open = undefined;
      continue;
    }
    const kind = kindOf(
      line.text,
      lines[index + 1]?.text ?? "",
      open !== undefined && MAY_WRAP.includes(open.kind),
    );
    if (open && continues(open, kind, line.text)) open.lines.push(line);
    else {
      open = { kind, lines: [line] };
      chunks.push(open);
    }
  }
  return chunks;
}

/** `json` for a fence that opens with ```json. */
export function languageOf({ lines: [{ text }] }: MarkdownChunk): string {
  return text === "---" ? "yaml" : text.slice(openingRun(text)?.length).trim();
}

export function linesOf(text: string): ChunkLine[] {
  let offset = 0;
  return text.split("\n").map((line) => {
    const indent = line.length - line.trimStart().length;
    const start = offset + indent;
    offset += line.length + 1;
    return { text: line.trim(), indent, span: { start, end: start + line.trim().length } };
  });
}

function kindOf(line: string, next: string, followsText: boolean): MarkdownChunk["kind"] {
  if (headingLevel(line) > 0) return "heading";
  if (COMMENT_OPENER.test(line)) return "comment";
  if (isThematicBreak(line) || isUnderline(line)) return "rule";
  // A wrapped sentence may have a line that starts with a pipe.
  if ((line.startsWith("|") && !followsText) || (line.includes("|") && isDelimiterRowAt(next, 0)))
    return "table";
  if (listMarkLength(line) > 0) return "list item";
  return line.startsWith(">") ? "quote" : "paragraph";
}

function continues(open: MarkdownChunk, kind: MarkdownChunk["kind"], line: string): boolean {
  if (open.kind === "table") return line.includes("|") && kind !== "comment";
  if (open.kind === "comment" && open.lines.at(-1)?.text.endsWith("-->")) return false;
  return MAY_WRAP.includes(open.kind) && (kind === "paragraph" || (kind === "quote" && open.kind === kind));
}
