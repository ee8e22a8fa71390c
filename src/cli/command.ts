import type { ProjectOptions } from "../project/config.js";
import type { Terminal } from "./terminal.js";

export const EXIT = { clean: 0, projectErrors: 1, invalidData: 2, cannotRun: 3 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

export interface OptionDefinition {
  /** As commander writes them: `--format <format>`. */
  readonly flags: string;
  readonly description: string;
  readonly choices?: readonly string[];
  readonly defaultValue?: string;
}

export interface Invocation<Options> {
  readonly args: readonly string[];
  readonly options: Options & { readonly config?: string };
  readonly terminal: Terminal;
}

/** A command as data. */
export interface CommandDefinition<Options = object> {
  readonly name: string;
  readonly alias?: string;
  readonly summary: string;
  /** Each as commander writes it (`<target>`, `[files...]`), with its description. */
  readonly arguments: Readonly<Record<string, string>>;
  readonly options: readonly OptionDefinition[];
  /** For `--help`: the arguments after `schemark`, and what they do. */
  readonly examples: Readonly<Record<string, string>>;
  /** Whether a terminal is told what a long run is doing. */
  showsProgress?(options: Options): boolean;
  run(invocation: Invocation<Options>): Promise<ExitCode>;
}

export function projectOptionsOf({ terminal, options }: Invocation<unknown>): ProjectOptions {
  return { cwd: terminal.cwd, config: options.config };
}
