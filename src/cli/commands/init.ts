import { createReport } from "../../findings/report.js";
import { counted } from "../../findings/wording.js";
import { openProject } from "../../project/project.js";
import type { Format } from "../../reporters/index.js";
import { inert } from "../../reporters/inert.js";
import type { InitResult } from "../../workflows/init/init.js";
import { type CommandDefinition, projectOptionsOf } from "../command.js";
import { exitCodeOf, FORMAT_OPTION, printReport } from "../output.js";

export const initCommand: CommandDefinition<{ format: Format; pages?: boolean }> = {
  name: "init",
  summary: "Set a repository up: find its schemas and docs, and have CI check them",
  arguments: {},
  options: [
    { flags: "--pages", description: "also write a workflow that publishes the site to GitHub Pages" },
    FORMAT_OPTION,
  ],
  examples: {
    init: "Set a repository up, or start from a sample in an empty folder",
    "init --pages": "Add publishing to a project",
  },
  showsProgress: () => true,
  async run(invocation) {
    const { options, terminal } = invocation;
    const { initProject } = await import("../../workflows/init/init.js");
    const projectOptions = projectOptionsOf(invocation);
    const result = await initProject({ ...projectOptions, pages: options.pages });
    const { schemas, docs, created, updated } = result;
    const report = { ...createReport(result.findings, { schemas, docs }), written: [...created, ...updated] };
    const isInWords = options.format === "text" && report.ok;
    if (isInWords) terminal.out.write(`${account(result).map(inert).join("\n")}\n`);
    else printReport(terminal.out, report, { format: options.format, project: openProject(projectOptions) });
    return exitCodeOf(report);
  },
};

function account(result: InitResult): string[] {
  const { generated, commands } = result;
  const found = `Found ${counted(result.schemas, "schema")} and ${counted(result.docs, "doc")}.`;
  const remarkOn = (file: string): string =>
    result.isNested && file.startsWith(".github/")
      ? " (move it to the repository's root, where GitHub looks)"
      : "";
  return [
    result.isSample ? "Found no schema, so here is a sample to start from." : found,
    "",
    ...result.created.map((file) => `  created   ${file}${remarkOn(file)}`),
    ...(generated.files > 0
      ? [`  created   ${generated.folder}/ (${counted(generated.files, "file")})`]
      : []),
    ...result.updated.map((file) => `  added to  ${file}`),
    ...result.kept.map((file) => `  kept      ${file}`),
    ...[...result.leftOut].map(([file, reason]) => `  left out  ${file} (${reason})`),
    ...Object.entries(result.refs).map(([prefix, folder]) => `  mapped    ${prefix} to ${folder}/`),
    ...result.versions.map((words) => `  version   ${words}`),
    ...(generated.isBlocked
      ? ["", "Errors kept the generated folder from being written; the next step shows them."]
      : []),
    "",
    "Next:",
    ...(commands.install === undefined ? [] : [`  ${commands.install}`]),
    `  ${nextStep(result)}`,
    ...(commands.localSource === undefined
      ? []
      : [
          "",
          `CI cannot reach ${commands.localSource}. Before you push, install Schemark from its git URL instead.`,
        ]),
  ];
}

function nextStep({ isSample, isAdopted, commands: { manager, run } }: InitResult): string {
  if (isSample)
    return `${manager} run verify-docs    passes now; change a value in docs/ticket.md and run it again`;
  if (isAdopted) return `${run} verify    is what CI will run; commit once it passes`;
  return `${run} adopt     finds the schema that each example in the docs shows, and checks it`;
}
