import { appendTo } from "../basics/collections.js";
import { indentAt, LINE_END, splitLines } from "../basics/lines.js";
import type { Edit } from "../findings/edit.js";
import type { Span } from "../findings/source.js";
import { type BodyLine, linesIn, regionLines } from "./body.js";
import { tableCell } from "./escape.js";
import { lineEndNear, prefixFor } from "./margin.js";
import { openingRun } from "./syntax/fence-lines.js";
import type { Fence, FenceLayout, Region } from "./types.js";

/** Makes `body` the text of a fence. Lines that stay keep their bytes; the fence grows if `body` would close it. */
export function replaceFenceBody(text: string, fence: Fence, body: string): Edit[] {
  const { opening, layout } = fence;
  const { inside, margin, closing } = layout;
  if (closing === undefined) throw new Error("An unclosed fence cannot be rewritten.");
  const contents = body === "" ? [] : splitLines(body);
  const style = { prefix: prefixFor(text, opening.start, margin), lineEnd: lineEndNear(text, opening.end) };
  const lines = layOut(text, linesIn(text, inside, margin), contents, style);
  const run = runThatHolds(contents, layout);
  return withoutNoOps(text, [
    { span: { start: opening.start, end: opening.start + layout.run.length }, text: run },
    { span: inside, text: joinLines(text.charAt(inside.start - 1), lines) },
    ...(closing.end - closing.start < run.length ? [{ span: closing, text: run }] : []),
  ]);
}

/**
 * Makes `body` the content of a region. Unless it is inline, a blank line separates it from each marker: without one,
 * a table or paragraph would take in the closing marker, and Prettier would add it.
 */
export function replaceRegionBody(text: string, region: Region, body: string): Edit[] {
  const { between, margin, inTable } = region.layout;
  if (region.inline) {
    const oneLine = body.replace(LINE_END, " ");
    return withoutNoOps(text, [{ span: between, text: inTable ? tableCell(oneLine) : oneLine }]);
  }
  const style = { prefix: prefixFor(text, between.start, margin), lineEnd: lineEndNear(text, between.start) };
  const blank = style.prefix.trimEnd() + style.lineEnd;
  const contents = body.trim() === "" ? [] : splitLines(body.trimEnd());
  const reusable = regionLines(text, between, margin).filter((line) => isWholeLine(line, between));
  const lines = [blank, ...layOut(text, reusable, contents, style), ...(contents.length > 0 ? [blank] : [])];
  const content = style.lineEnd + joinLines(style.lineEnd, lines) + style.prefix;
  return withoutNoOps(text, [{ span: between, text: content }]);
}

function isWholeLine(line: BodyLine, between: Span): boolean {
  return line.start > between.start && line.next > line.end;
}

interface LineStyle {
  readonly prefix: string;
  readonly lineEnd: string;
}

/** Each of `contents` as a line of the doc, with its margin and line end: the old line's own where there is one. */
function layOut(
  text: string,
  old: readonly BodyLine[],
  contents: readonly string[],
  style: LineStyle,
): string[] {
  const kept = matchLines(old, contents);
  return contents.map((content, index) => {
    const same = kept[index];
    if (same) return text.slice(same.start, same.next);
    const replaced = old.length === contents.length ? old[index] : undefined;
    const lineEnd = replaced ? text.slice(replaced.end, replaced.next) : style.lineEnd;
    return (content === "" ? style.prefix.trimEnd() : style.prefix + content) + lineEnd;
  });
}

/** For each of `contents`, an old line with the same text: the one at its position, or else the first unused one. */
function matchLines(old: readonly BodyLine[], contents: readonly string[]): (BodyLine | undefined)[] {
  const shift = old.length - contents.length;
  let head = 0;
  while (head < contents.length && old[head]?.content === contents[head]) head++;
  let tail = contents.length;
  while (tail > head && tail + shift > head && old[tail + shift - 1]?.content === contents[tail - 1]) tail--;

  const unused = new Map<string, BodyLine[]>();
  for (const line of old.slice(head, tail + shift).reverse()) appendTo(unused, line.content, line);
  return contents.map((content, index) => {
    if (index >= tail) return old[index + shift];
    if (index < head || (shift === 0 && old[index]?.content === content)) return old[index];
    return unused.get(content)?.pop();
  });
}

/** Where line ends are mixed, a lone `\r` and then an empty line's `\n` would read as one line end. */
function joinLines(before: string, lines: readonly string[]): string {
  let joined = "";
  let followsReturn = before.endsWith("\r");
  for (const line of lines) {
    joined += followsReturn && line === "\n" ? "\r\n" : line;
    followsReturn = line.endsWith("\r");
  }
  return joined;
}

/** The fence's backticks or tildes, made longer than those of any fence line in `contents`, so that none ends it early. */
function runThatHolds(contents: readonly string[], { run, maxClosingIndent }: FenceLayout): string {
  let length = run.length;
  for (const content of contents) {
    const indent = indentAt(content, 0).length;
    const inner = openingRun(content, indent) ?? "";
    if (inner[0] === run[0] && indent <= maxClosingIndent) {
      length = Math.max(length, inner.length + 1);
    }
  }
  return run.charAt(0).repeat(length);
}

function withoutNoOps(text: string, edits: readonly Edit[]): Edit[] {
  return edits.filter((edit) => text.slice(edit.span.start, edit.span.end) !== edit.text);
}
