import { indentAt, lineBreakIn, lineStartAt } from "../../basics/lines.js";

// A member's lead is the text before it: line breaks, comments and indentation.

/** A lead less its comments and blank lines. */
export function spacingOf(lead: string): string {
  return (lineBreakIn(lead) ?? "") + indentAt(lead, lead.length);
}

/** The comment lines of a lead, which stay when its member is removed. */
export function commentLinesOf(lead: string): string {
  return lead.slice(0, lineStartAt(lead, lead.length)).trimEnd();
}
