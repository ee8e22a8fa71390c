import { appendTo } from "../basics/collections.js";
import { type Finding, isError } from "../findings/finding.js";
import { counted, listOf } from "../findings/wording.js";
import { inert } from "../reporters/inert.js";
import { type Paint, painter } from "../reporters/paint.js";
import type { AdoptReport } from "../workflows/adopt/adopt.js";
import type { Suggestion } from "../workflows/adopt/suggestion.js";

/** Below this, a suggestion rests on two or three keys, or another schema would do as well. */
const SURE = 0.7;

type NextCommand = readonly [command: string, purpose: string];

/** The suggestions under their files' names, with a blank line after each file. */
export function suggestionList({ suggestions }: AdoptReport, colour: boolean): string {
  const paint = painter(colour);
  const byFile = new Map<string, Suggestion[]>();
  for (const suggestion of suggestions) appendTo(byFile, suggestion.file, suggestion);
  const width = suggestions.reduce((widest, { line }) => Math.max(widest, String(line).length), 0);
  return Array.from(byFile, ([file, own]) => {
    const rows = own.flatMap((suggestion) => rowsOf(suggestion, width, paint));
    return `${paint("place", `In ${inert(file)}`)}\n${rows.join("\n")}\n\n`;
  }).join("");
}

function rowsOf(
  { line, marker, confidence, warning, lifted }: Suggestion,
  width: number,
  paint: Paint,
): string[] {
  const label = `  line ${String(line).padEnd(width)}  `;
  const remarks = [lifted && "new example", confidence < SURE && "less sure"].filter(Boolean).join(", ");
  const row = paint("dim", label) + inert(marker) + (remarks && paint("dim", `  (${remarks})`));
  return warning ? [row, `${" ".repeat(label.length)}${paint("warning", "warning:")} ${warning}`] : [row];
}

/** Leaves out stale generated files, which would bury the findings in the docs. The summary counts them. */
export function worthShowing(report: AdoptReport): AdoptReport {
  return { ...report, findings: report.findings.filter(({ code }) => code !== "generated-stale") };
}

/** What was done, what was found, and what to do next. */
export function adoptionSummary(report: AdoptReport, lifts: boolean): string {
  const steps = nextSteps(report, lifts);
  const stale = report.findings.length - worthShowing(report).findings.length;
  const width = steps.reduce((widest, [command]) => Math.max(widest, command.length), 0);
  return [
    whatWasDone(report),
    whatVerifyFinds(report),
    ...(stale > 0
      ? [`  That counts ${counted(stale, "generated file")} to bring up to date, not listed above.`]
      : []),
    "",
    "Next:",
    ...steps.map(([command, purpose]) => `  ${command.padEnd(width)}   ${purpose}`),
  ].join("\n");
}

function whatWasDone({ suggestions, written, summary }: AdoptReport): string {
  const docs = counted(new Set(suggestions.map(({ file }) => file)).size, "doc");
  const blocks = counted(suggestions.length, "block");
  const lifted = suggestions.filter((suggestion) => suggestion.lifted).length;
  const examples = `${counted(lifted, "example")} to the schemas`;
  const rest =
    summary.unchecked > 0 ? ` Left ${counted(summary.unchecked, "block")} alone, with no clear match.` : "";
  if (suggestions.length === 0) return `Found no block to mark.${rest}`;
  if (written.length > 0)
    return `Marked ${blocks} in ${docs}${lifted > 0 ? `, and added ${examples}` : ""}.${rest}`;
  return `Matched ${blocks} in ${docs}${lifted > 0 ? `, which would add ${examples}` : ""}.${rest} Nothing was written.`;
}

function whatVerifyFinds(report: AdoptReport): string {
  const { ok, summary } = report;
  const tally = Object.entries({ error: summary.errors, warning: summary.warnings })
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => counted(count, noun));
  const found = tally.length > 0 ? listOf(tally, "and") : "nothing wrong";
  const isPreview = leavesMarkersUnwritten(report);
  const lead = isPreview ? "With these markers, `schemark verify` would find" : "`schemark verify` finds";
  return `${ok ? "✓" : "✗"} ${lead} ${found} in ${counted(summary.checked, "block")} and ${counted(summary.schemas, "schema")}.`;
}

function nextSteps(report: AdoptReport, lifts: boolean): NextCommand[] {
  const { findings, summary } = report;
  const errors = findings.filter(isError);
  const fixable = errors.filter((finding) => finding.fixable).length;
  const byHand = errors.length - fixable;
  const isPreview = leavesMarkersUnwritten(report);
  const steps: (NextCommand | false)[] = [
    isPreview && [
      `npx schemark adopt --write${lifts ? " --lift" : ""}`,
      lifts ? "inserts the markers and adds the examples" : "inserts the markers",
    ],
    summary.unchecked > 0 &&
      errors.some(breaksSchema) && [
        "npx schemark adopt",
        "matches more blocks once the schemas' own errors are mended",
      ],
    fixable > 0 && ["npx schemark generate", `mends ${counted(fixable, "error")}`],
    !isPreview && [
      "npx schemark verify",
      byHand > 0
        ? `passes once you have mended ${counted(byHand, "error")} by hand`
        : "keeps the docs true from now on; run it in CI",
    ],
    !isPreview && summary.unchecked > 0 && ["npx schemark verify --verbose", "lists the blocks left alone"],
  ];
  return steps.filter((step) => step !== false);
}

function leavesMarkersUnwritten({ suggestions, written }: AdoptReport): boolean {
  return suggestions.length > 0 && written.length === 0;
}

function breaksSchema({ code }: Finding): boolean {
  return code === "schema-invalid" || code === "ref-unresolved";
}
