import { matchesAt } from "../basics/search.js";
import type { Span } from "../findings/source.js";
import type { ScannedFence } from "./fences.js";
import type { Scan } from "./scan.js";

const TEXT_ON_NEXT_LINE = /[ \t]*(?:\r\n?|\n)[ \t>]*[^\s>]/y;
const BLANK_LINE = /(?:\n|\r(?!\n))[ \t>]*[\r\n]/;

/**
 * Finds the fences whose author forgot the closing line. Maps each to the line that was meant to open a later fence.
 *
 * That line usually has a language, as in `~~~json`, so it lies inside the unclosed fence and is easy to see.
 * If it is a bare `~~~`, Markdown takes it for the closer. From there on, each bare closer opens a fence and each bare
 * opener closes one, until some fence is never closed or holds a `~~~json`. So this walks the fences backwards: a bare
 * fence that is broken like that casts doubt on the fence before it.
 */
export function lostClosers(text: string, { blocks }: Scan): Map<ScannedFence, Span> {
  const lost = new Map<ScannedFence, Span>();
  let runOfBrokenFence: string | undefined;
  for (let index = blocks.length - 1; index >= 0; index--) {
    const fence = blocks[index];
    if (fence?.kind !== "fence") continue;
    const { run, closing } = fence.layout;
    const borrowsCloser = runOfBrokenFence === run && closerLooksLikeOpener(text, fence);
    const opener = fence.innerOpening ?? (borrowsCloser ? closing : undefined);
    if (opener) lost.set(fence, opener);
    const isBroken = opener !== undefined || closing === undefined;
    const isBare = isBroken && text.slice(fence.opening.start, fence.opening.end).trimEnd() === run;
    runOfBrokenFence = isBare ? run : undefined;
  }
  return lost;
}

/** Text follows the closing line directly, and the fence holds a blank line, as prose between two fences would. */
function closerLooksLikeOpener(text: string, { opening, layout }: ScannedFence): boolean {
  if (layout.closing === undefined || !matchesAt(TEXT_ON_NEXT_LINE, text, layout.closing.end)) return false;
  return BLANK_LINE.test(text.slice(opening.end, layout.inside.end));
}
