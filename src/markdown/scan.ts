import { MAX_DEPTH } from "../findings/limits.js";
import type { Span } from "../findings/source.js";
import { COMMENT_SIGN, linkCommentEnd } from "./comments.js";
import { CODE_INDENT, isThematicBreak, openContainer } from "./containers.js";
import { LineCursor } from "./cursor.js";
import { HtmlIndex } from "./html.js";
import {
  closingRunAt,
  frontMatterEnd,
  isDelimiterRow,
  isHeading,
  isUnderline,
  openingRunAt,
} from "./line-kinds.js";
import { ForwardSearch } from "./search.js";
import type { Container, FenceLayout, Margin } from "./types.js";

export interface ScannedFence {
  readonly kind: "fence";
  readonly opening: Span;
  readonly layout: FenceLayout;
  /** The first line inside that would open a fence as long as this one. */
  readonly innerOpening: Span | undefined;
}

/** A block of text. `raw` is HTML or a comment that hides fences; `line` is a heading, a tag or a title. */
export interface ScannedText {
  readonly kind: "paragraph" | "table" | "raw" | "line";
  readonly span: Span;
  readonly margin: Margin;
}

export interface Scan {
  /** Every fence, and each block of text that may hold a comment, in order. */
  readonly blocks: readonly (ScannedFence | ScannedText)[];
  /** The mark that nests too deep. The scan stops there. */
  readonly tooDeep?: Span;
}

/** The characters that can start anything but a paragraph's text. Most lines are settled by this alone. */
const STARTS_BLOCK = new Uint8Array(128);
for (const character of "#*+-0123456789:<=>?[_`{|~!") STARTS_BLOCK[character.charCodeAt(0)] = 1;

/**
 * Reads a doc's block structure in one pass, as CommonMark with GFM would, except that Markdown goes on inside
 * tags and admonitions, and that nothing in a tag, or in MDX, is indented code.
 */
export function scanBlocks(text: string, mdx: boolean): Scan {
  return new Scanner(text, mdx).scan();
}

class Scanner {
  private readonly cursor: LineCursor;
  private readonly html: HtmlIndex;
  private readonly search: ForwardSearch;
  private readonly blocks: (ScannedFence | ScannedText)[] = [];
  private readonly containers: Container[] = [];
  /** How many of the containers the current line continues. */
  private continued = 0;
  private tooDeep: Span | undefined;
  private heading: Span | undefined;

  /** The block of text that is still open. */
  private open: ScannedText["kind"] | undefined;
  private openStart = 0;
  private openIndent = 0;
  private lastLineStart = 0;
  private lastLineEnd = 0;

  /** A list item that starts with a blank line ends at a second one. */
  private inEmptyItem = false;
  /** True from a tag or `:::` line to the next blank line. */
  private underTag = false;
  /** Lines that start with a tag whose element may still be open. They are paired up only if it matters. */
  private tagStarts: number[] = [];
  private elementEnd = 0;

  constructor(
    private readonly text: string,
    private readonly mdx: boolean,
  ) {
    this.cursor = new LineCursor(text, frontMatterEnd(text));
    this.html = new HtmlIndex(text);
    this.search = new ForwardSearch(text);
  }

  scan(): Scan {
    while (this.tooDeep === undefined && this.nextLine()) this.readLine();
    this.closeText();
    return { blocks: this.blocks, ...(this.tooDeep && { tooDeep: this.tooDeep }) };
  }

  private nextLine(): boolean {
    if (!this.cursor.nextLine()) return false;
    this.continued = this.cursor.skipPrefixes(this.containers);
    return true;
  }

  /** Moves to the next line only if it stays inside every open container. */
  private nextLineInside(): boolean {
    if (!this.nextLine()) return false;
    if (this.continued === this.containers.length) return true;
    this.cursor.nextLineStart = this.cursor.lineStart;
    this.continued = this.containers.length;
    return false;
  }

  private readLine(): void {
    const { cursor } = this;
    const wasInEmptyItem = this.inEmptyItem;
    this.inEmptyItem = false;
    if (cursor.isBlank) {
      if (wasInEmptyItem) this.continued = Math.min(this.continued, this.containers.length - 1);
      this.underTag = false;
      this.closeBlocks();
      return;
    }
    while (!cursor.isBlank && this.tooDeep === undefined) {
      if (cursor.indent >= CODE_INDENT && !this.allowsAnyIndent()) {
        if (this.open === "paragraph") this.addText();
        else this.closeBlocks();
        return;
      }
      if (STARTS_BLOCK[this.text.charCodeAt(cursor.contentStart)] !== 1) this.addText();
      else if (this.readContainer()) continue;
      else if (!this.readLeaf()) this.addText();
      return;
    }
  }

  private allowsAnyIndent(): boolean {
    if (this.mdx || this.underTag) return true;
    for (const start of this.tagStarts.splice(0)) {
      this.elementEnd = Math.max(this.elementEnd, this.html.elementEnd(start) ?? 0);
    }
    return this.cursor.contentStart <= this.elementEnd;
  }

  private get interruptsParagraph(): boolean {
    return this.open === "paragraph" && this.continued === this.containers.length;
  }

  private readContainer(): boolean {
    const { cursor } = this;
    const start = cursor.contentStart;
    const container = openContainer(cursor, this.interruptsParagraph);
    if (container === undefined) return false;
    this.closeBlocks();
    this.continued = this.containers.push(container);
    if (this.continued > MAX_DEPTH) this.tooDeep = { start, end: start + 1 };
    this.inEmptyItem = cursor.isBlank && container.kind === "indented" && this.text[start] !== "[";
    // Only an admonition leaves its mark ahead of the cursor: the whole line is its title.
    if (cursor.contentStart === start) {
      this.readSingleLine();
      cursor.skipMark(cursor.lineEnd - start);
    }
    return true;
  }

  /** Reads any block but a paragraph, if one starts at the cursor. */
  private readLeaf(): boolean {
    const { cursor, text } = this;
    switch (text[cursor.contentStart]) {
      case "`":
      case "~":
        return this.readFence();
      case "<":
        return this.readRaw(this.html.rawBlockEnd(cursor.contentStart)) || this.readTag();
      case "{":
        return this.readMdxComment();
      case "[":
        return this.readRaw(linkCommentEnd(text, cursor.contentStart));
      case "#":
        if (!isHeading(cursor)) return false;
        this.heading = { start: cursor.contentStart, end: cursor.lineEnd };
        return this.readSingleLine();
      default:
        return this.readRuleOrDirective();
    }
  }

  private readRuleOrDirective(): boolean {
    const { cursor } = this;
    if (this.interruptsParagraph && isUnderline(cursor)) {
      this.heading = { start: this.openStart, end: this.lastLineEnd };
      return this.readSingleLine();
    }
    if (this.interruptsParagraph && isDelimiterRow(cursor, this.lastLineStart, this.lastLineEnd)) {
      this.open = "table";
      return false;
    }
    if (!this.text.startsWith(":::", cursor.contentStart))
      return isThematicBreak(cursor) && this.readSingleLine();
    this.underTag = true;
    return this.readSingleLine();
  }

  private readTag(): boolean {
    const start = this.cursor.contentStart;
    this.tagStarts.push(start);
    if (!this.html.isTagLine(start, this.open === "paragraph")) return false;
    this.underTag = true;
    return this.readSingleLine();
  }

  /** Outside MDX this is only text, so it hides nothing unless it is closed. */
  private readMdxComment(): boolean {
    const end = this.html.rawBlockEnd(this.cursor.contentStart);
    return (this.mdx || end !== Infinity) && this.readRaw(end);
  }

  private readRaw(end: number | undefined): boolean {
    if (end === undefined) return false;
    this.startText("raw");
    while (this.lastLineEnd < end && this.nextLineInside()) this.lastLineEnd = this.cursor.lineEnd;
    this.closeText();
    return true;
  }

  private readSingleLine(): true {
    this.startText("line");
    this.closeText();
    return true;
  }

  private readFence(): boolean {
    const { cursor, text } = this;
    const run = openingRunAt(text, cursor.contentStart);
    if (run === undefined) return false;
    this.closeBlocks();
    const opening = { start: cursor.contentStart, end: cursor.lineEnd };
    const margin = { containers: this.containers.slice(), indent: cursor.indent };
    const indentedBy = margin.indent < CODE_INDENT ? 0 : margin.indent;
    const maxClosingIndent = this.mdx ? Infinity : indentedBy + CODE_INDENT - 1;
    const inside = { start: cursor.nextLineStart, end: cursor.nextLineStart };
    let closing: Span | undefined;
    let innerOpening: Span | undefined;
    while (closing === undefined && this.nextLineInside()) {
      const start = cursor.contentStart;
      if (text[start] === run[0] && cursor.indent <= maxClosingIndent && text.startsWith(run, start)) {
        const closer = closingRunAt(text, start);
        if (closer) closing = { start, end: start + closer.length };
        else if (openingRunAt(text, start)) innerOpening ??= { start, end: cursor.lineEnd };
      }
      if (closing === undefined) inside.end = cursor.nextLineStart;
    }
    const layout = { margin, run, inside, closing, maxClosingIndent, heading: this.heading };
    this.blocks.push({ kind: "fence", opening, layout, innerOpening });
    return true;
  }

  /** A paragraph goes on even where its containers' prefixes are left out; a table does not. */
  private addText(): void {
    const continuesTable = this.open === "table" && this.continued === this.containers.length;
    if (this.open !== "paragraph" && !continuesTable) this.startText("paragraph");
    this.lastLineStart = this.cursor.contentStart;
    this.lastLineEnd = this.cursor.lineEnd;
  }

  private startText(kind: ScannedText["kind"]): void {
    this.closeBlocks();
    this.open = kind;
    this.openStart = this.cursor.contentStart;
    this.openIndent = this.cursor.indent;
    this.lastLineEnd = this.cursor.lineEnd;
  }

  /** Closes the open text, and the containers that this line did not continue. */
  private closeBlocks(): void {
    this.closeText();
    while (this.containers.length > this.continued) this.containers.pop();
  }

  private closeText(): void {
    if (this.open !== undefined && this.search.next(COMMENT_SIGN, this.openStart) < this.lastLineEnd) {
      const margin = { containers: this.containers.slice(), indent: this.openIndent };
      this.blocks.push({ kind: this.open, span: { start: this.openStart, end: this.lastLineEnd }, margin });
    }
    this.open = undefined;
  }
}
