import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import path from "node:path";
import { CannotRunError } from "../findings/errors.js";
import { MAX_FILE_BYTES } from "../findings/limits.js";
import { ASSETS } from "../site/addresses.js";
import type { ProjectFiles, SiteFiles } from "../site/types.js";
import type { DiskStore } from "./disk.js";
import { packageRoot } from "./packaged.js";
import { reasonOf } from "./system-errors.js";

/** Where the build puts the bundles of src/site/browser/. */
export const BROWSER_FOLDER = "dist/browser";

export function browserScripts(): SiteFiles {
  const folder = path.join(packageRoot(), BROWSER_FOLDER);
  try {
    return new Map(
      readdirSync(folder).map((name) => [`${ASSETS}/${name}`, readFileSync(path.join(folder, name))]),
    );
  } catch (error) {
    const hint = "Install Schemark again or, in a checkout of it, run `npm run build`.";
    throw new CannotRunError(`Cannot read the site's scripts in ${folder}: ${reasonOf(error)}.`, hint);
  }
}

/** The files that docs link to, with the usual limits: inside the project, and not too large. */
export function linkableFiles(disk: DiskStore): ProjectFiles {
  const statsOf = (file: string): Stats | undefined => {
    try {
      return disk.allows(file) ? statSync(disk.realPathOf(file)) : undefined;
    } catch {
      return undefined;
    }
  };
  return {
    kindOf(file) {
      const stats = statsOf(file);
      if (stats?.isDirectory()) return "folder";
      return stats?.isFile() ? "file" : undefined;
    },
    bytesOf(file) {
      const stats = statsOf(file);
      try {
        return stats?.isFile() && stats.size <= MAX_FILE_BYTES
          ? readFileSync(disk.realPathOf(file))
          : undefined;
      } catch {
        return undefined;
      }
    },
  };
}
