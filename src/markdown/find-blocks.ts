import { countOf } from "../basics/search.js";
import type { TextFault } from "../findings/finding.js";
import type { Span } from "../findings/source.js";
import { MARKER_OPENER } from "./comments.js";
import { tooDeepFault } from "./hazard.js";
import { lostClosers } from "./lost-closers.js";
import { markerFault } from "./marker-words.js";
import { markersIn } from "./markers.js";
import { type FenceOrMarker, Pairing } from "./pairing.js";
import { scanBlocks } from "./scan.js";
import { frontMatterEnd } from "./syntax/line-kinds.js";
import type { DocBlocks, FindOptions } from "./types.js";

const OPENING_MARKER = new RegExp(MARKER_OPENER, "gi");
/** A fence's run or a comment's opener. */
const BLOCK_SIGN = /`{3,}|~{3,}|<!--|\{\/\*|\[\/\/\]:/g;
/** Limits the memory that one doc's blocks can take. */
const MOST_SIGNS = 200_000;
const TOO_MANY: TextFault = {
  code: "limit-exceeded",
  span: { start: 0, end: 0 },
  message: "The doc has more than 200,000 fence lines and comments.",
  hint: "Split it, or leave it out in the config.",
};

/** Finds a doc's fences and markers, and pairs each marker with its fence or region. */
export function findBlocks(text: string, options: FindOptions): DocBlocks {
  if (text.length > MOST_SIGNS && countOf(BLOCK_SIGN, text) > MOST_SIGNS)
    return { marked: [], unmarked: [], faults: [TOO_MANY] };
  const scan = scanBlocks(text, options.mdx);
  if (scan.tooDeep) return { marked: [], unmarked: [], faults: [tooDeepFault(scan.tooDeep)] };
  const warnings = [...scan.indentedMarkers.map(indentedTooFar), ...inFrontMatter(text)];
  const items: FenceOrMarker[] = [];
  for (const block of scan.blocks) {
    if (block.kind === "fence") items.push(block);
    else for (const marker of markersIn(text, block, options, warnings)) items.push(marker);
  }
  const { marked, unmarked, faults } = new Pairing(text, items, lostClosers(text, scan), options).pair();
  return { marked, unmarked, faults: faults.concat(warnings) };
}

/** Front matter may quote a marker on purpose, so this is a warning. But a doc may also start with `---` as a rule. */
function inFrontMatter(text: string): TextFault[] {
  const end = frontMatterEnd(text);
  if (end === 0) return [];
  const message = "This marker is inside the front matter, so it checks nothing.";
  const hint = "Move it below the closing `---`. If the first line is meant as a rule, write it as `***`.";
  return Array.from(text.slice(0, end).matchAll(OPENING_MARKER), ({ index, 0: marker }) => ({
    ...markerFault({ start: index, end: index + marker.length }, message, hint),
    severity: "warning",
  }));
}

/** Only a warning, since the doc may be showing what a marker looks like. */
function indentedTooFar(span: Span): TextFault {
  const message = "This marker is indented so far that Markdown reads it as code, so it checks nothing.";
  const hint =
    "Indent it, and its block, no further than the text above. To show a marker, put it in a fence.";
  return { ...markerFault(span, message, hint), severity: "warning" };
}
