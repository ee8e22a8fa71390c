/** Input past one of these is `limit-exceeded`. */
export const MAX_FILE_BYTES = 16 * 2 ** 20;
export const MAX_DEPTH = 256;

/** Runs synchronous work under a time limit, and throws if it takes too long. It may start the work more than once. */
export type Guard = <Result>(work: () => Result) => Result;

export const UNGUARDED: Guard = (work) => work();
