import type { Json } from "../data/json.js";
import { valueAt } from "../data/pointer.js";
import { oneLineJson } from "../data/print.js";
import { CannotRunError } from "../findings/errors.js";
import { isError } from "../findings/finding.js";
import { createReport } from "../findings/report.js";
import type { Input } from "../project/input.js";
import { contractOf, parseInput } from "../workflows/contracts/jobs.js";
import type { OpenedSchema } from "../workflows/contracts/open-schema.js";
import { type ParseAttempt, tally } from "../workflows/contracts/tally.js";
import { EXIT, type ExitCode, type Invocation } from "./command.js";
import type { DataCommand } from "./data-command.js";
import type { DataFlags } from "./data-options.js";

/** `parse` with several files: a line of JSON for each, then a tally on standard error. Other formats print one report. */
export async function parseMany(
  { args, options: { format, get }, terminal }: Invocation<DataFlags & { get?: string }>,
  command: DataCommand,
  schema: OpenedSchema,
): Promise<ExitCode> {
  if (format === "feedback") throw new CannotRunError("Feedback is for one return.", "Name one file.");
  const contract = contractOf<Json>(schema);
  const options = await command.dataOptions();
  const attempts: ParseAttempt[] = [];
  const results: object[] = [];
  let exit: ExitCode = EXIT.clean;
  for (const name of args.slice(1)) {
    // A missing file must not cost the results of the others.
    const input = await command.read(name).catch((error: unknown): Input => {
      if (!(error instanceof CannotRunError)) throw error;
      exit = EXIT.cannotRun;
      return {
        file: name,
        content: { code: "file-unreadable", message: error.message, hint: "Check its path." },
      };
    });
    const { findings, result } = parseInput(input, schema, contract, options);
    const ok = !findings.some(isError);
    const read = { file: input.file, ok, ...result, data: result && valueAt(result.data, get ?? "") };
    attempts.push({ file: input.file, findings });
    if (!ok && exit === EXIT.clean) exit = EXIT.invalidData;
    if (format === "text") terminal.out.write(`${oneLineJson(withoutUndefined({ ...read, findings }))}\n`);
    else results.push(withoutUndefined(read));
  }
  if (format === "text") terminal.err.write(tally(attempts, "file"));
  else {
    const findings = attempts.flatMap((attempt) => attempt.findings);
    const report = { ...createReport(findings, { schemas: 1, checked: attempts.length }), results };
    command.print(report, "");
  }
  return exit;
}

function withoutUndefined(members: object): Record<string, Json> {
  return Object.fromEntries(Object.entries(members).filter(([, value]) => value !== undefined));
}
