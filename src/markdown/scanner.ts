import { matchesAt } from "../basics/search.js";
import { MAX_DEPTH } from "../findings/limits.js";
import type { Span } from "../findings/source.js";
import { COMMENT_SIGN, linkCommentEnd, MARKER_OPENER } from "./comments.js";
import { openContainer } from "./containers.js";
import { LineCursor } from "./cursor.js";
import { opensFence, readFence, type ScannedFence } from "./fences.js";
import { HtmlIndex, isFollowedByText } from "./html.js";
import { OpenText } from "./open-text.js";
import type { Scan, ScannedText } from "./scan.js";
import { Shortcuts } from "./shortcuts.js";
import {
  CODE_INDENT,
  frontMatterEnd,
  headingLevel,
  isThematicBreak,
  isUnderline,
} from "./syntax/line-kinds.js";
import type { Container, Margin } from "./types.js";

/** For a caller that needs more of a doc's structure than its fences and comments. */
export interface StructureListener {
  /** A block starts at `start`. `container` is set if it is a quote, a list item or the like. */
  onBlock?(lineStart: number, start: number, margin: Margin, container: Container | undefined): void;
  /** @param depth How many containers stay open. */
  onBlankLine?(lineStart: number, depth: number): void;
  onTable(span: Span, margin: Margin): void;
}

/** By character code: 1 if a line that starts with it may be more than a paragraph's text. */
const STARTS_BLOCK = Uint8Array.from({ length: 128 }, (_, code) =>
  Number("#*+-0123456789:<=>?[_`{~!".includes(String.fromCharCode(code))),
);
const PIPE = 0x7c;
const MARKER_START = new RegExp(MARKER_OPENER, "iy");

/**
 * Follows CommonMark's own method, line by line: skip the prefixes of the open containers (quotes, list items), open
 * any new ones, and then either start a leaf block (fence, heading, HTML) or add the line to the open text.
 */
export class Scanner {
  private readonly cursor: LineCursor;
  private readonly html: HtmlIndex;
  private readonly open: OpenText;
  private readonly shortcuts: Shortcuts | undefined;
  private readonly blocks: (ScannedFence | ScannedText)[] = [];
  private readonly indentedMarkers: Span[] = [];
  private readonly containers: Container[] = [];
  /** How many of the containers the current line continues. */
  private continued = 0;
  private tooDeep: Span | undefined;
  private heading: Span | undefined;

  /** True after a bullet with nothing on its line. A blank line then ends that item. */
  private inEmptyItem = false;
  /** True from a tag or `:::` line to the next blank line. */
  private underTag = false;
  /** Where lines start with a tag. Their closing tags are looked up only when a line seems to be indented code. */
  private tagStarts: number[] = [];
  private elementEnd = 0;

  constructor(
    private readonly text: string,
    private readonly mdx: boolean,
    private readonly listener?: StructureListener,
  ) {
    this.cursor = new LineCursor(text, frontMatterEnd(text));
    this.open = new OpenText(text, (kind, span, indent) => this.reportText(kind, span, indent));
    this.html = new HtmlIndex(text);
    this.shortcuts = listener ? undefined : new Shortcuts(text);
  }

  scan(): Scan {
    while (this.tooDeep === undefined && this.cursor.nextLine()) this.readLine();
    this.open.close();
    const { blocks, indentedMarkers, tooDeep } = this;
    return { blocks, indentedMarkers, tooDeep };
  }

  private readLine(): void {
    const { cursor } = this;
    this.continued = cursor.skipPrefixes(this.containers);
    if (cursor.isBlank) this.readBlankLine();
    this.inEmptyItem = false;
    while (!cursor.isBlank && this.tooDeep === undefined) {
      if (cursor.indent >= CODE_INDENT && !this.allowsAnyIndent()) {
        if (this.open.kind === "paragraph") this.addText();
        else this.readIndentedCode();
        return;
      }
      if (this.isPlainText()) this.addText();
      else if (this.readContainer()) continue;
      else if (!this.readLeaf()) this.addText();
      return;
    }
  }

  private readIndentedCode(): void {
    const { contentStart: start, lineEnd: end } = this.cursor;
    this.startBlock();
    if (matchesAt(MARKER_START, this.text, start)) this.indentedMarkers.push({ start, end });
  }

  private readBlankLine(): void {
    if (this.inEmptyItem) this.continued = Math.min(this.continued, this.containers.length - 1);
    this.underTag = false;
    const shortcut = this.shortcuts?.from(this.cursor.lineStart);
    if (shortcut !== undefined) {
      this.cursor.nextLineStart = shortcut;
      this.continued = 0;
    }
    this.closeBlocks();
    this.listener?.onBlankLine?.(this.cursor.lineStart, this.containers.length);
  }

  /** The first character tells, for most lines. A pipe matters only under a paragraph, where `|---|` starts a table. */
  private isPlainText(): boolean {
    const first = this.text.charCodeAt(this.cursor.contentStart);
    return first === PIPE
      ? this.open.kind !== "paragraph"
      : first >= STARTS_BLOCK.length || STARTS_BLOCK[first] === 0;
  }

  /** True in MDX and inside an HTML element, where authors indent freely and mean no code by it. */
  private allowsAnyIndent(): boolean {
    if (this.mdx || this.underTag) return true;
    for (const start of this.tagStarts.splice(0)) {
      this.elementEnd = Math.max(this.elementEnd, this.html.elementEnd(start) ?? 0);
    }
    return this.cursor.contentStart <= this.elementEnd;
  }

  private get interruptsParagraph(): boolean {
    return this.open.kind === "paragraph" && this.continued === this.containers.length;
  }

  private readContainer(): boolean {
    const { cursor } = this;
    const { contentStart: start, indent } = cursor;
    const container = openContainer(cursor, this.interruptsParagraph);
    if (container === undefined) return false;
    this.startBlock(start, indent, container);
    this.continued = this.containers.push(container);
    if (this.continued > MAX_DEPTH) this.tooDeep = { start, end: start + 1 };
    this.inEmptyItem = cursor.isBlank && container.kind === "indented" && this.text[start] !== "[";
    // The cursor has not moved only for an admonition (`!!! note`), whose whole line is its title.
    if (cursor.contentStart === start) {
      this.readSingleLine();
      cursor.skipMark(cursor.lineEnd - start);
    }
    return true;
  }

  /** Reads the fence, HTML, comment, heading or rule that starts at the cursor. False if the line is only text. */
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
        if (headingLevel(text, cursor.contentStart) === 0) return false;
        this.heading = { start: cursor.contentStart, end: cursor.lineEnd };
        return this.readSingleLine();
      default:
        return this.readRuleOrDirective();
    }
  }

  private readRuleOrDirective(): boolean {
    const { cursor } = this;
    if (this.interruptsParagraph && isUnderline(this.text, cursor.contentStart)) {
      this.heading = { start: this.open.start, end: this.open.end };
      return this.readSingleLine();
    }
    if (this.interruptsParagraph && this.open.becomeTableIfHeaderOf(cursor.contentStart, cursor.lineEnd))
      return false;
    if (!this.text.startsWith(":::", cursor.contentStart))
      return isThematicBreak(this.text, cursor.contentStart) && this.readSingleLine();
    this.underTag = true;
    return this.readSingleLine();
  }

  private readTag(): boolean {
    const start = this.cursor.contentStart;
    this.tagStarts.push(start);
    if (!this.html.isTagLine(start, this.open.kind === "paragraph")) return false;
    this.underTag = true;
    return this.readSingleLine();
  }

  /** An MDX comment is a block unless a sentence follows it. Outside MDX, one that is never closed is plain text. */
  private readMdxComment(): boolean {
    const end = this.html.rawBlockEnd(this.cursor.contentStart);
    if (end !== undefined && end < this.cursor.lineEnd && isFollowedByText(this.text, end)) return false;
    return (this.mdx || end !== Infinity) && this.readRaw(end);
  }

  private readRaw(end: number | undefined): boolean {
    if (end === undefined) return false;
    this.startText("raw");
    while (this.open.end < end && this.cursor.nextLineInside(this.containers))
      this.open.end = this.cursor.lineEnd;
    this.open.close();
    return true;
  }

  private readSingleLine(): true {
    this.startText("line");
    this.open.close();
    return true;
  }

  private readFence(): boolean {
    if (!opensFence(this.cursor)) return false;
    this.startBlock();
    const { heading, mdx } = this;
    this.blocks.push(readFence(this.cursor, { containers: this.containers.slice(), heading, mdx }));
    return true;
  }

  /** A paragraph goes on in a line that lacks its `>` or its indent (a lazy line). A table does not. */
  private addText(): void {
    const { kind } = this.open;
    if (kind === "paragraph" || (kind === "table" && this.continued === this.containers.length))
      this.open.addLine(this.cursor.contentStart, this.cursor.lineEnd);
    else this.startText("paragraph");
  }

  private startText(kind: ScannedText["kind"]): void {
    this.startBlock();
    this.open.begin(kind, this.cursor.contentStart, this.cursor.lineEnd, this.cursor.indent);
  }

  private startBlock(
    start = this.cursor.contentStart,
    indent = this.cursor.indent,
    container?: Container,
  ): void {
    this.closeBlocks();
    this.listener?.onBlock?.(this.cursor.lineStart, start, this.margin(indent), container);
  }

  /** Closes the open text, and the containers that this line did not continue. */
  private closeBlocks(): void {
    this.open.close();
    while (this.containers.length > this.continued) this.containers.pop();
  }

  private reportText(kind: ScannedText["kind"], span: Span, indent: number): void {
    if (kind === "table") this.listener?.onTable(span, this.margin(indent));
    if (COMMENT_SIGN.test(this.text.slice(span.start, span.end)))
      this.blocks.push({ kind, span, margin: this.margin(indent) });
  }

  private margin(indent: number): Margin {
    return { containers: this.containers.slice(), indent };
  }
}
