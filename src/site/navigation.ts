import { appendTo } from "../basics/collections.js";
import { normalPath } from "../basics/paths.js";
import type { Finding } from "../findings/finding.js";
import { didYouMean } from "../findings/nearest.js";
import { isIndex, sharedFolder, wordsOfName } from "./docs/routes.js";
import type { NavEntry, NavSettings, SitePage } from "./types.js";

export interface NavGroup {
  readonly label: string;
  readonly items: readonly NavItem[];
}

export type NavItem = SitePage | NavGroup;

export interface SitePages {
  readonly home: SitePage | undefined;
  /** Without the home page. */
  readonly docs: readonly SitePage[];
  readonly schemas: readonly SitePage[];
}

const SCHEMAS_LABEL = "Schemas";

export function isGroup(item: NavItem): item is NavGroup {
  return "items" in item;
}

/** The pages of a tree, in reading order. */
export function pagesIn(items: readonly NavItem[]): SitePage[] {
  return items.flatMap((item) => (isGroup(item) ? pagesIn(item.items) : item));
}

/** The sidebar's tree. It follows `nav` in the config, or else the folders. Schemas that `nav` leaves out come last. */
export function navigationOf(
  pages: SitePages,
  settings: NavSettings | undefined,
  findings: Finding[],
): NavItem[] {
  const { home, docs } = pages;
  const schemas = pages.schemas.filter(({ listedAs }) => listedAs === undefined);
  const all = [...(home === undefined ? [] : [home]), ...docs, ...pages.schemas];
  const items = settings === undefined ? byFolder(docs) : new ConfiguredNav(all, settings, findings).items;
  const placed = new Set(pagesIn(items));
  const unplaced = schemas.filter((page) => !placed.has(page));
  return [
    ...(home === undefined || placed.has(home) ? [] : [home]),
    ...withSchemas(items, byFolder(unplaced)),
  ];
}

/** Adds the schemas to the group called "Schemas". If there is none, it is added at the end. */
function withSchemas(items: readonly NavItem[], schemas: readonly NavItem[]): readonly NavItem[] {
  if (schemas.length === 0) return items;
  const existing = items.filter(isGroup).find(({ label }) => label === SCHEMAS_LABEL);
  const group = { label: SCHEMAS_LABEL, items: [...(existing?.items ?? []), ...schemas] };
  return existing === undefined ? [...items, group] : items.with(items.indexOf(existing), group);
}

/** A folder's index, then its other pages, then its folders. A folder that holds all the pages gets no group. */
function byFolder(pages: readonly SitePage[]): NavItem[] {
  const shared = sharedFolder(pages.map(pathOf));
  const start = shared === "" ? 0 : shared.length + 1;
  const own: SitePage[] = [];
  const below = new Map<string, SitePage[]>();
  for (const page of pages) {
    const end = pathOf(page).indexOf("/", start);
    if (end === -1) own.push(page);
    else appendTo(below, pathOf(page).slice(start, end), page);
  }
  const groups = [...below].map(([folder, inside]) => ({
    label: wordsOfName(folder),
    items: byFolder(inside),
  }));
  return [...inOrder(own), ...groups];
}

function pathOf({ listedAt, file }: SitePage): string {
  return listedAt ?? file;
}

function inOrder(pages: readonly SitePage[]): SitePage[] {
  const byName = new Intl.Collator("en", { numeric: true }).compare;
  const rank = (page: SitePage): number =>
    page.position ?? (isIndex(page.file) ? -1 : 1) * Number.MAX_SAFE_INTEGER;
  return pages.toSorted((left, right) => rank(left) - rank(right) || byName(pathOf(left), pathOf(right)));
}

/** Builds the tree from `nav`. A page is listed once: where its path is written, or else at the first glob that fits. */
class ConfiguredNav {
  readonly items: NavItem[];
  readonly #byFile: ReadonlyMap<string, SitePage>;
  readonly #named: ReadonlySet<string>;
  readonly #placed = new Set<SitePage>();

  constructor(
    private readonly pages: readonly SitePage[],
    private readonly settings: NavSettings,
    private readonly findings: Finding[],
  ) {
    this.#byFile = new Map(pages.map((page) => [page.file, page]));
    this.#named = new Set(pathsIn(settings.entries));
    this.items = this.#itemsOf(settings.entries, "");
  }

  #itemsOf(entries: readonly NavEntry[], pointer: string): NavItem[] {
    return entries.flatMap((entry, index): NavItem[] => {
      if (typeof entry === "string") return this.#pagesOf(entry, `${pointer}/${index}`);
      const items = this.#itemsOf(entry.items, `${pointer}/${index}/items`);
      return items.length === 0 ? [] : [{ label: entry.title, items }];
    });
  }

  #pagesOf(entry: string, pointer: string): SitePage[] {
    const named = this.#byFile.get(normalPath(entry));
    const found = named === undefined ? this.#matching(entry) : [named];
    if (found.length === 0) {
      const hint = didYouMean(entry, this.#byFile.keys()) ?? "Give the path of a doc or schema, or a glob.";
      const message = `"${entry}" in the sidebar is none of the project's docs or schemas.`;
      this.findings.push(this.settings.findingAt(pointer, { code: "link-broken", message, hint }));
    }
    const free = [...new Set(found.map((page) => page.listedAs ?? page))].filter(
      (page) =>
        !this.#placed.has(page) && (page === (named?.listedAs ?? named) || !this.#named.has(page.file)),
    );
    for (const page of free) this.#placed.add(page);
    return free;
  }

  #matching(glob: string): SitePage[] {
    const matches = this.settings.matcherFor(glob);
    return inOrder(this.pages.filter(({ file }) => matches(file)));
  }
}

function pathsIn(entries: readonly NavEntry[]): string[] {
  return entries.flatMap((entry) => (typeof entry === "string" ? normalPath(entry) : pathsIn(entry.items)));
}
