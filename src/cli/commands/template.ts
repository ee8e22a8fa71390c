import { CannotRunError } from "../../findings/errors.js";
import { listOf } from "../../findings/wording.js";
import type { CommandDefinition } from "../command.js";
import { type DataFlags, TARGET_ARGUMENT } from "../data-options.js";
import { FORMAT_OPTION } from "../output.js";

export const templateCommand: CommandDefinition<Pick<DataFlags, "format"> & { variant?: string }> = {
  name: "template",
  summary: "Print a schema's blank Markdown template",
  arguments: TARGET_ARGUMENT,
  options: [
    { flags: "--variant <name>", description: "only this variant, instead of each in turn" },
    FORMAT_OPTION,
  ],
  examples: { "template parcel >> prompt.md": "Add the blank to a prompt" },
  async run(invocation) {
    const { DataCommand } = await import("../data-command.js");
    const { soundProjection } = await import("../../workflows/contracts/open-schema.js");
    const command = new DataCommand(invocation, invocation.terminal.err);
    const { variant } = invocation.options;
    return command.withTarget((schema) => {
      const projection = soundProjection(schema);
      if (variant !== undefined && !projection.variants.includes(variant)) {
        const hint =
          projection.variants.length > 0
            ? `Use ${listOf(projection.variants, "or")}.`
            : "It has none, so leave --variant out.";
        throw new CannotRunError(`${invocation.args[0]} has no variant "${variant}".`, hint);
      }
      const markdown = schema.set.guard(() => projection.blank(variant));
      return command.finish({ findings: [] }, markdown, { markdown });
    });
  },
};
