import type { Nodes } from "mdast";
import { countOf, matchAt } from "../basics/search.js";
import type { Span } from "../findings/source.js";
import { parseInline } from "./remark.js";
import { unescapePipes } from "./syntax/table-rows.js";

/** A stretch of a phrase's source, and the text that it shows. */
export interface PhrasePiece extends Span {
  readonly text: string;
}

/** Stands for what a phrase cannot show for certain: a backtick that opens no code, or a text too long to parse. */
export const UNREADABLE = "\uFFFD";

const LONGEST_PHRASE = 20_000;
const MOST_MARKS = 500;
const MARK = /[*_[\]]/g;
const LINE_BREAK_TAG = /^<br\s*\/?>$/i;
const CODE_TAG = /^<\/?(?:code|tt|kbd)>$/i;
/** Other tags are kept as text, since `List<Shelf>` is one. */
const STYLE_TAG = /^<(?:!--|\/?(?:a|b|i|p|em|strong|span|small|div|nobr|wbr)[\s/>])/i;

const TEXT = /(?:[^\\`*_[\]<&!\n]|(?<=[A-Za-z\d])_(?=[A-Za-z\d])|!(?!\[)|\[\](?!\()|[&<](?= ))+/y;
const CODE = /`[^`\s\\](?:[^`\n\\]*[^`\s\\])?`(?!`)/y;
const ESCAPE = /\\[!-/:-@[-_{-~]/y;
const LINK = /\[([^[\]\\\n]+)\]\([\w#./:?=%+-]*\)/y;
/** Neither `grid[i][j]` nor `[2][3]int` is a link. */
const CODE_OR_REFERENCE = /`[^`]*`|(?<![\w\]\\])(\[[^[\]\n]+\])\[([^[\]\n]*)\](?!\w)/g;
const EMPHASIS = /(?<=^| )(\*\*?|__?)(?! )([^*_\n]+|`\w+`)(?<![ \\])\1(?=$|[ ,.:])/y;
const ONLY_SIMPLE_SPACES = /^(?! )(?:\S| )*(?<! )$/;

/**
 * The pieces of a phrase that holds only the commonest markup; undefined for any other. remark takes a hundred times
 * as long over a cell. A property test holds the two to the same text.
 */
export function simplePieces(source: string, base = 0): PhrasePiece[] | undefined {
  if (source.length > LONGEST_PHRASE || !ONLY_SIMPLE_SPACES.test(source)) return undefined;
  const pieces: PhrasePiece[] = [];
  for (let offset = 0; offset < source.length; ) {
    const start = base + offset;
    const verbatim = (matchAt(TEXT, source, offset) ?? matchAt(CODE, source, offset))?.[0];
    if (verbatim !== undefined) {
      pieces.push({ text: verbatim, start, end: start + verbatim.length });
      offset += verbatim.length;
    } else if (matchAt(ESCAPE, source, offset)) {
      pieces.push({ text: source.charAt(offset + 1), start, end: start + 2 });
      offset += 2;
    } else {
      const wrapped = linkOrEmphasisAt(source, offset);
      const inner = wrapped && simplePieces(wrapped.inside, start + wrapped.opening);
      if (wrapped === undefined || inner === undefined) return undefined;
      pieces.push(...inner);
      offset += wrapped.length;
    }
  }
  return pieces;
}

/** `opening` is the length of the marks before `inside`, and `length` that of the whole. */
function linkOrEmphasisAt(
  source: string,
  offset: number,
): { inside: string; opening: number; length: number } | undefined {
  const [link, label = ""] = matchAt(LINK, source, offset) ?? [];
  if (link !== undefined) return { inside: label, opening: 1, length: link.length };
  const [whole, marks = "", inside = ""] = matchAt(EMPHASIS, source, offset) ?? [];
  return whole === undefined ? undefined : { inside, opening: marks.length, length: whole.length };
}

export function piecesByRemark(source: string, isCell: boolean): PhrasePiece[] {
  if (source.length > LONGEST_PHRASE || countOf(MARK, source) > MOST_MARKS)
    return [{ text: UNREADABLE, start: 0, end: source.length }];
  const piecesOf = (node: Nodes): PhrasePiece[] => {
    if ("children" in node) return node.children.flatMap(piecesOf);
    const span = { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
    const text = shownBy(node, isCell);
    return node.type === "text" ? lineByLine(text, span, source) : [{ text, ...span }];
  };
  return piecesOf(parseInline(withInlineLinks(source)));
}

/** A phrase is parsed without the doc's definitions, so `[text][label]` becomes an inline link of the same length. */
function withInlineLinks(source: string): string {
  return source.replace(CODE_OR_REFERENCE, (found, text?: string, label = "") =>
    text === undefined ? found : `${text}(${"x".repeat(label.length)})`,
  );
}

function shownBy(node: Nodes, isCell: boolean): string {
  switch (node.type) {
    case "text":
      return node.value.replaceAll("`", UNREADABLE);
    case "inlineCode": {
      const code = isCell ? unescapePipes(node.value) : node.value;
      return `\`${code.replaceAll("`", UNREADABLE).replaceAll("\n", " ")}\``;
    }
    case "break":
      return "\n";
    case "html":
      if (LINE_BREAK_TAG.test(node.value)) return "\n";
      if (CODE_TAG.test(node.value)) return "`";
      return STYLE_TAG.test(node.value) ? "" : node.value;
    default:
      return "";
  }
}

/** A text node has lost the indent of its later lines, so each line is placed alone. Lines are joined by a space. */
function lineByLine(text: string, span: Span, source: string): PhrasePiece[] {
  const lines = text.split("\n");
  const written = source.slice(span.start, span.end).split("\n");
  if (lines.length === 1 || lines.length !== written.length) return [{ text, ...span }];
  let next = span.start;
  return written.flatMap((line, index) => {
    const start = next + (index === 0 ? 0 : line.length - line.trimStart().length);
    const end = next + line.length;
    next = end + 1;
    const piece = { text: lines[index] as string, start, end };
    return index === lines.length - 1 ? [piece] : [piece, { text: " ", start: end, end: next }];
  });
}
