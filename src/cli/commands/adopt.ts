import { CONFIG_FILE } from "../../project/config.js";
import { openProject, projectFor } from "../../project/project.js";
import type { Format } from "../../reporters/index.js";
import { type CommandDefinition, projectOptionsOf } from "../command.js";
import { exitCodeOf, FORMAT_OPTION, printReport } from "../output.js";

interface AdoptFlags {
  readonly format: Format;
  readonly write?: boolean;
  readonly lift?: boolean;
  readonly verbose?: boolean;
}

export const adoptCommand: CommandDefinition<AdoptFlags> = {
  name: "adopt",
  summary: "Find the blocks, tables and sample files that restate a schema, and check them",
  arguments: {},
  options: [
    { flags: "--write", description: "insert the suggested markers, and save the config" },
    { flags: "--lift", description: "also make each complete, valid block an example of its schema" },
    { flags: "--verbose", description: "list every marker and finding, however many" },
    FORMAT_OPTION,
  ],
  examples: {
    adopt: "Show the drift in a repository, with or without a config, and change nothing",
    "adopt --write": "Insert the markers, so that `verify` checks the same from then on",
    "adopt --write --lift": "Also let the schemas own the examples",
  },
  showsProgress: () => true,
  async run(invocation) {
    const { options, terminal } = invocation;
    const { adoptProject } = await import("../../workflows/adopt/adopt.js");
    const { MOST, suggestionList, worthShowing } = await import("../adopt-lists.js");
    const { adoptionSummary } = await import("../adopt-text.js");
    const { commandsFor } = await import("../../workflows/init/commands.js");
    const project = openProject(projectOptionsOf(invocation));
    const report = await adoptProject(project, options);
    const isText = options.format === "text";
    const verbose = options.verbose === true;
    if (isText) terminal.out.write(suggestionList(report, { colour: terminal.out.hasColour(), verbose }));
    const findings = isText ? worthShowing(report, verbose) : report.findings;
    const { file } = project.config;
    const config = { file: file?.source.file ?? CONFIG_FILE, existed: file !== undefined };
    printReport(
      terminal.out,
      { ...report, findings },
      {
        format: options.format,
        mostPlaces: verbose ? undefined : MOST.places,
        // The files may have changed during the run, so the lines shown with findings are read again.
        project: report.written.length > 0 ? projectFor(project.config) : project,
        summary: adoptionSummary(report, {
          lifts: options.lift === true,
          config,
          shown: findings.length,
          commands: commandsFor(project.config.root),
        }),
      },
    );
    return exitCodeOf(report);
  },
};
