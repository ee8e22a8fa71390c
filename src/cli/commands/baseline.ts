import { counted } from "../../findings/wording.js";
import { BASELINE_FILE } from "../../project/config.js";
import { openProject } from "../../project/project.js";
import type { Format } from "../../reporters/index.js";
import type { BaselineReport } from "../../workflows/baseline.js";
import { type CommandDefinition, projectOptionsOf } from "../command.js";
import { exitCodeOf, FORMAT_OPTION, printReport } from "../output.js";

export const baselineCommand: CommandDefinition<{ format: Format; prune?: boolean }> = {
  name: "baseline",
  summary: "Record today's findings, so that only new ones fail",
  arguments: {},
  options: [
    { flags: "--prune", description: "remove the findings that are gone, and add none" },
    FORMAT_OPTION,
  ],
  examples: {
    baseline: "Pass today, and mend the old faults later",
    "baseline --prune": "Forget the faults that have been mended",
  },
  showsProgress: () => true,
  async run(invocation) {
    const { options, terminal } = invocation;
    const { pruneBaseline, recordBaseline } = await import("../../workflows/baseline.js");
    const project = openProject(projectOptionsOf(invocation));
    const report = await (options.prune ? pruneBaseline : recordBaseline)(project);
    printReport(terminal.out, report, { format: options.format, project, summary: summaryOf(report) });
    return exitCodeOf(report);
  },
};

function summaryOf({ recorded, removed, summary }: BaselineReport): string {
  if (recorded === undefined) return "Nothing was written.";
  if (removed !== undefined)
    return `Removed ${counted(removed, "finding")} from ${BASELINE_FILE}, and kept ${recorded}.`;
  const done = `Recorded ${counted(recorded, "finding")} in ${BASELINE_FILE}.`;
  if (summary.errors === 0) return done;
  return `${done} ${counted(summary.errors, "error")} left to mend: a baseline holds neither what \`schemark generate\` fixes nor what could not be checked.`;
}
