import type { DiffOptions } from "../../diff/types.js";
import { createReport } from "../../findings/report.js";
import { openProject, type Project } from "../../project/project.js";
import { FORMATS, type Format } from "../../reporters/index.js";
import type { DiffReport } from "../../workflows/versions/diff-report.js";
import { type CommandDefinition, EXIT, type ExitCode } from "../command.js";
import { exitCodeOf, printReport } from "../output.js";
import type { Terminal } from "../terminal.js";

interface Flags extends DiffOptions {
  readonly format: Format | "markdown";
  readonly base?: string;
}

export const diffCommand: CommandDefinition<Flags> = {
  name: "diff",
  summary: "Say how schemas have changed, and whether that breaks anyone's data",
  arguments: {
    "[old]": "the earlier schema; with --base, the one schema to compare",
    "[new]": "the later schema",
  },
  options: [
    { flags: "--base <ref>", description: "compare the project with this git branch, tag or commit" },
    {
      flags: "--direction <direction>",
      description: "whether old data must suit the new schema, new data the old one, or both",
      choices: ["backward", "forward", "full"],
      defaultValue: "backward",
    },
    {
      flags: "--format <format>",
      description: "how to print the changes; markdown gives release notes",
      choices: [...FORMATS, "markdown"],
      defaultValue: "text",
    },
  ],
  examples: {
    "diff old/parcel.json parcel.json": "Compare two files",
    "diff --base main": "Compare every schema with the main branch",
    "diff parcel --base v2.1.0 --format markdown": "Write release notes",
  },
  async run({ args: [first, second], options, terminal }) {
    const { diffProject } = await import("../../workflows/versions/diff.js");
    const { format, config, base, direction } = options;
    const project = openProject({ cwd: terminal.cwd, config });
    const named = second === undefined ? { target: first } : { old: first, new: second };
    const report = diffProject(project, { ...named, base, direction }, terminal.cwd);
    if (format !== "text" && format !== "markdown") {
      printReport(terminal.out, report, { format, project });
      return exitCodeOf(report);
    }
    const errors = createReport(report.findings.filter(({ code }) => code !== "schema-changed"));
    if (format === "markdown") {
      if (errors.ok) return printReleaseNotes(report, project, terminal);
      printReport(terminal.err, errors, { format: "text", project });
      return EXIT.projectErrors;
    }
    if (!errors.ok) printReport(terminal.out, errors, { format, project });
    if (errors.ok || report.changes.length > 0) {
      const { changesText } = await import("../../reporters/changes.js");
      terminal.out.write((errors.ok ? "" : "\n") + changesText(report, terminal.out.hasColour()));
    }
    return exitCodeOf(report);
  },
};

async function printReleaseNotes(
  report: DiffReport,
  project: Project,
  terminal: Terminal,
): Promise<ExitCode> {
  const { releaseNotes } = await import("../../workflows/versions/release-notes.js");
  const { LayoutError } = await import("../../generators/layouts.js");
  try {
    terminal.out.write(releaseNotes(report, project.layouts));
    return exitCodeOf(report);
  } catch (error) {
    if (!(error instanceof LayoutError)) throw error;
    printReport(terminal.err, createReport(error.findings), { format: "text", project });
    return EXIT.projectErrors;
  }
}
