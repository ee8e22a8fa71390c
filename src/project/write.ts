import { readFileSync } from "node:fs";
import { CannotRunError } from "../findings/errors.js";
import { type Finding, findingAbout } from "../findings/finding.js";
import type { DiskStore } from "./disk.js";
import { type DecodedText, decode, encode } from "./encoding.js";
import { reportProgress } from "./progress.js";
import { removeAbandonedFiles, StagedFile } from "./staged-file.js";
import { errorCodeOf, reasonOf } from "./system-errors.js";

/** A file's text as the run read it and as it should be. Undefined stands for no file. */
export interface FileChange {
  readonly file: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

interface StagedWrite {
  readonly change: FileChange;
  readonly staged: StagedFile;
}

interface FinishedWrite extends StagedWrite {
  readonly previous: DecodedText | undefined;
}

/**
 * Makes the changes in order, all or none, keeping each file's encoding, mode and links. Every new text is on
 * disk before the first file is replaced, so a full disk changes nothing, and a kill leaves each file whole.
 *
 * @returns `write-refused` for each file that someone else changed meanwhile; then nothing was changed.
 * @throws CannotRunError if the system refuses a write.
 */
export function writeChanges(disk: DiskStore, changes: readonly FileChange[]): Finding[] {
  const outside = changes.filter(({ file }) => !disk.allows(file));
  if (outside.length > 0)
    return outside.map(({ file }) =>
      refused(file, "lies outside the project", "Replace the link with the file itself."),
    );
  removeAbandonedFiles(changes.map(({ file }) => disk.realPathOf(file)));
  const writes: StagedWrite[] = [];
  try {
    for (const change of changes) {
      reportProgress("Writing file", writes.length, changes.length);
      const staged = new StagedFile(disk.realPathOf(change.file));
      writes.push({ change, staged });
      withWriteError(change, () => stage(change, staged));
    }
    return replaceAll(writes);
  } finally {
    for (const { staged } of writes.toReversed()) staged.discard();
  }
}

function stage({ after }: FileChange, staged: StagedFile): void {
  if (after === undefined) return;
  staged.prepare(encode({ text: after, encoding: textNow(staged)?.encoding ?? "utf8" }));
}

/** Puts back what was replaced, except a file that someone has edited since. */
function undo(done: readonly FinishedWrite[]): void {
  for (const { change, staged, previous } of done.toReversed()) {
    if (textNow(staged)?.text !== change.after) continue;
    if (previous !== undefined) staged.prepare(encode(previous));
    staged.commit();
  }
}

function replaceAll(writes: readonly StagedWrite[]): Finding[] {
  const done: FinishedWrite[] = [];
  try {
    for (const { change, staged } of writes) {
      // Read at the last moment, so that an edit made during the run is never overwritten.
      const previous = withWriteError(change, () => textNow(staged));
      if (isAlreadyMade(writes, change, previous?.text)) continue;
      if (previous?.text !== change.before) {
        undo(done);
        return [
          refused(change.file, "changed during the run, so nothing was written", "Run the command again."),
        ];
      }
      withWriteError(change, () => staged.commit());
      done.push({ change, staged, previous });
    }
    return [];
  } catch (error) {
    try {
      undo(done);
    } catch {
      const hint =
        "Some files were changed, each as a whole. Fix the cause, and run the command again to finish.";
      throw new CannotRunError(reasonOf(error), hint);
    }
    throw error;
  }
}

/** Whether another run has already given the file this change's text, or that of a later change in `writes`. */
function isAlreadyMade(
  writes: readonly StagedWrite[],
  change: FileChange,
  text: string | undefined,
): boolean {
  if (text === change.before) return false;
  return (
    text === change.after ||
    writes.some((write) => write.change.file === change.file && write.change.after === text)
  );
}

function textNow(staged: StagedFile): DecodedText | undefined {
  try {
    const bytes = readFileSync(staged.target);
    const decoded = decode(bytes);
    // The NUL makes a binary file differ from every text that we expect, so it counts as changed.
    return "text" in decoded ? decoded : { text: `\0${bytes.toString("latin1")}`, encoding: "utf8" };
  } catch (error) {
    if (errorCodeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** Turns a system error into one that names the file and says what to do. */
function withWriteError<Result>({ file }: FileChange, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw new CannotRunError(
      `Cannot write ${file}: ${reasonOf(error)}.`,
      "Nothing was changed. Fix the cause and run the command again.",
    );
  }
}

function refused(file: string, reason: string, hint: string): Finding {
  return findingAbout(file, { code: "write-refused", message: `${file} ${reason}.`, hint });
}
