import { indentAt, lineBreakIn } from "../../basics/lines.js";
import { jsonText } from "../json/print.js";
import { jsonEquals } from "../json.js";
import type { SpelledMember } from "../order.js";
import { type DataNode, ownMembers } from "../tree.js";
import { type BracketSyntax, patchedBrackets } from "./brackets.js";
import { belowComments, droppedCommentsIn } from "./comments.js";
import { isEditable } from "./steps.js";

const COMMENT = /[ \t]*(?:\/\/[^\r\n]*|\/\*.*?\*\/)/sy;

/** The whole text, with its root edited into the wanted value. */
export function patchedJson(text: string, root: DataNode, wanted: SpelledMember): string {
  const step = indentStepOf(text, root);
  const syntax: BracketSyntax = {
    text,
    comment: COMMENT,
    droppedComments: droppedCommentsIn(text, "jsonc"),
    key: (key) => JSON.stringify(key),
    fresh: (entry, newline) => jsonText(entry, newline === undefined ? undefined : { step, newline }),
    patched(node, entry, newline) {
      if (jsonEquals(node.value, entry.value)) return text.slice(node.span.start, node.span.end);
      return isEditable(node, entry.value)
        ? patchedBrackets(node, entry, syntax)
        : syntax.fresh(entry, newline);
    },
  };
  const newline = (lineBreakIn(text) ?? "\n") + indentAt(text, root.span.start);
  const patched = syntax.patched(root, wanted, newline);
  const commented = belowComments(syntax.droppedComments(root.span, patched), patched, newline);
  return text.slice(0, root.span.start) + commented + text.slice(root.span.end);
}

function indentStepOf(text: string, root: DataNode): string {
  const inner = indentAt(text, ownMembers(root).at(-1)?.start ?? root.span.start);
  return inner.slice(indentAt(text, root.span.start).length) || "  ";
}
