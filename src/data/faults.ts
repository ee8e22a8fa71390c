import type { TextFault } from "../findings/finding.js";
import { MAX_DEPTH } from "../findings/limits.js";
import type { Span } from "../findings/source.js";
import { shortened } from "../findings/wording.js";

/** A text with this many syntax errors is probably not data at all, so no more are reported. */
export const MAX_FAULTS = 100;
const DUPLICATE_HINT = "Remove or rename one of the two.";
const SECOND_LITERAL_HINT = "Pick one with `document=N` in the marker, or give each its own block.";

export function syntaxFault(span: Span, message: string, hint: string): TextFault {
  return { code: "data-syntax", span: { start: span.start, end: span.end }, message, hint };
}

export function limitFault(span: Span, message: string, hint: string): TextFault {
  return { ...syntaxFault(span, message, hint), code: "limit-exceeded" };
}

export function tooDeep(span: Span): TextFault {
  return limitFault(span, `The data is nested more than ${MAX_DEPTH} levels deep.`, "Flatten the data.");
}

export function numberOutOfRange(span: Span, spelling: string): TextFault {
  const message = `The number ${shortened(spelling, 40)} is too large or too small to be read exactly.`;
  return limitFault(span, message, "Put it in quotes to make it a string.");
}

export function duplicateKey(span: Span, key: string): TextFault {
  const message = `The key ${JSON.stringify(shortened(key, 40))} appears twice in one object.`;
  return syntaxFault(span, message, DUPLICATE_HINT);
}

export function isDuplicateKey({ hint }: TextFault): boolean {
  return hint === DUPLICATE_HINT;
}

export function secondLiteral(start: number): TextFault {
  const message = "A second object or array starts here, so it is not clear which one to check.";
  return syntaxFault({ start, end: start + 1 }, message, SECOND_LITERAL_HINT);
}

export function isSecondLiteral({ hint }: TextFault): boolean {
  return hint === SECOND_LITERAL_HINT;
}

export function unreadBody(span: Span): TextFault {
  return {
    code: "block-unchecked",
    span,
    message: "This body cannot be read, so it was not checked.",
    hint: "Write it out after one `-d`, move its command to another block, or pick the others with `document=N`.",
  };
}

export function noData(): TextFault {
  return syntaxFault({ start: 0, end: 0 }, "There is no data here.", "Write a value, such as {}.");
}

/** Thrown to stop a parser at a limit, so that it does not read the rest of the input. */
export class ReadingStopped extends Error {
  constructor(readonly fault: TextFault) {
    super(fault.message);
  }
}
