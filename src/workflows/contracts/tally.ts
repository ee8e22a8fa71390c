import { appendTo } from "../../basics/collections.js";
import { type Finding, isError } from "../../findings/finding.js";
import { counted, shortened } from "../../findings/wording.js";

/** One text that was parsed. */
export interface ParseAttempt {
  readonly file: string;
  readonly findings: readonly Finding[];
}

const MOST_REASONS = 5;

/** How many texts parsed, and the commonest reasons for the rest, each with its first case. */
export function tally(attempts: readonly ParseAttempt[], noun: string): string {
  const byReason = new Map<string, string[]>();
  for (const { file, findings } of attempts) {
    // A text counts once for each reason, however many of its rows have it.
    const reasons = new Map(
      findings
        .filter(isError)
        .toReversed()
        .map((finding) => [reasonOf(finding), finding]),
    );
    for (const [reason, { line = 1, message }] of reasons)
      appendTo(byReason, reason, `${file}:${line}: ${shortened(message, 140)}`);
  }
  const parsed = attempts.filter(({ findings }) => !findings.some(isError));
  const warned = parsed.filter(({ findings }) => findings.some(({ severity }) => severity === "warning"));
  const commonest = [...byReason.values()]
    .sort((left, right) => right.length - left.length)
    .slice(0, MOST_REASONS);
  return [
    `Parsed ${parsed.length} of ${counted(attempts.length, noun)}${warned.length > 0 ? `, ${warned.length} of them with warnings` : ""}.`,
    ...(commonest.length > 0 ? ["The commonest reasons for the rest:"] : []),
    ...commonest.map((cases) => `  ${counted(cases.length, noun)}, such as ${cases[0]}`),
    "",
  ].join("\n");
}

/** The same for two findings that differ only in a quoted text or a number. A rule's id is quoted, and is kept. */
function reasonOf({ code, message }: Finding): string {
  return code === "rule-failed" ? message : message.replace(/".*"|\d+/g, "…");
}
