import { describePath } from "../template/data-path.js";
import { isLabelled, type TemplateElement, type TemplateNode } from "../template/elements.js";
import type { Compilation } from "./tokens.js";

/**
 * Refuses free text that is directly followed by another value with no label, such as `{{summary}}` on one line
 * and `{{details}}` on the next. The parser could not tell where the first ends.
 *
 * @returns The last element of the nodes, or undefined if that depends on the data.
 */
export function checkNeighbours(
  nodes: readonly TemplateNode[],
  compilation: Compilation,
  before?: TemplateElement,
): TemplateElement | undefined {
  let previous = before;
  for (const node of nodes) {
    if (node.kind === "gap" || node.kind === "empty") continue;
    if (node.kind === "each" || node.kind === "if") {
      checkNeighbours(node.otherwise, compilation, previous);
      const last = checkNeighbours(node.body, compilation, previous);
      if (node.otherwise.length === 0 || node.kind === "each") previous = last;
      else previous = undefined;
      continue;
    }
    const isBare = node.kind === "line" && node.bullet === "" && !isLabelled(node.pattern);
    if (previous?.kind === "text" && (node.kind === "text" || isBare)) {
      const message = `This value directly follows the text of ${describePath(previous.field.path.steps)}, so the two cannot be separated.`;
      compilation.refuse(node.origin, { message, hint: "Put a heading or a label between the two." });
    }
    previous = node;
  }
  return previous;
}
