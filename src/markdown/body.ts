import { partitionPoint } from "../basics/collections.js";
import type { Span } from "../findings/source.js";
import { LineCursor } from "./cursor.js";
import type { Body, Margin } from "./types.js";

export interface BodyLine {
  /** The line without its margin. */
  readonly content: string;
  /** In the doc: where the line starts, where its text ends, and where the next line starts. */
  readonly start: number;
  readonly end: number;
  readonly next: number;
}

const NO_MARGIN: Margin = { containers: [], indent: 0 };

/** The lines of a span that starts at a line's start. Each loses as much of the margin (`> `, an indent) as it has. */
export function linesIn(text: string, span: Span, margin = NO_MARGIN): BodyLine[] {
  const part = text.slice(span.start, span.end);
  const cursor = new LineCursor(part);
  const lines: BodyLine[] = [];
  while (cursor.nextLine()) {
    cursor.skipPrefixes(margin.containers);
    cursor.skipIndent(margin.indent);
    const { restOfTab, offset, lineEnd } = cursor;
    lines.push({
      content: " ".repeat(restOfTab) + part.slice(offset + Math.sign(restOfTab), lineEnd),
      start: span.start + cursor.lineStart,
      end: span.start + lineEnd,
      next: span.start + cursor.nextLineStart,
    });
  }
  return lines;
}

/** Like `linesIn`, for a span that starts inside a line. The margin is removed from every line but the first. */
export function linesFrom(text: string, span: Span, margin: Margin): BodyLine[] {
  const [first] = linesIn(text, span);
  return first ? [first, ...linesIn(text, { start: first.next, end: span.end }, margin)] : [];
}

/** A body that is cut from the doc on first use, since most fences are never read. */
export class LazyBody implements Body {
  #lines: readonly BodyLine[] | undefined;
  #text: string | undefined;
  #starts: number[] | undefined;

  /** @param whenEmpty The place to show when there is no line to point at. */
  constructor(
    private readonly cutLines: () => readonly BodyLine[],
    private readonly whenEmpty: Span,
  ) {}

  get text(): string {
    this.#text ??= this.#allLines()
      .map((line) => line.content)
      .join("\n");
    return this.#text;
  }

  spanInDoc(span: Span): Span {
    if (this.#allLines().length === 0) return this.whenEmpty;
    return { start: this.#offsetInDoc(span.start), end: this.#offsetInDoc(span.end) };
  }

  #allLines(): readonly BodyLine[] {
    this.#lines ??= this.cutLines();
    return this.#lines;
  }

  #offsetInDoc(offset: number): number {
    const lines = this.#allLines();
    this.#starts ??= startsOf(lines);
    const index = Math.max(0, partitionPoint(this.#starts, (start) => start <= offset) - 1);
    // Counted from the line's end, because spaces that stand for part of a tab are not in the doc.
    const line = lines[index] as BodyLine;
    const fromEnd = line.content.length - (offset - (this.#starts[index] as number));
    return Math.max(line.start, line.end - Math.max(0, fromEnd));
  }
}

function startsOf(lines: readonly BodyLine[]): number[] {
  let next = 0;
  return lines.map((line) => {
    const start = next;
    next += line.content.length + 1;
    return start;
  });
}

/** The body of a span that has no margin and no `\r` to remove. Most are like this, and need no list of lines. */
function plainBody(text: string, start: number): Body {
  const inDoc = (offset: number): number => start + Math.max(0, Math.min(offset, text.length));
  return { text, spanInDoc: (span) => ({ start: inDoc(span.start), end: inDoc(span.end) }) };
}

export function fenceBody(text: string, inside: Span, margin: Margin, opening: Span): Body {
  if (margin.containers.length === 0 && margin.indent === 0 && text[inside.end - 1] === "\n") {
    const content = text.slice(inside.start, inside.end - 1);
    if (content !== "" && !content.includes("\r")) return plainBody(content, inside.start);
  }
  return new LazyBody(() => linesIn(text, inside, margin), opening);
}

/** The body of a paragraph, or of a part of one. */
export function textBody(text: string, span: Span, margin: Margin): Body {
  const content = text.slice(span.start, span.end);
  // Lines that lose no prefix, indent or return are the body as they stand.
  const needsCutting = margin.containers.length > 0 ? /[\r\n]/ : /\r|\n[ \t]|\n$/;
  if (!needsCutting.test(content)) return plainBody(content, span.start);
  return new LazyBody(() => linesFrom(text, span, { ...margin, indent: Infinity }), span);
}

/** The lines between two markers, without blank lines at the edges. If all are indented like the marker, that goes too. */
export function regionLines(text: string, between: Span, margin: Margin): BodyLine[] {
  const lines = linesFrom(text, between, { ...margin, indent: 0 });
  let indent = margin.indent;
  for (const { content } of lines) {
    if (content.trim() !== "") indent = Math.min(indent, indentOf(content));
  }
  return withoutBlankEdges(indent === 0 ? lines : linesFrom(text, between, { ...margin, indent }));
}

export function withoutBlankEdges(lines: readonly BodyLine[]): BodyLine[] {
  const hasText = (line: BodyLine): boolean => line.content.trim() !== "";
  return lines.slice(Math.max(0, lines.findIndex(hasText)), lines.findLastIndex(hasText) + 1);
}

function indentOf(line: string): number {
  const cursor = new LineCursor(line);
  cursor.nextLine();
  return cursor.indent;
}
