import { errorCodeOf } from "./system-errors.js";

/** Whether what a process left on disk is still in use. In a container every run has the same id, so ours is not. */
export function isAnotherRun(processId: number): boolean {
  if (processId === process.pid) return false;
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return errorCodeOf(error) === "EPERM";
  }
}
