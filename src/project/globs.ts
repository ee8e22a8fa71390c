import { type Dirent, readdirSync, realpathSync } from "node:fs";
import path from "node:path";
import picomatch from "picomatch";
import { globSync } from "tinyglobby";
import { byCodeUnit } from "../findings/wording.js";
import { isInside } from "./paths.js";

const SPECIAL_CHARACTER = /[\\*?[\]{}()!|+@]/g;

/** A glob that matches this path and nothing else. */
export function literalGlob(file: string): string {
  return file.replace(SPECIAL_CHARACTER, "\\$&");
}

/** The part of a glob before its first wildcard. */
export function baseOfGlob(glob: string): string {
  return picomatch.scan(glob).base;
}

/** The files under `root` that the globs match, in any letter case. */
export function expandGlobs(root: string, globs: readonly string[]): string[] {
  const { included, excluded } = split(globs);
  const options = {
    cwd: root,
    ignore: excluded,
    caseSensitiveMatch: false,
    expandDirectories: false,
    fs: { readdirSync: withoutLoops },
  };
  return included.length === 0 ? [] : globSync(included, options).sort(byCodeUnit);
}

/** Whether `expandGlobs` would find a path, were there a file at it. */
export function globMatcher(globs: readonly string[]): (file: string) => boolean {
  const { included, excluded } = split(globs);
  const matches = picomatch(included, { ignore: excluded, nocase: true });
  return (file) => matches(file);
}

function split(globs: readonly string[]): { included: string[]; excluded: string[] } {
  const included = globs.filter((glob) => !glob.startsWith("!")).map(withoutDotSlash);
  const excluded = globs
    .filter((glob) => glob.startsWith("!"))
    .map((glob) => withoutDotSlash(glob.slice(1)).replace(/\/$/, ""))
    .flatMap((glob) => [glob, `${glob}/**`]);
  // Other people's packages are no part of a project, unless it asks for them by name.
  if (!included.some((glob) => glob.includes("node_modules"))) excluded.push("**/node_modules/**");
  return { included, excluded };
}

function withoutDotSlash(glob: string): string {
  return glob.replace(/^\.\//, "");
}

/** A link to a folder above itself would show every file again, excluded ones too, under a new name. */
const withoutLoops = ((folder: string): Dirent[] =>
  readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => !entry.isSymbolicLink() || !leadsUp(folder, entry.name),
  )) as unknown as typeof readdirSync;

function leadsUp(folder: string, link: string): boolean {
  try {
    return isInside(realpathSync.native(folder), realpathSync.native(path.join(folder, link)));
  } catch {
    return false;
  }
}
