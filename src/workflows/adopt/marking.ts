import { markerWords } from "../../blocks/adopt/proposal.js";
import { blocksOf, isMdx } from "../../blocks/marked.js";
import { applyEdits, type Edit } from "../../findings/edit.js";
import { Source } from "../../findings/source.js";
import { insertMarker, type MarkerSpelling } from "../../markdown/insert-marker.js";
import type { MarkdownRenderer } from "../../markdown/renderers.js";
import type { Match } from "./match.js";
import type { ListingMatch } from "./match-listings.js";

export type AnyMatch = Match | ListingMatch;

type Insertion = AnyMatch & {
  /** The first line of the block, without and with the doc's new markers. */
  readonly lineBefore: number;
  readonly lineAfter: number;
  /** Where the block starts once the markers are in. */
  readonly offsetAfter: number;
};

/** A doc with markers added. */
export interface MarkedDoc {
  readonly before: Source;
  readonly after: Source;
  readonly insertions: readonly Insertion[];
}

/**
 * Adds the markers for one doc's matches. Leaves out any that would not apply to its fence, such as an unclosed
 * one.
 */
export function markDoc(
  before: Source,
  matches: readonly AnyMatch[],
  { refusesComments }: MarkdownRenderer,
): MarkedDoc {
  const spelling = { mdx: isMdx(before.file), refusesComments };
  const marked = withMarkers(before, matches, spelling);
  const governed = new Set(
    blocksOf(marked.after).marked.map(({ fence, listing }) => (fence?.opening ?? listing?.span)?.start),
  );
  const working = marked.insertions.filter(({ offsetAfter }) => governed.has(offsetAfter));
  return working.length === matches.length ? marked : withMarkers(before, working, spelling);
}

function withMarkers(before: Source, matches: readonly AnyMatch[], spelling: MarkerSpelling): MarkedDoc {
  const edits = matches.map((match) => editFor(before, match, spelling));
  const after = new Source(applyEdits(before.text, edits), before.file);
  // Several markers may stand above one block, so its last one says how far it moves.
  const shifts = new Map<number, number>();
  let total = 0;
  for (const [index, { text, span }] of edits.entries()) {
    total += text.length - (span.end - span.start);
    shifts.set(startOf(matches[index] as AnyMatch), total);
  }
  const insertions = matches.map((match): Insertion => {
    const start = startOf(match);
    const added = shifts.get(start) as number;
    return {
      ...match,
      lineBefore: before.positionAt(start).line,
      lineAfter: after.positionAt(start + added).line,
      offsetAfter: start + added,
    };
  });
  return { before, after, insertions };
}

export function startOf(match: AnyMatch): number {
  return ("listing" in match ? match.listing.span : match.fence.opening).start;
}

function editFor({ text }: Source, match: AnyMatch, spelling: MarkerSpelling): Edit {
  if ("listing" in match) return insertMarker(text, match.listing, match.words, spelling);
  const { fence, proposal, replaces } = match;
  if (replaces?.target === undefined) return insertMarker(text, fence, markerWords(proposal), spelling);
  // The target keeps its quotes as written, since they already work in this kind of comment.
  const { kind, target } = replaces;
  const span = { start: kind.span.start, end: target.span.end };
  return { span, text: markerWords(proposal, text.slice(target.span.start, span.end)) };
}
