import { LINE_END } from "../basics/lines.js";
import { lengthAt } from "../basics/search.js";
import type { Span } from "../findings/source.js";
import { headingLevel, isThematicBreak, listMarkLength } from "../markdown/syntax/line-kinds.js";
import { type TableCell, tableCells } from "../markdown/syntax/table-rows.js";

/** One line of a return. Its span leaves out the indentation and any spaces at the end. */
export interface SourceLine extends Span {
  readonly raw: string;
  /** The line without the spaces around it. */
  readonly text: string;
  readonly indent: number;
  readonly kind: "blank" | "heading" | "rule" | "item" | "text";
  /** A heading's level, else 0. */
  readonly level: number;
  readonly bullet: string;
  /** What follows a heading's `#` signs or an item's bullet. */
  readonly content: string;
  readonly contentStart: number;
}

const CLOSING_HASHES = /[ \t]#+$/;
/** Markdown has no such bullet, but models write it. */
const ROUND_BULLET = /^•(?![^ \t])/;
const SPACES = /[ \t]*/y;
const DELIMITER_CHARACTERS = /^[-:| \t]+$/;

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
  const level = headingLevel(text);
  const bulletLength = listMarkLength(text) || Number(ROUND_BULLET.test(text));
  const kind = kindOf(text, level > 0, bulletLength > 0);
  const bullet = kind === "item" ? text.slice(0, bulletLength) : "";
  const markLength = level || bullet.length;
  const prefixLength = markLength + lengthAt(SPACES, text, markLength);
  const content = text.slice(prefixLength);
  const start = offset + indent;
  return {
    raw,
    text,
    indent,
    kind,
    start,
    end: start + text.length,
    level,
    bullet,
    content: level > 0 ? content.replace(CLOSING_HASHES, "").trimEnd() : content,
    contentStart: start + prefixLength,
  };
}

function kindOf(text: string, isHeading: boolean, hasBullet: boolean): SourceLine["kind"] {
  if (text === "") return "blank";
  if (isHeading) return "heading";
  if (isThematicBreak(text)) return "rule";
  return hasBullet ? "item" : "text";
}

/** Whether a line is meant as the `|---|---|` under a table's header. Unlike Markdown, it forgives `|--- ---||`. */
export function isDelimiterRow(text: string | undefined): boolean {
  return text !== undefined && DELIMITER_CHARACTERS.test(text) && text.includes("-") && text.includes("|");
}

/**
 * A row's cells. A return has no escape for a backslash, so `\\|` is a backslash and a pipe, and ends no cell.
 * @param mask See `tableCells`.
 */
export function splitCells(row: string, mask = row): TableCell[] {
  return tableCells(row, mask.includes("\\") ? mask.replaceAll("\\|", "\\_") : mask);
}
