/**
 * `verify` with a few docs and no flag is what a commit hook runs. Loading the parser of arguments and every command,
 * and tuning Node, would take a fifth of its time, so it does without them.
 */

import { type CommandDefinition, EXIT, type ExitCode } from "./command.js";
import { verifyCommand } from "./commands/verify.js";
import { printFailure } from "./failure.js";
import type { Terminal } from "./terminal.js";

const MOST_DOCS = 20;
const DOC = /^[^-].*\.mdx?$/;

export function isSmallRun([command, ...paths]: readonly string[]): boolean {
  const areFew = paths.length > 0 && paths.length <= MOST_DOCS;
  return command === "verify" && areFew && paths.every((name) => DOC.test(name));
}

/** Does what `runProgram` would. */
export async function runSmall([, ...paths]: readonly string[], terminal: Terminal): Promise<ExitCode> {
  const command: CommandDefinition = verifyCommand;
  try {
    return await command.run({ args: paths, options: defaultOptionsOf(command), terminal });
  } catch (error) {
    printFailure(terminal, error);
    return EXIT.cannotRun;
  }
}

/** The options that commander gives when there is no flag. `--no-dry-run` gives `dryRun: true`. */
export function defaultOptionsOf({ options }: CommandDefinition): object {
  const entries = options.flatMap(({ flags, defaultValue }) => {
    const [, negation, name = ""] = /--(no-)?([\w-]+)/.exec(flags) ?? [];
    const value = negation === undefined ? defaultValue : true;
    return value === undefined ? [] : [[name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()), value]];
  });
  return Object.fromEntries(entries);
}
