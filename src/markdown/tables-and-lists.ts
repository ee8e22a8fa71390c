import type { Span } from "../findings/source.js";
import { LazyBody, linesFrom, textBody, withoutBlankEdges } from "./body.js";
import { Scanner, type StructureListener } from "./scanner.js";
import { CODE_INDENT } from "./syntax/line-kinds.js";
import type { Body, Container, Margin } from "./types.js";

export interface TableOrList {
  readonly kind: "table" | "list";
  /** From the header row or the first bullet to the end of the last line that is not blank. */
  readonly span: Span;
  readonly margin: Margin;
  /** Its text without the prefixes of the quotes and list items around it, ready for remark. */
  readonly body: Body;
}

interface OpenList {
  readonly start: number;
  readonly margin: Margin;
  readonly bullet: string;
}

/**
 * Every table and list of a doc, nested ones too, in the order in which they start.
 * This is a scan of its own: `scanBlocks` skips most tables and lists, which is why it is quick.
 */
export function tablesAndLists(text: string, mdx: boolean): TableOrList[] {
  const collector = new TableAndListCollector(text);
  new Scanner(text, mdx, collector).scan();
  collector.closeListsFrom(0, text.length);
  return collector.found.sort((left, right) => left.span.start - right.span.start);
}

/** Only where the tables are, which takes less work. */
export function tableSpans(text: string): Span[] {
  const spans: Span[] = [];
  new Scanner(text, false, { onTable: (span) => spans.push(span) }).scan();
  return spans;
}

class TableAndListCollector implements StructureListener {
  readonly found: TableOrList[] = [];
  /** Outermost first. */
  readonly #openLists: OpenList[] = [];

  constructor(private readonly text: string) {}

  onTable(span: Span, margin: Margin): void {
    this.found.push({ kind: "table", span, margin, body: textBody(this.text, span, margin) });
  }

  onBlankLine(lineStart: number, depth: number): void {
    this.closeListsFrom(depth + 1, lineStart);
  }

  onBlock(lineStart: number, start: number, margin: Margin, container: Container | undefined): void {
    const depth = margin.containers.length;
    const bullet = container?.kind === "indented" ? container.bullet : undefined;
    this.closeListsFrom(depth + 1, lineStart);
    const list = this.#openLists.at(-1);
    if (list?.margin.containers.length === depth && list.bullet === bullet) return;
    this.closeListsFrom(depth, lineStart);
    if (bullet !== undefined) this.#openLists.push({ start, margin, bullet });
  }

  /** Ends, before the offset `limit`, each list that stands inside `depth` or more containers. */
  closeListsFrom(depth: number, limit: number): void {
    while ((this.#openLists.at(-1)?.margin.containers.length ?? -1) >= depth) {
      this.found.push(this.#toList(this.#openLists.pop() as OpenList, limit));
    }
  }

  #toList({ start, margin }: OpenList, limit: number): TableOrList {
    // Items nest by their columns, so the indent stays. Only one that remark would read as code is removed.
    const removed = margin.indent < CODE_INDENT ? 0 : margin.indent;
    const padding = " ".repeat(margin.indent - removed);
    const lines = withoutBlankEdges(
      linesFrom(this.text, { start, end: limit }, { ...margin, indent: removed }),
    );
    const span = { start, end: lines.at(-1)?.end ?? start };
    const padded = lines.map((line, index) =>
      index === 0 ? { ...line, content: padding + line.content } : line,
    );
    return { kind: "list", span, margin, body: new LazyBody(() => padded, span) };
  }
}
