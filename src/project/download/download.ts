import type { LookupAddress } from "node:dns";
import { isIP } from "node:net";
import { CannotRunError } from "../../findings/errors.js";
import { errorCodeOf } from "../system-errors.js";
import { isPrivateAddress } from "./addresses.js";
import type { HttpAnswer, Network } from "./network.js";

export interface DownloadLimits {
  readonly files: number;
  readonly bytesPerFile: number;
  readonly bytesInAll: number;
  readonly redirects: number;
  readonly secondsPerFile: number;
}

const MIB = 2 ** 20;

export const DOWNLOAD_LIMITS: DownloadLimits = {
  files: 500,
  bytesPerFile: 10 * MIB,
  bytesInAll: 100 * MIB,
  redirects: 5,
  secondsPerFile: 30,
};

export interface Download {
  readonly bytes: Buffer;
  /** Where the redirects ended. */
  readonly finalAddress: string;
  /** Whether a public host answered, or redirected on the way. What the file refers to must then be public too. */
  readonly isFromPublicHost: boolean;
}

const REDIRECTS = [301, 302, 303, 307, 308];

const REASONS: Readonly<Record<string, string>> = {
  ENOTFOUND: "the host's name is not known",
  EAI_AGAIN: "the host's name could not be looked up",
  ECONNREFUSED: "the host refused the connection",
  ECONNRESET: "the connection broke off",
};

export function downloadError(url: string, reason: string): CannotRunError {
  const hint =
    'Nothing was changed. Correct the address and try again, or copy the schema in and map it under "refs" in the config.';
  return new CannotRunError(`Cannot download ${url}: ${reason}.`, hint);
}

/** Downloads files within one set of limits, and never lets a public host lead it to a private address. */
export class Downloader {
  #files = 0;
  #bytes = 0;

  constructor(
    private readonly network: Network,
    private readonly limits = DOWNLOAD_LIMITS,
  ) {}

  /**
   * @param mustBePublic Set if a public host named the address, and not the project itself.
   * @throws CannotRunError that says which address and why.
   */
  async download(url: string, mustBePublic: boolean): Promise<Download> {
    const { files, secondsPerFile } = this.limits;
    if (++this.#files > files) throw downloadError(url, `one run downloads at most ${files} files`);
    const stopper = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    const timeUp = new Promise<never>((_, reject) => {
      timer = setTimeout(
        () => reject(new Error(`it took more than ${secondsPerFile} seconds`)),
        secondsPerFile * 1000,
      );
    });
    try {
      return await Promise.race([this.#follow(new URL(url), mustBePublic, stopper.signal), timeUp]);
    } catch (error) {
      const code = errorCodeOf(error) ?? "";
      throw downloadError(url, REASONS[code] ?? ((error as Error).message || code));
    } finally {
      clearTimeout(timer);
      stopper.abort();
    }
  }

  async #follow(start: URL, mustBePublic: boolean, signal: AbortSignal): Promise<Download> {
    let url = start;
    let isFromPublicHost = mustBePublic;
    for (let count = 0; count <= this.limits.redirects; count++) {
      const where = url === start ? "it" : `it redirects to ${url.href}, which`;
      if (!/^https?:$/.test(url.protocol)) throw new Error(`${where} is not an http or https address`);
      const addresses = await this.#addressesOf(url);
      const hidden = addresses.find(({ address }) => isPrivateAddress(address));
      if (hidden && isFromPublicHost)
        throw new Error(
          `${where} is at the private address ${hidden.address}, and a public host may not lead there`,
        );
      isFromPublicHost ||= addresses.some(({ address }) => !isPrivateAddress(address));
      signal.throwIfAborted();
      const answer = await this.network.get(url, addresses, signal);
      try {
        if (answer.status === 200)
          return { bytes: await this.#bodyOf(answer), finalAddress: url.href, isFromPublicHost };
        if (!REDIRECTS.includes(answer.status) || answer.location === undefined)
          throw new Error(`${where} answers with the HTTP status ${answer.status}`);
        const next = new URL(answer.location, url);
        if (url.protocol === "https:" && next.protocol === "http:")
          throw new Error(`it redirects to ${next.href}, which is not encrypted`);
        url = next;
      } finally {
        answer.close();
      }
    }
    throw new Error(`it redirects more than ${this.limits.redirects} times`);
  }

  /** `URL` has already turned spellings such as `0x7f.1` into the usual form. */
  async #addressesOf({ hostname }: URL): Promise<readonly LookupAddress[]> {
    const host = hostname.replace(/^\[|\]$/g, "");
    const family = isIP(host);
    return family === 0 ? this.network.resolve(host) : [{ address: host, family }];
  }

  async #bodyOf({ body }: HttpAnswer): Promise<Buffer> {
    const { bytesPerFile, bytesInAll } = this.limits;
    const chunks: Uint8Array[] = [];
    const before = this.#bytes;
    for await (const chunk of body) {
      this.#bytes += chunk.length;
      if (this.#bytes - before > bytesPerFile) throw new Error(`it is larger than ${bytesPerFile / MIB} MiB`);
      if (this.#bytes > bytesInAll) throw new Error(`one run downloads at most ${bytesInAll / MIB} MiB`);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  }
}
