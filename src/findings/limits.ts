/** Input past one of these is `limit-exceeded`. */
export const MAX_FILE_BYTES = 16 * 2 ** 20;
export const MAX_DEPTH = 256;
