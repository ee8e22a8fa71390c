import type { Document, ErrorCode, YAMLError } from "yaml";
import type { TextFault } from "../../findings/finding.js";
import { shortened } from "../../findings/wording.js";
import { syntaxFault } from "../faults.js";
import { lineEndAt } from "../lines.js";

const QUOTE_IT = "If this is text, put it in quotes.";
const LINE_UP = "Indent it exactly as far as its siblings, and check the line above.";

/** What to do about each of the library's errors, and a plainer message where its own needs YAML's grammar. */
const WORDING: Partial<Record<ErrorCode, { message?: string; hint: string }>> = {
  TAB_AS_INDENT: { message: "YAML does not allow a tab as indentation.", hint: "Indent with spaces." },
  BAD_INDENT: { hint: "Line it up with its siblings, and close any bracket that is still open." },
  BLOCK_AS_IMPLICIT_KEY: {
    message: "This value runs into another key.",
    hint: 'Put the value in quotes if it holds ": ", or line the next key up with its siblings.',
  },
  MULTILINE_IMPLICIT_KEY: {
    message: 'Expected "key: value" on this line.',
    hint: 'Put ": " after the key, or correct the indentation.',
  },
  BAD_SCALAR_START: { hint: QUOTE_IT },
  BAD_DQ_ESCAPE: { hint: "Double the backslash, or use single quotes." },
  BLOCK_IN_FLOW: { hint: "Add the missing comma or bracket, or put the text in quotes." },
  MISSING_CHAR: { hint: "Add what is missing, or put the text in quotes." },
  UNEXPECTED_TOKEN: { hint: `${LINE_UP} ${QUOTE_IT}` },
};

/** A document's first syntax error, since later ones are mostly its echoes; else each tag that has no JSON meaning. */
export function yamlFaults(document: Document.Parsed, text: string): TextFault[] {
  if (document.errors.length > 0) {
    const first = document.errors.reduce((best, error) => (error.pos[0] < best.pos[0] ? error : best));
    const { message, hint = "Correct the YAML at the place shown." } = WORDING[first.code] ?? {};
    return [syntaxFault(spanOf(first, text), message ?? `${shortened(first.message, 120)}.`, hint)];
  }
  return document.warnings
    .filter(({ code }) => code === "TAG_RESOLVE_FAILED" || code === "BAD_COLLECTION_TYPE")
    .map((warning) => {
      const tag = shortened(text.slice(warning.pos[0], warning.pos[1]), 40);
      const message = `The tag ${tag} gives this value no meaning that JSON has.`;
      return syntaxFault(spanOf(warning, text), message, `Remove the tag. ${QUOTE_IT}`);
    });
}

function spanOf({ pos }: YAMLError, text: string): TextFault["span"] {
  const start = Math.min(pos[0], text.length);
  return { start, end: Math.max(start, Math.min(pos[1], lineEndAt(text, start))) };
}
