import { createReport } from "../../findings/report.js";
import { listOf } from "../../findings/wording.js";
import type { Config } from "../../project/config.js";
import { openProject } from "../../project/project.js";
import type { Format } from "../../reporters/index.js";
import type { NewContract, WrittenFiles } from "../../workflows/new/new-contract.js";
import { type CommandDefinition, EXIT, projectOptionsOf } from "../command.js";
import { FORMAT_OPTION, printReport } from "../output.js";

export const newCommand: CommandDefinition<{ format: Format; pattern?: string }> = {
  name: "new",
  summary: "Write the first files of a new contract, from a pattern",
  arguments: { "<name>": "what to call the contract and its files" },
  options: [
    {
      flags: "--pattern <pattern>",
      description: "what the agent does: audit, gaps, checkpoint, verify, research or document",
    },
    FORMAT_OPTION,
  ],
  examples: {
    "new licence-audit --pattern audit": "Start the return of an agent that works through a list of checks",
  },
  async run(invocation) {
    const { args, options, terminal } = invocation;
    const { newContract } = await import("../../workflows/new/new-contract.js");
    const project = openProject(projectOptionsOf(invocation));
    const name = args[0] as string;
    const contract = await newContract(project, name, options.pattern);
    const report = { ...createReport([], { schemas: 1, docs: 1 }), written: contract.written };
    if (options.format === "text") terminal.out.write(summaryOf(name, contract, project.config));
    else printReport(terminal.out, report, { format: options.format, project });
    return EXIT.clean;
  },
};

function summaryOf(name: string, contract: NewContract, config: Config): string {
  const lines = [
    ...writtenLines([contract.schema, contract.template, contract.page], contract, config),
    "",
    `Next: fit the schema and the template to your agent, and run \`schemark generate\`.`,
    `\`schemark template ${name}\` prints the blank for its prompt.`,
  ];
  return `${lines.join("\n")}\n`;
}

export function writtenLines(
  files: readonly string[],
  { configKeys, generated }: WrittenFiles,
  config: Config,
): string[] {
  const keys = configKeys.map((key) => `"${key}"`);
  return [
    ...files.map((file) => `Wrote ${file}`),
    keys.length > 0 && `Added to ${listOf(keys, "and")} in ${config.file?.source.file}`,
    generated === "updated" && `Updated ${config.generated || "."}/`,
    generated === "blocked" &&
      `Left ${config.generated || "."}/ as it was: the project has errors, which \`schemark verify\` lists.`,
  ].filter((line) => line !== false);
}
