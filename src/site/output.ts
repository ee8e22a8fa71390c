import { cached } from "../basics/collections.js";
import { encodePath } from "../basics/paths.js";
import { FileNames, safeNamePart } from "../generators/names.js";
import { ASSETS, fragmentOf, LLMS_FILE, NOT_FOUND_PAGE, withoutExtension } from "./addresses.js";
import type { SiteFiles } from "./types.js";

/**
 * The site's files, and the addresses that they have. A published file keeps its path in the project where it
 * can, so that relative references between raw schemas, and between Markdown files, still lead somewhere.
 */
export class Output {
  readonly files: SiteFiles = new Map();
  readonly #names = new FileNames();
  readonly #published = new Map<string, string>();

  constructor(readonly base: string) {
    for (const name of [ASSETS, NOT_FOUND_PAGE, LLMS_FILE, "index.html"]) this.#names.claim(name);
  }

  /** Reserves a folder for a page. `wanted` is changed only if it is taken, or is not a valid name on some file system. */
  claimRoute(wanted: string): string {
    return this.#names.claim(safePath(wanted) || "page");
  }

  /** Adds a file once, and gives its address. `key` tells apart different files that want one path. */
  publish(wanted: string, content: string | Uint8Array, key = wanted): string {
    const path = cached(this.#published, key, () => {
      const free = this.#claimFile(safePath(wanted) || "file");
      this.files.set(free, content);
      return free;
    });
    return this.base + encodePath(path);
  }

  addPage(route: string, html: string): void {
    this.files.set(route === "" ? "index.html" : `${route}/index.html`, html);
  }

  hrefOf(route: string, anchor?: string): string {
    const page = route === "" ? this.base : `${this.base}${encodePath(route)}/`;
    return anchor === undefined ? page : page + fragmentOf(anchor);
  }

  /** A second `logo.png` becomes `logo-2.png`. The extension stays last, since a host tells a file's type by it. */
  #claimFile(wanted: string): string {
    const stem = withoutExtension(wanted);
    const extension = wanted.slice(stem.length);
    if (extension === "") return this.#names.claim(wanted);
    let path = wanted;
    for (let number = 2; this.#names.claim(path) !== path; number++) path = `${stem}-${number}${extension}`;
    return path;
  }
}

function safePath(path: string): string {
  return path
    .split("/")
    .map(safeNamePart)
    .filter((segment) => segment !== "")
    .join("/");
}
