import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { isAnotherRun } from "./processes.js";

/** A draft's name holds its writer's process id, so that a later run can tell one that was abandoned. */
const DRAFT_NAME = /^\.schemark-(\d+)-[\da-f-]+\.tmp$/;

/** A file's next content, held in a draft beside it until one rename puts it in place. */
export class StagedFile {
  #draft: string | undefined;
  #firstNewFolder: string | undefined;

  constructor(readonly target: string) {}

  prepare(bytes: Buffer): void {
    const folder = path.dirname(this.target);
    const existing = fs.statSync(this.target, { throwIfNoEntry: false });
    // A rename would replace even a file that its owner has made read-only.
    if (existing) fs.accessSync(this.target, fs.constants.W_OK);
    else this.#firstNewFolder = fs.mkdirSync(folder, { recursive: true });
    this.#draft = path.join(folder, `.schemark-${process.pid}-${randomUUID()}.tmp`);
    const descriptor = fs.openSync(this.#draft, "wx");
    try {
      if (existing) copyPermissions(existing, descriptor);
      fs.writeFileSync(descriptor, bytes);
      if (existing) fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  /** Puts the draft in place. With none prepared, deletes the file. */
  commit(): void {
    if (this.#draft === undefined) fs.rmSync(this.target, { force: true });
    else fs.renameSync(this.#draft, this.target);
    this.#draft = undefined;
  }

  /** Removes a draft that was not used, and the folders made for it. */
  discard(): void {
    if (this.#draft !== undefined) fs.rmSync(this.#draft, { force: true });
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

/** Clears away what a killed run left beside these files. */
export function removeAbandonedDrafts(targets: readonly string[]): void {
  for (const folder of new Set(targets.map((target) => path.dirname(target)))) {
    try {
      for (const name of fs.readdirSync(folder)) {
        const writer = DRAFT_NAME.exec(name)?.[1];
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
    // Only root may give a file away; anyone else becomes its owner, as in any editor.
  }
  fs.fchmodSync(descriptor, mode);
}
