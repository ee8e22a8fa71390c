import { openProject, projectFor } from "../../project/project.js";
import type { Format } from "../../reporters/index.js";
import { type CommandDefinition, projectOptionsOf } from "../command.js";
import { exitCodeOf, FORMAT_OPTION, printReport } from "../output.js";
import { progressLine } from "../progress.js";

export const adoptCommand: CommandDefinition<{ format: Format; write?: boolean; lift?: boolean }> = {
  name: "adopt",
  summary: "Work out which schema each unmarked block in the docs shows, and check it",
  arguments: {},
  options: [
    { flags: "--write", description: "insert the suggested markers" },
    { flags: "--lift", description: "also make each complete, valid block an example of its schema" },
    FORMAT_OPTION,
  ],
  examples: {
    adopt: "List the markers that the docs could have, and the faults that those would find",
    "adopt --write": "Insert them",
    "adopt --write --lift": "Insert them, and let the schemas own the examples",
  },
  async run(invocation) {
    const { options, terminal } = invocation;
    const { adoptProject } = await import("../../workflows/adopt/adopt.js");
    const { adoptionSummary, suggestionList, worthShowing } = await import("../adopt-text.js");
    const project = openProject(projectOptionsOf(invocation));
    const progress = progressLine(terminal.err);
    const report = await adoptProject(project, { ...options, onProgress: progress.show }).finally(
      progress.clear,
    );
    const isText = options.format === "text";
    if (isText) terminal.out.write(suggestionList(report, terminal.out.hasColour()));
    printReport(terminal.out, isText ? worthShowing(report) : report, {
      format: options.format,
      // The files may have changed during the run, so the lines shown with findings are read again.
      project: report.written.length > 0 ? projectFor(project.config) : project,
      summary: adoptionSummary(report, options.lift === true),
    });
    return exitCodeOf(report);
  },
};
