import { matchAt, matchesAt } from "../basics/search.js";
import type { LineCursor } from "./cursor.js";
import { CODE_INDENT, isThematicBreak, listMarkLength } from "./syntax/line-kinds.js";
import type { Container } from "./types.js";

const LIST_MARK_STARTS = "-+*0123456789";
const LIST_MARK_THAT_INTERRUPTS = /(?:[-+*]|1[.)])[ \t]+[^ \t\r\n]/y;
const FOOTNOTE_LABEL = /\[\^(?:[^\s[\]\\]|\\\S){1,999}\]:/y;
const DEFINITION_MARK = /:(?: {3}|\t)\S/y;
const ADMONITION = /(?:!!!|\?\?\?\+?) *[\p{L}"]|===[!+]{0,2} +["']/uy;

/** If a container opens at the cursor, moves the cursor past its mark (`>`, `-`, `[^1]:`) and returns it. */
export function openContainer(cursor: LineCursor, interruptsParagraph: boolean): Container | undefined {
  const first = cursor.text.charAt(cursor.contentStart);
  if (first === ">") return openQuote(cursor);
  if (first === ":") return openDefinition(cursor);
  if (first === "[") return openFootnote(cursor);
  if (first === "!" || first === "?" || first === "=") return openAdmonition(cursor);
  return LIST_MARK_STARTS.includes(first) ? openListItem(cursor, interruptsParagraph) : undefined;
}

function openQuote(cursor: LineCursor): Container {
  const maxIndent = cursor.indent < CODE_INDENT ? CODE_INDENT - 1 : Infinity;
  cursor.skipMark(1);
  cursor.skipIndent(1);
  return { kind: "quote", maxIndent };
}

function openListItem(cursor: LineCursor, interruptsParagraph: boolean): Container | undefined {
  const { text, contentStart, indent } = cursor;
  const markLength = listMarkLength(text, contentStart);
  if (markLength === 0 || isThematicBreak(text, contentStart)) return undefined;
  if (interruptsParagraph && !matchesAt(LIST_MARK_THAT_INTERRUPTS, text, contentStart)) return undefined;
  cursor.skipMark(markLength);
  const gap = cursor.isBlank || cursor.indent > CODE_INDENT ? 1 : cursor.indent;
  cursor.skipIndent(gap);
  return {
    kind: "indented",
    width: indent + markLength + gap,
    bullet: text.charAt(contentStart + markLength - 1),
  };
}

function openFootnote(cursor: LineCursor): Container | undefined {
  const label = matchAt(FOOTNOTE_LABEL, cursor.text, cursor.contentStart)?.[0];
  if (label === undefined) return undefined;
  cursor.skipMark(label.length);
  cursor.skipIndent(cursor.indent);
  return { kind: "indented", width: CODE_INDENT };
}

/** The `:   text` under a term in a definition list of MkDocs, Pandoc or kramdown. */
function openDefinition(cursor: LineCursor): Container | undefined {
  if (!matchesAt(DEFINITION_MARK, cursor.text, cursor.contentStart)) return undefined;
  const width = cursor.indent + CODE_INDENT;
  cursor.skipMark(1);
  cursor.skipIndent(cursor.indent);
  return { kind: "indented", width };
}

/** MkDocs' `!!! note`, `??? note` and `=== "Tab"`. The cursor does not move, since the line is read as a title. */
function openAdmonition(cursor: LineCursor): Container | undefined {
  if (!matchesAt(ADMONITION, cursor.text, cursor.contentStart)) return undefined;
  return { kind: "indented", width: cursor.indent + CODE_INDENT };
}
