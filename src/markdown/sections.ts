import { matchesAt } from "../basics/search.js";
import type { Span } from "../findings/source.js";
import { LazyBody, linesIn } from "./body.js";
import { MARKER_OPENER } from "./comments.js";
import { Phrase } from "./phrase.js";
import { itemsOfList, type WrittenItem } from "./rows-and-items.js";
import { Scanner } from "./scanner.js";
import { CODE_INDENT, headingLevel } from "./syntax/line-kinds.js";
import type { Listing } from "./types.js";

// A reference that gives each property a heading of its own.

/** A heading and the text under it. */
export interface WrittenSection {
  readonly span: Span;
  readonly heading: Phrase;
  /** The text before the first subheading, outside lists, quotes and fences. */
  readonly paragraphs: readonly Phrase[];
  /** The items of the lists before the first subheading. */
  readonly items: readonly WrittenItem[];
  readonly sections: readonly WrittenSection[];
}

/** A heading, with the later ones of its level, up to a higher heading or one that has a marker. */
export interface HeadingRun {
  readonly heading: Phrase;
  readonly level: number;
  readonly listing: Listing;
}

/** A block outside any list or quote. */
interface OuterBlock {
  readonly start: number;
  end: number;
  /** 0 unless it is a heading. */
  readonly level: number;
  readonly isText: boolean;
}

const MARKER_START = new RegExp(MARKER_OPENER, "iy");
const END_MARKER = /^[^:]*:\s*end\b/;
const NO_TEXT = /```|~~~|<!--|\{\/\*|\[\/\/\]|\||:::/y;
const OPENING_MARKS = /^#+[ \t]*/;
/** Closing marks, or an anchor such as `{#width}`. */
const AFTER_TITLE = /(?<=[ \t])#+$|\\?\{(?:\/\*)? ?#[^{}]*\}$/;

function outerBlocks(text: string, mdx: boolean): OuterBlock[] {
  const blocks: OuterBlock[] = [];
  const close = (lineStart: number): void => {
    const last = blocks.at(-1);
    if (last) last.end = Math.min(last.end, lineStart);
  };
  new Scanner(text, mdx, {
    onTable: () => {},
    onBlankLine: close,
    onBlock(lineStart, start, { containers, indent }, container): void {
      close(lineStart);
      if (containers.length > 0) return;
      const isLeaf = container === undefined && indent < CODE_INDENT;
      const level = isLeaf ? headingLevel(text, start) : 0;
      blocks.push({ start, end: text.length, level, isText: isLeaf && !matchesAt(NO_TEXT, text, start) });
    },
  }).scan();
  return blocks;
}

function titleOf(text: string, { start, end }: Span): Phrase {
  const line = text.slice(start, end).trimEnd();
  const marks = OPENING_MARKS.exec(line)?.[0].length ?? 0;
  return new Phrase(line.slice(marks).replace(AFTER_TITLE, "").trimEnd(), start + marks, false);
}

/** The run that each heading of a doc starts, in order. Those of one level and parent end at the same place. */
export function headingRuns(text: string, mdx: boolean): HeadingRun[] {
  const blocks = outerBlocks(text, mdx);
  const runs: HeadingRun[] = [];
  /** By level: where a run ends that starts above the present block. */
  const ends = Array.from({ length: 7 }, () => text.length);
  for (const [index, block] of [...blocks.entries()].reverse()) {
    const { start, level } = block;
    if (level === 0) continue;
    const span = { start, end: ends[level] as number };
    const body = new LazyBody(() => linesIn(text, span), span);
    const margin = { containers: [], indent: 0 };
    runs.push({ heading: titleOf(text, block), level, listing: { kind: "sections", span, margin, body } });
    const above = blocks[index - 1];
    const isMarked =
      above !== undefined &&
      matchesAt(MARKER_START, text, above.start) &&
      !END_MARKER.test(text.slice(above.start, above.end));
    ends.fill(start, isMarked ? level : level + 1);
  }
  return runs.reverse();
}

/** Takes the text of a run's body, and gives offsets in it. */
export function sectionsOfRun(run: string): WrittenSection[] {
  interface OpenSection extends WrittenSection {
    readonly level: number;
    readonly span: { start: number; end: number };
    readonly paragraphs: Phrase[];
    readonly items: WrittenItem[];
    readonly sections: WrittenSection[];
  }
  const items = new Map(itemsOfList(run).map((item) => [item.span.start, item]));
  const outermost: WrittenSection[] = [];
  const open: OpenSection[] = [];
  for (const block of outerBlocks(run, false)) {
    const { start, end, level, isText } = block;
    const item = items.get(start);
    if (level > 0) {
      while ((open.at(-1)?.level ?? 0) >= level) (open.pop() as OpenSection).span.end = start;
      const span = { start, end: run.length };
      const section = { level, span, heading: titleOf(run, block), paragraphs: [], items: [], sections: [] };
      (open.at(-1)?.sections ?? outermost).push(section);
      open.push(section);
    } else if (item) open.at(-1)?.items.push(item);
    else if (isText) open.at(-1)?.paragraphs.push(new Phrase(run.slice(start, end).trimEnd(), start, false));
  }
  return outermost;
}
