import type { DiffOptions } from "../../diff/types.js";
import { createReport, type Report } from "../../findings/report.js";
import { openProject, type Project } from "../../project/project.js";
import { FORMATS, type Format } from "../../reporters/index.js";
import type { DiffReport } from "../../workflows/versions/diff-report.js";
import { type CommandDefinition, EXIT, type ExitCode, projectOptionsOf } from "../command.js";
import { exitCodeOf, printReport } from "../output.js";
import type { Terminal } from "../terminal.js";

interface DiffFlags extends DiffOptions {
  readonly format: Format | "markdown";
  readonly base?: string;
}

export const diffCommand: CommandDefinition<DiffFlags> = {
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
      description:
        "whether old data must suit the new schema, new data the old one, or both (default: backward, but forward for an API's responses)",
      choices: ["backward", "forward", "full"],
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
  showsProgress: () => true,
  async run(invocation) {
    const { args, options, terminal } = invocation;
    const [first, second] = args;
    const { diffProject } = await import("../../workflows/versions/diff.js");
    const { format, base, direction } = options;
    const project = openProject(projectOptionsOf(invocation));
    const named = second === undefined ? { target: first } : { old: first, new: second };
    const report = diffProject(project, { ...named, base, direction }, terminal.cwd);
    if (format === "markdown") return printReleaseNotes(report, project, terminal);
    if (format === "text") await printChanges(report, project, terminal);
    else printReport(terminal.out, report, { format, project });
    return exitCodeOf(report);
  },
};

/** The findings that are not changes: warnings, and the errors of schemas that could not be compared. */
function errorsIn({ findings }: DiffReport): Report {
  return createReport(findings.filter(({ code }) => code !== "schema-changed"));
}

async function printChanges(report: DiffReport, project: Project, { out }: Terminal): Promise<void> {
  const errors = errorsIn(report);
  const hasFindings = errors.findings.length > 0;
  if (hasFindings) printReport(out, errors, { format: "text", project });
  if (!errors.ok && report.changes.length === 0) return;
  const { changesText } = await import("../../reporters/changes.js");
  out.write((hasFindings ? "\n" : "") + changesText(report, out.hasColour()));
}

async function printReleaseNotes(
  report: DiffReport,
  project: Project,
  terminal: Terminal,
): Promise<ExitCode> {
  const fail = (errors: Report): ExitCode => {
    printReport(terminal.err, errors, { format: "text", project });
    return EXIT.projectErrors;
  };
  const errors = errorsIn(report);
  if (!errors.ok) return fail(errors);
  if (errors.findings.length > 0) printReport(terminal.err, errors, { format: "text", project });
  const { releaseNotes } = await import("../../workflows/versions/release-notes.js");
  const { LayoutError } = await import("../../generators/layouts.js");
  try {
    terminal.out.write(releaseNotes(report, project.layouts));
    return exitCodeOf(report);
  } catch (error) {
    if (!(error instanceof LayoutError)) throw error;
    return fail(createReport(error.findings));
  }
}
