import path from "node:path";
import { foldersAbove } from "../../basics/paths.js";
import { globMatcher, literalGlob } from "../../project/globs.js";
import type { FileStore } from "../../project/store.js";

const LONG_ENDING = /\.markdown$/i;

/** A glob is chosen if at least this share of its matches are schemas. The other matches are then excluded. */
const LEAST_WANTED = 0.8;

/** Globs that match exactly the schemas, and will match new ones put beside them. */
export function schemaGlobs(store: FileStore, schemas: readonly string[]): string[] {
  const wanted = new Set(schemas);
  const globs: string[] = [];
  for (const file of schemas) {
    if (globs.length > 0 && globMatcher(globs)(file)) continue;
    const candidates = widestFirst(file).flatMap((glob) => {
      const matches = store.list([glob]);
      const found = matches.filter((match) => wanted.has(match)).length;
      const isGood = matches.includes(file) && found >= LEAST_WANTED * matches.length;
      return isGood ? { glob, found, matches: matches.length } : [];
    });
    // Of two globs that find the same schemas, the one that takes in fewer other files wins, and then the wider.
    candidates.sort((left, right) => right.found - left.found || left.matches - right.matches);
    globs.push(candidates[0]?.glob ?? literalGlob(file));
  }
  return withExclusions(store, globs, wanted);
}

/** One glob for the docs at the root, and one for each top folder that has any. */
export function docGlobs(store: FileStore, docs: readonly string[]): string[] {
  const name = docs.some((file) => LONG_ENDING.test(file)) ? "*.{md,mdx,markdown}" : "*.{md,mdx}";
  const globs = docs.map((file) => {
    const folders = file.split("/").slice(0, -1);
    // `**` does not enter a hidden folder, so the glob has to name it.
    const named = Math.max(1, folders.findLastIndex((folder) => folder.startsWith(".")) + 1);
    return folders.length === 0 ? name : `${literalGlob(folders.slice(0, named).join("/"))}/**/${name}`;
  });
  return withExclusions(store, [...new Set(globs)], new Set(docs));
}

/** The globs that could match a file. For `a/b/c.json`, they range from all JSON under `a` to `*.schema.json` in `a/b`. */
function widestFirst(file: string): string[] {
  const extension = path.posix.extname(file).toLowerCase();
  const folders = foldersAbove(file).map(literalGlob);
  const own = folders.at(-1) ?? "";
  // No `*.json` for the root folder, where it would also match package.json and other configs.
  const whole =
    own === "" ? [] : [...folders.map((folder) => `${folder}**/*${extension}`), `${own}*${extension}`];
  return [...whole, `${own}*.schema${extension}`];
}

/** Excludes each unwanted match by the outermost folder that holds nothing wanted, or else by name. */
function withExclusions(store: FileStore, globs: readonly string[], wanted: ReadonlySet<string>): string[] {
  const needed = new Set([...wanted].flatMap(foldersAbove));
  const exclusions = store
    .list(globs)
    .filter((file) => !wanted.has(file))
    .map((file) => {
      const folder = foldersAbove(file).find((each) => !needed.has(each));
      return folder === undefined ? `!${literalGlob(file)}` : `!${literalGlob(folder)}**`;
    });
  return [...globs, ...new Set(exclusions)];
}
