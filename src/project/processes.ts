import { errorCodeOf } from "./system-errors.js";

/**
 * Whether another process with this id is running, and so may still need its temporary files. Our own id does not
 * count: in a container each run gets the same id, so files with it were left by an earlier run.
 */
export function isAnotherRun(processId: number): boolean {
  if (processId === process.pid) return false;
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return errorCodeOf(error) === "EPERM";
  }
}
