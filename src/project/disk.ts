import { lstatSync, readFileSync, readlinkSync, realpathSync, type Stats, statSync } from "node:fs";
import path from "node:path";
import { cached } from "../basics/collections.js";
import type { Fault } from "../findings/finding.js";
import { MAX_FILE_BYTES } from "../findings/limits.js";
import { Source } from "../findings/source.js";
import { byCodeUnit } from "../findings/wording.js";
import { decode } from "./encoding.js";
import { expandGlobs } from "./globs.js";
import { isInside } from "./paths.js";
import { readSmallFile } from "./small-file.js";
import { type FileStore, oneNameEach } from "./store.js";
import { isMissing, reasonOf } from "./system-errors.js";
import { BAD_NAME, entriesOfFolder, hasBadName } from "./unreadable-names.js";

const OUTSIDE: Fault = {
  code: "file-unreadable",
  message: "The file lies outside the project.",
  hint: "Move it into the project, or name its folder in the config.",
};

const NOT_A_FILE: Fault = { code: "file-unreadable", message: "The path is not an ordinary file." };

export const TOO_LARGE: Fault = {
  code: "limit-exceeded",
  message: `The file is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB.`,
};

/** A path that ends in an ordinary name, which can simply be put after its folder. */
const PLAIN_PATH = /^(.*\/)?([^/\\:.][^/\\:]*)$/;

/** Where a path leads once its symbolic links are followed, and what is there. */
interface ResolvedPath {
  readonly realPath: string;
  readonly stats: Stats | undefined;
}

/** The files on disk, each read once. No path or link leads outside the root and the other folders given. */
export class DiskStore implements FileStore {
  readonly #allowed: readonly string[];
  readonly #realFolders = new Map<string, string>();
  /** For a folder as paths from the root spell it, how the real paths of its files start. */
  readonly #starts = new Map<string, string>();
  readonly #resolved = new Map<string, ResolvedPath>();
  readonly #contents = new Map<string, Source | Fault | undefined>();

  constructor(
    readonly root: string,
    otherFolders: readonly string[] = [],
  ) {
    this.#allowed = ["", ...otherFolders].map((folder) => this.#realFolder(path.resolve(root, folder)));
  }

  read(file: string): Source | Fault | undefined {
    return cached(this.#contents, file, () => this.#load(file));
  }

  list(globs: readonly string[], onVisit?: (absolutePath: string) => void): string[] {
    const realRoot = this.#allowed[0] as string;
    let hasLinks = false;
    const files = expandGlobs(this.root, globs, (visited) => {
      const absolute = path.resolve(visited);
      hasLinks ||= this.#realFolder(absolute) !== absolute;
      onVisit?.(visited);
    });
    // Without a link no file has two names, which saves a system call for each file.
    if (!hasLinks) return files;
    return oneNameEach(
      files,
      (file) => this.realPathOf(file),
      (file) => path.resolve(realRoot, file),
    ).sort(byCodeUnit);
  }

  /** The absolute path of a file, with all links followed. The file need not exist. */
  realPathOf(file: string): string {
    try {
      return this.#resolve(file).realPath;
    } catch {
      return path.resolve(this.root, file);
    }
  }

  isFolder(file: string): boolean {
    return this.#statsOf(file)?.isDirectory() ?? false;
  }

  /** Whether it is safe to read: no pipe or device, not too large, and not outside the project. */
  isOrdinaryFile(file: string): boolean {
    const stats = this.#statsOf(file);
    return stats?.isFile() === true && stats.size <= MAX_FILE_BYTES && this.allows(file);
  }

  allows(file: string): boolean {
    return this.#isAllowed(this.realPathOf(file));
  }

  #isAllowed(realPath: string): boolean {
    return this.#allowed.some((folder) => isInside(realPath, folder));
  }

  #statsOf(file: string): Stats | undefined {
    try {
      return this.#resolve(file).stats;
    } catch {
      return undefined;
    }
  }

  #load(file: string): Source | Fault | undefined {
    try {
      const unlinked = this.#inRealFolder(file);
      const bytes = this.#isAllowed(unlinked) ? readSmallFile(unlinked) : undefined;
      if (bytes !== undefined) return toSource(bytes, file);
      if (!this.allows(file)) return OUTSIDE;
      const { realPath, stats } = this.#resolve(file);
      if (stats === undefined) return hasBadName(realPath) ? BAD_NAME : undefined;
      if (stats.isDirectory()) return faultOfFolder(realPath);
      if (!stats.isFile()) return NOT_A_FILE;
      return stats.size > MAX_FILE_BYTES ? TOO_LARGE : toSource(readFileSync(realPath), file);
    } catch (error) {
      if (isMissing(error)) return undefined;
      return unreadable("file", error);
    }
  }

  #resolve(file: string): ResolvedPath {
    return cached(this.#resolved, file, () => {
      const realPath = this.#inRealFolder(file);
      const stats = lstatSync(realPath, { throwIfNoEntry: false });
      return stats?.isSymbolicLink() ? this.#targetOf(realPath) : { realPath, stats };
    });
  }

  /** If the link's target does not exist yet, its path is still given, so that a write creates it there. */
  #targetOf(link: string): ResolvedPath {
    const stats = statSync(link, { throwIfNoEntry: false });
    if (stats !== undefined) return { realPath: realpathSync.native(link), stats };
    return { realPath: this.#inRealFolder(path.resolve(path.dirname(link), readlinkSync(link))), stats };
  }

  /** The absolute path of a file with the links among its folders followed. */
  #inRealFolder(file: string): string {
    const plain = PLAIN_PATH.exec(file);
    if (plain !== null) {
      const [, folder = "", name = ""] = plain;
      const start = cached(this.#starts, folder, () =>
        path.join(this.#realFolder(path.resolve(this.root, folder)), path.sep),
      );
      return start + name;
    }
    const absolute = path.resolve(this.root, file);
    const folder = path.dirname(absolute);
    const real = this.#realFolder(folder);
    return real === folder ? absolute : path.join(real, path.basename(absolute));
  }

  /** Remembered, so that each file in a folder costs one system call, not one for each part of its path. */
  #realFolder(folder: string): string {
    return cached(this.#realFolders, folder, () => {
      try {
        return realpathSync.native(folder);
      } catch {
        const parent = path.dirname(folder);
        return parent === folder ? folder : path.join(this.#realFolder(parent), path.basename(folder));
      }
    });
  }
}

function faultOfFolder(folder: string): Fault {
  try {
    entriesOfFolder(folder);
    return NOT_A_FILE;
  } catch (error) {
    return unreadable("folder", error);
  }
}

function unreadable(what: "file" | "folder", error: unknown): Fault {
  return {
    code: "file-unreadable",
    message: `The ${what} cannot be read: ${reasonOf(error)}.`,
    hint: "Make it readable, or exclude it in the config.",
  };
}

export function toSource(bytes: Buffer, file: string): Source | Fault {
  if (bytes.length > MAX_FILE_BYTES) return TOO_LARGE;
  const decoded = decode(bytes);
  return "text" in decoded ? new Source(decoded.text, file) : decoded;
}
