import { createReport } from "../../findings/report.js";
import { counted } from "../../findings/wording.js";
import { type CommandDefinition, EXIT } from "../command.js";
import { DATA_OPTIONS, type DataFlags, TARGET_ARGUMENT } from "../data-options.js";
import { FORMAT_OPTION } from "../output.js";

export const validateCommand: CommandDefinition<DataFlags> = {
  name: "validate",
  summary: "Validate JSON, JSON Lines or YAML against a schema and its rules",
  arguments: { ...TARGET_ARGUMENT, "[files...]": "the data; none, or -, is standard input" },
  options: [...DATA_OPTIONS, FORMAT_OPTION],
  examples: {
    "validate parcel fixtures/*.json": "Check files against schemas/parcel.schema.json",
    "validate 'parcel#/$defs/address' < to.yaml": "Check standard input against one definition",
  },
  async run(invocation) {
    const { DataCommand } = await import("../data-command.js");
    const { validateInput } = await import("../../workflows/contracts/data-input.js");
    const command = new DataCommand(invocation, invocation.terminal.out);
    const [target, ...files] = invocation.args;
    return command.withTarget(async (schema) => {
      const options = await command.dataOptions();
      const outcomes = [];
      for (const file of new Set(files.length > 0 ? files : ["-"]))
        outcomes.push(validateInput(await command.read(file), schema, options));
      const checked = outcomes.reduce((sum, { result = 0 }) => sum + result, 0);
      const report = createReport(
        outcomes.flatMap(({ findings }) => findings),
        { schemas: 1, checked },
      );
      const summary = report.ok
        ? `${counted(checked, "value is", "values are")} valid`
        : `Found ${counted(report.summary.errors, "error")}`;
      command.print(report, `${summary} against ${target}.`);
      return report.ok ? EXIT.clean : EXIT.invalidData;
    });
  },
};
