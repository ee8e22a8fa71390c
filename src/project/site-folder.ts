import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { CannotRunError } from "../findings/errors.js";
import { SITE_MARK } from "./listing.js";
import { isInside } from "./paths.js";
import { isAnotherRun } from "./processes.js";
import type { Project } from "./project.js";
import { renameWithRetries } from "./rename.js";
import { errorCodeOf, reasonOf } from "./system-errors.js";

const MARK_TEXT = "`schemark site` wrote this folder, and replaces all of it on each run.\n";
/** People add these to a site in order to deploy it, so they are moved into each new build. */
const KEPT_ENTRIES = [".git", "CNAME"];
const ELSEWHERE = 'Choose another folder with --out, or with "out" under "site" in the config.';
const WORK_FOLDER = /^\.schemark-site-(\d+)-(new|old)$/;

/** The folder that a site is written to. The constructor checks that it may be replaced. */
export class SiteFolder {
  readonly #path: string;

  /** @throws CannotRunError if the folder holds anything but an earlier site. */
  constructor(
    private readonly project: Project,
    /** From the project's root. */
    readonly name: string,
  ) {
    this.#path = project.disk.realPathOf(name);
    this.#refuseForeign();
  }

  /** Builds the new folder beside the old and then swaps them, so that a failure leaves the old site whole. */
  replaceWith(files: ReadonlyMap<string, string | Uint8Array>): void {
    const parent = path.dirname(this.#path);
    const fresh = path.join(parent, `.schemark-site-${process.pid}-new`);
    const old = path.join(parent, `.schemark-site-${process.pid}-old`);
    try {
      mkdirSync(parent, { recursive: true });
      removeLeftovers(parent);
      writeAll(fresh, new Map([[SITE_MARK, MARK_TEXT], ...files]));
      this.#refuseForeign();
      this.#swap(fresh, old);
    } catch (error) {
      if (error instanceof CannotRunError) throw error;
      throw new CannotRunError(`Cannot write the site to ${this.name}: ${reasonOf(error)}.`);
    } finally {
      if (existsSync(fresh)) rmSync(fresh, { recursive: true });
    }
  }

  #swap(fresh: string, old: string): void {
    const hasOld = existsSync(this.#path);
    if (hasOld) renameWithRetries(this.#path, old);
    try {
      renameWithRetries(fresh, this.#path);
    } catch (error) {
      if (hasOld) renameWithRetries(old, this.#path);
      throw error;
    }
    for (const entry of keptIn(old)) renameWithRetries(path.join(old, entry), path.join(this.#path, entry));
    rmSync(old, { recursive: true, force: true });
  }

  #refuseForeign(): void {
    const shown = this.name || ".";
    if (isInside(this.project.disk.realPathOf(""), this.#path))
      throw new CannotRunError(`The site cannot replace ${shown}, which holds the project.`, ELSEWHERE);
    let entries: string[];
    try {
      entries = readdirSync(this.#path);
    } catch (error) {
      if (errorCodeOf(error) === "ENOENT") return;
      throw new CannotRunError(`Cannot write the site to ${shown}: ${reasonOf(error)}.`, ELSEWHERE);
    }
    if (entries.length > 0 && !entries.includes(SITE_MARK))
      throw new CannotRunError(
        `The folder ${shown} holds files that \`schemark site\` did not write.`,
        ELSEWHERE,
      );
  }
}

function writeAll(folder: string, files: ReadonlyMap<string, string | Uint8Array>): void {
  for (const [name, content] of files) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
}

function keptIn(folder: string): string[] {
  return KEPT_ENTRIES.filter((entry) => existsSync(path.join(folder, entry)));
}

/** Deletes the work folders of killed runs, except one that still holds the user's `.git` or `CNAME`. */
function removeLeftovers(parent: string): void {
  for (const entry of readdirSync(parent)) {
    const pid = Number(WORK_FOLDER.exec(entry)?.[1]);
    const folder = path.join(parent, entry);
    if (pid > 0 && !isAnotherRun(pid) && keptIn(folder).length === 0)
      rmSync(folder, { recursive: true, force: true });
  }
}
