import { assetUrl } from "./dom.js";

/** The part of Pagefind's browser interface that the site uses. */
interface Pagefind {
  options(options: { baseUrl: string; excerptLength: number }): Promise<void>;
  search(query: string): Promise<{ results: { data(): Promise<PageData> }[] }>;
}

interface PageData {
  readonly url: string;
  readonly excerpt: string;
  readonly meta: { readonly title?: string };
  readonly sub_results: readonly (Hit & { readonly locations: readonly number[] })[];
}

export interface Hit {
  readonly url: string;
  readonly title: string;
  /** Escaped text, with `mark` around the words found. */
  readonly excerpt: string;
}

export interface PageHit extends Hit {
  readonly sections: readonly Hit[];
}

const MOST_SECTIONS = 3;
const WORDS_IN_EXCERPT = 18;

/** The search index. It is loaded on first use. */
export class SearchIndex {
  #pagefind: Promise<Pagefind> | undefined;

  load(): Promise<Pagefind> {
    this.#pagefind ??= (async () => {
      const pagefind: Pagefind = await import(assetUrl("search/pagefind.js"));
      await pagefind.options({
        baseUrl: document.documentElement.dataset.base ?? "/",
        excerptLength: WORDS_IN_EXCERPT,
      });
      return pagefind;
    })();
    return this.#pagefind;
  }

  async find(query: string, limit: number): Promise<{ total: number; pages: PageHit[] }> {
    const { results } = await (await this.load()).search(query);
    const pages = await Promise.all(results.slice(0, limit).map((result) => result.data()));
    return { total: results.length, pages: pages.map((page) => hitOf(page, query)) };
  }
}

function hitOf({ url, excerpt, meta, sub_results: parts }: PageData, query: string): PageHit {
  const title = meta.title ?? url;
  const wanted = query.toLowerCase();
  // A heading or property whose name matches the query ranks above any number of mentions in text.
  const closeness = ({ title: heading }: Hit): number =>
    Number(heading.toLowerCase().includes(wanted)) + Number(heading.toLowerCase().endsWith(wanted));
  const sections = parts
    .filter((part) => part.url !== url && part.title !== title)
    .toSorted(
      (left, right) => closeness(right) - closeness(left) || right.locations.length - left.locations.length,
    )
    .slice(0, MOST_SECTIONS);
  // Enter opens the first result, which should land on a property that was asked for by name.
  const [best] = sections;
  const isNamed = (best?.title ?? "").toLowerCase().endsWith(wanted) && !title.toLowerCase().includes(wanted);
  return { url: best && isNamed ? best.url : url, title, sections, excerpt: best ? "" : excerpt };
}
