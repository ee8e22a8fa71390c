import { type Dirent, readdirSync } from "node:fs";
import path from "node:path";
import ignore, { type Ignore } from "ignore";
import { byCodeUnit } from "../findings/wording.js";
import type { DiskStore } from "./disk.js";
import { sourceIn } from "./store.js";

/** What lies under a project's root, as git would see it. */
export interface Survey {
  /** Every file that is not ignored, sorted. Links to folders are not followed. */
  readonly files: readonly string[];
  /** Whether a `.gitignore` covers a path. A folder's path ends in a slash. */
  isIgnored(file: string): boolean;
}

const NEVER_ENTERED = new Set([".git", "node_modules"]);

export function surveyFiles(disk: DiskStore): Survey {
  const rulesByFolder = new Map<string, Ignore>();
  const isIgnored = (file: string): boolean => {
    let ignored = false;
    // Outer folders were read first, and an inner one overrules them.
    for (const [folder, rules] of rulesByFolder) {
      if (!file.startsWith(folder) || file === folder) continue;
      const verdict = rules.test(file.slice(folder.length));
      ignored = verdict.ignored || (ignored && !verdict.unignored);
    }
    return ignored;
  };

  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    const gitignore = sourceIn(disk, `${folder}.gitignore`);
    if (gitignore !== undefined)
      rulesByFolder.set(folder, ignore({ allowRelativePaths: true }).add(gitignore.text));
    for (const entry of entriesOf(path.join(disk.root, folder))) {
      const name = folder + entry.name + (entry.isDirectory() ? "/" : "");
      if (NEVER_ENTERED.has(entry.name) || isIgnored(name)) continue;
      (entry.isDirectory() ? folders : files).push(name);
    }
  }
  return { files: files.sort(byCodeUnit), isIgnored };
}

/** Empty for a folder that cannot be read: a survey only looks for candidates, so that is no error. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
