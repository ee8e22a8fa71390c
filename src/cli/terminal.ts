import { fstatSync, writeSync } from "node:fs";
import { EXIT } from "./command.js";

/** All that a command knows of its process. */
export interface Terminal {
  readonly cwd: string;
  readonly out: Channel;
  readonly err: Channel;
  /** Undefined when a person would have to type the input. */
  input(): AsyncIterable<Buffer> | undefined;
}

export interface Channel {
  write(text: string): void;
  /** Whether a person is watching, so that a line can be redrawn. */
  isInteractive(): boolean;
  hasColour(): boolean;
}

export function processTerminal(): Terminal {
  return {
    cwd: process.cwd(),
    out: channel(1, () => process.stdout),
    err: channel(2, () => process.stderr),
    input: () => (process.stdin.isTTY ? undefined : process.stdin),
  };
}

/**
 * Setting up a stream takes Node a tenth of a small run. So a pipe or a file is written to directly, and the stream
 * is opened only for a terminal, or for what the direct write could not deliver.
 */
function channel(descriptor: number, open: () => NodeJS.WriteStream): Channel {
  let usesStream = isDevice(descriptor);
  const isInteractive = (): boolean => usesStream && open().isTTY === true;
  return {
    write(text) {
      const bytes = Buffer.from(text);
      const written = usesStream ? 0 : writeWhatFits(descriptor, bytes);
      if (written === bytes.length) return;
      // All later text takes the same way, so that it stays in order.
      usesStream = true;
      const stream = open();
      if (stream.listenerCount("error") === 0) stream.on("error", onWriteError);
      stream.write(bytes.subarray(written));
    },
    isInteractive,
    hasColour() {
      const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
      if (NO_COLOR) return false;
      return FORCE_COLOR ? FORCE_COLOR !== "0" : isInteractive() && TERM !== "dumb";
    },
  };
}

/** Every terminal is a device. In doubt the answer is yes, since the stream copes with anything. */
function isDevice(descriptor: number): boolean {
  try {
    return fstatSync(descriptor).isCharacterDevice();
  } catch {
    return true;
  }
}

/** The number of bytes written. After an error the stream tries again: it waits for a full pipe, and reports the rest. */
function writeWhatFits(descriptor: number, bytes: Buffer): number {
  try {
    return writeSync(descriptor, bytes);
  } catch {
    return 0;
  }
}

/** A closed pipe, as with `schemark verify | head`, is not an error. Any other lost output is. */
function onWriteError(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") process.exit(EXIT.cannotRun);
}
