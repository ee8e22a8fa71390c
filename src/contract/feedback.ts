import { LINE_END } from "../basics/lines.js";
import { CODES } from "../findings/codes.js";
import { type Finding, isError } from "../findings/finding.js";
import { counted } from "../findings/wording.js";

const MOST_FAULTS = 20;

/** A short message for the author of a return: each fault with what was found, then the blank to fill in. */
export function feedback(findings: readonly Finding[], blank: string): string {
  const errors = findings.filter(isError);
  if (errors.length === 0) return "The return was accepted.\n";
  const more = errors.length - MOST_FAULTS;
  return [
    `The return was not accepted. It has ${counted(errors.length, "fault")}:`,
    "",
    ...errors.slice(0, MOST_FAULTS).map(describe),
    ...(more > 0 ? [`- And ${more} more.`] : []),
    "",
    "Send the whole return again, once, in this form, with every placeholder filled in:",
    "",
    blank,
  ].join("\n");
}

function describe({ line, message, found, expected, hint, code }: Finding): string {
  const isSaid = (text: string): boolean => message.includes(text) || hint.includes(text);
  const sentences = [
    line === undefined ? message : `Line ${line}: ${message}`,
    found !== undefined && !isSaid(found) && `Found: ${found}.`,
    expected !== undefined && code !== "rule-failed" && !isSaid(expected) && `Expected: ${expected}.`,
    // A rule's message already says what to do, so the general hint is left out.
    hint !== CODES["rule-failed"].remedy && hint,
  ];
  return `- ${sentences.filter(Boolean).join(" ").replace(LINE_END, " ")}`;
}
