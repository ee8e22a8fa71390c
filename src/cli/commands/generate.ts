import { counted, listOf } from "../../findings/wording.js";
import { isUnder } from "../../project/paths.js";
import { openProject, type Project, projectFor } from "../../project/project.js";
import type { Format } from "../../reporters/index.js";
import type { GenerateReport } from "../../workflows/generate.js";
import type { CommandDefinition } from "../command.js";
import { exitCodeOf, FORMAT_OPTION, printReport } from "../output.js";

const MOST_DOCS_NAMED = 5;

export const generateCommand: CommandDefinition<{ format: Format }> = {
  name: "generate",
  summary: "Write the generated folder and bring drifted blocks up to date",
  arguments: {},
  options: [FORMAT_OPTION],
  examples: { generate: "Regenerate after changing a schema" },
  async run({ options, terminal }) {
    const { generateProject } = await import("../../workflows/generate.js");
    const project = openProject({ cwd: terminal.cwd, config: options.config });
    const report = await generateProject(project);
    // Findings point into the docs as they are now.
    printReport(terminal.out, report, {
      format: options.format,
      project: projectFor(project.config),
      summary: summaryOf(report, project),
    });
    return exitCodeOf(report);
  },
};

function summaryOf({ written, deleted, summary }: GenerateReport, { config, docFiles }: Project): string {
  const isDoc = new Set(docFiles);
  const docs = written.filter((file) => isDoc.has(file));
  const generated = written.filter((file) => !isDoc.has(file) && isUnder(file, config.generated || ""));
  const done = [
    docs.length > 0 &&
      `updated ${docs.length > MOST_DOCS_NAMED ? counted(docs.length, "doc") : docs.join(", ")}`,
    generated.length > 0 && `wrote ${counted(generated.length, "file")} in ${config.generated || "."}/`,
    deleted.length > 0 && `deleted ${counted(deleted.length, "stale file")}`,
  ].filter((part) => part !== false);
  const errors = counted(summary.errors, "error");
  if (done.length === 0)
    return summary.errors > 0
      ? `Nothing was written: ${errors} to mend by hand.`
      : "Everything is up to date.";
  const sentence = listOf(done, "and").replace(/^./, (first) => first.toUpperCase());
  return summary.errors > 0 ? `${sentence}; ${errors} left to mend by hand.` : `${sentence}.`;
}
