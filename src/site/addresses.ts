import { CannotRunError } from "../findings/errors.js";
import { FileNames, safeNamePart } from "../generators/names.js";
import type { SiteFiles } from "./types.js";

export const ASSETS = "_assets";
export const NOT_FOUND_PAGE = "404.html";
export const LLMS_FILE = "llms.txt";

const ORIGIN = /^https?:\/\/[^/]*/i;
const NOT_IN_A_BASE = /[?#\\]|(^|\/)\.\.(\/|$)/;
const EXTENSION = /\.[^./]+$/;

/** A base as people write it (`repo`, `/repo`, a whole URL), between two slashes. */
export function normalBase(written: string): string {
  const path = written.trim().replace(ORIGIN, "");
  if (NOT_IN_A_BASE.test(path))
    throw new CannotRunError(
      `"${written}" cannot be the site's base.`,
      "Give a plain path, such as /handbook/.",
    );
  const segments = path.split("/").filter((segment) => segment !== "" && segment !== ".");
  return `/${segments.map((segment) => `${encodePath(decodePath(segment))}/`).join("")}`;
}

export function encodePath(path: string): string {
  return path.toWellFormed().split("/").map(encodeURIComponent).join("/");
}

/** A stray `%` stands for itself. */
export function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export function extensionOf(file: string): string {
  return EXTENSION.exec(file)?.[0].toLowerCase() ?? "";
}

export function withoutExtension(file: string): string {
  return file.replace(EXTENSION, "");
}

export function folderOf(file: string): string {
  return file.slice(0, Math.max(0, file.lastIndexOf("/")));
}

export function nameOf(file: string): string {
  return file.slice(file.lastIndexOf("/") + 1);
}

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

  /** A folder for a page, as near to `wanted` as is free and safe on every disk. */
  claimRoute(wanted: string): string {
    return this.#names.claim(safePath(wanted) || "page");
  }

  /** Adds a file once, and gives its address. `key` tells apart different files that want one path. */
  publish(wanted: string, content: string | Uint8Array, key = wanted): string {
    let path = this.#published.get(key);
    if (path === undefined) {
      const safe = safePath(wanted) || "file";
      path = this.#names.claim(safe);
      if (path !== safe) path = this.#names.claim(path + extensionOf(safe));
      this.#published.set(key, path);
      this.files.set(path, content);
    }
    return this.base + encodePath(path);
  }

  addPage(route: string, html: string): void {
    this.files.set(route === "" ? "index.html" : `${route}/index.html`, html);
  }

  hrefOf(route: string, anchor?: string): string {
    const page = route === "" ? this.base : `${this.base}${encodePath(route)}/`;
    return anchor === undefined ? page : page + fragmentOf(anchor);
  }
}

export function fragmentOf(anchor: string): string {
  return `#${encodeURIComponent(anchor.toWellFormed())}`;
}

function safePath(path: string): string {
  return path
    .split("/")
    .map(safeNamePart)
    .filter((segment) => segment !== "")
    .join("/");
}
