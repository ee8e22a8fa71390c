import { tuneForShortRun } from "../project/tuning.js";
import { runProgram } from "./program.js";
import { isSmallRun, runSmall } from "./small-run.js";
import { processTerminal } from "./terminal.js";

/** Runs the command line in this process. Setting the exit code, not exiting, lets piped output drain. */
export async function main(args: readonly string[]): Promise<void> {
  if (isSmallRun(args)) {
    process.exitCode = await runSmall(args, processTerminal());
    return;
  }
  tuneForShortRun();
  process.exitCode = await runProgram(args, processTerminal());
}
