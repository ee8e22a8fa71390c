import type { Report } from "../findings/report.js";
import type { Source } from "../findings/source.js";
import { packageVersion } from "../project/packaged.js";
import { placeInRepository } from "../project/paths.js";
import type { Project } from "../project/project.js";
import { sourceIn } from "../project/store.js";
import { FORMATS, type Format, formatReport } from "../reporters/index.js";
import type { ReportOptions } from "../reporters/options.js";
import { EXIT, type ExitCode, type OptionDefinition } from "./command.js";
import type { Channel } from "./terminal.js";

export const FORMAT_OPTION: OptionDefinition = {
  flags: "--format <format>",
  description: "how to print findings",
  choices: FORMATS,
  defaultValue: "text",
};

export interface PrintSettings extends Pick<ReportOptions, "mostPlaces"> {
  readonly format: Format;
  readonly project: Project;
  /** Gives the lines to show with a finding, if they are not in the project's files, as with standard input. */
  readonly sourceOf?: (file: string) => Source | undefined;
  /** In place of the text format's usual last line; empty for none. */
  readonly summary?: string | undefined;
}

export function printReport(
  channel: Channel,
  report: Report,
  { format, project, sourceOf, summary, mostPlaces }: PrintSettings,
): void {
  const text = formatReport(report, format, {
    sourceOf: (file) => sourceOf?.(file) ?? sourceIn(project.store, file),
    colour: format === "text" && channel.hasColour(),
    version: packageVersion(),
    pathPrefix: placeInRepository(project.config.root),
    mostPlaces,
    ...(summary !== undefined && { summary }),
  });
  if (text !== "") channel.write(text.endsWith("\n") ? text : `${text}\n`);
}

export function exitCodeOf(report: Report): ExitCode {
  return report.ok ? EXIT.clean : EXIT.projectErrors;
}
