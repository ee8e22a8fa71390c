import { partitionPoint } from "../../basics/collections.js";
import { blanked, indentAt, lineBreakIn, lineEndAt, lineStartAt } from "../../basics/lines.js";
import { matchesAt } from "../../basics/search.js";
import { applyEdits, type Edit } from "../../findings/edit.js";
import { httpHeadEnd } from "../http-head.js";
import { isGapComment, isPlaceholder, mayHoldPlaceholder } from "../placeholders.js";
import { type DataMember, type DataNode, ownMembers, type ParsedData } from "../tree.js";
import { parseYaml } from "./parse.js";

/** An ellipsis or `<some words>` on a line of its own, or a comment that is an ellipsis. */
interface Omission {
  readonly offset: number;
  readonly column: number;
  /** Set if the line is not a comment. It is turned into one, so that the text parses as YAML. */
  readonly isBare: boolean;
  readonly isAlone: boolean;
}

type Start = Pick<DataMember, "start">;

const LINE = /[^\r\n]+/g;
const BARE_ELLIPSIS =
  /^(?:\.{3,}|\.(?: \.){2,}|…+|\(\.{3}\)|\[\.{3}\])(?:,|[ \t]+[\p{L}(][\p{L}\d ().…'-]{0,200})?$/u;
const DASHED_ELLIPSIS = /^( *- +)(?:\.{3,}|…+) *$/;
const COMMENT = /(?:^|[ \t])#/;
const DOCUMENT_START = /^---(?:\s|$)/;
const BLANK_LINE = /(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]/y;
const DOCUMENT_BREAK = /[\r\n]---/g;

/** Reads YAML with an HTTP head or with lines left out. Both are masked in place, so that offsets do not move. */
export function parseHandWrittenYaml(written: string): ParsedData {
  const text = withoutHttpHead(written);
  const candidates = omissionsIn(text);
  let parsed = parseMasked(text, candidates);
  if (candidates.length === 0) return parsed;
  let roots = asMembers(parsed);
  const omissions = candidates.filter(({ offset }) => !isInString(roots, offset));
  if (omissions.length < candidates.length) {
    parsed = parseMasked(text, omissions);
    roots = asMembers(parsed);
  }
  if (parsed.faults.length > 0) {
    // Such a line may also be the middle of a string with no quotes.
    const unmasked = parseMasked(text, []);
    if (unmasked.faults.length === 0 && unmasked.roots.length === 1) return unmasked;
  }
  const [first] = omissions;
  if (roots.length === 0 && first?.isBare) {
    parsed.roots.push({ value: "...", span: { start: first.offset, end: first.offset + 1 }, unknown: true });
  }
  const breaks = Array.from(text.matchAll(DOCUMENT_BREAK), ({ index }) => ({ start: index }));
  for (const omission of omissions) {
    const root = roots[rootIndexFor(roots, breaks, omission.offset)];
    if (root !== undefined) mark(text, root.node, omission);
  }
  return parsed;
}

/** True only for a text that has nothing to mask and no tag, and so gives the same when it is read strictly. */
export function readsSameStrictly(text: string): boolean {
  return !mayHoldPlaceholder(text) && !text.includes("!") && withoutHttpHead(text) === text;
}

function withoutHttpHead(text: string): string {
  const start = text.length - text.trimStart().length;
  const end = httpHeadEnd(text, start, "yaml");
  if (end === undefined) return text;
  // With no blank line before the body, its first keys look like headers. Only the first line is surely the head.
  const isUnsure = text.slice(end).trim() === "" || !endsParagraph(text, end);
  const headEnd = isUnsure ? Math.min(lineEndAt(text, start), end) : end;
  return blanked(text.slice(0, headEnd)) + text.slice(headEnd);
}

function endsParagraph(text: string, offset: number): boolean {
  return matchesAt(BLANK_LINE, text, offset);
}

function omissionsIn(text: string): Omission[] {
  if (!mayHoldPlaceholder(text)) return [];
  const omissions: Omission[] = [];
  const lines = [...text.matchAll(LINE)].filter(([line]) => line.trim() !== "");
  let isExplicit = false;
  for (const [position, { 0: line, index }] of lines.entries()) {
    isExplicit ||= DOCUMENT_START.test(line);
    // YAML's own `...` ends a document that `---` began.
    const next = lines[position + 1]?.[0];
    if (isExplicit && line.trimEnd() === "..." && (next === undefined || DOCUMENT_START.test(next))) continue;
    const omission = firstKeysLeftOut(line, index, next) ?? omissionOn(line, index);
    if (omission !== undefined) omissions.push(omission);
  }
  return omissions;
}

/** `- ...` above more keys of the same item. */
function firstKeysLeftOut(line: string, lineStart: number, next = ""): Omission | undefined {
  const column = DASHED_ELLIPSIS.exec(line)?.[1]?.length;
  if (column === undefined || indentAt(next, 0).length !== column) return undefined;
  return { offset: lineStart + column, column, isBare: true, isAlone: true };
}

function omissionOn(line: string, lineStart: number): Omission | undefined {
  const comment = COMMENT.exec(line);
  const content = line.slice(0, comment?.index).trim();
  if (BARE_ELLIPSIS.test(content) || isPlaceholder(content)) {
    const indent = indentAt(line, 0).length;
    return { offset: lineStart + indent, column: indent, isBare: true, isAlone: true };
  }
  if (comment === null) return undefined;
  const column = comment.index + comment[0].length - 1;
  if (!isGapComment(line.slice(column + 1))) return undefined;
  return { offset: lineStart + column, column, isBare: false, isAlone: content === "" };
}

function parseMasked(text: string, omissions: readonly Omission[]): ParsedData {
  const masks = omissions
    .filter(({ isBare }) => isBare)
    .map(({ offset }): Edit => ({ span: { start: offset, end: offset + 1 }, text: "#" }));
  return parseYaml(applyEdits(text, masks), { handWritten: true });
}

function asMembers({ roots }: ParsedData): DataMember[] {
  return roots.map((node) => ({ node, start: node.span.start }));
}

function countBefore(places: readonly Start[], offset: number): number {
  return partitionPoint(places, ({ start }) => start < offset);
}

function isInString(members: readonly DataMember[], offset: number): boolean {
  const node = members[countBefore(members, offset) - 1]?.node;
  if (node === undefined || offset >= node.span.end) return false;
  return node.members === undefined ? offset > node.span.start : isInString(ownMembers(node), offset);
}

/** The document that an omission lies in: the one before it, unless a `---` stands between. */
function rootIndexFor(roots: readonly DataMember[], breaks: readonly Start[], offset: number): number {
  const count = countBefore(roots, offset);
  const before = roots[count - 1]?.node;
  if (before === undefined) return 0;
  const isPastBreak =
    count < roots.length && countBefore(breaks, offset) > countBefore(breaks, before.span.end);
  return isPastBreak ? count : count - 1;
}

/** Records an omission on the innermost object or array that holds it, going by brackets or indentation. */
function mark(text: string, node: DataNode, omission: Omission): void {
  if (node.members === undefined) return;
  const members = ownMembers(node);
  const count = countBefore(members, omission.offset);
  const member = members[count - 1];
  if (member !== undefined) {
    const column = member.start - lineStartAt(text, member.start);
    const { span, value } = member.node;
    const isDeeper = node.form === "block" && omission.column > column;
    if (isDeeper && value === null && span.start === span.end && isUnder(text, member, omission)) {
      member.node.unknown = true;
      return;
    }
    if (holds(text, member.node, omission, isDeeper)) {
      mark(text, member.node, omission);
      if (isDeeper || node.form !== "block" || omission.offset < span.end) return;
    }
  }
  node.gapAt = Math.min(node.gapAt ?? count, count);
}

function isUnder(text: string, member: DataMember, omission: Omission): boolean {
  return omission.isAlone || lineBreakIn(text.slice(member.start, omission.offset)) === undefined;
}

function holds(text: string, node: DataNode, omission: Omission, isDeeper: boolean): boolean {
  if (node.members === undefined || node.form === "alias") return false;
  if (node.form !== "block") return node.span.start < omission.offset && omission.offset < node.span.end;
  // A list may stand at its key's own indentation, and then an ellipsis there could continue either.
  return isDeeper || omission.column === node.span.start - lineStartAt(text, node.span.start);
}
