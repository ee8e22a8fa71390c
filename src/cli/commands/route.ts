import { type CommandDefinition, EXIT } from "../command.js";
import {
  DATA_OPTIONS,
  type DataFlags,
  LOSSLESS_OPTION,
  RETURN_FORMAT_OPTION,
  TARGET_ARGUMENT,
} from "../data-options.js";

export const routeCommand: CommandDefinition<DataFlags> = {
  name: "route",
  summary: "Say which step a schema's routes lead to, given its data or a return",
  arguments: { ...TARGET_ARGUMENT, "[file]": "JSON, YAML or Markdown; none, or -, is standard input" },
  options: [...DATA_OPTIONS, LOSSLESS_OPTION, RETURN_FORMAT_OPTION],
  examples: { "route parcel reply.md": "Print the `next` of the first route whose condition is true" },
  async run(invocation) {
    const { DataCommand } = await import("../data-command.js");
    const { contractOf, routeInput } = await import("../../workflows/contracts/jobs.js");
    const command = new DataCommand(invocation, invocation.terminal.err);
    return command.withTarget(async (schema) => {
      const outcome = routeInput(await command.read(invocation.args[1]), schema, await command.dataOptions());
      const next = outcome.result;
      if (next === undefined && invocation.options.format === "feedback") {
        invocation.terminal.out.write(contractOf(schema).feedback(outcome.findings));
        return EXIT.invalidData;
      }
      return command.finish(outcome, next === undefined ? undefined : `${next}\n`, { next });
    });
  },
};
