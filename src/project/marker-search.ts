import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import type { DiskStore } from "./disk.js";
import { findUpwards } from "./paths.js";
import { surveyFiles } from "./survey.js";

const MARKDOWN_ENDINGS = ["md", "mdx", "markdown", "mdown", "mkd", "mdoc", "qmd", "rmd"];
const MARKDOWN_FILE = new RegExp(`\\.(${MARKDOWN_ENDINGS.join("|")})$`, "i");

/** In UTF-16, a NUL byte stands between the letters. */
const SPELLINGS = ["schemark", [..."schemark"].join("\\x00")];
const MENTION = new RegExp(SPELLINGS.join("|"), "i");
const MAX_OUTPUT_BYTES = 2 ** 26;

export function mayHoldMarkers(file: string): boolean {
  return MARKDOWN_FILE.test(file);
}

/**
 * Starts to look for the Markdown files under the root that hold the word "schemark", and returns the function that
 * gives them. In a repository, git searches its tracked files while this process does other work. Elsewhere, each
 * file that no `.gitignore` covers is read, if `select` keeps it.
 */
export function startMarkerSearch(
  disk: DiskStore,
): (select: (files: string[]) => string[]) => Promise<string[]> {
  const fromGit = findUpwards(disk.root, ".git") === undefined ? undefined : gitGrep(disk.root);
  return async (select) => {
    const tracked = await fromGit;
    if (tracked !== undefined) return select(tracked);
    return select(surveyFiles(disk).files.filter(mayHoldMarkers)).filter((file) => hasMention(disk, file));
  };
}

/** Undefined if git is missing or fails. */
function gitGrep(root: string): Promise<string[] | undefined> {
  const paths = MARKDOWN_ENDINGS.map((ending) => `:(icase)*.${ending}`);
  const flags = ["--files-with-matches", "--null", "--text", "--ignore-case", "--no-full-name", "--no-color"];
  // A hook's GIT_DIR would make git take the root for the top of the repository.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"));
  const env = { ...Object.fromEntries(inherited), LC_ALL: "C" };
  return new Promise((resolve) => {
    execFile(
      "git",
      ["grep", ...flags, "--perl-regexp", MENTION.source, "--", ...paths],
      { cwd: root, env, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true },
      (error, output) => {
        // Exit code 1 means that nothing matched.
        const hasFailed = error !== null && error.code !== 1;
        resolve(hasFailed ? undefined : output.split("\0").filter(Boolean));
      },
    );
  });
}

function hasMention(disk: DiskStore, file: string): boolean {
  try {
    return disk.isOrdinaryFile(file) && MENTION.test(readFileSync(path.join(disk.root, file), "latin1"));
  } catch {
    return false;
  }
}
