import type { Theme } from "./theme.js";
import type { SitePage } from "./types.js";

export interface PageWithMarkdown {
  readonly page: SitePage;
  readonly markdownHref: string;
}

export interface LlmsContents {
  readonly title: string;
  readonly description: string | undefined;
  readonly docs: readonly PageWithMarkdown[];
  readonly schemas: readonly PageWithMarkdown[];
}

const BRACKET = /[[\]\\]/g;

/** `llms.txt`: a link to each page's Markdown, in reading order. */
export function llmsText(contents: LlmsContents, readingOrder: readonly SitePage[], theme: Theme): string {
  const order = new Map(readingOrder.map((page, index) => [page, index]));
  const rank = ({ page }: PageWithMarkdown): number => order.get(page) ?? order.size;
  const listed = (pages: readonly PageWithMarkdown[]): object[] =>
    pages
      .toSorted((left, right) => rank(left) - rank(right))
      .map(({ page, markdownHref }) => ({
        title: page.title.replace(BRACKET, "\\$&"),
        href: markdownHref,
        description: page.description?.replaceAll("\n", " "),
      }));
  return theme.render("llms", {
    ...contents,
    docs: listed(contents.docs),
    schemas: listed(contents.schemas),
  });
}
