import { existsSync } from "node:fs";
import path from "node:path";
import { CannotRunError } from "../../findings/errors.js";
import { createReport } from "../../findings/report.js";
import { Source } from "../../findings/source.js";
import { openProject } from "../../project/project.js";
import type { Format } from "../../reporters/index.js";
import type { ReplySample } from "../../workflows/new/infer/samples.js";
import { type CommandDefinition, EXIT, type Invocation, projectOptionsOf } from "../command.js";
import { FORMAT_OPTION, printReport } from "../output.js";
import { writtenLines } from "./new.js";

const WITH_LINE = /^(.+):(\d+)$/;

export const inferCommand: CommandDefinition<{ format: Format }> = {
  name: "infer",
  summary: "Draft a contract from sample replies, or from the blank in a prompt",
  arguments: {
    "<name>": "what to call the contract and its files",
    "<files...>": "replies or prompts; FILE:LINE is the fence at that line",
  },
  options: [FORMAT_OPTION],
  examples: {
    "infer review replies/*.md": "Draft a contract that reads these replies",
    "infer review agents/reviewer.md:80": "Draft it from one fence of a prompt",
  },
  async run(invocation) {
    const { args, options, terminal } = invocation;
    const { inferContract } = await import("../../workflows/new/infer/infer-contract.js");
    const { tally } = await import("../../workflows/contracts/tally.js");
    const project = openProject(projectOptionsOf(invocation));
    const name = args[0] as string;
    const samples = await samplesOf(invocation);
    const inferred = await inferContract(project, name, samples);
    const { written, tried, drafts } = inferred;
    if (options.format !== "text") {
      const report = { ...createReport([], { schemas: 1 }), written, samples: tried };
      printReport(terminal.out, report, { format: options.format, project });
      return EXIT.clean;
    }
    const blanks = samples.filter(({ isBlank }) => isBlank);
    const lines = [
      ...writtenLines(drafts, inferred, project.config),
      ...blanks.map(({ file, line = 1 }) => `Used the blank at ${file}:${line}`),
      tried.length > 0
        ? tally(tried, "sample")
        : "Parsed 0 samples: a blank has placeholders, so only a reply can be tried.\n",
      "Next: check the draft. An enum has only the values that the samples show.",
      `\`schemark parse ${name} FILE…\` tries it on more replies.`,
    ];
    terminal.out.write(`${lines.join("\n")}\n`);
    return EXIT.clean;
  },
};

async function samplesOf(invocation: Invocation<{ format: Format }>): Promise<ReplySample[]> {
  const { DataCommand } = await import("../data-command.js");
  const { samplesIn } = await import("../../workflows/new/infer/samples.js");
  const { args, terminal } = invocation;
  const command = new DataCommand(invocation, terminal.err);
  const samples: ReplySample[] = [];
  for (const name of args.slice(1)) {
    const [, stem = name, line] =
      (!existsSync(path.resolve(terminal.cwd, name)) && WITH_LINE.exec(name)) || [];
    const { file, content } = await command.read(stem);
    if (!(content instanceof Source)) throw new CannotRunError(`${file}: ${content.message}`);
    const found = samplesIn(content, line === undefined ? undefined : Number(line));
    if (found.length === 0) {
      throw new CannotRunError(
        `${name} holds no ${line === undefined ? "" : "fence with a "}return. A return has a heading, and text under it.`,
        "Leave it out, or give it a heading. Nothing was written.",
      );
    }
    samples.push(...found);
  }
  return samples;
}
