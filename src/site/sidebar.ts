import { wrappable } from "./html/labels.js";
import { isGroup, type NavGroup, type NavItem, pagesIn } from "./navigation.js";
import type { Output } from "./output.js";
import type { SitePage } from "./types.js";

/** A link, or a group with `items`. */
export interface SidebarItem {
  readonly label: string;
  readonly labelHtml: string;
  readonly href: string | undefined;
  readonly description: string | undefined;
  readonly isCurrent: boolean;
  readonly isOpen: boolean;
  readonly items: readonly SidebarItem[] | undefined;
}

/** Beyond this, a whole sidebar on every page would make the site grow with the square of its pages. */
const MOST_PAGES_SHOWN = 150;
/** How many neighbours a long list keeps on either side of the current page. */
const NEIGHBOURS_SHOWN = 20;
/** Up to this many pages, every group starts open. */
const MOST_PAGES_OPEN = 60;

/** Gives each page its sidebar, with that page marked and its groups open. */
export class Sidebar {
  readonly pages: readonly SitePage[];
  /** Each page's path in the tree: `[2, 0]` is the first item of the third group. */
  readonly #trails = new Map<SitePage, readonly number[]>();
  readonly #order: ReadonlyMap<SitePage, number>;

  constructor(
    private readonly tree: readonly NavItem[],
    private readonly output: Output,
  ) {
    this.pages = pagesIn(tree);
    this.#order = new Map(this.pages.map((page, index) => [page, index]));
    this.#noteTrails(tree, []);
  }

  /** Whether the sidebar shows only the pages near the current one. The site then needs a list of all pages. */
  get isAbridged(): boolean {
    return this.pages.length > MOST_PAGES_SHOWN;
  }

  itemsFor(page: SitePage | undefined): SidebarItem[] {
    const trail = page && this.#trails.get(page.listedAs ?? page);
    return this.isAbridged ? this.#abridged(this.tree, trail ?? []) : this.#whole(this.tree, trail);
  }

  contents(): SidebarItem[] {
    return this.#whole(this.tree, undefined);
  }

  neighbour(page: SitePage | undefined, step: 1 | -1): SidebarItem | undefined {
    const index = page && this.#order.get(page.listedAs ?? page);
    const other = index === undefined ? undefined : this.pages[index + step];
    return other && this.#link(other, false);
  }

  /** The labels of the groups that a page is in, outermost first. */
  groupsOf(page: SitePage | undefined): string[] {
    let items = this.tree;
    const trail = (page && this.#trails.get(page.listedAs ?? page)) ?? [];
    return trail.slice(0, -1).map((index) => {
      const group = items[index] as NavGroup;
      items = group.items;
      return group.label;
    });
  }

  #whole(items: readonly NavItem[], trail: readonly number[] | undefined): SidebarItem[] {
    return items.map((item, index) => {
      const isOnTrail = trail?.[0] === index;
      if (!isGroup(item)) return this.#link(item, isOnTrail);
      const inner = this.#whole(item.items, isOnTrail ? trail.slice(1) : undefined);
      return groupOf(item, inner, isOnTrail || this.pages.length <= MOST_PAGES_OPEN);
    });
  }

  /** Opens only the groups that hold the current page. Any other is a link to its first page. */
  #abridged(items: readonly NavItem[], [current, ...deeper]: readonly number[]): SidebarItem[] {
    const start = Math.max(
      0,
      Math.min((current ?? 0) - NEIGHBOURS_SHOWN, items.length - 2 * NEIGHBOURS_SHOWN - 1),
    );
    return items.slice(start, start + 2 * NEIGHBOURS_SHOWN + 1).map((item, offset) => {
      const isOnTrail = start + offset === current;
      if (!isGroup(item)) return this.#link(item, isOnTrail);
      if (isOnTrail) return groupOf(item, this.#abridged(item.items, deeper), true);
      return { ...this.#link(firstPageOf(item), false), ...labelled(item.label) };
    });
  }

  #link({ label, route, description }: SitePage, isCurrent: boolean): SidebarItem {
    return {
      ...labelled(label),
      href: this.output.hrefOf(route),
      // Descriptions would make a large site's list of all pages too big.
      description: this.isAbridged ? undefined : description,
      isCurrent,
      isOpen: false,
      items: undefined,
    };
  }

  #noteTrails(items: readonly NavItem[], trail: readonly number[]): void {
    for (const [index, item] of items.entries()) {
      if (isGroup(item)) this.#noteTrails(item.items, [...trail, index]);
      else this.#trails.set(item, [...trail, index]);
    }
  }
}

function groupOf({ label }: NavGroup, items: SidebarItem[], isOpen: boolean): SidebarItem {
  return { ...labelled(label), href: undefined, description: undefined, isCurrent: false, isOpen, items };
}

function labelled(label: string): Pick<SidebarItem, "label" | "labelHtml"> {
  return { label, labelHtml: wrappable(label) };
}

function firstPageOf(item: NavItem): SitePage {
  return isGroup(item) ? firstPageOf(item.items[0] as NavItem) : item;
}
