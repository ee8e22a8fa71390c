import type { Position, Span } from "../../findings/source.js";
import { linesIn } from "../../markdown/body.js";
import { scanBlocks } from "../../markdown/scan.js";
import {
  CODE_INDENT,
  frontMatterEnd,
  headingLevel,
  startsListItem,
} from "../../markdown/syntax/line-kinds.js";

/** A doc in GitHub's Markdown. */
export interface RewrittenDoc {
  readonly text: string;
  /** Where a position in `text` lies in the doc as it was written. */
  originOf(position: Position): Position;
}

/** `verbatim` is any later line of a fence or of a comment. */
type LineRole = "opens fence" | "verbatim" | "text";

/** An admonition. A `!!! note` holds the lines indented under it; a `:::note` those up to its colons. */
interface Callout {
  readonly indent: number;
  readonly colons: string | undefined;
}

/** MkDocs: `!!! note "Title"`, the folding `???` and `???+`, and the tab `=== "Title"`. */
const INDENTED_CALLOUT = /^( *)(?:!!!|\?\?\?\+?|===(?= +"))(?: +([\w-]+)(?: [\w -]*)?| +)(?:"(.*)")?$/;
/** Docusaurus and Starlight: `:::note[Title]{options}` or `:::note Title`. */
const COLON_CALLOUT = /^( *)(:{3,}) *([a-z][\w-]*)(?:(?:\[(.*)\])?(?:\{[^{}]*\})?| (.*))$/i;
const QUOTE_MARKS = /^[\s>]*/;
const BODY_INDENT = /^(?: {4}| {0,3}\t)/;
const OPENS_WITH_TAG = /^[\s>]*<\/?[a-z]/i;
/** `{#fees}`, or as MkDocs also writes it: `{ #fees }`, `{: #fees .wide }`. */
const OWN_ID = /(?<!\\)\{:? *#([^\s{}]+)(?: [^{}]*)?\}\s*$/;
const DEEPEST_CALLOUT = 16;

/**
 * Rewrites what remark would not understand, and leaves out the front matter:
 * - An admonition of MkDocs or Docusaurus becomes an alert: `!!! note` becomes `> [!note]`.
 * - A fence right under an HTML tag gets a blank line above it. `verify` sees such a fence, but CommonMark does not.
 * - A heading's `{#id}` is escaped, or MDX would read it as code.
 */
export function inGitHubMarkdown(text: string, mdx: boolean): RewrittenDoc {
  const lines = linesIn(text, { start: 0, end: text.length });
  const bodyStart = frontMatterEnd(text);
  const roleOf = lineRoles(text, mdx);
  const rewriter = new DialectRewriter();
  for (const [index, line] of lines.entries()) {
    if (line.start >= bodyStart) rewriter.take(line.content, index + 1, roleOf(line));
  }
  const { output } = rewriter;
  return {
    text: output.map((line) => line.text).join("\n"),
    originOf({ line, column }) {
      const { number, shift } = output[line - 1] ?? { number: lines.length, shift: 0 };
      return { line: number, column: Math.max(1, column + shift) };
    },
  };
}

/** Returns a function that tells what the scanner took a line for. Call it with the lines in order. */
function lineRoles(text: string, mdx: boolean): (line: Span) => LineRole {
  const blocks = scanBlocks(text, mdx).blocks.flatMap((block) => {
    if (block.kind !== "fence") return block.kind === "raw" ? { ...block.span, isFence: false } : [];
    const { inside, closing } = block.layout;
    return { start: block.opening.start, end: closing?.end ?? inside.end, isFence: true };
  });
  let next = 0;
  return (line) => {
    while ((blocks[next]?.end ?? Infinity) <= line.start) next++;
    const block = blocks[next];
    if (block === undefined || block.start > line.end) return "text";
    if (block.start < line.start) return "verbatim";
    return block.isFence ? "opens fence" : "text";
  };
}

class DialectRewriter {
  /** Each line with its number in the doc, and what to add to a column to get the column there. */
  readonly output: { text: string; number: number; shift: number }[] = [];
  readonly #callouts: Callout[] = [];
  #isUnderTag = false;
  #isInList = false;
  #line = { text: "", number: 0 };

  take(text: string, number: number, role: LineRole): void {
    this.#line = { text, number };
    const rest = this.#insideCallouts(text);
    if (role === "verbatim") {
      this.#emit(rest);
    } else if (role === "opens fence") {
      if (this.#isUnderTag) this.#emit(QUOTE_MARKS.exec(rest)?.[0] ?? "");
      this.#isUnderTag = false;
      this.#emit(rest);
    } else if (!this.#opensOrCloses(rest.trimEnd())) {
      this.#isUnderTag = rest.trim() !== "" && (this.#isUnderTag || OPENS_WITH_TAG.test(rest));
      if (rest !== "" && rest === rest.trimStart()) this.#isInList = startsListItem(rest);
      this.#emit(rest, isHeading(rest) ? rest.replace(OWN_ID, "\\{#$1}") : rest);
    }
  }

  /** The line without the open callouts' indentation. Those that it is not indented under are closed. */
  #insideCallouts(text: string): string {
    let rest = text;
    for (const [depth, { indent, colons }] of this.#callouts.entries()) {
      const inner = rest.slice(0, indent).trimStart() + rest.slice(indent);
      if (colons === undefined && inner.trim() !== "" && !BODY_INDENT.test(inner)) {
        this.#closeDownTo(depth);
        break;
      }
      rest = colons === undefined ? inner.replace(BODY_INDENT, "") : inner;
    }
    return rest;
  }

  #opensOrCloses(rest: string): boolean {
    const closed = this.#callouts.findLastIndex(({ colons }) => colons === rest.trimStart());
    if (closed !== -1) {
      this.#closeDownTo(closed);
      return true;
    }
    const head = calloutOpenedBy(rest);
    if (head === undefined || this.#callouts.length >= DEEPEST_CALLOUT) return false;
    // Outside a list, a line indented this far is code.
    if (head.indent >= CODE_INDENT && !this.#isInList) return false;
    this.#emit("");
    this.#callouts.push(head);
    this.#emit(`[!${head.kind}] ${head.title}`);
    this.#emit("");
    return true;
  }

  #closeDownTo(depth: number): void {
    this.#callouts.length = depth;
    this.#emit("");
  }

  /** Adds a line, quoted once for each open callout. @param shown What to write, if the end of `rest` was changed. */
  #emit(rest: string, shown = rest): void {
    const quotes = this.#callouts.map(({ indent }) => `${" ".repeat(indent)}> `).join("");
    const shift = this.#line.text.length - quotes.length - rest.length;
    this.output.push({ text: quotes + shown, number: this.#line.number, shift });
  }
}

function isHeading(line: string): boolean {
  const indent = line.length - line.trimStart().length;
  return indent < CODE_INDENT && headingLevel(line, indent) > 0;
}

function calloutOpenedBy(line: string): (Callout & { kind: string; title: string }) | undefined {
  const [, indent, colons, name, bracketed, bare] = COLON_CALLOUT.exec(line) ?? [];
  if (name !== undefined)
    return { indent: indent?.length ?? 0, colons, kind: name, title: bracketed ?? bare ?? "" };
  const [, spaces = "", kind, title] = INDENTED_CALLOUT.exec(line) ?? [];
  if (kind === undefined && title === undefined) return undefined;
  return { indent: spaces.length, colons: undefined, kind: kind ?? "note", title: title ?? "" };
}
