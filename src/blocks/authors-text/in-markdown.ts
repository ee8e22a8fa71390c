import { annotationsIn, firstNonData } from "../../data/non-data.js";
import { dataLanguageOf, readData } from "../../data/read.js";
import type { Span } from "../../findings/source.js";
import { codeSpansIn } from "../../markdown/syntax/code-spans.js";
import { listMarkLength } from "../../markdown/syntax/line-kinds.js";
import { tableCells } from "../../markdown/syntax/table-rows.js";
import { type ChunkLine, chunksOf, languageOf, type MarkdownChunk } from "./chunks.js";
import { type AuthorsText, fitsAnything, fitsPattern, shareAWord, squeezed } from "./matching.js";

const COMMENT = /(?<!\\)(?:<!--.*?(?:-->|$)|\{\/\*.*?(?:\*\/\}|$))/g;
const OUTER_PIPES = /^\||\|$/g;

/**
 * The first thing in a drifted block of Markdown that its marker could not have written. A marker could have written:
 *
 * 1. what it writes today (`expected`), however it is wrapped;
 * 2. what fits its layout (`pattern`) or a `released` one, since an older schema gave other values and rows;
 * 3. an older wording of its layout: for each chunk of `expected` that the block lacks, one chunk of the same kind
 *    that shares a word with it.
 *
 * In a return, a value ends with its line, so a line under `**Code:** PX-7` is not more of that value.
 */
export function authorsTextInMarkdown(
  found: string,
  expected: string,
  pattern: string,
  { isReturn = false, released = "" } = {},
): AuthorsText | undefined {
  const [present, wanted] = [
    chunksOf(found, { hasFrontMatter: isReturn }),
    chunksOf(expected, { hasFrontMatter: isReturn }),
  ];
  const [ofLayout, ofReleases] = [chunksOf(pattern), chunksOf(released)];
  // While a layout prints the released tables, their headers say which columns it can have, and its own fit too many.
  const releasedKeys = new Set(ofReleases.map(keyOf));
  const releasedTables = wanted.some((chunk) => isTable(chunk) && releasedKeys.has(keyOf(chunk)))
    ? ofReleases.filter(isTable)
    : [];
  const isTooLoose = (chunk: MarkdownChunk): boolean =>
    isTable(chunk) && releasedTables.some((table) => fitsPattern(keyOf(table), keyOf(chunk)));
  const patterns = [...ofLayout.filter((chunk) => !isTooLoose(chunk)), ...ofReleases];
  const writable = new WritableChunks(wanted, patterns, !isReturn);
  const presentKeys = new Set(present.map(keyOf));
  const lacking = wanted.filter((chunk) => !presentKeys.has(keyOf(chunk)));
  const generatedRemarks = new Set(
    wanted.flatMap((chunk) => remarksIn(chunk, expected)).map((each) => textOf(each, expected)),
  );
  for (const chunk of present) {
    const isOtherTable = isTable(chunk) && !writable.has(chunk);
    const column = isOtherTable && addedColumn(chunk, [...lacking.filter(isTable), ...releasedTables]);
    if (column) return { kind: "column", span: column };
    const unknown = writable.unknownLines(chunk);
    const [line] = unknown;
    if (line !== undefined) {
      const reworded = lacking.findIndex((each) => isOlderWording(chunk, unknown, each));
      if (reworded === -1) return { kind: chunk.kind === "paragraph" ? "text" : chunk.kind, span: line.span };
      lacking.splice(reworded, 1);
    }
    const lost = remarksIn(chunk, found).find((remark) => !generatedRemarks.has(textOf(remark, found)));
    if (lost !== undefined) return lost;
  }
  return undefined;
}

/** Recognises a chunk that is in the generated text, or that fits a pattern of the layout. */
class WritableChunks {
  readonly #keys: Set<string>;
  readonly #patterns: string[];
  /** Set when the layout prints a value, such as a description, on lines of its own. That may hold lists and fences. */
  readonly #hasFreeText: boolean;

  constructor(
    wanted: readonly MarkdownChunk[],
    patterns: readonly MarkdownChunk[],
    private readonly valuesMayWrap: boolean,
  ) {
    this.#keys = new Set(wanted.flatMap(withItsLines).map(keyOf));
    this.#patterns = [...new Set(patterns.flatMap(withItsLines).map(keyOf))];
    this.#hasFreeText = patterns.some(
      ({ kind, lines }) => kind === "paragraph" && lines.some(({ text }) => fitsAnything(text)),
    );
  }

  /** The lines of a chunk that neither today's text nor the layout explains. */
  unknownLines(chunk: MarkdownChunk): ChunkLine[] {
    if (this.#hasFreeText && chunk.kind !== "heading" && chunk.kind !== "comment") return [];
    const [whole, ...lines] = withItsLines(chunk);
    if (lines.length === 0) return this.has(whole) ? [] : chunk.lines;
    // A formatter may have wrapped one line into several.
    const isWritable = this.valuesMayWrap ? this.has(whole) : this.#keys.has(keyOf(whole));
    return isWritable ? [] : lines.filter((line) => !this.has(line)).map((line) => line.lines[0]);
  }

  has(chunk: MarkdownChunk): boolean {
    const key = keyOf(chunk);
    return this.#keys.has(key) || this.#patterns.some((pattern) => fitsPattern(key, pattern));
  }
}

/** A layout may print each line of a paragraph under a condition of its own, so lines are also matched one by one. */
function withItsLines(chunk: MarkdownChunk): [MarkdownChunk, ...MarkdownChunk[]] {
  const { kind, lines } = chunk;
  if (lines.length === 1 || kind === "table" || kind === "fence") return [chunk];
  return [
    chunk,
    ...lines.map((line, index): MarkdownChunk => ({ kind: index ? "paragraph" : kind, lines: [line] })),
  ];
}

/** Equal for two chunks that say the same. A table is known by its header, and a fence by its language. */
function keyOf(chunk: MarkdownChunk): string {
  return `${chunk.kind}:${squeezed(wordsOf(chunk))}`;
}

function wordsOf(chunk: MarkdownChunk): string {
  const { kind, lines } = chunk;
  if (kind === "rule") return "";
  if (kind === "fence") return languageOf(chunk);
  if (kind === "table") return lines[0].text.replace(OUTER_PIPES, "");
  const text = lines.map((line) => line.text).join(" ");
  if (kind === "quote") return text.replaceAll(">", "");
  return kind === "list item" ? text.slice(listMarkLength(text)) : text;
}

/** Whether a chunk may be `wanted` as an older layout worded it. A chunk that only has extra lines is not. */
function isOlderWording(chunk: MarkdownChunk, unknown: readonly ChunkLine[], wanted: MarkdownChunk): boolean {
  if (chunk.kind !== wanted.kind) return false;
  if (unknown.length < chunk.lines.length) {
    const present = new Set(chunk.lines.map(({ text }) => text));
    const lacking = wanted.lines.filter(({ text }) => !present.has(text));
    return unknown.every((line) => lacking.some(({ text }) => shareAWord(line.text, text)));
  }
  const hasAddedLines = chunk.lines.length > wanted.lines.length && chunk.kind !== "table";
  if (hasAddedLines && squeezed(wordsOf(chunk)).includes(squeezed(wordsOf(wanted)))) return false;
  return shareAWord(wordsOf(chunk), wordsOf(wanted));
}

function isTable({ kind }: MarkdownChunk): boolean {
  return kind === "table";
}

/** If a table has all the columns of one of `generated` and more, the header of the first other one. */
function addedColumn(
  { lines: [header] }: MarkdownChunk,
  generated: readonly MarkdownChunk[],
): Span | undefined {
  const cells = tableCells(header.text);
  const found = cells.map(({ text }) => squeezed(text));
  const [widest] = generated
    .map(({ lines }) => tableCells(lines[0].text).map(({ text }) => squeezed(text)))
    .filter((names) => names.every((name) => found.includes(name)))
    .sort((left, right) => right.length - left.length);
  const added = widest && cells.find(({ text }) => !widest.includes(squeezed(text)));
  return added && { start: header.span.start + added.start, end: header.span.start + added.end };
}

/** What an author may have added inside a chunk that is otherwise generated. */
function remarksIn(chunk: MarkdownChunk, text: string): AuthorsText[] {
  return chunk.kind === "fence" ? remarksInFence(chunk, text) : commentsIn(chunk);
}

function textOf({ span }: AuthorsText, text: string): string {
  return squeezed(text.slice(span.start, span.end));
}

/** The comments inside a chunk's lines, such as one in a table's cell. */
function commentsIn({ kind, lines }: MarkdownChunk): AuthorsText[] {
  if (kind === "comment") return [];
  return lines.flatMap(({ text, span }) =>
    [...text.matchAll(COMMENT)]
      .filter(({ index }) => !codeSpansIn(text).some(({ start, end }) => start < index && index < end))
      .map(({ 0: comment, index }) => {
        const start = span.start + index;
        return { kind: "comment", span: { start, end: start + comment.length } };
      }),
  );
}

/** The comments in a JSON or YAML fence, and any prose that keeps it from parsing. */
function remarksInFence(fence: MarkdownChunk, text: string): AuthorsText[] {
  const language = dataLanguageOf(languageOf(fence));
  if (language === undefined) return [];
  const offset = fence.lines[0].span.end;
  const data = text.slice(offset, fence.lines.at(-1)?.span.end);
  const stray = readData(data, language).document ? undefined : firstNonData(data, language);
  return [...(stray ? [stray] : []), ...annotationsIn(data, language)].map(({ kind, span }) => ({
    kind,
    span: { start: offset + span.start, end: offset + span.end },
  }));
}
