import { lineBreakIn } from "../basics/lines.js";
import type { TextFault } from "../findings/finding.js";
import { LazyBody, regionLines, textBody } from "./body.js";
import { markerFault } from "./marker-words.js";
import type { FoundMarker } from "./markers.js";
import { CODE_INDENT } from "./syntax/line-kinds.js";
import { nextCellBorder } from "./syntax/table-rows.js";
import type { Region } from "./types.js";

const LONGEST_TAGS = 1000;

/** The region of whole blocks between two markers, or why they cannot hold one. */
export function blockRegion(
  text: string,
  opener: FoundMarker,
  end: FoundMarker,
  mdx: boolean,
): Region | TextFault {
  const { containers, indent } = opener.block.margin;
  if (!standsOutsideText(text, opener)) {
    const message = `The "${opener.kind}" marker has text before it on its line, where its content cannot stand.`;
    return markerFault(opener.span, message, "Put the marker on a line of its own.");
  }
  if (end.block.margin.containers[containers.length - 1] !== containers.at(-1)) {
    const message = `The list item, quote or admonition of this "${opener.kind}" marker ends before its "schemark:end".`;
    return markerFault(
      opener.span,
      message,
      "Give both markers, and every line between them, the same indent and prefix.",
    );
  }
  const between = { start: opener.span.end, end: end.span.start };
  const body = new LazyBody(() => regionLines(text, between, opener.block.margin), opener.span);
  // Under an HTML tag a marker may have any indent. Its content cannot: after a blank line, four spaces make it code.
  const margin = { containers, indent: mdx || indent < CODE_INDENT ? indent : 0 };
  return { inline: false, body, layout: { margin, between, inTable: false } };
}

/** Whether a marker is first on its line, or follows only tags and comments, as in `<details><!-- schemark:… -->`. */
function standsOutsideText(text: string, { span, block }: FoundMarker): boolean {
  if (span.start === block.span.start) return true;
  return (
    block.kind !== "paragraph" &&
    text[block.span.start] === "<" &&
    span.start - block.span.start < LONGEST_TAGS
  );
}

/** The region between two markers in one sentence, or why they cannot hold one. */
export function inlineRegion(text: string, opener: FoundMarker, end: FoundMarker): Region | TextFault {
  const { margin, kind, span } = opener.block;
  if (opener.spelling === "link" || (opener.spelling === "html" && opener.span.start === span.start)) {
    const message = `The "${opener.kind}" marker starts a line, so Markdown would not read that line as a sentence.`;
    return markerFault(
      opener.span,
      message,
      "Put a word before the marker, and write it as an HTML or MDX comment.",
    );
  }
  const between = { start: opener.span.end, end: end.span.start };
  const inTable = kind === "table";
  if (end.block !== opener.block || (inTable && leavesCell(text.slice(between.start, between.end)))) {
    const message = `The "${opener.kind}" marker has no "schemark:end" in the same ${inTable ? "cell" : "paragraph"}.`;
    return markerFault(opener.span, message, 'Put "schemark:end" right after the value, on the same line.');
  }
  return { inline: true, body: textBody(text, between, margin), layout: { margin, between, inTable } };
}

function leavesCell(text: string): boolean {
  return nextCellBorder(text) !== undefined || lineBreakIn(text) !== undefined;
}
