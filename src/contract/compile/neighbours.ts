import { describePath } from "../template/data-path.js";
import { isLabelled, type TemplateElement, type TemplateNode } from "../template/elements.js";
import type { Compilation } from "./tokens.js";

/**
 * Refuses two values on lines of their own with nothing between them that a reader could stop at.
 *
 * @returns The slot that the blocks are sure to end with.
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
      const message = `Nothing ends the text of ${describePath(previous.field.path.steps)} before this value begins.`;
      compilation.refuse(node.origin, { message, hint: "Put a heading or a label between the two." });
    }
    previous = node;
  }
  return previous;
}
