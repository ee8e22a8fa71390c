import { capitalised, counted, listOf } from "../../findings/wording.js";
import { isUnder } from "../../project/paths.js";
import { openProject, type Project, projectFor } from "../../project/project.js";
import type { Format } from "../../reporters/index.js";
import type { GenerateReport } from "../../workflows/generate.js";
import {
  type CommandDefinition,
  EXIT,
  type ExitCode,
  type Invocation,
  projectOptionsOf,
} from "../command.js";
import { printFailure } from "../failure.js";
import { exitCodeOf, FORMAT_OPTION, printReport } from "../output.js";

const MOST_DOCS_NAMED = 5;

interface GenerateFlags {
  readonly format: Format;
  readonly fix?: boolean;
  readonly watch?: boolean;
}

export const generateCommand: CommandDefinition<GenerateFlags> = {
  name: "generate",
  summary: "Write the generated folder and bring drifted blocks up to date",
  arguments: {},
  options: [
    { flags: "--fix", description: "also correct hand-written tables and lists" },
    { flags: "--watch", description: "keep running, and generate again after each change" },
    FORMAT_OPTION,
  ],
  examples: {
    generate: "Regenerate after changing a schema",
    "generate --fix": "Also mend wrong cells and add missing rows in checked tables",
    "generate --watch": "Keep the docs in step while you edit",
  },
  showsProgress: ({ watch }) => !watch,
  async run(invocation) {
    if (invocation.options.watch) return keepGenerating(invocation);
    const { generateProject } = await import("../../workflows/generate.js");
    const project = openProject(projectOptionsOf(invocation));
    const report = await generateProject(project, undefined, invocation.options);
    print(invocation, report, project);
    return exitCodeOf(report);
  },
};

async function keepGenerating(invocation: Invocation<GenerateFlags>): Promise<ExitCode> {
  const { generateProject } = await import("../../workflows/generate.js");
  const { Workspace } = await import("../../workflows/workspace/workspace.js");
  const { terminal } = invocation;
  const workspace = new Workspace(projectOptionsOf(invocation));
  let lastFindings: string | undefined;
  const generate = async (): Promise<void> => {
    try {
      await workspace.run(async (project, earlier) => {
        const report = await generateProject(project, earlier, invocation.options);
        const findings = JSON.stringify(report.findings);
        // Our own writes start one more run. Print only if it wrote something or its findings differ.
        if (report.written.length + report.deleted.length > 0 || findings !== lastFindings)
          print(invocation, report, project);
        lastFindings = findings;
      });
    } catch (error) {
      lastFindings = undefined;
      printFailure(terminal, error);
    }
  };
  const watch = workspace.watch(() => firstRun.then(generate));
  const firstRun: Promise<void> = watch.ready.then(generate);
  await firstRun;
  terminal.err.write("Watching for changes. Press Ctrl+C to stop.\n");
  // The watcher keeps the process alive.
  return EXIT.clean;
}

function print(
  { options, terminal }: Invocation<GenerateFlags>,
  report: GenerateReport,
  project: Project,
): void {
  // The findings have the line numbers of the rewritten docs, so those are read again.
  const rewritten = projectFor(project.config);
  printReport(terminal.out, report, {
    format: options.format,
    project: rewritten,
    summary: summaryOf(report, project),
  });
}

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
  const sentence = capitalised(listOf(done, "and"));
  return summary.errors > 0 ? `${sentence}; ${errors} left to mend by hand.` : `${sentence}.`;
}
