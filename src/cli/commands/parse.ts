import type { Json } from "../../data/json.js";
import { isPointer, valueAt } from "../../data/pointer.js";
import { printJson } from "../../data/print.js";
import { CannotRunError } from "../../findings/errors.js";
import { type CommandDefinition, EXIT } from "../command.js";
import {
  DATA_OPTIONS,
  type DataFlags,
  LOSSLESS_OPTION,
  RETURN_FORMAT_OPTION,
  TARGET_ARGUMENT,
} from "../data-options.js";

export const parseCommand: CommandDefinition<DataFlags & { get?: string }> = {
  name: "parse",
  summary: "Read a Markdown return back into validated JSON",
  arguments: { ...TARGET_ARGUMENT, "[files...]": "the Markdown; none, or -, is standard input" },
  options: [
    {
      flags: "--get <pointer>",
      description: "print only the value at this JSON Pointer, a string without quotes",
    },
    ...DATA_OPTIONS,
    LOSSLESS_OPTION,
    RETURN_FORMAT_OPTION,
  ],
  examples: {
    "parse parcel reply.md": "Print the reply as JSON",
    "parse parcel --get /status < reply.md": "Print one value",
    "parse parcel replies/*.md": "Print a line of JSON for each, and how many parsed",
    "parse parcel reply.md --format feedback": "If the reply is bad, print a message for its author",
  },
  async run(invocation) {
    const { get = "", format } = invocation.options;
    if (!isPointer(get))
      throw new CannotRunError(`--get takes a JSON Pointer, not "${get}".`, `Write --get /${get}.`);
    const { DataCommand } = await import("../data-command.js");
    const { contractOf, parseInput } = await import("../../workflows/contracts/jobs.js");
    const command = new DataCommand(invocation, invocation.terminal.err);
    return command.withTarget(async (schema) => {
      if (invocation.args.length > 2)
        return (await import("../parse-many.js")).parseMany(invocation, command, schema);
      const contract = contractOf<Json>(schema);
      const input = await command.read(invocation.args[1]);
      const outcome = parseInput(input, schema, contract, await command.dataOptions());
      if (outcome.result === undefined && format === "feedback") {
        invocation.terminal.out.write(contract.feedback(outcome.findings));
        return EXIT.invalidData;
      }
      return command.finish(outcome, outcome.result && printed(outcome.result.data, get), outcome.result);
    });
  },
};

function printed(data: Json, pointer: string): string {
  const value = valueAt(data, pointer);
  if (value === undefined)
    throw new CannotRunError(
      `The return is valid, but has no value at ${pointer}.`,
      "Leave --get out to see all that it has.",
    );
  return `${typeof value === "string" && pointer !== "" ? value : printJson(value)}\n`;
}
