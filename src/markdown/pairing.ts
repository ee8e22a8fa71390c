import { matchAt } from "../basics/search.js";
import type { TextFault } from "../findings/finding.js";
import { nearest } from "../findings/nearest.js";
import { Source, type Span } from "../findings/source.js";
import { fenceBody } from "./body.js";
import type { ScannedFence } from "./fences.js";
import { END, markerFault } from "./marker-words.js";
import type { FoundMarker, ValidMarker } from "./markers.js";
import { blockRegion, inlineRegion } from "./regions.js";
import { headingRuns } from "./sections.js";
import { plainTableAfter, tablesAndLists } from "./tables-and-lists.js";
import type { DocBlocks, Fence, FindOptions, Listing, MarkedBlock } from "./types.js";

export type FenceOrMarker = ScannedFence | FoundMarker;

const LANGUAGE = /^(?:\{[ \t]*\.)?([^\s,{}]*)/;
/** What may stand between a marker and its fence: prefixes of containers, and other tools' comments. */
const FILLER =
  /[\s>]+|(?:[-+*]|\d{1,9}[.)])[ \t]|<!--[\s\S]*?-->|\{[ \t]*\/[*_][\s\S]*?[*_]\/[ \t]*\}|\[\/\/\]:.*/y;
const MOST_STACKED = 50;
const MARKER_SIGN = /(?:<!--|\/\*|[("'])[-\s]{0,99}schemark ?:/i;

function isFence(item: FenceOrMarker | undefined): item is ScannedFence {
  return item !== undefined && "layout" in item;
}

/** Walks a doc's fences and markers in order, and pairs each marker with its fence or region. */
export class Pairing {
  private readonly marked: MarkedBlock[] = [];
  private readonly unmarked: Fence[] = [];
  private readonly faults: TextFault[] = [];
  private readonly source: Source;
  /** The next item to handle. */
  private index = 0;
  /** The doc's tables and lists by their starts, found only if a marker needs one. */
  private listings: Map<number, Listing> | undefined;
  /** The same for its runs of headings. */
  private runs: Map<number, Listing> | undefined;

  constructor(
    private readonly text: string,
    private readonly items: readonly FenceOrMarker[],
    private readonly lost: ReadonlyMap<ScannedFence, Span>,
    private readonly options: FindOptions,
  ) {
    this.source = new Source(text);
  }

  pair(): DocBlocks {
    while (this.index < this.items.length) {
      const item = this.items[this.index++] as FenceOrMarker;
      if (!isFence(item)) this.takeMarker(item);
      else if (!this.reportHiddenMarkers(item)) this.unmarked.push(this.toFence(item));
    }
    return { marked: this.marked, unmarked: this.unmarked, faults: this.faults };
  }

  private takeMarker(found: FoundMarker): void {
    if (found.fault) {
      this.faults.push(found.fault);
      this.skipBlockOf(found);
    } else if (found.kind === END) {
      const hint = "Remove it, or put back the marker that it closed.";
      this.faults.push(markerFault(found.span, 'This "schemark:end" closes no region.', hint));
    } else if (this.options.scopeOf(found.kind) === "fence") {
      this.takeFence(found);
    } else {
      this.takeRegion(found);
    }
  }

  /** Skips the fence or region of a faulty marker, so that one mistake gives one finding. */
  private skipBlockOf(found: FoundMarker): void {
    const kind = nearest(found.kind, [...this.options.kinds, END]);
    if (kind === END) return;
    const end = this.indexOfEnd();
    const meantFence = kind !== undefined && this.options.scopeOf(kind) === "fence";
    if (end !== undefined && !meantFence) this.index = end + 1;
    else if (this.fenceAfter(found)) this.index++;
  }

  private takeFence(found: ValidMarker): void {
    const stack = this.stackFrom(found);
    const fence = this.fenceAfter(found, stack.length - 1);
    if (fence === undefined) {
      const listing = this.listingAfter(found);
      if (listing) this.marked.push({ marker: found.marker, listing });
      else this.faults.push(this.noFenceFault(found));
      return;
    }
    this.index += stack.length;
    const fault = this.closerFault(fence, `The fence of this "${found.kind}" marker`);
    if (fault) this.faults.push(fault);
    else this.marked.push(...stack.map(({ marker }) => ({ marker, fence: this.toFence(fence) })));
  }

  /** A marker and those right after it, as long as each picks its own part of a fence. */
  private stackFrom(first: ValidMarker): ValidMarker[] {
    const picksPart = (item: FenceOrMarker | undefined): item is ValidMarker =>
      item !== undefined && !isFence(item) && !item.fault && this.options.picksPart?.(item.marker) === true;
    const following = this.items.slice(this.index, this.index + MOST_STACKED);
    const end = picksPart(first) ? following.findIndex((item) => !picksPart(item)) : 0;
    return [first, ...(following.slice(0, Math.max(0, end)) as ValidMarker[])];
  }

  private noFenceFault({ span, kind }: FoundMarker): TextFault {
    // An `end` here belongs to the same mistake.
    const next = this.items[this.index];
    if (next?.kind === END) this.index++;
    const block = this.options.takesListing?.(kind) ? "fence, table or list" : "fence";
    const hint = `Put a ${block} right after it, with only blank lines between, or remove the marker.`;
    return markerFault(span, `No ${block} follows this "${kind}" marker.`, hint);
  }

  private listingAfter({ span, kind }: FoundMarker): Listing | undefined {
    if (!this.options.takesListing?.(kind)) return undefined;
    const plain = plainTableAfter(this.text, span.end);
    if (plain !== undefined) return plain;
    this.listings ??= new Map(
      tablesAndLists(this.text, this.options.mdx).map((one) => [one.span.start, one]),
    );
    const next = this.items[this.index];
    const limit = next === undefined || isFence(next) ? this.text.length : next.span.start;
    for (let offset = span.end; offset < limit; ) {
      const listing = this.text[offset] === "#" ? this.runAt(offset) : this.listings.get(offset);
      const filler = matchAt(FILLER, this.text, offset);
      if (listing !== undefined || filler === undefined) return listing;
      offset += filler[0].length;
    }
    return undefined;
  }

  private runAt(offset: number): Listing | undefined {
    this.runs ??= new Map(
      headingRuns(this.text, this.options.mdx).map(({ listing }) => [listing.span.start, listing]),
    );
    return this.runs.get(offset);
  }

  private fenceAfter({ span }: FoundMarker, markersBetween = 0): ScannedFence | undefined {
    const fence = this.items[this.index + markersBetween];
    if (!isFence(fence)) return undefined;
    const between = this.text.slice(span.end, fence.opening.start);
    let offset = 0;
    while (offset < between.length) {
      const filler = matchAt(FILLER, between, offset);
      if (filler === undefined) return undefined;
      offset += filler[0].length;
    }
    return fence;
  }

  private takeRegion(found: ValidMarker): void {
    const isInline = this.options.scopeOf(found.kind) === "inline";
    const endIndex = this.indexOfEnd();
    const inside = this.items.slice(this.index, endIndex ?? this.indexOfMarker()) as ScannedFence[];
    if (inside.some((fence) => this.reportHiddenMarkers(fence))) {
      this.index += inside.length + Number(endIndex !== undefined);
      return;
    }
    if (endIndex === undefined) {
      const hint = 'Add "schemark:end" after its content, before any other marker.';
      this.faults.push(markerFault(found.span, `This "${found.kind}" marker has no "schemark:end".`, hint));
      return;
    }
    const end = this.items[endIndex] as FoundMarker;
    this.index = endIndex + 1;
    const region =
      end.fault ??
      (isInline ? inlineRegion(this.text, found, end) : blockRegion(this.text, found, end, this.options.mdx));
    if ("code" in region) this.faults.push(region);
    else this.marked.push({ marker: found.marker, region });
  }

  private indexOfMarker(): number {
    let index = this.index;
    while (isFence(this.items[index])) index++;
    return index;
  }

  /** The index of the next marker, if it is `end` or a typo of it. */
  private indexOfEnd(): number | undefined {
    const index = this.indexOfMarker();
    const kind = this.items[index]?.kind;
    if (kind === undefined || this.options.kinds.includes(kind)) return undefined;
    return kind === END || nearest(kind, [END]) ? index : undefined;
  }

  /** A marker in a fence is only text. But if the fence lost its closing line, it hides a real marker: report that. */
  private reportHiddenMarkers(fence: ScannedFence): boolean {
    const { closing, inside } = fence.layout;
    if (closing && !this.lost.has(fence)) return false;
    if (!MARKER_SIGN.test(this.text.slice(inside.start, inside.end))) return false;
    this.faults.push(this.closerFault(fence, "This fence hides a marker, because it") as TextFault);
    return true;
  }

  private closerFault(fence: ScannedFence, subject: string): TextFault | undefined {
    const { run, closing } = fence.layout;
    const hint = `Add a line with ${run} after its content, indented as its opening line is.`;
    const opener = this.lost.get(fence);
    if (opener === undefined)
      return closing ? undefined : markerFault(fence.opening, `${subject} is never closed.`, hint);
    const { line } = this.source.positionAt(opener.start);
    const message = `${subject} is still open where another fence starts, on line ${line}.`;
    return markerFault(fence.opening, message, `${hint} If it is meant to hold that fence, make it longer.`);
  }

  private toFence({ opening, layout }: ScannedFence): Fence {
    const info = this.text.slice(opening.start + layout.run.length, opening.end).trim();
    const language = (LANGUAGE.exec(info)?.[1] ?? "").toLowerCase();
    return {
      opening,
      info,
      language,
      body: fenceBody(this.text, layout.inside, layout.margin, opening),
      layout,
    };
  }
}
