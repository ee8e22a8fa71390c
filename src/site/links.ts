import { cached } from "../basics/collections.js";
import { decoded, folderOf, normalPath } from "../basics/paths.js";
import type { Fault } from "../findings/finding.js";
import { didYouMean } from "../findings/nearest.js";
import type { MarkdownRenderer } from "../markdown/renderers.js";
import { extensionOf, fragmentOf, nameOf } from "./addresses.js";
import { type ImageSize, sizeOfImage } from "./html/image-size.js";
import { escapeHtml } from "./html/nodes.js";
import type { Output } from "./output.js";
import { IMAGES, isAttachment, isPublishable } from "./publishable.js";
import { pageKey, pathsOfAddress, similarAnchor } from "./renderer-links.js";
import type { ProjectFiles, Repository, SitePage } from "./types.js";

/** Without `href`, there is nothing to link to. */
export interface LinkTarget {
  readonly href?: string | undefined;
  readonly fault?: Fault;
  readonly isRemote?: boolean;
  readonly size?: ImageSize | undefined;
}

const LEAVES_THE_SITE = /^([a-z][a-z\d+.-]*:|[/\\]{2})/i;
const URL_PARTS = /^([^?#]*)[^#]*#?(.*)$/s;
/** Browsers drop these before they read an address. */
const IGNORED_IN_URLS = /[\t\r\n]/g;
const PLAIN_TEXTS = [".csv", ".json", ".txt"];
/** Other site generators let a link leave these out. */
const IMPLIED_ENDINGS = ["", ".md", ".mdx", "/README.md", "/index.md", "/index.mdx"];
const SET_REPOSITORY = 'Set "repository" under "site" in the config, and the link will lead there.';

/** Turns the addresses that work in the repository into ones that work in the site. */
export class Links {
  readonly #byFile: ReadonlyMap<string, SitePage>;
  readonly #byLowerCaseFile: ReadonlyMap<string, SitePage>;
  readonly #byKey: ReadonlyMap<string, SitePage>;
  readonly #firstInFolder: ReadonlyMap<string, SitePage>;
  readonly #images = new Map<string, LinkTarget>();

  /** @param pages Each file that has a page, with that page. A schema's page is listed for its generated reference too. */
  constructor(
    pages: readonly (readonly [string, SitePage])[],
    private readonly output: Output,
    private readonly files: ProjectFiles,
    private readonly repository: Repository | undefined,
    private readonly renderer: MarkdownRenderer,
  ) {
    this.#byKey = new Map(pages.map(([file, page]) => [pageKey(file), page]));
    this.#byFile = new Map(pages);
    this.#firstInFolder = new Map(pages.toReversed().map(([file, page]) => [folderOf(file), page]));
    this.#byLowerCaseFile = new Map(pages.map(([file, page]) => [lowerCased(file), page]));
  }

  link(url: string, from: string): LinkTarget {
    if (isRemote(url)) return { href: url };
    const { file, fragment } = this.#targetOf(url, from);
    const page = this.#pageAt(file);
    if (page !== undefined) return this.#intoPage(page, fragment, page.file === from);
    if (file === "") return { href: this.output.hrefOf("") };
    const kind = this.files.kindOf(file);
    if (kind === undefined) return { fault: missing("link", url, file) };
    return this.#toFile(file, kind, fragment);
  }

  image(url: string, from: string): LinkTarget {
    if (url.startsWith("data:")) return url.startsWith("data:image/") ? { href: url } : {};
    if (isRemote(url)) return { href: url, isRemote: true };
    if (url === "") return { fault: { code: "link-broken", message: "This image has no usable address." } };
    const { file } = this.#targetOf(url, from);
    if (this.files.kindOf(file) !== "file") return { fault: missing("image", url, file) };
    if (IMAGES.includes(extensionOf(file))) return cached(this.#images, file, () => this.#copyImage(file));
    const hint = `Use a file that ends in ${IMAGES.join(", ")}.`;
    return { fault: { code: "link-broken", message: `${file} is not an image.`, hint } };
  }

  /** The file that an address leads to on GitHub or, if there is none, on the site that the docs are written for. */
  #targetOf(url: string, from: string): { file: string; fragment: string } {
    const { file, path, fragment } = targetOf(url, from);
    if (path === "" || (this.#pageAt(file) !== undefined && !path.startsWith("/"))) return { file, fragment };
    const paths = pathsOfAddress(path, from, this.renderer);
    const page = paths.map((each) => this.#byKey.get(pageKey(each))).find((each) => each !== undefined);
    return { file: page?.file ?? paths.find((each) => this.files.kindOf(each) === "file") ?? file, fragment };
  }

  #pageAt(file: string): SitePage | undefined {
    const endings = [...IMPLIED_ENDINGS, `/${nameOf(file)}.md`];
    const names = endings.map((ending) => normalPath(file + ending));
    for (const name of names) {
      const page = this.#byFile.get(name) ?? this.#byLowerCaseFile.get(lowerCased(name));
      if (page !== undefined) return page;
    }
    return undefined;
  }

  #intoPage(page: SitePage, fragment: string, isSamePage: boolean): LinkTarget {
    const href = this.output.hrefOf(page.route);
    const anchor =
      page.anchorFor(fragment) ?? (this.renderer.hasOwnAnchors && similarAnchor(fragment, page.anchors));
    if (anchor !== undefined) return { href: (isSamePage ? "" : href) + fragmentOf(anchor) };
    if (fragment === "" || fragment === "top") return { href };
    const message = `${isSamePage ? "This page" : page.file} has no anchor "#${fragment}".`;
    const fault: Fault = { code: "link-broken", message, hint: didYouMean(fragment, page.anchors) };
    return { href: isSamePage ? undefined : href, fault };
  }

  #toFile(file: string, kind: "file" | "folder", fragment: string): LinkTarget {
    const mayPublish = kind === "file" && isPublishable(file);
    if (mayPublish && isAttachment(file))
      return extensionOf(file) === ".svg" ? this.#wrappedInPage(file) : this.#copy(file);
    if (this.repository !== undefined)
      return { href: this.repository.urlOf(file) + (fragment && fragmentOf(fragment)) };
    // As text, any file can be read in the browser, and none can run there.
    if (mayPublish) return this.#copy(file, PLAIN_TEXTS.includes(extensionOf(file)) ? "" : ".txt");
    const first = this.#firstInFolder.get(file);
    if (first !== undefined) return { href: this.output.hrefOf(first.route) };
    const reason = kind === "folder" ? "a folder with no page in it" : "which is hidden or outside docs/";
    const message = `The site does not publish ${file}, ${reason}.`;
    return { fault: { code: "link-broken", message, hint: SET_REPOSITORY } };
  }

  /** Links to a small page that shows the SVG in an `img`. Opened by itself, an SVG could run scripts. */
  #wrappedInPage(file: string): LinkTarget {
    const image = this.#copy(file);
    if (image.href === undefined) return image;
    const name = escapeHtml(nameOf(file));
    const html = `<!doctype html><meta charset="utf-8"><title>${name}</title><img src="${image.href}" alt="${name}">\n`;
    return { href: this.output.publish(`${file}.html`, html) };
  }

  #copyImage(file: string): LinkTarget {
    const bytes = this.files.bytesOf(file);
    return { ...this.#copy(file, "", bytes), size: bytes && sizeOfImage(bytes) };
  }

  #copy(file: string, ending = "", bytes = this.files.bytesOf(file)): LinkTarget {
    if (bytes !== undefined) return { href: this.output.publish(file + ending, bytes, file) };
    const hint = "Make it readable and no larger than 16 MiB, or host it elsewhere.";
    return { fault: { code: "link-broken", message: `${file} cannot be copied into the site.`, hint } };
  }
}

function isRemote(url: string): boolean {
  return LEAVES_THE_SITE.test(url.replace(IGNORED_IN_URLS, "").trim());
}

/** As on GitHub, a path that starts with a slash starts at the root. */
function targetOf(url: string, from: string): { file: string; path: string; fragment: string } {
  const [, written = "", fragment = ""] = URL_PARTS.exec(url.trim()) ?? [];
  const path = decoded(written).replaceAll("\\", "/");
  const folder = path.startsWith("/") ? "" : folderOf(from);
  return { file: path === "" ? from : normalPath(`${folder}/${path}`), path, fragment: decoded(fragment) };
}

function missing(noun: string, url: string, file: string): Fault {
  return {
    code: "link-broken",
    message: `The ${noun} "${decoded(url)}" leads nowhere: the project has no ${file}.`,
    hint: `Correct the path, or remove the ${noun}.`,
  };
}

function lowerCased(file: string): string {
  return file.normalize().toLowerCase();
}
