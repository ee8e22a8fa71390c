import { matchAt } from "../basics/search.js";
import type { Span } from "../findings/source.js";
import { LazyBody, linesFrom, textBody, withoutBlankEdges } from "./body.js";
import { Scanner, type StructureListener } from "./scanner.js";
import { CODE_INDENT } from "./syntax/line-kinds.js";
import type { Container, Listing, Margin } from "./types.js";

/** Lines that start with a pipe, between blank lines. No quote or list can stand around them. */
const PLAIN_TABLE = /(?:\r?\n){2,9}(((?:\|[^\r\n]*\r?\n){2})(?:\|[^\r\n]*\r?\n){0,997})(?=\r?\n|$)/y;

interface OpenList {
  readonly start: number;
  readonly margin: Margin;
  readonly bullet: string;
}

/**
 * Every table and list of a doc, nested ones too, in the order in which they start.
 * This is a scan of its own: `scanBlocks` skips most tables and lists, which is why it is quick.
 */
export function tablesAndLists(text: string, mdx: boolean): Listing[] {
  const collector = new TableAndListCollector(text);
  new Scanner(text, mdx, collector).scan();
  collector.closeListsFrom(0, text.length);
  return collector.found.sort((left, right) => left.span.start - right.span.start);
}

/** The table that follows an offset after blank lines, if it has the usual layout. That needs no scan of the whole doc. */
export function plainTableAfter(text: string, offset: number): Listing | undefined {
  const { 0: match, 1: rows, 2: head = "" } = matchAt(PLAIN_TABLE, text, offset) ?? [];
  if (match === undefined || rows === undefined) return undefined;
  // The first two lines decide whether it is a table. No later line can end it, since each starts with a pipe.
  if (tableSpans(head)[0]?.start !== 0) return undefined;
  const start = offset + match.length - rows.length;
  const [span, margin] = [
    { start, end: start + rows.length - (rows.endsWith("\r\n") ? 2 : 1) },
    { containers: [], indent: 0 },
  ];
  return { kind: "table", span, margin, body: textBody(text, span, margin) };
}

/** Only where the tables are, which takes less work. */
export function tableSpans(text: string): Span[] {
  const spans: Span[] = [];
  new Scanner(text, false, { onTable: (span) => spans.push(span) }).scan();
  return spans;
}

class TableAndListCollector implements StructureListener {
  readonly found: Listing[] = [];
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

  #toList({ start, margin }: OpenList, limit: number): Listing {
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
