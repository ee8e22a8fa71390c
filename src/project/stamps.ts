import { type Stats, statSync } from "node:fs";

/** Some file systems keep times in steps of two seconds, so a second write that soon may leave the same time. */
const COARSEST_CLOCK_MS = 2000;

/** The size and times of some files and folders, taken just before each was read. */
export class Stamps {
  readonly #stats = new Map<string, Stats | undefined>();
  #isReliable = true;

  add(absolutePath: string): void {
    const stats = statsOf(absolutePath);
    this.#stats.set(absolutePath, stats);
    if (stats !== undefined && Date.now() - stats.ctimeMs < COARSEST_CLOCK_MS) this.distrust();
  }

  distrust(): void {
    this.#isReliable = false;
  }

  /** True proves that nothing has changed. False only means that the paths must be read again to know. */
  areCurrent(): boolean {
    if (!this.#isReliable) return false;
    for (const [absolutePath, before] of this.#stats)
      if (!isSame(before, statsOf(absolutePath))) return false;
    return true;
  }
}

function statsOf(absolutePath: string): Stats | undefined {
  try {
    return statSync(absolutePath, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** A tool can set `mtime` back, as `cp -p` does, but not `ctime`. */
function isSame(before: Stats | undefined, now: Stats | undefined): boolean {
  if (before === undefined || now === undefined) return before === now;
  return (
    before.ino === now.ino &&
    before.size === now.size &&
    before.mtimeMs === now.mtimeMs &&
    before.ctimeMs === now.ctimeMs
  );
}
