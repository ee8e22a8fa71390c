import { anyOf, ForwardSearch, matchAt } from "../basics/search.js";
import type { Span } from "../findings/source.js";
import { codeSpanCloser } from "./syntax/code-spans.js";
import type { CommentSpelling } from "./types.js";

export interface Comment {
  readonly spelling: CommentSpelling;
  readonly span: Span;
  /** The text between its delimiters. */
  readonly content: Span;
  /** False when a delimiter is missing or mistyped. The comment is then taken to end with its line. */
  readonly isWellFormed: boolean;
  /** Whether `\_` in it stands for `_`. That is so in a link comment, and in an MDX comment that a formatter rewrote. */
  readonly hasEscapes: boolean;
}

/** A quick test: every comment matches it, in any spelling. */
export const COMMENT_SIGN = /<[!\-–—]|\{[ \t]*\/|\]:/;

/** The start of any marker but `end`. It finds markers in front matter and indented code, which get a warning. */
export const MARKER_OPENER = /(?:<!--|\{\/\*|\[\/\/\]: # [("'])[ \t]{0,9}schemark:(?!end)\w*/i;

/** Formatters may break a long link comment after its label and its destination. */
const LINK_OPENER = /\[[^[\]\r\n]{1,99}\]:[\s>]{0,999}(?:#|<#?>)[\s>]{0,999}["'(]/;
const LINK_COMMENT = new RegExp(`${LINK_OPENER.source}[^\\r\\n]*`, "y");
const LINK_CLOSERS: Record<string, string> = { '"': '"', "'": "'", "(": ")" };

/** A formatter that takes an MDX comment for Markdown turns its stars to `_` or `\*`. */
const MDX_OPENER = /\{[ \t]*\/(?:\*+|_|\\\*)/g;
const MDX_CLOSER = /(?:\\?\*|_)\/[ \t]*\}/g;
const HTML_OPENER = /<!--/g;
const HTML_CLOSER = /-->/g;
const MISTYPED_HTML_OPENER = /<(?:! ?)?[-–—]+/;
const LONGEST_MALFORMED = 200;
const LINE_END = /\n|$/g;
const TOKEN = anyOf([/\\[^\n]/, /`+/, HTML_OPENER, MISTYPED_HTML_OPENER, MDX_OPENER, LINK_OPENER], "g");

/** Where a `[//]: # (…)` comment that starts at `offset` ends. */
export function linkCommentEnd(text: string, offset: number): number | undefined {
  const comment = matchAt(LINK_COMMENT, text, offset)?.[0];
  return comment === undefined ? undefined : offset + comment.length;
}

/** The comments in one block of text whose lines end in `\n`, leaving out those in code spans. */
export function commentsIn(text: string): Comment[] {
  const comments: Comment[] = [];
  const reader = new CommentReader(text);
  let endOfCodeSpan: ReturnType<typeof codeSpanCloser> | undefined;
  for (let token = matchAt(TOKEN, text, 0); token; ) {
    const opener = { start: token.index, end: token.index + token[0].length };
    let next = opener.end;
    if (text[opener.start] === "`") {
      endOfCodeSpan ??= codeSpanCloser(text);
      next = endOfCodeSpan(opener) ?? next;
    } else if (text[opener.start] !== "\\") {
      const comment = reader.read(opener);
      comments.push(comment);
      if (comment.isWellFormed) next = comment.span.end;
    }
    token = matchAt(TOKEN, text, next);
  }
  return comments;
}

class CommentReader {
  readonly #search: ForwardSearch;

  constructor(private readonly text: string) {
    this.#search = new ForwardSearch(text);
  }

  read(opener: Span): Comment {
    const delimiter = this.text.slice(opener.start, opener.end);
    if (delimiter.startsWith("[")) return this.#readLink(opener);
    if (delimiter.startsWith("{")) return this.#readMdx(opener, !delimiter.endsWith("/*"));
    return delimiter === "<!--" ? this.#readHtml(opener) : this.#malformed("html", opener);
  }

  /** In `<!-- a <!-- b -->`, the first comment has lost its `-->`. The one that is there belongs to the second. */
  #readHtml(opener: Span): Comment {
    const closer = this.#search.next(HTML_CLOSER, opener.end);
    if (closer === Infinity || this.#search.next(HTML_OPENER, opener.end) < closer)
      return this.#malformed("html", opener);
    let { end: start } = opener;
    let end = closer;
    // Some writers use three dashes on each side.
    while (start < end && this.text[start] === "-") start++;
    while (start > opener.end && start < end && this.text[end - 1] === "-") end--;
    const span = { start: opener.start, end: closer + "-->".length };
    return { spelling: "html", span, content: { start, end }, isWellFormed: true, hasEscapes: false };
  }

  #readMdx(opener: Span, hasEscapes: boolean): Comment {
    const closer = this.#search.next(MDX_CLOSER, opener.end);
    if (closer === Infinity || this.#search.next(MDX_OPENER, opener.end) < closer)
      return this.#malformed("mdx", opener);
    const span = { start: opener.start, end: this.text.indexOf("}", closer) + 1 };
    return {
      spelling: "mdx",
      span,
      content: { start: opener.end, end: closer },
      isWellFormed: true,
      hasEscapes,
    };
  }

  #readLink(opener: Span): Comment {
    const line = this.text.slice(opener.end, this.#search.next(LINE_END, opener.end)).trimEnd();
    const startsLine = opener.start === 0 || this.text[opener.start - 1] === "\n";
    const closer = LINK_CLOSERS[this.text.charAt(opener.end - 1)] as string;
    if (!startsLine || !line.endsWith(closer)) return this.#malformed("link", opener);
    const end = opener.end + line.length;
    const content = { start: opener.end, end: end - 1 };
    return {
      spelling: "link",
      span: { start: opener.start, end },
      content,
      isWellFormed: true,
      hasEscapes: true,
    };
  }

  #malformed(spelling: CommentSpelling, opener: Span): Comment {
    const end = Math.min(this.#search.next(LINE_END, opener.end), opener.end + LONGEST_MALFORMED);
    const content = { start: opener.end, end };
    return { spelling, span: { start: opener.start, end }, content, isWellFormed: false, hasEscapes: false };
  }
}
