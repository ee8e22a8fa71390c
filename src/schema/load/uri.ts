import { decoded, normalPath } from "../../basics/paths.js";

/** The base URI of a file, or of a schema in memory that has no absolute URI. Nothing is ever read from it. */
const LOCAL_BASE = "file:///";
const SCHEME = /^[a-z][a-z\d+.-]*:/i;
/** What stands before the path of an address: `https://example.com`. */
export const AUTHORITY = /^[a-z][a-z\d+.-]*:\/\/[^/]*/i;

export function splitFragment(reference: string): { address: string; fragment: string } {
  const hash = reference.indexOf("#");
  if (hash < 0) return { address: reference, fragment: "" };
  return { address: reference.slice(0, hash), fragment: decoded(reference.slice(hash + 1)) };
}

export function hasScheme(address: string): boolean {
  return SCHEME.test(address);
}

export function isWebAddress(address: string): boolean {
  return /^https?:\/\//i.test(address);
}

/** The normal, absolute form of an address; one that is no URI stays as it is. */
export function absoluteUri(address: string, base = LOCAL_BASE): string {
  try {
    return new URL(address, base).href;
  } catch {
    return address;
  }
}

export function uriOfFile(file: string): string {
  // In a URL, `/../a.json` is `/a.json`. Writing "..." keeps a file above the root apart from one inside it.
  const segments = file.split("/").map((segment) => (segment === ".." ? "..." : segment));
  return absoluteUri(segments.map((segment) => encodeURIComponent(segment.toWellFormed())).join("/"));
}

/** The file that a relative address in `file` names. A leading slash means the project's root. */
export function fileBeside(file: string, address: string): string {
  const path = decoded(address).replaceAll("\\", "/");
  return normalPath(path.startsWith("/") ? path : `${file}/../${path}`);
}
