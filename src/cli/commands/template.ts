import { CannotRunError } from "../../findings/errors.js";
import { listOf } from "../../findings/wording.js";
import type { CommandDefinition } from "../command.js";
import { type DataFlags, TARGET_ARGUMENT } from "../data-options.js";
import { FORMAT_OPTION } from "../output.js";

export const templateCommand: CommandDefinition<
  Pick<DataFlags, "format"> & { variant?: string; guide?: boolean }
> = {
  name: "template",
  summary: "Print a schema's blank Markdown template",
  arguments: TARGET_ARGUMENT,
  options: [
    { flags: "--variant <name>", description: "only this variant, instead of each in turn" },
    { flags: "--guide", description: "add each field's meaning and limits, and the rules" },
    FORMAT_OPTION,
  ],
  examples: { "template parcel >> prompt.md": "Add the blank template to a prompt" },
  async run(invocation) {
    const { DataCommand } = await import("../data-command.js");
    const { soundCodec } = await import("../../workflows/contracts/open-schema.js");
    const { contractOf } = await import("../../workflows/contracts/jobs.js");
    const command = new DataCommand(invocation, invocation.terminal.err);
    const { variant, guide } = invocation.options;
    return command.withTarget((schema) => {
      const codec = soundCodec(schema);
      if (variant !== undefined && !codec.variants.includes(variant)) {
        const hint =
          codec.variants.length > 0
            ? `Use ${listOf(codec.variants, "or")}.`
            : "It has none, so leave --variant out.";
        throw new CannotRunError(`${invocation.args[0]} has no variant "${variant}".`, hint);
      }
      const markdown = schema.set.guard(() => contractOf(schema).template(variant, { guide }));
      return command.finish({ findings: [] }, markdown, { markdown });
    });
  },
};
