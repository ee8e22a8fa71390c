import { folded, rejoined, searchWordsIn } from "../search-words.js";
import { assetUrl } from "./dom.js";

/** The part of Pagefind's browser interface that the site uses. */
interface Pagefind {
  options(options: { baseUrl: string; excerptLength: number; noWorker: boolean }): Promise<void>;
  search(query: string): Promise<{ results: { data(): Promise<PageData> }[] }>;
  destroy(): Promise<void>;
}

interface PageData {
  readonly url: string;
  readonly content: string;
  readonly excerpt: string;
  readonly meta: { readonly title?: string };
  readonly sub_results: readonly (Omit<Hit, "word"> & { readonly locations: readonly number[] })[];
}

export interface Hit {
  readonly url: string;
  readonly title: string;
  /** Escaped text, with `mark` around the words found. */
  readonly excerpt: string;
  /** The word to show on arrival, as the page spells it: "policies" for the query "policy". */
  readonly word: string;
}

export interface PageHit extends Hit {
  readonly sections: readonly Hit[];
}

export interface FoundPages {
  readonly total: number;
  readonly pages: readonly PageHit[];
}

const MOST_SECTIONS = 3;
const WORDS_IN_EXCERPT = 18;
/** Each page that is read costs a request. */
const MOST_PAGES_SIFTED = 60;
const INDEX_PART = ".pf_index";
const MARKED = /(?<=<mark>)[^<]*/g;
const ENTITY = /&#?\w+;/g;
const PHRASE = /^".+"$/;
const NOT_IN_WORDS = /[^\p{L}\p{N}$@]/gu;

/** The search index. It is loaded on first use, and again after a failure. */
export class SearchIndex {
  #pagefind: Promise<Pagefind> | undefined;
  #failures = 0;
  #lastUse: Promise<unknown> = Promise.resolve();
  #queries = 0;

  /** A failure is left for the first search to report. */
  preload(): void {
    this.#withPagefind(async () => undefined).catch(() => undefined);
  }

  /** Finds nothing for a query that a later one has replaced before its turn. */
  find(query: string, limit: number): Promise<FoundPages> {
    const number = ++this.#queries;
    return this.#withPagefind(async (pagefind) => {
      if (number !== this.#queries) return { total: 0, pages: [] };
      const { total, pages } = await withWholeIndex(() => matchingPages(pagefind, query, limit));
      return { total, pages: pages.map((page) => hitOf(page, query)) };
    });
  }

  /**
   * Uses take turns, since they share one Pagefind. It keeps one object for each page, into which every search writes
   * its excerpts, and a failed use destroys it.
   */
  #withPagefind<Result>(use: (pagefind: Pagefind) => Promise<Result>): Promise<Result> {
    const result = this.#lastUse.then(() => this.#useNow(use));
    this.#lastUse = result.catch(() => undefined);
    return result;
  }

  async #useNow<Result>(use: (pagefind: Pagefind) => Promise<Result>): Promise<Result> {
    this.#pagefind ??= this.#load();
    const loading = this.#pagefind;
    try {
      return await use(await loading);
    } catch (error) {
      if (this.#pagefind === loading) {
        this.#pagefind = undefined;
        this.#failures++;
        loading.then((pagefind) => pagefind.destroy()).catch(() => undefined);
      }
      throw error;
    }
  }

  async #load(): Promise<Pagefind> {
    // A browser remembers that a module failed to load, so each attempt needs another address.
    const attempt = this.#failures === 0 ? "" : `?attempt=${this.#failures}`;
    const pagefind: Pagefind = await import(assetUrl(`search/pagefind.js${attempt}`));
    const baseUrl = document.documentElement.dataset.base ?? "/";
    // A worker has its own console, which `withWholeIndex` could not watch.
    await pagefind.options({ baseUrl, excerptLength: WORDS_IN_EXCERPT, noWorker: true });
    return pagefind;
  }
}

/** Fails if a part of the index cannot be loaded. Pagefind only logs that, and searches on without the part. */
async function withWholeIndex<Result>(search: () => Promise<Result>): Promise<Result> {
  const log = console.error;
  let isWhole = true;
  console.error = (...words: unknown[]): void => {
    if (String(words[0]).includes(INDEX_PART)) isWhole = false;
    log(...words);
  };
  try {
    const result = await search();
    if (!isWhole) throw new Error("A part of the search index could not be loaded.");
    return result;
  } finally {
    console.error = log;
  }
}

/**
 * Pagefind shortens a word that it does not know: "password" finds the pages with "pass". So a page counts only if
 * its text holds each such word, as it does when the word is half typed.
 */
async function matchingPages(
  pagefind: Pagefind,
  query: string,
  limit: number,
): Promise<{ total: number; pages: PageData[] }> {
  const words = searchWordsIn(query);
  const { results } = await pagefind.search(PHRASE.test(query) ? `"${words.join(" ")}"` : words.join(" "));
  const unknown: string[] = [];
  for (const word of words) if ((await pagefind.search(`"${word}"`)).results.length === 0) unknown.push(word);
  const bare = (text: string): string => folded(text).replace(NOT_IN_WORDS, "");
  const holdsAll = ({ content, meta }: PageData): boolean =>
    unknown.every((word) =>
      `${meta.title} ${content}`.split(" ").some((one) => bare(one).includes(bare(word))),
    );
  const read = (count: number): Promise<PageData[]> =>
    Promise.all(results.slice(0, count).map((result) => result.data()));

  const first = await read(limit);
  if (first.every(holdsAll)) return { total: results.length, pages: first };
  const pages = (await read(Math.max(limit, MOST_PAGES_SIFTED))).filter(holdsAll);
  return { total: pages.length, pages: pages.slice(0, limit) };
}

function hitOf({ url, excerpt, meta, sub_results: subResults }: PageData, query: string): PageHit {
  const title = rejoined(meta.title ?? url);
  const wanted = query.toLowerCase();
  // A heading or property whose name matches the query ranks above any number of mentions in text.
  const closeness = ({ title: heading }: Hit): number =>
    Number(heading.toLowerCase().includes(wanted)) + Number(heading.toLowerCase().endsWith(wanted));
  const parts = subResults
    .map((part) => ({
      url: part.url,
      title: rejoined(part.title),
      excerpt: rejoined(part.excerpt),
      word: markedWord(part.excerpt),
      mentions: part.locations.length,
    }))
    .sort((left, right) => closeness(right) - closeness(left) || right.mentions - left.mentions);
  const sections = parts.filter((part) => part.url !== url && part.title !== title).slice(0, MOST_SECTIONS);
  // Enter opens the first result, which leads to the best match unless the page itself was asked for.
  const best = title.toLowerCase().includes(wanted) ? undefined : parts[0];
  return {
    url: best?.url ?? url,
    word: best?.word ?? "",
    title,
    sections,
    excerpt: sections.length > 0 && best !== undefined && sections[0] === best ? "" : rejoined(excerpt),
  };
}

/** The longest, since it is the least likely to stand earlier in the section by chance. */
function markedWord(excerpt: string): string {
  const words = searchWordsIn((excerpt.match(MARKED) ?? []).join(" ").replace(ENTITY, " "));
  return words.sort((left, right) => right.length - left.length)[0] ?? "";
}
