import { matchesAt } from "../basics/search.js";
import type { Span } from "../findings/source.js";
import type { ScannedFence } from "./fences.js";
import type { Scan } from "./scan.js";

const TEXT_ON_NEXT_LINE = /[ \t]*(?:\r\n?|\n)[ \t>]*[^\s>]/y;
const BLANK_LINE = /(?:\n|\r(?!\n))[ \t>]*[\r\n]/;

/**
 * The fences that seem to have lost their closer, each with the line that was meant to open a later fence.
 *
 * Usually that line has a language and lies inside. A bare one closes the fence instead, and turns the bare fences
 * after it inside out, until one of them is left unclosed or swallows an opener. That trail is followed back.
 */
export function lostClosers(text: string, { blocks }: Scan): Map<ScannedFence, Span> {
  const lost = new Map<ScannedFence, Span>();
  let insideOutRun: string | undefined;
  for (let index = blocks.length - 1; index >= 0; index--) {
    const fence = blocks[index];
    if (fence?.kind !== "fence") continue;
    const { run, closing } = fence.layout;
    const borrowsCloser = insideOutRun === run && closerLooksLikeOpener(text, fence);
    const opener = fence.innerOpening ?? (borrowsCloser ? closing : undefined);
    if (opener) lost.set(fence, opener);
    const isBroken = opener !== undefined || closing === undefined;
    const isBare = isBroken && text.slice(fence.opening.start, fence.opening.end).trimEnd() === run;
    insideOutRun = isBare ? run : undefined;
  }
  return lost;
}

function closerLooksLikeOpener(text: string, { opening, layout }: ScannedFence): boolean {
  if (layout.closing === undefined || !matchesAt(TEXT_ON_NEXT_LINE, text, layout.closing.end)) return false;
  return BLANK_LINE.test(text.slice(opening.end, layout.inside.end));
}
