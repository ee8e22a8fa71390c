import { mkdirSync } from "node:fs";
import path from "node:path";
import { after, describe } from "node:test";
import { pathToFileURL } from "node:url";
import { tuneForShortRun } from "../../src/project/tuning.js";

/** Runs each of the files that no other worker has taken. The workers record what they take in `folder`. */
export async function runShare(files: readonly string[], folder: string): Promise<void> {
  tuneForShortRun();
  for (const [index, file] of files.entries()) {
    if (take(path.join(folder, String(index)))) await runAsSuite(file);
  }
}

/** Only one process can create a folder, so only one gets `true`. */
function take(claim: string): boolean {
  try {
    mkdirSync(claim);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

/** A suite keeps the file's `before` and `after` hooks to its own tests. */
function runAsSuite(file: string): Promise<void> {
  return new Promise((done) => {
    describe(file, async () => {
      try {
        await import(pathToFileURL(file).href);
      } catch (error) {
        // A suite that fails to load runs no hook.
        done();
        throw error;
      }
      after(() => done());
    });
  });
}
