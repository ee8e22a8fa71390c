import { Command, CommanderError, Option } from "commander";
import { packageVersion } from "../project/packaged.js";
import { type CommandDefinition, EXIT, type ExitCode } from "./command.js";
import { COMMANDS } from "./commands/index.js";
import { printFailure } from "./failure.js";
import { showingProgress } from "./progress.js";
import type { Terminal } from "./terminal.js";

const EXAMPLES = {
  verify: "Fail if a doc has drifted from its schema",
  generate: "Mend the drift",
  "help verify": "Show a command's options and examples",
};

/** Runs the command line. It neither exits nor throws. */
export async function runProgram(args: readonly string[], terminal: Terminal): Promise<ExitCode> {
  let exitCode: ExitCode = EXIT.clean;
  const program = new Command("schemark")
    .description("Keeps docs, types and Markdown templates true to your JSON Schemas.")
    .version(packageVersion())
    .option("--config <file>", "the config, instead of the nearest schemark.config.json")
    .addHelpText("after", () => examplesText(EXAMPLES))
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => terminal.out.write(text),
      writeErr: (text) => terminal.err.write(text),
    })
    .showHelpAfterError("Add --help for the usage and an example.")
    .exitOverride();
  for (const definition of COMMANDS) {
    const command = declare(program, definition);
    command.action(async () => {
      const options = command.optsWithGlobals();
      const run = (terminal: Terminal): Promise<ExitCode> =>
        definition.run({ args: command.args, options, terminal });
      exitCode = await (definition.showsProgress?.(options) ? showingProgress(terminal, run) : run(terminal));
    });
  }
  try {
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.clean : EXIT.cannotRun;
    printFailure(terminal, error);
    return EXIT.cannotRun;
  }
}

export function declare(program: Command, definition: CommandDefinition): Command {
  const command = program
    .command(definition.name)
    .description(definition.summary)
    .addHelpText("after", () => examplesText(definition.examples));
  if (definition.alias !== undefined) command.alias(definition.alias);
  for (const [name, description] of Object.entries(definition.arguments)) command.argument(name, description);
  for (const { flags, description, choices, defaultValue } of definition.options) {
    const option = new Option(flags, description).default(defaultValue);
    command.addOption(choices === undefined ? option : option.choices(choices));
  }
  return command;
}

function examplesText(examples: Readonly<Record<string, string>>): string {
  const entries = Object.entries(examples).map(([args, purpose]) => `  # ${purpose}\n  schemark ${args}`);
  return `\nExamples:\n${entries.join("\n\n")}`;
}
