/**
 * Long work says here what it is doing. A process runs one command, so one listener is enough, and no function
 * between the command and its work has to pass one on.
 */

/** @param isUrgent Set for a step that has no count, and so will not be told again however long it takes. */
type ProgressListener = (step: string, isUrgent: boolean) => void;

let listener: ProgressListener | undefined;

/** Tells `show` of each step until the work ends. */
export async function withProgress<Result>(
  show: ProgressListener,
  work: () => Promise<Result>,
): Promise<Result> {
  listener = show;
  try {
    return await work();
  } finally {
    listener = undefined;
  }
}

/** `("Checking block", 2, 9)` says "Checking block 3 of 9". */
export function reportProgress(step: string, done?: number, total?: number): void {
  listener?.(done === undefined ? step : `${step} ${done + 1} of ${total}`, done === undefined);
}
