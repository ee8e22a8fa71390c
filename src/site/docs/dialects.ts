import type { Position } from "../../findings/source.js";

/** A doc in GitHub's Markdown, with the way back to the doc as it was written. */
export interface Rewritten {
  readonly text: string;
  originOf(position: Position): Position;
}

/** A `!!! note` holds the lines indented under it; a `:::note` those up to its colons. */
interface Callout {
  readonly indent: number;
  readonly colons: string | undefined;
}

/** MkDocs: `!!! note "Title"`, the folding `???` and `???+`, and the tab `=== "Title"`. */
const INDENTED_CALLOUT = /^( *)(?:!!!|\?\?\?\+?|===(?= +"))(?: +([\w-]+)(?: [\w -]*)?| +)(?:"(.*)")?$/;
/** Docusaurus and Starlight: `:::note[Title]{options}` or `:::note Title`. */
const COLON_CALLOUT = /^( *)(:{3,}) *([a-z][\w-]*)(?:(?:\[(.*)\])?(?:\{[^{}]*\})?| (.*))$/i;
/** Its groups are the indentation with any quote marks, the run of backticks or tildes, and the info string. */
const FENCE = /^([\s>]*)(?:(?:[-*+]|\d{1,9}[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})(.*)$/;
const BODY_INDENT = /^(?: {4}| {0,3}\t)/;
const LIST_ITEM = /^(?:[-*+]|\d{1,9}[.)]) /;
const OPENS_WITH_TAG = /^[\s>]*<\/?[a-z]/i;
const HEADING = /^ {0,3}#{1,6} /;
/** `{#fees}`, or as MkDocs also writes it: `{ #fees }`, `{: #fees .wide }`. */
const OWN_ID = /(?<!\\)\{:? *#([^\s{}]+)(?: [^{}]*)?\}\s*$/;
const DEEPEST_CALLOUT = 16;

/**
 * Rewrites MkDocs and Docusaurus admonitions as alerts, and frees a fence that stands right under an HTML
 * tag, which `verify` sees and CommonMark does not. A heading's own id is escaped, or MDX would read it as code.
 * @param skipped How many lines at the start to leave out.
 */
export function inGitHubMarkdown(lines: readonly string[], skipped: number): Rewritten {
  const rewriter = new Rewriter();
  for (let index = skipped; index < lines.length; index++) rewriter.take(lines[index] as string, index + 1);
  const { output } = rewriter;
  return {
    text: output.map((line) => line.text).join("\n"),
    originOf({ line, column }) {
      const { number, shift } = output[line - 1] ?? { number: lines.length, shift: 0 };
      return { line: number, column: Math.max(1, column + shift) };
    },
  };
}

class Rewriter {
  /** Each line with its number in the doc, and what to add to a column to get the column there. */
  readonly output: { text: string; number: number; shift: number }[] = [];
  readonly #callouts: Callout[] = [];
  #fence: string | undefined;
  #isUnderTag = false;
  #isInList = false;
  #line = { text: "", number: 0 };

  take(text: string, number: number): void {
    this.#line = { text, number };
    const rest = this.#insideCallouts(text);
    const [, lead = "", run, info = ""] = FENCE.exec(rest) ?? [];
    if (this.#fence !== undefined) {
      if (run?.startsWith(this.#fence) && info.trim() === "") this.#fence = undefined;
      this.#emit(rest);
    } else if (run !== undefined) {
      if (this.#isUnderTag) this.#emit(lead);
      this.#fence = run;
      this.#isUnderTag = false;
      this.#emit(rest);
    } else if (!this.#opensOrCloses(rest.trimEnd())) {
      this.#isUnderTag = rest.trim() !== "" && (this.#isUnderTag || OPENS_WITH_TAG.test(rest));
      if (rest !== "" && rest === rest.trimStart()) this.#isInList = LIST_ITEM.test(rest);
      this.#emit(rest, HEADING.test(rest) ? rest.replace(OWN_ID, "\\{#$1}") : rest);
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
    const head = headOf(rest);
    if (head === undefined || this.#callouts.length >= DEEPEST_CALLOUT) return false;
    // Outside a list, a line indented this far is code.
    if (head.indent > 3 && !this.#isInList) return false;
    this.#emit("");
    this.#callouts.push(head);
    this.#emit(`[!${head.kind}] ${head.title}`);
    this.#emit("");
    return true;
  }

  #closeDownTo(depth: number): void {
    this.#callouts.length = depth;
    this.#fence = undefined;
    this.#emit("");
  }

  /** @param shown Stands in for `rest`, and differs from it only at its end. */
  #emit(rest: string, shown = rest): void {
    const quotes = this.#callouts.map(({ indent }) => `${" ".repeat(indent)}> `).join("");
    const shift = this.#line.text.length - quotes.length - rest.length;
    this.output.push({ text: quotes + shown, number: this.#line.number, shift });
  }
}

function headOf(line: string): (Callout & { kind: string; title: string }) | undefined {
  const [, indent, colons, name, bracketed, bare] = COLON_CALLOUT.exec(line) ?? [];
  if (name !== undefined)
    return { indent: indent?.length ?? 0, colons, kind: name, title: bracketed ?? bare ?? "" };
  const [, spaces = "", kind, title] = INDENTED_CALLOUT.exec(line) ?? [];
  if (kind === undefined && title === undefined) return undefined;
  return { indent: spaces.length, colons: undefined, kind: kind ?? "note", title: title ?? "" };
}
