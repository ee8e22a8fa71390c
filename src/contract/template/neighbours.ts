import { type Block, isLabelled, type Slot } from "../layout.js";
import { describePath } from "../place.js";
import type { Template } from "./tokens.js";

/**
 * Refuses two values on lines of their own with nothing between them that a reader could stop at.
 *
 * @returns The slot that the blocks are sure to end with.
 */
export function checkNeighbours(
  blocks: readonly Block[],
  template: Template,
  before?: Slot,
): Slot | undefined {
  let previous = before;
  for (const block of blocks) {
    if (block.kind === "gap" || block.kind === "empty") continue;
    if (block.kind === "each" || block.kind === "if") {
      checkNeighbours(block.otherwise, template, previous);
      const last = checkNeighbours(block.body, template, previous);
      if (block.otherwise.length === 0 || block.kind === "each") previous = last;
      else previous = undefined;
      continue;
    }
    const isBare = block.kind === "line" && block.bullet === "" && !isLabelled(block.pattern);
    if (previous?.kind === "text" && (block.kind === "text" || isBare)) {
      const message = `Nothing ends the text of ${describePath(previous.hole.place.path)} before this value begins.`;
      template.refuse(block.origin, { message, hint: "Put a heading or a label between the two." });
    }
    previous = block;
  }
  return previous;
}
