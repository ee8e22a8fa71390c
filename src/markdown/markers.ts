import type { TextFault } from "../findings/finding.js";
import { didYouMean } from "../findings/nearest.js";
import type { Span } from "../findings/source.js";
import { listOf, shortened } from "../findings/wording.js";
import { linesIn, textBody } from "./body.js";
import { COMMENT_SIGN, type Comment, commentsIn } from "./comments.js";
import { likelyMarker, mayHoldMarker } from "./likely-markers.js";
import { asciiSpelling, describeLookAlike } from "./look-alikes.js";
import { END, markerFault, readWords } from "./marker-words.js";
import type { ScannedText } from "./scan.js";
import { FENCE_SIGN } from "./syntax/fence-lines.js";
import { tableCells } from "./syntax/table-rows.js";
import type { Body, CommentSpelling, FindOptions, Marker, MarkerOption } from "./types.js";

interface MarkerOccurrence {
  readonly span: Span;
  /** For a faulty marker, the kind that was probably meant. Its block is then skipped, and raises no second finding. */
  readonly kind: string;
  readonly spelling: CommentSpelling;
  readonly block: ScannedText;
}

export type ValidMarker = MarkerOccurrence & { readonly marker: Marker; readonly fault?: undefined };
export type FoundMarker = ValidMarker | (MarkerOccurrence & { readonly fault: TextFault });

const LONGEST_MARKER = 4096;
const PREFIX = /^[\s*]*schemark\s*:/i;
/** Most markers are like this: alone on one line, with no quote and nothing that could open or close another comment. */
const PLAIN_MARKER = /^<!-- schemark:[\w ,.:=#$/@-]{1,999} -->$/;
const MARKDOWN_ESCAPE = /\\([!-/:-@[-`{-~])/g;
const FENCE_INSIDE = new RegExp(`\\n[ \\t]*(?:${FENCE_SIGN.source})`);
const FORMS: Record<CommentSpelling, string> = {
  html: "<!-- schemark:KIND TARGET -->",
  mdx: "{/* schemark:KIND TARGET */}",
  link: "[//]: # (schemark:KIND TARGET)",
};

/**
 * The markers in one block of text, and the comments that were certainly meant as markers.
 * @param warnings Receives each comment that only may be a marker. It changes nothing in how the doc is read.
 */
export function markersIn(
  text: string,
  block: ScannedText,
  options: FindOptions,
  warnings: TextFault[],
): FoundMarker[] {
  const written = text.slice(block.span.start, block.span.end);
  if (block.kind === "raw" && PLAIN_MARKER.test(written)) return [plainMarker(written, block, options)];
  const found: FoundMarker[] = [];
  if (!mayHoldMarker(written)) return found;
  for (const body of inlineTextsOf(text, block)) {
    if (!COMMENT_SIGN.test(body.text)) continue;
    for (const comment of commentsIn(body.text)) {
      const marker = readMarker(body, comment, block, options);
      if (marker?.fault?.severity === "warning") warnings.push(marker.fault);
      else if (marker && marker.span.start >= (found.at(-1)?.span.end ?? 0)) found.push(marker);
    }
  }
  return found;
}

/** What `readMarker` would give, without the search for comments and the undoing of margins and escapes. */
function plainMarker(written: string, block: ScannedText, { kinds }: FindOptions): FoundMarker {
  const { span } = block;
  const inDoc = ({ start, end }: Span): Span => ({ start: span.start + start, end: span.start + end });
  const { words } = readWords(written.slice(0, -"-->".length), "<!-- schemark:".length, inDoc);
  const kind = words[0]?.name.text ?? "";
  const fault = kindFault(words, span, kinds);
  if (fault) return { span, kind, spelling: "html", block, fault };
  return { span, kind, spelling: "html", block, marker: toMarker(words, span) };
}

/** The whole block, or each cell of a table, since neither a code span nor a comment reaches into the next cell. */
function inlineTextsOf(text: string, { kind, span, margin }: ScannedText): Body[] {
  if (kind !== "table") return [textBody(text, span, margin)];
  return linesIn(text, span).flatMap(({ content, start }) =>
    tableCells(content).map((cell) =>
      textBody(text, { start: start + cell.start, end: start + cell.end }, margin),
    ),
  );
}

function readMarker(
  body: Body,
  comment: Comment,
  block: ScannedText,
  options: FindOptions,
): FoundMarker | undefined {
  const content = contentOf(body, comment);
  const prefix = PREFIX.exec(content.text)?.[0];
  const { spelling } = comment;
  const span = body.spanInDoc(comment.span);
  const refuse = (kind: string, fault: TextFault): FoundMarker => ({ span, kind, spelling, block, fault });
  if (prefix === undefined) {
    const likely = likelyMarker(content, options);
    return likely && refuse(likely.kind, likely.fault);
  }

  const { words, badQuote } = readWords(content.text, prefix.length, content.spanInDoc);
  const kind = words[0]?.name.text ?? "";
  const isTooLong = comment.content.end - comment.content.start > LONGEST_MARKER;
  if (!comment.isWellFormed || isTooLong || FENCE_INSIDE.test(content.text)) {
    const message = "This marker's comment is not opened and closed as it should be.";
    return refuse(kind, markerFault(span, message, `Write it as ${FORMS[spelling]}`));
  }
  if (badQuote) {
    const message = `The quote in ${shortened(badQuote.text)} is not closed at the end of a word.`;
    return refuse(kind, markerFault(badQuote.span, message, "Close the quote, and put a space after it."));
  }
  const fault = kindFault(words, span, options.kinds);
  return fault ? refuse(kind, fault) : { span, kind, spelling, block, marker: toMarker(words, span) };
}

/** The text between a comment's delimiters, with its escapes undone, and cut off at the length limit for a marker. */
function contentOf(body: Body, { content, hasEscapes }: Comment): Body {
  const raw = body.text.slice(content.start, Math.min(content.end, content.start + LONGEST_MARKER));
  const escapes: number[] = [];
  const dropBackslash = (_: string, character: string, offset: number): string => {
    escapes.push(offset - escapes.length);
    return character;
  };
  const inBody = (offset: number): number =>
    escapes.length === 0
      ? content.start + offset
      : content.start + offset + escapes.findLastIndex((escaped) => escaped < offset) + 1;
  return {
    text: hasEscapes ? raw.replace(MARKDOWN_ESCAPE, dropBackslash) : raw,
    spanInDoc: (span) => body.spanInDoc({ start: inBody(span.start), end: inBody(span.end) }),
  };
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
  const meant = asciiSpelling(kind).text;
  const hint = didYouMean(meant, [...kinds, END]) ?? choices;
  const lookAlike = kinds.includes(meant) || meant === END ? describeLookAlike(kind) : undefined;
  const reason = lookAlike ? `: it has ${lookAlike}` : "";
  return markerFault(kindSpan, `"${shortened(kind)}" is not a kind of marker${reason}.`, hint);
}

function toMarker(words: readonly MarkerOption[], span: Span): Marker {
  const kind = (words[0] as MarkerOption).name;
  const second = words[1];
  if (second === undefined || second.value) return { span, kind, options: words.slice(1) };
  return { span, kind, target: second.name, options: words.slice(2) };
}
