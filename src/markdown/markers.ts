import type { TextFault } from "../findings/finding.js";
import { didYouMean, editDistance } from "../findings/nearest.js";
import type { Span } from "../findings/source.js";
import { listOf, shortened } from "../findings/wording.js";
import { textBody } from "./body.js";
import { type Comment, commentsIn } from "./comments.js";
import { readWords } from "./marker-words.js";
import type { ScannedText } from "./scan.js";
import type { Body, Marker, MarkerOption, Spelling } from "./types.js";

export const END = "end";

interface Surroundings {
  readonly span: Span;
  /** For a faulty marker, what it seems to be, so that one slip is one finding. */
  readonly kind: string;
  readonly spelling: Spelling;
  readonly block: ScannedText;
}

export type SoundMarker = Surroundings & { readonly marker: Marker; readonly fault?: undefined };
export type FoundMarker = SoundMarker | (Surroundings & { readonly fault: TextFault });

const LONGEST_MARKER = 4096;
/** A quick test for our name: two slips in it leave at least one of these pieces whole. */
const PART_OF_NAME = /sch|ema|rk/i;
const PREFIX = /^[\s*]*schemark\s*:/i;
/** A word much like ours and then a kind, at the start of any line of a comment. */
const NEAR_PREFIX =
  /^[^\w\n`<{[]{0,9}([a-z]{6,11})([ \t]{0,3}:[ \t]{0,3}|[ \t\-_./;=]{1,3})([a-z-]{1,20})(?!\S)/gim;
/** Close to our name, but words in their own right, which other tools' comments use. */
const NOT_SLIPS = new Set(["schema", "schemas", "schemata"]);
const MARKDOWN_ESCAPE = /\\([!-/:-@[-`{-~])/g;
const FENCE_INSIDE = /\n[ \t]*(?:```|~~~)/;
const FORMS: Record<Spelling, string> = {
  html: "<!-- schemark:KIND TARGET -->",
  mdx: "{/* schemark:KIND TARGET */}",
  link: "[//]: # (schemark:KIND TARGET)",
};

export function markerFault(span: Span, message: string, hint: string): TextFault {
  return { code: "marker-invalid", span, message, hint };
}

/** The markers, and the comments that are nearly markers, in one block of text. */
export function markersIn(text: string, block: ScannedText, kinds: readonly string[]): FoundMarker[] {
  const found: FoundMarker[] = [];
  for (const body of partsOf(text, block)) {
    if (!PART_OF_NAME.test(body.text)) continue;
    for (const comment of commentsIn(body.text)) {
      const marker = readMarker(body, comment, block, kinds);
      if (marker && marker.span.start >= (found.at(-1)?.span.end ?? 0)) found.push(marker);
    }
  }
  return found;
}

const TABLE_CELL = /(?:[^|\\\r\n]|\\.?)+/g;

/** A code span cannot reach from one cell of a table to another. */
function partsOf(text: string, { kind, span, margin }: ScannedText): Body[] {
  if (kind !== "table") return [textBody(text, span, margin)];
  return Array.from(text.slice(span.start, span.end).matchAll(TABLE_CELL), (cell) => {
    const start = span.start + cell.index;
    return textBody(text, { start, end: start + cell[0].length }, margin);
  });
}

function readMarker(
  body: Body,
  comment: Comment,
  block: ScannedText,
  kinds: readonly string[],
): FoundMarker | undefined {
  const content = contentOf(body, comment);
  const prefix = PREFIX.exec(content.text)?.[0];
  const { spelling } = comment;
  const span = body.spanInDoc(comment.span);
  const refuse = (kind: string, fault: TextFault): FoundMarker => ({ span, kind, spelling, block, fault });
  if (prefix === undefined) {
    const slip = nearMarker(content, kinds);
    return slip && refuse(slip.kind, slip.fault);
  }

  const { words, badQuote } = readWords(content.text, prefix.length, content.spanInDoc);
  const kind = words[0]?.name.text ?? "";
  const isTooLong = comment.content.end - comment.content.start > LONGEST_MARKER;
  if (!comment.isSound || isTooLong || FENCE_INSIDE.test(content.text)) {
    const message = "This marker's comment is not opened and closed as it should be.";
    return refuse(kind, markerFault(span, message, `Write it as ${FORMS[spelling]}`));
  }
  if (badQuote) {
    const message = `The quote in ${shortened(badQuote.text)} is not closed at the end of a word.`;
    return refuse(kind, markerFault(badQuote.span, message, "Close the quote, and put a space after it."));
  }
  const fault = kindFault(words, span, kinds);
  return fault ? refuse(kind, fault) : { span, kind, spelling, block, marker: toMarker(words, span) };
}

/** A comment's own text. Only its start is read when it is far too long for a marker. */
function contentOf(body: Body, { content, hasEscapes }: Comment): Body {
  const raw = body.text.slice(content.start, Math.min(content.end, content.start + LONGEST_MARKER));
  const escapes: number[] = [];
  const dropBackslash = (_: string, character: string, offset: number): string => {
    escapes.push(offset - escapes.length);
    return character;
  };
  const inBody = (offset: number): number =>
    content.start + offset + escapes.findLastIndex((escaped) => escaped < offset) + 1;
  return {
    text: hasEscapes ? raw.replace(MARKDOWN_ESCAPE, dropBackslash) : raw,
    spanInDoc: (span) => body.spanInDoc({ start: inBody(span.start), end: inBody(span.end) }),
  };
}

function nearMarker(content: Body, kinds: readonly string[]): { kind: string; fault: TextFault } | undefined {
  for (const match of content.text.matchAll(NEAR_PREFIX)) {
    const [whole, name = "", separator = "", word = ""] = match;
    const kind = word.toLowerCase();
    if (kind !== END && !kinds.includes(kind)) continue;
    const hasColon = separator.includes(":");
    // Further down a comment, words without the colon are prose.
    if (!hasColon && content.text.slice(0, match.index).trim() !== "") continue;
    const slips = editDistance(name.toLowerCase(), "schemark");
    if (slips > (hasColon ? 2 : 0) || NOT_SLIPS.has(name.toLowerCase())) continue;
    const written = whole.trimStart();
    const end = match.index + whole.length;
    const span = content.spanInDoc({ start: end - written.length, end });
    const message = `"${written}" looks like a marker, but is not one as it stands.`;
    return { kind, fault: markerFault(span, message, `Start the comment with "schemark:${kind}".`) };
  }
  return undefined;
}

function kindFault(
  words: readonly MarkerOption[],
  span: Span,
  kinds: readonly string[],
): TextFault | undefined {
  const [first, second] = words;
  if (first?.name.text === END && first.value === undefined) {
    return second && markerFault(second.name.span, '"schemark:end" takes no other words.', "Remove them.");
  }
  if (first && first.value === undefined && kinds.includes(first.name.text)) return undefined;
  const choices = `Use one of ${listOf(kinds, "or")}.`;
  if (first === undefined) return markerFault(span, "This marker has no kind.", choices);
  const { text: kind, span: kindSpan } = first.name;
  if (first.value)
    return markerFault(kindSpan, `"${kind}=" stands where the marker's kind should be.`, choices);
  const hint = didYouMean(kind, [...kinds, END]) ?? choices;
  return markerFault(kindSpan, `"${shortened(kind)}" is not a kind of marker.`, hint);
}

function toMarker(words: readonly MarkerOption[], span: Span): Marker {
  const kind = (words[0] as MarkerOption).name;
  const second = words[1];
  if (second === undefined || second.value) return { span, kind, options: words.slice(1) };
  return { span, kind, target: second.name, options: words.slice(2) };
}
