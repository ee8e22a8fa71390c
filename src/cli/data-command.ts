import path from "node:path";
import { readFileValue } from "../data/file.js";
import type { Json } from "../data/json.js";
import { CannotRunError } from "../findings/errors.js";
import { findingAbout } from "../findings/finding.js";
import { createReport, type Report } from "../findings/report.js";
import { Source } from "../findings/source.js";
import { type Input, readInput, readInputFile } from "../project/input.js";
import { openProject, type Project } from "../project/project.js";
import { sourceIn } from "../project/store.js";
import { RunawayError } from "../project/time-limit.js";
import type { Format } from "../reporters/index.js";
import { type DataOptions, type JobOutcome, languageOf } from "../workflows/contracts/data-input.js";
import { BrokenSchemaError, type OpenedSchema, openSchema } from "../workflows/contracts/open-schema.js";
import { EXIT, type ExitCode, type Invocation, projectOptionsOf } from "./command.js";
import type { DataFlags } from "./data-options.js";
import { printReport } from "./output.js";
import type { Channel } from "./terminal.js";

type DataInvocation = Invocation<Partial<DataFlags>>;

/** What the commands that take a target and some input have in common. */
export class DataCommand {
  readonly #project: Project;
  readonly #inputs = new Map<string, Source>();

  constructor(
    private readonly invocation: DataInvocation,
    /** Where findings go in the text format. Every other format goes to standard output. */
    private readonly textChannel: Channel,
  ) {
    this.#project = openProject(projectOptionsOf(invocation));
  }

  /** Runs the job on the target, unless its schema or templates have errors. */
  async withTarget(job: (schema: OpenedSchema) => ExitCode | Promise<ExitCode>): Promise<ExitCode> {
    const { args, terminal } = this.invocation;
    try {
      return await job(openSchema(this.#project, args[0] as string, terminal.cwd));
    } catch (error) {
      if (error instanceof RunawayError) {
        this.print(createReport([findingAbout(args[0] as string, error.fault)], { schemas: 1 }), "");
        return EXIT.projectErrors;
      }
      if (!(error instanceof BrokenSchemaError)) throw error;
      this.print(createReport(error.findings, { schemas: 1 }), "", (file) => sourceIn(error.set.store, file));
      return EXIT.projectErrors;
    }
  }

  async read(name = "-"): Promise<Input> {
    const { terminal } = this.invocation;
    const input =
      name === "-"
        ? await this.#readStandardInput()
        : await readInputFile(path.resolve(terminal.cwd, name), this.#project.fileAt(terminal.cwd, name));
    if (input.content instanceof Source) this.#inputs.set(input.file, input.content);
    return input;
  }

  async dataOptions(): Promise<DataOptions> {
    const { context, strict, lossless } = this.invocation.options;
    return {
      strict,
      lossless,
      context: context === undefined ? undefined : contextIn(await this.read(context)),
    };
  }

  /** Prints the findings and gives the exit code. As text it also prints `output`; a JSON report gets `extras`. */
  finish(outcome: JobOutcome<unknown>, output: string | undefined, extras: object = {}): ExitCode {
    const report = { ...createReport(outcome.findings, { schemas: 1, checked: 1 }), ...extras };
    this.print(report, "");
    if (this.#format === "text" && output !== undefined) this.invocation.terminal.out.write(output);
    return report.ok ? EXIT.clean : EXIT.invalidData;
  }

  print(
    report: Report,
    summary: string,
    sourceOf = (file: string): Source | undefined => this.#inputs.get(file),
  ): void {
    const channel = this.#format === "text" ? this.textChannel : this.invocation.terminal.out;
    printReport(channel, report, { format: this.#format, project: this.#project, sourceOf, summary });
  }

  /** `feedback` only applies to a bad return, which `parse` prints itself. Other findings are printed as text. */
  get #format(): Format {
    const { format = "text" } = this.invocation.options;
    return format === "feedback" ? "text" : format;
  }

  #readStandardInput(): Promise<Input> {
    const stream = this.invocation.terminal.input();
    if (stream === undefined)
      throw new CannotRunError("There is no input.", "Name a file, or pipe the input in.");
    return readInput(stream, "<stdin>");
  }
}

function contextIn({ file, content }: Input): Json {
  if (!(content instanceof Source)) throw new CannotRunError(`${file}: ${content.message}`);
  const { document, faults } = readFileValue(content.text, languageOf(content));
  if (document !== undefined) return document.value;
  const lines = faults.map(({ span, message }) => {
    const { line, column } = content.positionAt(span.start);
    return `  ${file}:${line}:${column} ${message}`;
  });
  throw new CannotRunError(["The context does not parse.", ...lines].join("\n"), faults[0]?.hint);
}
