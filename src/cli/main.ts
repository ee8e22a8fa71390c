import { runProgram } from "./program.js";
import { processTerminal } from "./terminal.js";

/** Runs the command line in this process. Setting the exit code, not exiting, lets piped output drain. */
export async function main(args: readonly string[]): Promise<void> {
  process.exitCode = await runProgram(args, processTerminal());
}
