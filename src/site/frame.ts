import { ASSETS, fragmentOf } from "./addresses.js";
import { wrappable } from "./html/labels.js";
import type { Output } from "./output.js";
import type { Sidebar } from "./sidebar.js";
import type { Theme } from "./theme.js";
import type { PageBody, SitePage, SiteSettings } from "./types.js";

export interface FramedContent {
  readonly title: string;
  readonly body: Pick<PageBody, "html" | "outline">;
  /** Absent for the pages that show no file: the list of all pages and the 404 page. */
  readonly page?: SitePage;
  readonly markdownHref?: string;
}

/** Puts the header, the sidebar and the outline around a page's body. */
export class Frame {
  constructor(
    private readonly settings: SiteSettings,
    private readonly sidebar: Sidebar,
    private readonly theme: Theme,
    private readonly output: Output,
    /** The page that lists all the others, if the sidebar does not. */
    private readonly contentsRoute: string | undefined,
  ) {}

  around({ title, body, page, markdownHref }: FramedContent): string {
    const { settings, sidebar, contentsRoute } = this;
    return this.theme.render("page", {
      site: {
        title: settings.title,
        language: settings.language,
        base: settings.base,
        assets: `${settings.base}${ASSETS}/`,
        repository: settings.repository?.url,
      },
      title,
      fullTitle:
        title.toLowerCase() === settings.title.toLowerCase() ? title : `${title} | ${settings.title}`,
      description: page?.description ?? settings.description,
      content: body.html,
      groups: sidebar.groupsOf(page),
      outline: body.outline.map(({ id, text, isNested }) => ({
        href: fragmentOf(id),
        textHtml: wrappable(text),
        isNested,
      })),
      sidebar: sidebar.itemsFor(page),
      contentsHref: contentsRoute === undefined ? undefined : this.output.hrefOf(contentsRoute),
      previous: sidebar.neighbour(page, -1),
      next: sidebar.neighbour(page, 1),
      markdownHref,
      sourceHref: page && settings.repository?.urlOf(page.file),
    });
  }
}
