import { actionButton, make, partOf } from "./dom.js";
import { type Hit, type PageHit, SearchIndex } from "./search-index.js";
import { landOn } from "./search-landing.js";

const PAGES_AT_A_TIME = 8;
const APPLE_DEVICE = /Mac|iPhone|iPad/;
/** A field that the reader can type in. The search box keeps the focus briefly after closing, so it is left out. */
const OPEN_FIELD = ":is(input, textarea, select):not(dialog:not([open]) *)";

export function enableSearch(): void {
  const dialog = partOf<HTMLDialogElement>(document, "search");
  if (dialog === null) return;
  const search = new SearchDialog(dialog);
  const button = partOf(document, "open-search");
  button?.addEventListener("click", () => search.open());
  if (APPLE_DEVICE.test(navigator.userAgent)) button?.querySelector("kbd")?.replaceChildren("⌘ K");
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches(OPEN_FIELD);
    const isShortcut = event.key === "k" && (event.ctrlKey || event.metaKey);
    if (!isShortcut && (event.key !== "/" || isTyping)) return;
    event.preventDefault();
    search.open();
  });
}

class SearchDialog {
  readonly #index = new SearchIndex();
  readonly #input: HTMLInputElement;
  readonly #results: HTMLElement;
  readonly #status: HTMLElement;
  /** Counts the searches, so that a slow one cannot overwrite a later one. */
  #latest = 0;
  #isSearching = false;
  /** Enter was pressed before the results of the query had come. */
  #opensFirstResult = false;

  constructor(private readonly dialog: HTMLDialogElement) {
    this.#input = partOf(dialog, "query") as HTMLInputElement;
    this.#results = partOf(dialog, "results") as HTMLElement;
    this.#status = partOf(dialog, "status") as HTMLElement;
    this.#input.addEventListener("input", () => {
      this.#opensFirstResult = false;
      void this.#search(PAGES_AT_A_TIME);
    });
    dialog.addEventListener("keydown", (event) => this.#onKey(event));
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog || (target as Element).closest('[data-part="close"]')) dialog.close();
    });
  }

  open(): void {
    if (!this.dialog.open) this.dialog.showModal();
    this.#input.select();
    this.#opensFirstResult = false;
    this.#index.preload();
  }

  async #search(limit: number): Promise<void> {
    const turn = ++this.#latest;
    const query = this.#input.value.trim();
    this.#isSearching = true;
    if (this.#results.children.length === 0) this.#status.textContent = "Searching…";
    const found =
      query === "" ? { total: 0, pages: [] } : await this.#index.find(query, limit).catch(() => undefined);
    if (turn !== this.#latest) return;
    this.#isSearching = false;
    this.#status.textContent = statusOf(query, found?.total);
    this.#results.replaceChildren(...(found?.pages ?? []).map(pageItem));
    if (found === undefined) this.#offer("Try again", limit, 0);
    else if (found.total > limit) this.#offer("Show more", limit + PAGES_AT_A_TIME, limit);
    if (this.#opensFirstResult && this.dialog.open) this.#results.querySelector("a")?.click();
    this.#opensFirstResult = false;
  }

  /** Adds a button that searches again, and then moves the focus to the result at `position`. */
  #offer(label: string, limit: number, position: number): void {
    const button = actionButton(label, async () => {
      await this.#search(limit);
      (this.#results.children[position]?.querySelector("a") ?? this.#input).focus();
    });
    this.#results.append(make("li", { className: "more" }, button));
  }

  #onKey(event: KeyboardEvent): void {
    const stops = [this.#input, ...this.#results.querySelectorAll<HTMLElement>("a, button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const editsText = event.key.length === 1 || event.key === "Backspace";
    if (event.isComposing) return;
    if (step !== undefined) {
      event.preventDefault();
      stops.at((stops.indexOf(event.target as HTMLElement) + step) % stops.length)?.focus();
    } else if (event.key === "Enter" && event.target === this.#input) {
      event.preventDefault();
      if (this.#isSearching) this.#opensFirstResult = true;
      else stops[1]?.click();
    } else if (event.target instanceof HTMLAnchorElement && editsText) {
      this.#input.focus();
    }
  }
}

function statusOf(query: string, total: number | undefined): string {
  if (total === undefined) return "The search index could not be loaded.";
  if (query === "") return "";
  if (total === 0) return `Nothing matches “${query}”.`;
  return total === 1 ? "1 page matches." : `${total} pages match.`;
}

function pageItem(page: PageHit): HTMLElement {
  return make(
    "li",
    {},
    hitLink(page, "hit-page"),
    ...page.sections.map((section) => hitLink(section, "hit-section")),
  );
}

function hitLink({ url, title, excerpt, word }: Hit, className: string): HTMLElement {
  // Parsed apart from the page and copied as text, so that nothing in an excerpt can run.
  const parsed = new DOMParser().parseFromString(excerpt, "text/html").body.childNodes;
  const words = [...parsed].map(({ nodeName, textContent }) =>
    nodeName === "MARK" ? make("mark", {}, textContent ?? "") : (textContent ?? ""),
  );
  const line = make("span", {}, ...words);
  dropOpening(line, `${title}.`);
  const link = make("a", { href: url, className }, make("strong", {}, title), line);
  link.addEventListener("click", (click) => {
    // Closing gives the focus back to where it was, which may scroll the page. So it comes first.
    link.closest("dialog")?.close();
    landOn(word, link, click);
  });
  return link;
}

/** Removes the heading from the start of an excerpt, since the result shows it already. */
function dropOpening(line: HTMLElement, opening: string): void {
  if (!line.textContent?.startsWith(opening)) return;
  let left = opening.length;
  for (const node of line.childNodes) {
    const words = node.textContent ?? "";
    node.textContent = words.slice(Math.max(0, left));
    left -= words.length;
  }
}
