/* Docs that are written for another site generator link to its addresses, such as `/guide/fees`, and not to files. */
import { folderOf, normalPath } from "../basics/paths.js";
import type { MarkdownRenderer } from "../markdown/renderers.js";

const PAGE_ENDING = /(?:(?:^|\/)(?:_?index|readme))?\.(?:mdx?|html)$|\/$/i;
/** Docusaurus leaves the `02-` of `02-fees.md` out of its address. */
const NUMBER_PREFIX = /(^|\/)\d+[-_.] ?/g;
const NOT_LETTER_OR_DIGIT = /[^\p{L}\p{N}]/gu;

/**
 * The project's paths that a link may stand for, the likeliest first. A generator's config is code, which is never run,
 * so any folder above the doc may be the site's root: in `web/src/en/a.md`, `/b` may be `web/b`, `web/src/b` and so on.
 */
export function pathsOfAddress(address: string, from: string, { staticFolders }: MarkdownRenderer): string[] {
  if (staticFolders === undefined) return [];
  // Where `a.md` is served as `a/`, a relative address starts one level lower than the file.
  if (!address.startsWith("/")) return [folderOf(from), from].map((base) => normalPath(`${base}/${address}`));
  const names = folderOf(from).split("/");
  const roots = ["", ...names.map((_, index) => names.slice(0, index + 1).join("/"))];
  return roots.flatMap((root) =>
    ["", ...staticFolders].map((folder) => normalPath(`./${root}/${folder}/${address}`)),
  );
}

/** What `docs/02-Fees/index.md`, `docs/fees.html` and `docs/fees/` have in common: `docs/fees`. */
export function pageKey(path: string): string {
  return path.normalize().toLowerCase().replace(PAGE_ENDING, "").replace(NUMBER_PREFIX, "$1");
}

/** Generators differ in what they make of a heading's punctuation and accents, so only letters and digits count. */
export function similarAnchor(fragment: string, anchors: ReadonlySet<string>): string | undefined {
  const key = (anchor: string): string =>
    anchor.normalize("NFKD").toLowerCase().replace(NOT_LETTER_OR_DIGIT, "");
  const wanted = key(fragment);
  return wanted === "" ? undefined : [...anchors].find((anchor) => key(anchor) === wanted);
}
