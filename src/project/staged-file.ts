import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { isAnotherRun } from "./processes.js";
import { renameWithRetries } from "./rename.js";

/** The name holds the writer's process id, so that a later run can tell whether that process is still running. */
const TEMPORARY_NAME = /^\.schemark-(\d+)-[\da-f-]+\.tmp$/;

/** A file's next content, held in a temporary file beside it until one rename puts it in place. */
export class StagedFile {
  #temporary: string | undefined;
  #firstNewFolder: string | undefined;

  constructor(readonly target: string) {}

  prepare(bytes: Buffer): void {
    const folder = path.dirname(this.target);
    const existing = fs.statSync(this.target, { throwIfNoEntry: false });
    // A rename would replace even a file that its owner has made read-only.
    if (existing) fs.accessSync(this.target, fs.constants.W_OK);
    else this.#firstNewFolder = fs.mkdirSync(folder, { recursive: true });
    this.#temporary = path.join(folder, `.schemark-${process.pid}-${randomUUID()}.tmp`);
    const descriptor = fs.openSync(this.#temporary, "wx");
    try {
      if (existing) copyPermissions(existing, descriptor);
      fs.writeFileSync(descriptor, bytes);
      if (existing) fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  /** Puts the new content in place. If none was prepared, deletes the file. */
  commit(): void {
    if (this.#temporary === undefined) fs.rmSync(this.target, { force: true });
    else renameWithRetries(this.#temporary, this.target);
    this.#temporary = undefined;
  }

  /** Removes a temporary file that was not used, and the folders made for it. */
  discard(): void {
    if (this.#temporary !== undefined) fs.rmSync(this.#temporary, { force: true });
    if (this.#firstNewFolder === undefined) return;
    try {
      let folder = path.dirname(this.target);
      while (folder.startsWith(this.#firstNewFolder)) {
        fs.rmdirSync(folder);
        folder = path.dirname(folder);
      }
    } catch {
      // A folder that holds a file stays.
    }
  }
}

/** Deletes the temporary files that a killed run left beside these files. */
export function removeAbandonedFiles(targets: readonly string[]): void {
  for (const folder of new Set(targets.map((target) => path.dirname(target)))) {
    try {
      for (const name of fs.readdirSync(folder)) {
        const writer = TEMPORARY_NAME.exec(name)?.[1];
        if (writer !== undefined && !isAnotherRun(Number(writer)))
          fs.rmSync(path.join(folder, name), { force: true });
      }
    } catch {
      // The write that follows reports a folder that cannot be used.
    }
  }
}

function copyPermissions({ mode, uid, gid }: fs.Stats, descriptor: number): void {
  try {
    fs.fchownSync(descriptor, uid, gid);
  } catch {
    // Only root may set another owner. Anyone else becomes the file's owner, as after saving in an editor.
  }
  fs.fchmodSync(descriptor, mode);
}
