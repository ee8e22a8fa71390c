import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import http from "node:http";
import https from "node:https";

export interface HttpAnswer {
  readonly status: number;
  readonly location?: string | undefined;
  readonly body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  /** Drops the connection, and whatever of the body was not read. */
  close(): void;
}

/** All that Schemark asks of the network. */
export interface Network {
  /** The IP addresses of a host's name. */
  resolve(host: string): Promise<readonly LookupAddress[]>;
  /** One GET, which follows no redirect and connects only to the addresses given. */
  get(url: URL, addresses: readonly LookupAddress[], signal: AbortSignal): Promise<HttpAnswer>;
}

const HEADERS = {
  accept: "application/schema+json, application/json, application/yaml;q=0.9, */*;q=0.5",
  "user-agent": "schemark",
};

export const SYSTEM_NETWORK: Network = {
  resolve: (host) => lookup(host, { all: true }),
  get: (url, addresses, signal) =>
    new Promise((resolve, reject) => {
      const options: http.RequestOptions = {
        headers: HEADERS,
        signal,
        agent: false,
        // A second look-up could give another answer than the one that was checked.
        lookup(_host, { all }, answer) {
          const first = addresses[0] as LookupAddress;
          if (all) answer(null, [...addresses]);
          else answer(null, first.address, first.family);
        },
      };
      const request = (url.protocol === "https:" ? https : http).get(url, options, (response) =>
        resolve({
          status: response.statusCode ?? 0,
          location: response.headers.location,
          body: response,
          close: () => request.destroy(),
        }),
      );
      request.on("error", reject);
    }),
};
