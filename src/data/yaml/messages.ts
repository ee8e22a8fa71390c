import { type Document, type ErrorCode, isCollection, isScalar, visit, type YAMLError } from "yaml";
import { indentAt, lineEndAt, lineStartAt } from "../../basics/lines.js";
import type { TextFault } from "../../findings/finding.js";
import type { Span } from "../../findings/source.js";
import { shortened } from "../../findings/wording.js";
import { syntaxFault } from "../faults.js";
import { isOwnTag } from "./tags.js";

const QUOTE_IT = "If this is text, put it in quotes.";
const LINE_UP = "Indent it exactly as far as the keys or items that it belongs with.";
const NOT_A_PAIR = {
  message: 'Expected "key: value" on this line.',
  hint: 'Put ": " after the key, or correct the indentation.',
};

/** What to do about each of the library's errors, and a plainer message where the library's uses terms of YAML's grammar. */
const WORDING: Partial<Record<ErrorCode, { message?: string; hint: string }>> = {
  TAB_AS_INDENT: { message: "YAML does not allow a tab as indentation.", hint: "Indent with spaces." },
  BAD_INDENT: { message: "This line does not line up with the ones above it.", hint: LINE_UP },
  BLOCK_AS_IMPLICIT_KEY: {
    message: 'A value without quotes cannot hold ": ".',
    hint: "Put the value in quotes, or start the inner key on a line of its own.",
  },
  MULTILINE_IMPLICIT_KEY: NOT_A_PAIR,
  BAD_SCALAR_START: { message: "A value without quotes cannot start with this character.", hint: QUOTE_IT },
  BAD_DQ_ESCAPE: { hint: "Double the backslash, or use single quotes." },
  BLOCK_IN_FLOW: {
    message: "Indented members cannot stand between brackets.",
    hint: "Add the missing comma or bracket, or put the text in quotes.",
  },
  MISSING_CHAR: { hint: "Add what is missing, or put the text in quotes." },
  UNEXPECTED_TOKEN: {
    message: "This does not continue the value, list or mapping before it.",
    hint: "Correct the indentation, or put the whole value in quotes.",
  },
};

// The library has one code for several of these, so only its words tell them apart.
const UNCLOSED = /^Missing closing|must (?:be sufficiently indented and )?end with a/;
const KEY_WITHOUT_VALUE = /^Implicit map keys need to be followed/;
const CLOSERS: Readonly<Record<string, string>> = { "[": "]", "{": "}", '"': '"', "'": "'" };

/** A document's first syntax error, since it causes most later ones. If there is none, each tag that has no JSON meaning. */
export function yamlFaults(document: Document.Parsed, text: string, ownTags: boolean): TextFault[] {
  if (document.errors.length > 0) return [firstError(document, text)];
  return document.warnings
    .filter(({ code }) => code === "TAG_RESOLVE_FAILED" || code === "BAD_COLLECTION_TYPE")
    .filter(({ pos }) => text.slice(...pos) !== "!!merge" && !(ownTags && isOwnTag(text.slice(...pos))))
    .map(({ pos: [start, end] }) => {
      const message = `The tag ${shortened(text.slice(start, end), 40)} gives this value no meaning that JSON has.`;
      return syntaxFault(onOneLine(text, start, end), message, `Remove the tag. ${QUOTE_IT}`);
    });
}

function firstError(document: Document.Parsed, text: string): TextFault {
  const first = document.errors.reduce((best, error) => (error.pos[0] < best.pos[0] ? error : best));
  const better = UNCLOSED.test(first.message)
    ? unclosed(document, first, text)
    : overIndented(document, first, text);
  if (better !== undefined) return better;
  const wording = KEY_WITHOUT_VALUE.test(first.message) ? NOT_A_PAIR : WORDING[first.code];
  const { message = `${shortened(first.message, 120)}.`, hint = "Correct the YAML at the place shown." } =
    wording ?? {};
  return syntaxFault(onOneLine(text, first.pos[0], first.pos[1]), message, hint);
}

/** The library blames the place where it gave up; the author needs the quote or bracket that was left open. */
function unclosed(document: Document.Parsed, error: YAMLError, text: string): TextFault | undefined {
  let opener: number | undefined;
  visit(document, (_, node) => {
    if (!(isScalar(node) || isCollection(node)) || !node.range || node.range[0] >= error.pos[0]) return;
    const [start, end] = node.range;
    const closer = CLOSERS[text[start] as string];
    const isClosed = end - start > 1 && text[end - 1] === closer;
    if (closer !== undefined && !isClosed && (isScalar(node) || node.flow)) opener = start;
  });
  if (opener === undefined) return undefined;
  const sign = text[opener] as string;
  const hint = `Add the closing ${CLOSERS[sign]}, and indent any lines before it.`;
  return syntaxFault({ start: opener, end: opener + 1 }, `This ${sign} is never closed.`, hint);
}

/** A key indented too far reads as the rest of the value above it, and the library blames that value. */
function overIndented(document: Document.Parsed, first: YAMLError, text: string): TextFault | undefined {
  if (first.code !== "BLOCK_AS_IMPLICIT_KEY") return undefined;
  const key = document.errors.find(
    ({ code, pos }) => code === "MULTILINE_IMPLICIT_KEY" && pos[0] === first.pos[0],
  );
  if (key === undefined) return undefined;
  const end = Math.min(key.pos[1], text.length);
  const start = lineStartAt(text, end) + indentAt(text, end).length;
  const hint = `${LINE_UP} If it continues the text above, put that in quotes.`;
  return syntaxFault(
    onOneLine(text, start, end),
    "This key is indented further than the one above it.",
    hint,
  );
}

function onOneLine(text: string, from: number, to: number): Span {
  const start = Math.min(from, text.length);
  return { start, end: Math.max(start, Math.min(to, lineEndAt(text, start))) };
}
