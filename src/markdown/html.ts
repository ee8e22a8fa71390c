import { cached } from "../basics/collections.js";
import { ForwardSearch, matchAt, matchesAt } from "../basics/search.js";

/** HTML blocks that a blank line does not end: only their closer does. No fence opens in them. */
const RAW_BLOCKS: readonly { readonly opener: RegExp; readonly closer: RegExp }[] = [
  { opener: /<!--/y, closer: /-->/g },
  { opener: /<(?:pre|script|style|textarea)(?![^\s>])/iy, closer: /<\/(?:pre|script|style|textarea)>/gi },
  { opener: /<\?/y, closer: /\?>/g },
  { opener: /<!\[CDATA\[/y, closer: /\]\]>/g },
  { opener: /<![a-z]/iy, closer: />/g },
  { opener: /\{[ \t]*\/\*/y, closer: /\*\//g },
];

const BLOCK_ELEMENTS =
  "address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|dialog|dir|div|dl|dt|" +
  "fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|hr|html|iframe|legend|li|link|main|menu|" +
  "menuitem|nav|noframes|ol|optgroup|option|p|param|search|section|summary|table|tbody|td|tfoot|th|thead|title|tr|track|ul";
const BLOCK_TAG = new RegExp(`</?(?:${BLOCK_ELEMENTS})(?=[\\s>]|/>|$)`, "iy");
/** Allows more names than HTML does, since prompts use `<output_format>` and JSX uses `<Tabs.Item>`. */
const LONE_TAG = /<\/?[a-z][\w.-]*(?:[ \t][^<>\r\n]*|\/)?>[ \t]*(?![^\r\n])/iy;
const CLOSER_THEN_TEXT = /\*\/[ \t]*\}[ \t]*[^\s{]/y;
const TAG_NAME = /(?<!`)<(\/?)([a-z][\w.:-]*)(?=[\s>])(?![^<>]*\/>)/gi;

/** Answers the scanner's questions about a doc's HTML and JSX. Call it with rising offsets. */
export class HtmlIndex {
  readonly #search: ForwardSearch;
  #elementEnds: Map<number, number> | undefined;

  constructor(private readonly text: string) {
    this.#search = new ForwardSearch(text);
  }

  /** For a raw block that opens at `offset`, where its closer stands: Infinity when it has none. */
  rawBlockEnd(offset: number): number | undefined {
    const closer = RAW_BLOCKS.find(({ opener }) => matchesAt(opener, this.text, offset))?.closer;
    return closer && this.#search.next(closer, offset);
  }

  /** Whether the line at `offset` is a tag rather than a paragraph's text. */
  isTagLine(offset: number, interruptsParagraph: boolean): boolean {
    if (matchesAt(BLOCK_TAG, this.text, offset)) return true;
    return !interruptsParagraph && matchesAt(LONE_TAG, this.text, offset);
  }

  /** Where the closing tag stands of an element that opens at `offset`. */
  elementEnd(offset: number): number | undefined {
    this.#elementEnds ??= pairTags(this.text);
    return this.#elementEnds.get(offset);
  }
}

/** Whether a sentence goes on after the MDX comment whose closer stands at `offset`. */
export function isFollowedByText(text: string, offset: number): boolean {
  return matchesAt(CLOSER_THEN_TEXT, text, offset);
}

function pairTags(text: string): Map<number, number> {
  const ends = new Map<number, number>();
  const openByName = new Map<string, number[]>();
  for (let tag = matchAt(TAG_NAME, text, 0); tag; tag = matchAt(TAG_NAME, text, tag.index + 1)) {
    const name = (tag[2] as string).toLowerCase();
    const open = cached(openByName, name, () => []);
    if (tag[1] === "") open.push(tag.index);
    else if (open.length > 0) ends.set(open.pop() as number, tag.index);
  }
  return ends;
}
