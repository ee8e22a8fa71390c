import { type Dirent, type readdirSync, realpathSync } from "node:fs";
import path from "node:path";
import picomatch from "picomatch";
import { globSync } from "tinyglobby";
import { countOf } from "../basics/search.js";
import { CannotRunError } from "../findings/errors.js";
import { byCodeUnit } from "../findings/wording.js";
import { isInside, pathFrom } from "./paths.js";
import { isMissing } from "./system-errors.js";
import { TimeLimit } from "./time-limit.js";
import { entriesOfFolder } from "./unreadable-names.js";

const SPECIAL_CHARACTER = /[\\*?[\]{}()!|+@]/g;
const REPEATED_GROUP = /[*+]\(/;
const NAME_END = /[/,]/;
const STARS = /\*+/g;
const MOST_STARS = 3;

/** A glob that matches this path and nothing else. */
export function literalGlob(file: string): string {
  return file.replace(SPECIAL_CHARACTER, "\\$&");
}

/** The part of a glob before its first wildcard. */
export function baseOfGlob(glob: string): string {
  return picomatch.scan(glob).base;
}

/**
 * The files under `root` that the globs match, in any letter case. A folder that cannot be searched is listed too,
 * so that whoever reads it gets a fault, and its files are not skipped in silence.
 *
 * @param onVisit Is told of each folder and link that the result depends on, before it is read.
 */
export function expandGlobs(
  root: string,
  globs: readonly string[],
  onVisit?: (absolutePath: string) => void,
): string[] {
  const { included, excluded } = split(globs);
  const unreadable = new Set<string>();
  const readFolder = (folder: string): Dirent[] => {
    onVisit?.(folder);
    try {
      return entriesOfFolder(folder).filter((entry) => {
        if (!entry.isSymbolicLink()) return true;
        onVisit?.(path.join(folder, entry.name));
        return !leadsUp(folder, entry.name);
      });
    } catch (error) {
      if (!isMissing(error)) unreadable.add(pathFrom(root, folder) || ".");
      return [];
    }
  };
  const options = {
    cwd: root,
    ignore: excluded,
    caseSensitiveMatch: false,
    expandDirectories: false,
    fs: { readdirSync: readFolder as unknown as typeof readdirSync },
  };
  const expand = (): string[] =>
    included.length === 0 ? [] : [...globSync(included, options), ...unreadable].sort(byCodeUnit);
  const risky = globs.find(mayRunAway);
  if (risky === undefined) return expand();
  return new TimeLimit().run({
    run: expand,
    stopped() {
      throw new CannotRunError(`Matching ${risky} took too long.`, "Write it with fewer wildcards.");
    },
  });
}

/**
 * Whether matching may take exponential time, as with `*a*a*a*a*b` or `+(a)`. Only such globs get a time limit, since
 * a plain one may rightly take long in a large repository.
 */
function mayRunAway(glob: string): boolean {
  return REPEATED_GROUP.test(glob) || glob.split(NAME_END).some((name) => countOf(STARS, name) > MOST_STARS);
}

/** Whether `expandGlobs` would find a path, were there a file at it. */
export function globMatcher(globs: readonly string[]): (file: string) => boolean {
  const { included, excluded } = split(globs);
  const matches = picomatch(included, { ignore: excluded, nocase: true });
  return (file) => matches(file);
}

/** Whether a `!` glob leaves a path out, or it lies in `node_modules`. */
export function exclusionMatcher(globs: readonly string[]): (file: string) => boolean {
  const matches = picomatch(split(globs).excluded, { nocase: true, dot: true });
  return (file) => matches(file);
}

function split(globs: readonly string[]): { included: string[]; excluded: string[] } {
  const included = globs.filter((glob) => !glob.startsWith("!")).map(withoutDotSlash);
  const excluded = globs
    .filter((glob) => glob.startsWith("!"))
    .map((glob) => withoutDotSlash(glob.slice(1)).replace(/\/$/, ""))
    .flatMap((glob) => [glob, `${glob}/**`]);
  // Installed packages are left out, unless a glob names node_modules.
  if (!included.some((glob) => glob.includes("node_modules"))) excluded.push("**/node_modules/**");
  return { included, excluded };
}

function withoutDotSlash(glob: string): string {
  return glob.replace(/^\.\//, "");
}

/** A link to a folder above itself would show every file again, excluded ones too, under a new name. */
function leadsUp(folder: string, link: string): boolean {
  try {
    return isInside(realpathSync.native(folder), realpathSync.native(path.join(folder, link)));
  } catch {
    return false;
  }
}
