/** Input past one of these is `limit-exceeded`. */
export const MAX_FILE_BYTES = 16 * 2 ** 20;
export const MAX_DEPTH = 256;

/** Runs synchronous work, perhaps more than once, and throws if it runs away. */
export type Guard = <Result>(work: () => Result) => Result;

export const UNGUARDED: Guard = (work) => work();
