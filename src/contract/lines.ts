import { LINE_END } from "../basics/lines.js";
import type { Span } from "../findings/source.js";

/** One line of a return. Its span leaves out the indentation and any spaces at the end. */
export interface SourceLine extends Span {
  readonly raw: string;
  /** The line without the spaces round it. */
  readonly text: string;
  readonly indent: number;
  readonly kind: "blank" | "heading" | "rule" | "item" | "text";
  /** A heading's level, else 0. */
  readonly level: number;
  readonly bullet: string;
  /** What follows a heading's or an item's marker. */
  readonly content: string;
  readonly contentStart: number;
}

const HEADING_MARKER = /^(#{1,6})(?:[ \t]+|$)/;
const CLOSING_HASHES = /[ \t]#+$/;
const BULLET = /^([-*+•]|\d{1,9}[.)])(?:[ \t]+|$)/;
const RULE_CHARACTERS = /^(?:-[- \t]*|\*[* \t]*|_[_ \t]*)$/;
const FENCE_OPENER = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const DELIMITER_CHARACTERS = /^[-:| \t]+$/;
const BLANKS = /[ \t]/g;

export function splitLines(text: string): SourceLine[] {
  const lines: SourceLine[] = [];
  let start = 0;
  for (const end of text.matchAll(LINE_END)) {
    lines.push(classify(text.slice(start, end.index), start));
    start = end.index + end[0].length;
  }
  if (start < text.length) lines.push(classify(text.slice(start), start));
  return lines;
}

export function classify(raw: string, offset = 0): SourceLine {
  const text = raw.trim();
  const indent = text === "" ? 0 : raw.length - raw.trimStart().length;
  const heading = text.startsWith("#") ? HEADING_MARKER.exec(text) : null;
  const bullet = BULLET.exec(text);
  const kind = kindOf(text, heading !== null, bullet !== null);
  const markerLength = kind === "item" ? (bullet?.[0].length ?? 0) : (heading?.[0].length ?? 0);
  const content = text.slice(markerLength);
  const start = offset + indent;
  return {
    raw,
    text,
    indent,
    kind,
    start,
    end: start + text.length,
    level: heading?.[1]?.length ?? 0,
    bullet: kind === "item" ? (bullet?.[1] ?? "") : "",
    content: heading ? content.replace(CLOSING_HASHES, "").trimEnd() : content,
    contentStart: start + markerLength,
  };
}

function kindOf(text: string, isHeading: boolean, hasBullet: boolean): SourceLine["kind"] {
  if (text === "") return "blank";
  if (isHeading) return "heading";
  if (RULE_CHARACTERS.test(text) && text.replace(BLANKS, "").length >= 3) return "rule";
  return hasBullet ? "item" : "text";
}

/** The backticks or tildes with which a line opens a fence. */
export function fenceMarkerOf(text: string): string | undefined {
  return FENCE_OPENER.exec(text)?.[0];
}

export function closesFence(text: string, marker: string): boolean {
  return text.startsWith(marker) && fenceMarkerOf(text) === text;
}

/** The index of each fence's closing line by that of its opening line. An unclosed fence is only text. */
export function findFences(lines: readonly SourceLine[], from = 0, to = lines.length): Map<number, number> {
  const fences = new Map<number, number>();
  // Remembering the shortest marker that nothing closes keeps many unclosed openers from costing a scan each.
  const unclosed = new Map<string | undefined, number>();
  for (let index = from; index < to; index++) {
    const opener = lines[index] as SourceLine;
    const marker = fenceMarkerOf(opener.text);
    if (marker === undefined || marker.length >= (unclosed.get(marker[0]) ?? Infinity)) continue;
    const closes = (line: SourceLine): boolean =>
      closesFence(line.text, marker) && line.indent < opener.indent + 4;
    let closer = index + 1;
    while (closer < to && !closes(lines[closer] as SourceLine)) closer++;
    if (closer === to) unclosed.set(marker[0], marker.length);
    else {
      fences.set(index, closer);
      index = closer;
    }
  }
  return fences;
}

/** Whether a line is the `|---|---|` under a table's header. */
export function isDelimiterRow(text: string | undefined): boolean {
  return text !== undefined && DELIMITER_CHARACTERS.test(text) && text.includes("-") && text.includes("|");
}

export interface Cell {
  /** Trimmed, with `\|` read as a pipe. */
  readonly text: string;
  /** Its offset in the row. */
  readonly start: number;
}

/** @param mask The row with whatever must not divide it blotted out. */
export function splitCells(row: string, mask = row): Cell[] {
  const cells: Cell[] = [];
  let from = row.startsWith("|") ? 1 : 0;
  let search = from;
  while (from < row.length) {
    const pipe = mask.indexOf("|", search);
    search = pipe + 1;
    if (pipe > 0 && row[pipe - 1] === "\\") continue;
    const raw = row.slice(from, pipe === -1 ? row.length : pipe);
    const text = raw.trim();
    const padding = text === "" ? 0 : raw.length - raw.trimStart().length;
    cells.push({ text: text.includes("|") ? text.replaceAll("\\|", "|") : text, start: from + padding });
    from = pipe === -1 ? row.length : search;
  }
  return cells;
}
