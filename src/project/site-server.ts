import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { decoded } from "../basics/paths.js";
import { CannotRunError } from "../findings/errors.js";
import { ASSETS, extensionOf, NOT_FOUND_PAGE } from "../site/addresses.js";
import type { SiteFiles } from "../site/types.js";
import { errorCodeOf, reasonOf } from "./system-errors.js";

export interface ServedSite {
  readonly base: string;
  readonly files: SiteFiles;
}

const DEFAULT_PORT = 4680;
const LOOPBACK = "127.0.0.1";
/** Any other `Host` header is refused, so that a web page cannot read the preview by DNS rebinding. */
const LOCAL_HOST = /^(localhost|127\.0\.0\.1)(:\d+)?$/i;
const CHANGES = `/${ASSETS}/preview-changes`;
const RELOAD_SCRIPT = `/${ASSETS}/preview.js`;
const TEXT = "text/plain; charset=utf-8";
const CONTENT_TYPES: Readonly<Record<string, string>> = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".pdf": "application/pdf",
  ".svg": "image/svg+xml",
  ".jpg": "image/jpeg",
  ...Object.fromEntries(["avif", "gif", "jpeg", "png", "webp"].map((kind) => [`.${kind}`, `image/${kind}`])),
  ...Object.fromEntries([".csv", ".md", ".mdx", ".txt", ".yaml", ".yml"].map((ending) => [ending, TEXT])),
};

/** Serves a site from memory, to this machine only. It never reads the disk, so no address can lead outside the site. */
export class PreviewServer {
  readonly #server = createServer((request, response) => this.#answer(request, response));
  readonly #listeners = new Set<ServerResponse>();

  constructor(private site: ServedSite) {}

  /** Without a port, takes the usual one if it is free and else any. Gives the site's address. */
  async listen(port: number | undefined): Promise<string> {
    try {
      await once(this.#server.listen(port ?? DEFAULT_PORT, LOOPBACK), "listening");
    } catch (error) {
      const isTaken = errorCodeOf(error) === "EADDRINUSE";
      if (isTaken && port === undefined) return this.listen(0);
      const reason = isTaken ? "it is in use" : reasonOf(error);
      throw new CannotRunError(
        `Cannot listen on port ${port ?? DEFAULT_PORT}: ${reason}.`,
        "Choose another with --port.",
      );
    }
    return `http://${LOOPBACK}:${(this.#server.address() as AddressInfo).port}${this.site.base}`;
  }

  /** Serves a new build, and has the open pages load it. */
  update(site: ServedSite): void {
    this.site = site;
    for (const listener of this.#listeners) listener.write("data: changed\n\n");
  }

  async close(): Promise<void> {
    const closed = once(this.#server.close(), "close");
    this.#server.closeAllConnections();
    await closed;
  }

  #answer({ method, url = "/", headers }: IncomingMessage, response: ServerResponse): void {
    const [pathname = "/"] = url.split("?");
    response.setHeader("Cache-Control", "no-store");
    if (!LOCAL_HOST.test(headers.host ?? "")) response.writeHead(403).end();
    else if (method !== "GET" && method !== "HEAD") response.writeHead(405, { Allow: "GET, HEAD" }).end();
    else if (pathname === CHANGES) this.#subscribe(response);
    else if (pathname === RELOAD_SCRIPT) send(response, 200, RELOAD_SCRIPT, reloadScript());
    else this.#sendFile(pathname, response);
  }

  #sendFile(pathname: string, response: ServerResponse): void {
    const { base, files } = this.site;
    const isInSite = pathname.startsWith(base);
    const path = decoded(pathname.slice(base.length));
    const name = path === "" || path.endsWith("/") ? `${path}index.html` : path;
    const content = isInSite ? files.get(name) : undefined;
    if (content !== undefined) send(response, 200, name, content);
    else if (pathname === "/" || `${pathname}/` === base) response.writeHead(302, { Location: base }).end();
    else if (isInSite && files.has(`${path}/index.html`))
      response.writeHead(302, { Location: `${pathname}/` }).end();
    else send(response, 404, NOT_FOUND_PAGE, files.get(NOT_FOUND_PAGE) ?? "");
  }

  #subscribe(response: ServerResponse): void {
    response.writeHead(200, { "Content-Type": "text/event-stream" }).flushHeaders();
    this.#listeners.add(response);
    response.on("close", () => this.#listeners.delete(response));
  }
}

function send(response: ServerResponse, status: number, name: string, content: string | Uint8Array): void {
  const extension = extensionOf(name);
  const isPage = extension === ".html" && typeof content === "string";
  response
    .writeHead(status, { "Content-Type": CONTENT_TYPES[extension] ?? "application/octet-stream" })
    .end(
      isPage ? content.replace("</head>", `<script src="${RELOAD_SCRIPT}" defer></script></head>`) : content,
    );
}

function reloadScript(): string {
  return `new EventSource("${CHANGES}").onmessage = () => location.reload();\n`;
}
