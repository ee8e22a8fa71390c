import { createReport } from "../../findings/report.js";
import { openProject } from "../../project/project.js";
import type { Format } from "../../reporters/index.js";
import { inert } from "../../reporters/inert.js";
import { type CommandDefinition, projectOptionsOf } from "../command.js";
import { exitCodeOf, FORMAT_OPTION, printReport } from "../output.js";

export const vendorCommand: CommandDefinition<{ format: Format; update?: boolean }> = {
  name: "vendor",
  summary: "Download the schemas that yours refer to on other hosts",
  arguments: {},
  options: [
    { flags: "--update", description: "download everything again, and print what has changed" },
    FORMAT_OPTION,
  ],
  examples: {
    vendor: "Copy what is missing into vendor/, and record it in schemark.lock.json",
    "vendor --update": "Take the latest text of each copy",
  },
  async run(invocation) {
    const { out, err } = invocation.terminal;
    const { format, update } = invocation.options;
    const say = (line: string): void => (format === "text" ? out : err).write(`${inert(line)}\n`);
    const { vendorSchemas } = await import("../../workflows/vendor/vendor.js");
    const project = openProject(projectOptionsOf(invocation));
    const { written, deleted, findings, diff } = await vendorSchemas(project, {
      update,
      onDownload: (address) => say(`Downloading ${address}`),
    });
    const report = { ...createReport(findings), written, deleted, changes: diff?.changes ?? [] };
    if (format !== "text") {
      printReport(out, report, { format, project });
      return exitCodeOf(report);
    }
    for (const file of written) say(`Wrote ${file}`);
    for (const file of deleted) say(`Deleted ${file}`);
    if (diff !== undefined && diff.changes.length > 0) {
      const { changesText } = await import("../../reporters/changes.js");
      out.write(`\n${changesText(diff, out.hasColour())}`);
    }
    if (findings.length > 0) printReport(out, report, { format, project, summary: "" });
    else if (written.length + deleted.length > 0) say("Next: run `schemark verify`, and commit these files.");
    else say(diff ? "No copy has changed." : "Nothing to download.");
    return exitCodeOf(report);
  },
};
