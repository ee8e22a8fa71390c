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
    out: channel(() => process.stdout),
    err: channel(() => process.stderr),
    input: () => (process.stdin.isTTY ? undefined : process.stdin),
  };
}

/** Opens the stream only when it is used: Node takes time to set one up, and most runs never write to stderr. */
function channel(open: () => NodeJS.WriteStream): Channel {
  return {
    write(text) {
      const stream = open();
      if (stream.listenerCount("error") === 0) stream.on("error", onWriteError);
      stream.write(text);
    },
    isInteractive: () => open().isTTY === true,
    hasColour() {
      const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
      if (NO_COLOR) return false;
      return FORCE_COLOR ? FORCE_COLOR !== "0" : open().isTTY === true && TERM !== "dumb";
    },
  };
}

/** A closed pipe, as with `schemark verify | head`, is not an error. Any other lost output is. */
function onWriteError(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") process.exit(EXIT.cannotRun);
}
