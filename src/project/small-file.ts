import { closeSync, constants, openSync, readSync } from "node:fs";

const ROOM = 2 ** 18;

/** Every read goes here, so the bytes are good only until the next one. */
const scratch = Buffer.allocUnsafeSlow(ROOM);

/**
 * Reads an ordinary file without first asking what it is and how large, which takes Node longer than the read.
 * Undefined for anything else: a link, a folder, a pipe, a file that is empty or large, or an error.
 */
export function readSmallFile(absolutePath: string): Buffer | undefined {
  // Windows cannot be told to refuse a link.
  if (constants.O_NOFOLLOW === undefined) return undefined;
  let descriptor: number | undefined;
  try {
    descriptor = openSync(absolutePath, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    for (let length = 0; length < ROOM; ) {
      // A pipe or a terminal refuses a read at a position, so nothing is taken from it.
      const count = readSync(descriptor, scratch, length, ROOM - length, length);
      if (count === 0) return length === 0 ? undefined : scratch.subarray(0, length);
      length += count;
    }
    return undefined;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
