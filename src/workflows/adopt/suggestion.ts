import { markerWords, type Proposal } from "../../blocks/adopt/proposal.js";
import { counted } from "../../findings/wording.js";
import { targetOf } from "../../schema/target.js";

export interface Suggestion {
  file: string;
  /** The line of the opening fence. */
  line: number;
  /** The marker without the comment around it. */
  marker: string;
  target: string;
  confidence: number;
  /** Set when `generate` will overwrite some of the block, or it fails a newer version of its schema. */
  warning?: string;
  /** Set when the block is added to its schema's examples. */
  lifted?: true;
  /** Set for a table or a list. */
  table?: true;
}

export function suggestionOf(proposal: Proposal, file: string, line: number): Suggestion {
  const { node, confidence, marking, failedSuccessor } = proposal;
  const suggestion = {
    file,
    line,
    marker: `schemark:${markerWords(proposal)}`,
    target: targetOf(node),
    confidence,
  };
  if (marking.kind === "check") {
    if (failedSuccessor === undefined) return suggestion;
    const warning = `This block fails the newer ${targetOf(failedSuccessor)}. If the page is about that version, make it the target.`;
    return { ...suggestion, warning };
  }
  if (marking.isLifted) return { ...suggestion, lifted: true };
  if (marking.differing === 0) return suggestion;
  const warning = `This block differs from the example in ${counted(marking.differing, "value")}, which \`schemark generate\` will overwrite. Use \`check\` if it differs on purpose.`;
  return { ...suggestion, warning };
}
