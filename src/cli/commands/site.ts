import { CannotRunError } from "../../findings/errors.js";
import { counted } from "../../findings/wording.js";
import { openProject, projectFor } from "../../project/project.js";
import type { Format } from "../../reporters/index.js";
import type { SiteOptions, SiteOutcome } from "../../workflows/site.js";
import {
  type CommandDefinition,
  EXIT,
  type ExitCode,
  type Invocation,
  projectOptionsOf,
} from "../command.js";
import { printFailure } from "../failure.js";
import { exitCodeOf, FORMAT_OPTION, printReport } from "../output.js";
import { type ProgressLine, progressLine } from "../progress.js";

interface SiteFlags {
  readonly format: Format;
  readonly out?: string;
  readonly base?: string;
  readonly serve?: boolean;
  readonly port?: string;
}

const DIGITS = /^\d+$/;
const HIGHEST_PORT = 65535;

export const siteCommand: CommandDefinition<SiteFlags> = {
  name: "site",
  summary: "Verify the project, then build a static site of its docs and schemas",
  arguments: {},
  options: [
    { flags: "--out <folder>", description: "the folder to write" },
    { flags: "--base <path>", description: "what every address in the site starts with" },
    { flags: "--serve", description: "preview on localhost instead, and rebuild on each change" },
    { flags: "--port <number>", description: "the port of the preview" },
    FORMAT_OPTION,
  ],
  examples: {
    site: "Write the site to site/",
    "site --base /handbook/": "Build it for a project's GitHub Pages",
    "site --serve": "Preview it while you write",
  },
  async run(invocation) {
    const progress = progressLine(invocation.terminal.err);
    try {
      return await runSite(invocation, progress);
    } finally {
      progress.clear();
    }
  },
};

async function runSite(invocation: Invocation<SiteFlags>, progress: ProgressLine): Promise<ExitCode> {
  const { options, terminal } = invocation;
  const project = openProject(projectOptionsOf(invocation));
  const port = portOf(options);
  const { previewSite, publishSite } = await import("../../workflows/site.js");
  const siteOptions: SiteOptions = {
    ...projectOptionsOf(invocation),
    out: options.out === undefined ? undefined : project.fileAt(terminal.cwd, options.out),
    base: options.base,
    onProgress: (step, done, total) => progress.show(`${step}, ${done} of ${total}`),
  };
  const print = (outcome: SiteOutcome, place: string): void => {
    progress.clear();
    // The files may have changed during the run, so the lines shown with findings are read again.
    printReport(terminal.out, outcome.report, {
      format: options.format,
      project: projectFor(project.config),
      summary: summaryOf(outcome, place),
    });
  };

  if (!options.serve) {
    const outcome = await publishSite(siteOptions);
    print(outcome, ` in ${options.out ?? outcome.folder}`);
    return exitCodeOf(outcome.report);
  }
  const preview = await previewSite({
    ...siteOptions,
    port,
    onBuild: (outcome) => print(outcome, ""),
    onFailure: (error) => printFailure(terminal, error),
  });
  if (preview === undefined) return EXIT.projectErrors;
  // The server keeps the process alive. Other formats keep standard output for their reports.
  const channel = options.format === "text" ? terminal.out : terminal.err;
  channel.write(`Serving ${preview.url} until you press Ctrl+C.\n`);
  return EXIT.clean;
}

function summaryOf({ report, site }: SiteOutcome, place: string): string {
  const { errors, warnings } = report.summary;
  if (site === undefined) return `The site was not built: ${counted(errors, "error")} to mend first.`;
  return `Built ${counted(site.pages, "page")}${place}${warnings > 0 ? `, with ${counted(warnings, "warning")}` : ""}.`;
}

function portOf({ port, serve }: SiteFlags): number | undefined {
  if (port === undefined) return undefined;
  if (!serve) throw new CannotRunError("--port is for the preview.", "Add --serve.");
  if (DIGITS.test(port) && Number(port) <= HIGHEST_PORT) return Number(port);
  throw new CannotRunError(`"${port}" is not a port.`, `Give a number up to ${HIGHEST_PORT}.`);
}
