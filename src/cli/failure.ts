import { CannotRunError } from "../findings/errors.js";
import { inert } from "../reporters/inert.js";
import type { Terminal } from "./terminal.js";

/** Says on standard error why a command could not run. */
export function printFailure(terminal: Terminal, error: unknown): void {
  terminal.err.write(`${explanationOf(error).split("\n").map(inert).join("\n")}\n`);
}

function explanationOf(error: unknown): string {
  if (error instanceof CannotRunError)
    return `error: ${error.message}${error.hint === undefined ? "" : `\nhint: ${error.hint}`}`;
  if (process.env.SCHEMARK_DEBUG && error instanceof Error) return String(error.stack);
  const reason = error instanceof Error ? error.message : String(error);
  return `error: ${reason}\nhint: This is probably a bug in Schemark. Set SCHEMARK_DEBUG=1 to see where, and please report it.`;
}
