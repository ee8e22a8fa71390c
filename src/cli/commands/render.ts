import type { CommandDefinition } from "../command.js";
import { DATA_OPTIONS, type DataFlags, TARGET_ARGUMENT } from "../data-options.js";
import { FORMAT_OPTION } from "../output.js";

export const renderCommand: CommandDefinition<DataFlags> = {
  name: "render",
  summary: "Turn data into Markdown through the schema's template",
  arguments: { ...TARGET_ARGUMENT, "[file]": "JSON or YAML; none, or -, is standard input" },
  options: [...DATA_OPTIONS, FORMAT_OPTION],
  examples: { "render parcel parcel.json > parcel.md": "Write the Markdown of one value" },
  async run(invocation) {
    const { DataCommand } = await import("../data-command.js");
    const { renderInput } = await import("../../workflows/contracts/jobs.js");
    const command = new DataCommand(invocation, invocation.terminal.err);
    return command.withTarget(async (schema) => {
      const input = await command.read(invocation.args[1]);
      const outcome = renderInput(input, schema, await command.dataOptions());
      return command.finish(outcome, outcome.result, { markdown: outcome.result });
    });
  },
};
