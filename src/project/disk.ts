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
import { type FileStore, oneNameEach } from "./store.js";
import { errorCodeOf, reasonOf } from "./system-errors.js";

const OUTSIDE: Fault = {
  code: "file-unreadable",
  message: "The file lies outside the project.",
  hint: "Move it into the project, or name its folder in the config.",
};

export const TOO_LARGE: Fault = {
  code: "limit-exceeded",
  message: `The file is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB.`,
};

/** Where a path leads once its symbolic links are followed, and what is there. */
interface Entry {
  readonly realPath: string;
  readonly stats: Stats | undefined;
}

/** The files on disk, each read once. No path or link leads outside the root and the other folders given. */
export class DiskStore implements FileStore {
  readonly #allowed: readonly string[];
  readonly #realFolders = new Map<string, string>();
  readonly #entries = new Map<string, Entry>();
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

  list(globs: readonly string[]): string[] {
    const realRoot = this.#allowed[0] as string;
    const files = expandGlobs(this.root, globs);
    return oneNameEach(
      files,
      (file) => this.realPathOf(file),
      (file) => path.resolve(realRoot, file),
    ).sort(byCodeUnit);
  }

  /** Where a file is, or would be if it were written. */
  realPathOf(file: string): string {
    try {
      return this.#entry(file).realPath;
    } catch {
      return path.resolve(this.root, file);
    }
  }

  isFolder(file: string): boolean {
    try {
      return this.#entry(file).stats?.isDirectory() ?? false;
    } catch {
      return false;
    }
  }

  allows(file: string): boolean {
    const realPath = this.realPathOf(file);
    return this.#allowed.some((folder) => isInside(realPath, folder));
  }

  #load(file: string): Source | Fault | undefined {
    try {
      if (!this.allows(file)) return OUTSIDE;
      const { realPath, stats } = this.#entry(file);
      if (stats === undefined) return undefined;
      if (!stats.isFile()) return { code: "file-unreadable", message: "The path is not an ordinary file." };
      return stats.size > MAX_FILE_BYTES ? TOO_LARGE : toSource(readFileSync(realPath), file);
    } catch (error) {
      if (errorCodeOf(error) === "ENOENT" || errorCodeOf(error) === "ENOTDIR") return undefined;
      const hint = "Make it readable, or exclude it in the config.";
      return { code: "file-unreadable", message: `The file cannot be read: ${reasonOf(error)}.`, hint };
    }
  }

  #entry(file: string): Entry {
    return cached(this.#entries, file, () => {
      const realPath = this.#inRealFolder(file);
      const stats = lstatSync(realPath, { throwIfNoEntry: false });
      return stats?.isSymbolicLink() ? this.#targetOf(realPath) : { realPath, stats };
    });
  }

  /** A link to a file that does not exist yet still says where that file belongs. */
  #targetOf(link: string): Entry {
    const stats = statSync(link, { throwIfNoEntry: false });
    if (stats !== undefined) return { realPath: realpathSync.native(link), stats };
    return { realPath: this.#inRealFolder(path.resolve(path.dirname(link), readlinkSync(link))), stats };
  }

  /** The absolute path of a file with the links among its folders followed. */
  #inRealFolder(file: string): string {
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

export function toSource(bytes: Buffer, file: string): Source | Fault {
  if (bytes.length > MAX_FILE_BYTES) return TOO_LARGE;
  const decoded = decode(bytes);
  return "text" in decoded ? new Source(decoded.text, file) : decoded;
}
