import { type Dirent, readdirSync } from "node:fs";
import path from "node:path";
import type { Fault } from "../findings/finding.js";

/** Node puts this in place of each byte of a name that is not UTF-8, and then cannot open the file by that name. */
const REPLACEMENT = "\uFFFD";

export const BAD_NAME: Fault = {
  code: "file-unreadable",
  message: "The name of this file, or of a folder above it, is not UTF-8, so the file cannot be opened.",
  hint: "Rename it, or exclude it in the config.",
};

/** A folder's entries, even if the folder's own name is not UTF-8. */
export function entriesOfFolder(folder: string): Dirent[] {
  const spellings = folder.includes(REPLACEMENT) ? bytesOf(path.resolve(folder)) : [folder];
  return spellings.flatMap((spelling) => readdirSync(spelling, { withFileTypes: true }));
}

/** Whether a file that cannot be found is there all the same, under a name that is not UTF-8. */
export function hasBadName(absolutePath: string): boolean {
  try {
    return absolutePath.includes(REPLACEMENT) && bytesOf(absolutePath).length > 0;
  } catch {
    return false;
  }
}

/** The real paths that Node shows as this one. `caf\xe9` and `caf\xe8` are both shown as `caf\uFFFD`. */
function bytesOf(absolutePath: string): Buffer[] {
  if (!absolutePath.includes(REPLACEMENT)) return [Buffer.from(absolutePath)];
  return bytesOf(path.dirname(absolutePath)).flatMap((folder) =>
    readdirSync(folder, { encoding: "buffer" })
      .filter((name) => name.toString() === path.basename(absolutePath))
      .map((name) => Buffer.concat([folder, Buffer.from(path.sep), name])),
  );
}
