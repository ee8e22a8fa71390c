import { indentAt, lineBreakIn } from "../../basics/lines.js";
import { matchEnd } from "../../basics/search.js";
import type { Span } from "../../findings/source.js";
import type { SpelledMember } from "../order.js";
import { type DataMember, type DataNode, ownMembers } from "../tree.js";
import { belowComments, type DroppedComments } from "./comments.js";
import { commentLinesOf, spacingOf } from "./leads.js";
import { type MemberChange, stepsFor } from "./steps.js";

/** How JSON, or YAML between brackets, writes the parts of a collection. */
export interface BracketSyntax {
  readonly text: string;
  /** Matches the comments, and the blanks before them, that finish a line. */
  readonly comment: RegExp;
  readonly droppedComments: DroppedComments;
  key(key: string): string;
  /** `newline` opens the value's line; it is absent where the collection keeps to one line. */
  fresh(entry: SpelledMember, newline: string | undefined): string;
  patched(node: DataNode, wanted: SpelledMember, newline: string | undefined): string;
}

/** The text around one member, in pieces that move with the member when its neighbours are added or removed. */
interface TextAroundMember {
  /** Line breaks, indentation and comments before it. */
  readonly lead: string;
  /** What stands between the value and its comma. */
  readonly beforeComma: string;
  /** The comments that finish its line. */
  readonly trail: string;
  /** From the start of the lead to the end of the trail. */
  readonly span: Span;
}

interface BracketLayout {
  /** The opening bracket, with any comment that finishes its line. */
  readonly head: string;
  readonly around: Map<DataMember, TextAroundMember>;
  readonly hasTrailingComma: boolean;
  readonly tail: string;
}

const WHITESPACE = /\s*/y;
const LINE_END = /[ \t]*(?=[\r\n])/y;

/** The text of a bracketed collection with its members changed, and every byte between those that stay kept. */
export function patchedBrackets(node: DataNode, wanted: SpelledMember, syntax: BracketSyntax): string {
  const { head, around, hasTrailingComma, tail } = layoutOf(node, syntax);
  const leads = [...around.values()].map(({ lead }) => lead);
  const [firstSpace, separator] = [spacingOf(leads[0] ?? ""), separatorOf(leads, node, syntax.text)];
  const steps = stepsFor(node, wanted.value);
  const [first, last] = [steps.findIndex(stays), steps.findLastIndex(stays)];
  const pieces = steps.map((step, index) => {
    const own = step.member && around.get(step.member);
    if (step.wanted === undefined) return commentsLeftBy(own, node, syntax);
    const usual = index === first ? firstSpace : separator;
    const hasMoved = (index === first) !== (step.member === ownMembers(node)[0]);
    const lead = own === undefined || (hasMoved && own.lead.trim() === "") ? usual : own.lead;
    const comma = index < last || hasTrailingComma ? "," : "";
    const newline = newlineIn(lead);
    const changed = memberText(step, step.wanted, newline, syntax);
    const dropped = step.member ? syntax.droppedComments(step.member.node.span, changed) : [];
    const body = belowComments(dropped, changed, newline ?? breakInside(node, syntax.text));
    return `${lead}${body}${own?.beforeComma ?? ""}${comma}${own?.trail ?? ""}`;
  });
  const trails = steps.map(({ member, wanted }) => {
    const own = member && around.get(member);
    return wanted === undefined ? commentsLeftBy(own, node, syntax) : (own?.trail ?? "");
  });
  return joined([head, ...pieces, tail], [head.slice(1), ...trails], node, syntax.text);
}

/** What remains of a member that is removed: the comment lines above it, then each comment in or after it. */
function commentsLeftBy(around: TextAroundMember | undefined, node: DataNode, syntax: BracketSyntax): string {
  if (around === undefined) return "";
  const above = commentLinesOf(around.lead);
  const newline = newlineIn(around.lead) ?? breakInside(node, syntax.text);
  return [above, ...syntax.droppedComments(around.span, above)].join(newline);
}

/** The line break and indentation before a member. Undefined if it shares a line with what comes before it. */
function newlineIn(lead: string): string | undefined {
  return lineBreakIn(lead) === undefined ? undefined : spacingOf(lead);
}

/** A line break for a collection that was written on one line. */
function breakInside(node: DataNode, text: string): string {
  return `${lineBreakIn(text) ?? "\n"}${indentAt(text, node.span.start)} `;
}

function stays(step: MemberChange): boolean {
  return step.wanted !== undefined;
}

/** Joins the pieces, and adds a line break after a comment if the next piece does not start with one. */
function joined(
  pieces: readonly string[],
  comments: readonly string[],
  node: DataNode,
  text: string,
): string {
  let isInComment = false;
  const parts = pieces.map((piece, index) => {
    if (piece === "") return piece;
    const needsBreak = isInComment && matchEnd(LINE_END, piece, 0) === undefined;
    isInComment = (comments[index] ?? "").trim() !== "";
    return needsBreak ? breakInside(node, text) + piece : piece;
  });
  return parts.join("");
}

function memberText(
  { member, isRenamed }: MemberChange,
  wanted: SpelledMember,
  newline: string | undefined,
  syntax: BracketSyntax,
): string {
  if (member === undefined) {
    return (wanted.key === undefined ? "" : `${syntax.key(wanted.key)}: `) + syntax.fresh(wanted, newline);
  }
  const keyEnd = member.keySpan?.end ?? member.start;
  const key = isRenamed ? syntax.key(wanted.key as string) : syntax.text.slice(member.start, keyEnd);
  return (
    key + syntax.text.slice(keyEnd, member.node.span.start) + syntax.patched(member.node, wanted, newline)
  );
}

function layoutOf(node: DataNode, { text, comment }: BracketSyntax): BracketLayout {
  const commentsEnd = (from: number): number => {
    let end = from;
    for (let next: number | undefined = end; next !== undefined; next = matchEnd(comment, text, end))
      end = next;
    return end;
  };
  const trailEnd = (from: number): number => matchEnd(LINE_END, text, commentsEnd(from)) ?? from;
  const nextToken = (from: number): number => {
    let offset = matchEnd(WHITESPACE, text, from) as number;
    while (commentsEnd(offset) > offset) offset = matchEnd(WHITESPACE, text, commentsEnd(offset)) as number;
    return offset;
  };
  let offset = trailEnd(node.span.start + 1);
  const head = text.slice(node.span.start, offset);
  const around = new Map<DataMember, TextAroundMember>();
  let hasTrailingComma = false;
  for (const member of ownMembers(node)) {
    const { end } = member.node.span;
    const next = nextToken(end);
    hasTrailingComma = text[next] === ",";
    const trailStart = hasTrailingComma ? next + 1 : end;
    const start = offset;
    offset = trailEnd(trailStart);
    around.set(member, {
      lead: text.slice(start, member.start),
      beforeComma: hasTrailingComma ? text.slice(end, next) : "",
      trail: text.slice(trailStart, offset),
      span: { start, end: offset },
    });
  }
  return { head, around, hasTrailingComma, tail: text.slice(offset, node.span.end) };
}

/** The white space to put before a new member: the same as before the last one. */
function separatorOf(leads: readonly string[], node: DataNode, text: string): string {
  const spacing = spacingOf(leads.at(-1) ?? "");
  if (leads.length > 1 || lineBreakIn(spacing) !== undefined) return spacing;
  const [only] = ownMembers(node);
  const isMinified =
    only?.keySpan !== undefined && text.slice(only.keySpan.end, only.node.span.start) === ":";
  return isMinified ? "" : " ";
}
