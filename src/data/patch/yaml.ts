import { indentAt, lineBreakIn, lineEndAt, lineStartAt } from "../../basics/lines.js";
import { isJsonObject, type Json, jsonEquals } from "../json.js";
import { entriesOf, type SpelledMember } from "../order.js";
import { type DataMember, type DataNode, ownMembers } from "../tree.js";
import {
  type BlockStyle,
  documentLines,
  doubleQuoted,
  entryLines,
  flowYaml,
  indented,
  literalBlock,
  singleQuoted,
  stringToken,
  valueLines,
} from "../yaml/print.js";
import { type BracketSyntax, patchedBrackets } from "./brackets.js";
import { belowComments, type DroppedComments, droppedCommentsIn } from "./comments.js";
import { commentLinesOf } from "./leads.js";
import { isEditable, type MemberChange, stepsFor } from "./steps.js";

const COMMENT = /[ \t]*#[^\r\n]*/y;
const TRAILING_COMMENT = /[ \t]#.*/;
const ANCHOR = /^[ \t]+&\S+/;
const TAG = /[ \t]!!\w+(?=[ \t]*$)/;

/** Ways to patch that may or may not give the wanted value. `tryPatch` tries each, and reads the result back. */
export interface Tactics {
  /** A kept alias follows its anchor, which may or may not lead to the wanted value. */
  readonly aliases: "keep" | "expand-changed" | "expand-all";
  /** A literal block reads best, but swallows a comment that is indented below it. */
  readonly literals: boolean;
}

/** Edits YAML. A block's text runs from its first member to the end of its last line, comment and all. */
export class YamlPatcher implements BracketSyntax {
  readonly comment = COMMENT;
  readonly droppedComments: DroppedComments;
  readonly #lineBreak: string;
  readonly #style: BlockStyle;

  constructor(
    readonly text: string,
    private readonly root: DataNode,
    private readonly tactics: Tactics,
  ) {
    this.droppedComments = droppedCommentsIn(text, "yaml");
    this.#lineBreak = lineBreakIn(text) ?? "\n";
    const nested = ownMembers(root).find(({ node }) => node.form === "block" && isJsonObject(node.value));
    const step = nested?.keySpan ? this.#columnOf(nested.node.span.start) - this.#columnOf(nested.start) : 2;
    this.#style = { step: " ".repeat(Math.max(1, step)), literals: tactics.literals };
  }

  patchedText(wanted: SpelledMember): string {
    const { text, root } = this;
    const { start, end } = root.span;
    if (!isEditable(root, wanted.value)) {
      const printed = this.#joined(documentLines(wanted.value, this.#style), this.#columnOf(start));
      const commented = belowComments(this.droppedComments(root.span, printed), printed, this.#lineBreak);
      return text.slice(0, start) + commented + text.slice(end);
    }
    if (root.form !== "block") return text.slice(0, start) + this.patched(root, wanted) + text.slice(end);
    return (
      text.slice(0, firstStart(root)) + this.#block(root, wanted.value) + text.slice(lineEndAt(text, end))
    );
  }

  key(key: string): string {
    return stringToken(key, true);
  }

  fresh(entry: SpelledMember): string {
    return flowYaml(entry, true);
  }

  /** A value between brackets. */
  patched(node: DataNode, wanted: SpelledMember): string {
    if (this.#isSettled(node, wanted.value)) return this.text.slice(node.span.start, node.span.end);
    if (isEditable(node, wanted.value)) return patchedBrackets(node, wanted, this);
    const opener = this.text[node.span.start - 1] === ":" ? " " : ": ";
    const needsOpener = isUnwritten(node) && this.text[node.span.start - 1] !== " ";
    return (needsOpener ? opener : "") + this.#token(node, wanted, true);
  }

  #isSettled(node: DataNode, wanted: Json): boolean {
    if (node.form === "alias" && this.tactics.aliases === "keep") return true;
    const mayHideAlias = node.form === "alias" || isEditable(node, wanted);
    return !(this.tactics.aliases === "expand-all" && mayHideAlias) && jsonEquals(node.value, wanted);
  }

  /** A value on one line. A string keeps the quotes that its place had. */
  #token(node: DataNode, wanted: SpelledMember, inFlow: boolean): string {
    const quote = typeof node.value === "string" ? this.text[node.span.start] : undefined;
    if (typeof wanted.value === "string" && quote === '"') return doubleQuoted(wanted.value);
    if (typeof wanted.value === "string" && quote === "'") return singleQuoted(wanted.value);
    return flowYaml(wanted, inFlow);
  }

  #block(node: DataNode, wanted: Json): string {
    const { text } = this;
    let offset = firstStart(node);
    const column = this.#columnOf(offset);
    const newline = this.#lineBreak + " ".repeat(column);
    const pieces = stepsFor(node, wanted).map((step) => {
      const { member, wanted: entry } = step;
      if (member === undefined)
        return newline + this.#joined(entryLines(entry as SpelledMember, this.#style), column);
      const lead = text.slice(offset, member.start) || newline;
      offset = lineEndAt(text, member.node.span.end);
      const changed = entry === undefined ? "" : this.#member(step, member, entry, column);
      const dropped = this.droppedComments({ start: member.start, end: offset }, changed);
      if (entry === undefined) return [commentLinesOf(lead), ...dropped].join(newline);
      return lead + belowComments(dropped, changed, newline);
    });
    // The first piece starts where the old first member did, perhaps after `- `, so it needs no line break or indent.
    return pieces.join("").trimStart();
  }

  /** A member of a block, to the end of its last line. */
  #member({ isRenamed }: MemberChange, member: DataMember, wanted: SpelledMember, column: number): string {
    const { text } = this;
    const { node, keySpan } = member;
    const { start, end } = node.span;
    const keyEnd = keySpan?.end ?? member.start;
    const key = isRenamed ? stringToken(wanted.key as string, false) : text.slice(member.start, keyEnd);
    const rest = text.slice(end, lineEndAt(text, end));
    if (this.#isSettled(node, wanted.value)) return key + text.slice(keyEnd, end) + rest;
    if (node.form === "block" && isEditable(node, wanted.value)) {
      return key + text.slice(keyEnd, firstStart(node)) + this.#block(node, wanted.value);
    }
    const before = key + text.slice(keyEnd, start).replace(TAG, "");
    if (isEditable(node, wanted.value)) return before + patchedBrackets(node, wanted, this) + rest;
    if (this.#staysOnItsLine(node, wanted.value)) return before + this.#token(node, wanted, false) + rest;
    const signEnd = keySpan === undefined ? keyEnd + 1 : text.indexOf(":", keyEnd) + 1;
    return key + text.slice(keyEnd, signEnd) + this.#rewritten(node, wanted, signEnd, column);
  }

  #staysOnItsLine(node: DataNode, wanted: Json): boolean {
    if (node.form === "block" || isUnwritten(node)) return false;
    if (typeof wanted !== "string") return entriesOf(wanted).length === 0;
    return !wanted.includes("\n") || "\"'".includes(this.text[node.span.start] as string);
  }

  /** A value that changes its form, written after its colon or dash. Its anchor and its first line's comment stay. */
  #rewritten(node: DataNode, wanted: SpelledMember, signEnd: number, column: number): string {
    const { text } = this;
    const lineEnd = lineEndAt(text, signEnd);
    const isBlockScalar = node.form === "block" && node.members === undefined;
    const commentFrom =
      isUnwritten(node) || node.span.start > lineEnd || isBlockScalar ? signEnd : node.span.end;
    const comment = TRAILING_COMMENT.exec(text.slice(commentFrom, lineEndAt(text, commentFrom)))?.[0] ?? "";
    const anchor = ANCHOR.exec(text.slice(signEnd, node.span.start))?.[0] ?? "";
    const lines =
      (isBlockScalar && this.#blockScalar(node, wanted.value, column)) || valueLines(wanted, this.#style);
    return this.#joined(lines.with(0, `${anchor}${lines[0]}${comment}`), column);
  }

  /** A string that was a block stays one, at the same indentation. */
  #blockScalar(node: DataNode, wanted: Json, column: number): string[] | undefined {
    const block = typeof wanted === "string" && this.#style.literals ? literalBlock(wanted) : undefined;
    if (block === undefined) return undefined;
    const [header, ...lines] = block;
    const isFolded = this.text[node.span.start] === ">" && lines.length === 1;
    const depth = indentAt(this.text, node.span.end).length - column;
    return [` ${isFolded ? header.replace("|", ">") : header}`].concat(
      indented(lines, depth > 0 ? " ".repeat(depth) : this.#style.step),
    );
  }

  #joined(lines: readonly string[], column: number): string {
    return lines
      .slice(0, 1)
      .concat(indented(lines.slice(1), " ".repeat(column)))
      .join(this.#lineBreak);
  }

  #columnOf(offset: number): number {
    return offset - lineStartAt(this.text, offset);
  }
}

function firstStart(block: DataNode): number {
  return ownMembers(block)[0]?.start ?? block.span.start;
}

/** The null of `key:` with nothing after it. */
function isUnwritten({ span }: DataNode): boolean {
  return span.start === span.end;
}
