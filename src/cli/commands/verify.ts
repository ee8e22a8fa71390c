import { openProject } from "../../project/project.js";
import type { Format } from "../../reporters/index.js";
import { verifyProject } from "../../workflows/verify.js";
import { type CommandDefinition, projectOptionsOf } from "../command.js";
import { exitCodeOf, FORMAT_OPTION, printReport } from "../output.js";

export const verifyCommand: CommandDefinition<{
  format: Format;
  verbose?: boolean;
  base?: string;
  baseline?: boolean;
}> = {
  name: "verify",
  alias: "verify-docs",
  summary: "Check that the docs and the generated folder agree with the schemas",
  arguments: { "[paths...]": "only these files or folders, and what they depend on" },
  options: [
    { flags: "--base <ref>", description: "also check that versions rose enough since this git ref" },
    { flags: "--verbose", description: "list the fences, samples and table cells that nothing checks" },
    { flags: "--no-baseline", description: "also report the findings that the baseline holds back" },
    FORMAT_OPTION,
  ],
  examples: {
    verify: "Check the whole project",
    "verify docs/parcels.md": "Check one doc",
    "verify --base origin/main --format github": "Check a pull request, and annotate its lines",
  },
  showsProgress: () => true,
  async run(invocation) {
    const { args, options, terminal } = invocation;
    const project = openProject(projectOptionsOf(invocation));
    const docs = args.map((name) => project.fileAt(terminal.cwd, name));
    const report = await verifyProject(project, { ...options, docs });
    printReport(terminal.out, report, { format: options.format, project });
    return exitCodeOf(report);
  },
};
