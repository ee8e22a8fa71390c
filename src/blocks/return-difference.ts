import type { Codec, MarkdownReading } from "../contract/types.js";
import { differences } from "../data/compare.js";
import type { Json } from "../data/json.js";
import { parentPointer } from "../data/pointer.js";
import { preview } from "../data/print.js";
import { CODES } from "../findings/codes.js";
import type { TextFault } from "../findings/finding.js";
import type { Span } from "../findings/source.js";
import { matchingSpan } from "../markdown/compare/matching-span.js";
import { excerpt, NOTHING } from "../markdown/compare/pieces.js";
import { fencedDifference } from "../markdown/compare.js";
import type { TextDifference } from "../markdown/types.js";

const QUOTED_TEXT = /".*"/s;
const HINT =
  "It looks the same in Markdown, but `parse` reads it differently. Run `schemark generate`. " +
  "If Prettier made the change, put a `prettier-ignore` comment above the fence.";

/**
 * Compares a fence with the rendered example or blank template that it should hold. They must be the same Markdown,
 * and `parse` must read the same from both: `*x*` and `_x_` look alike, but are two different strings.
 */
export function returnDifference(codec: Codec, expected: string, found: string): TextDifference | undefined {
  if (expected === found) return undefined;
  const asMarkdown = fencedDifference(expected, found);
  if (asMarkdown) return asMarkdown;
  const returns = returnsIn(codec, expected);
  for (const span of returns) {
    const { start, end } =
      returns.length === 1 ? { start: 0, end: found.length } : matchingSpan(expected, span, found);
    const difference = parsedDifference(codec, expected.slice(span.start, span.end), found.slice(start, end));
    if (difference === undefined) continue;
    const inFound = { start: start + difference.span.start, end: start + difference.span.end };
    return { ...difference, span: inFound, hint: HINT };
  }
  return undefined;
}

/** A blank of all variants holds one return for each, and `parse` takes only one at a time. */
function returnsIn(codec: Codec, text: string): Span[] {
  const blankEnds = codec.variants.flatMap((variant) => {
    const blank = `${codec.blank(variant)}\n`;
    return text.includes(blank) ? text.indexOf(blank) + blank.length : [];
  });
  const starts = [...new Set([0, ...blankEnds])].sort((left, right) => left - right);
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? text.length }));
}

/** An example parses to data. A blank does not, but it must be refused for the same placeholders. */
function parsedDifference(codec: Codec, expected: string, found: string): TextDifference | undefined {
  const wanted = codec.parse(expected, { partial: true });
  const present = codec.parse(found, { partial: true });
  const added = unmatchedError(present, wanted)?.span;
  if (added) {
    const original = matchingSpan(found, added, expected);
    return { span: added, expected: excerpt(expected, original), found: excerpt(found, added) };
  }
  const lost = unmatchedError(wanted, present)?.span;
  if (lost) {
    const span = matchingSpan(expected, lost, found);
    return { span, expected: excerpt(expected, lost), found: excerpt(found, span) };
  }
  if (!wanted.document || !present.document) return undefined;
  const [first] = differences(wanted.document.value, present.document.value);
  if (first === undefined) return undefined;
  const shown = (value: Json | undefined): string => (value === undefined ? NOTHING : preview(value));
  const pointer = first.kind === "missing" ? parentPointer(first.pointer) : first.pointer;
  const span = present.document.locate(pointer, "value");
  return { span, expected: shown(first.expected), found: shown(first.found) };
}

/** The first error of one reading that the other reading lacks. */
function unmatchedError(reading: MarkdownReading, other: MarkdownReading): TextFault | undefined {
  // A placeholder may be restyled as long as it is still known as one, so the text that a message quotes is left out.
  const keyOf = ({ message }: TextFault): string => message.replace(QUOTED_TEXT, "");
  const unused = errorsOf(other).map(keyOf);
  for (const error of errorsOf(reading)) {
    const index = unused.indexOf(keyOf(error));
    if (index === -1) return error;
    unused.splice(index, 1);
  }
  return undefined;
}

function errorsOf({ faults }: MarkdownReading): TextFault[] {
  return faults.filter(({ code, severity = CODES[code].severity }) => severity === "error");
}
