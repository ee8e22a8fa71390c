import { type Finding, isError } from "../findings/finding.js";
import { counted, countedEach, listOf } from "../findings/wording.js";
import type { AdoptReport } from "../workflows/adopt/adopt.js";
import type { ProjectCommands } from "../workflows/init/commands.js";

type NextCommand = readonly [args: string, purpose: string];

export interface SummarySettings {
  readonly lifts: boolean;
  /** The name of the config, and whether the project had one before the run. */
  readonly config: { readonly file: string; readonly existed: boolean };
  /** How many of the findings are printed above the summary. */
  readonly shown: number;
  readonly commands: ProjectCommands;
}

/** What was done, what was found, and what to do next. */
export function adoptionSummary(report: AdoptReport, settings: SummarySettings): string {
  const steps = nextSteps(report, settings);
  const { run, install } = settings.commands;
  const stale = report.findings.filter(({ code }) => code === "generated-stale").length;
  const hidden = report.findings.length - stale - settings.shown;
  const width = steps.reduce((widest, [args]) => Math.max(widest, args.length), 0);
  return [
    whatWasDone(report, settings),
    whatVerifyFinds(report),
    ...(stale > 0
      ? [`  That counts ${counted(stale, "generated file")} to bring up to date, not listed above.`]
      : []),
    ...(hidden > 0 ? [`  Add --verbose to see the ${counted(hidden, "finding")} not listed above.`] : []),
    "",
    ...(install === undefined ? [] : [`This project has not installed Schemark. First run: ${install}`]),
    "Next:",
    ...steps.map(([args, purpose]) => `  ${run} ${args.padEnd(width)}   ${purpose}`),
  ].join("\n");
}

function whatWasDone(report: AdoptReport, { config }: SummarySettings): string {
  const { suggestions, sampleSuggestions, written, summary } = report;
  const docs = counted(new Set(suggestions.map(({ file }) => file)).size, "doc");
  const tables = suggestions.filter(({ table }) => table).length;
  const marked = countedEach({ block: suggestions.length - tables, table: tables });
  const blocks = `${listOf(marked, "and")} in ${docs}`;
  const samples = counted(sampleSuggestions.flatMap(({ files }) => files).length, "sample file");
  const lifted = suggestions.filter((suggestion) => suggestion.lifted).length;
  const examples = `${counted(lifted, "example")} to the schemas`;
  const rest =
    summary.unchecked > 0 ? ` Left ${counted(summary.unchecked, "block")} alone, with no clear match.` : "";
  const [hasBlocks, hasSamples] = [suggestions.length > 0, sampleSuggestions.length > 0];
  if (written.length > 0) {
    const done = [
      hasBlocks && `Marked ${blocks}${lifted > 0 ? `, and added ${examples}` : ""}.`,
      written.includes(config.file) && !config.existed && `Created ${config.file}.`,
      hasSamples && `Added ${samples} to the config.`,
    ];
    return done.filter(Boolean).join(" ") + rest;
  }
  if (!hasBlocks && !hasSamples) return `Found no block to mark.${rest}`;
  const matched = [...(hasBlocks ? [blocks] : []), ...(hasSamples ? [samples] : [])].join(", and ");
  return `Matched ${matched}${lifted > 0 ? `, which would add ${examples}` : ""}.${rest} Nothing was written.`;
}

function whatVerifyFinds(report: AdoptReport): string {
  const { ok, summary, coverage, suggestions } = report;
  const tally = countedEach({ error: summary.errors, warning: summary.warnings });
  const found = tally.length > 0 ? listOf(tally, "and") : "nothing wrong";
  const { blocks = summary.checked, tables = 0, samples = 0 } = coverage ?? {};
  const scope = countedEach({
    block: blocks,
    table: tables,
    "sample file": samples,
    schema: summary.schemas,
  });
  const lead = isPreview(report)
    ? `With these ${suggestions.length > 0 ? "markers" : "entries"}, \`schemark verify\` would find`
    : "`schemark verify` finds";
  return `${ok ? "✓" : "✗"} ${lead} ${found} in ${listOf(scope, "and") || "0 blocks"}.`;
}

function nextSteps(report: AdoptReport, { lifts }: SummarySettings): NextCommand[] {
  const { findings, summary } = report;
  const errors = findings.filter(isError);
  const fixable = errors.filter((finding) => finding.fixable).length;
  const byHand = errors.filter(({ fixable, code }) => !fixable && code !== "nothing-checked").length;
  const steps: (NextCommand | false)[] = [
    isPreview(report) && [`adopt --write${lifts ? " --lift" : ""}`, whatWriteDoes(report, lifts)],
    errors.some(({ hint }) => hint.includes("schemark vendor")) && [
      "vendor",
      "downloads the schemas that yours refer to",
    ],
    summary.unchecked > 0 &&
      errors.some(breaksSchema) && ["adopt", "matches more blocks once the schemas' own errors are mended"],
    errors.some(({ code }) => code === "fields-drift")
      ? ["generate --fix", "corrects the tables and lists, where that needs no judgement"]
      : fixable > 0 && ["generate", `mends ${counted(fixable, "error")}`],
    byHand > 0 && ["baseline", "accepts the errors that you leave for later, so that only new ones fail"],
    !isPreview(report) && [
      "verify",
      errors.length > 0
        ? "passes once the errors are mended or accepted"
        : "keeps the docs true from now on; run it in CI",
    ],
    !isPreview(report) && summary.unchecked > 0 && ["verify --verbose", "lists the blocks left alone"],
  ];
  return steps.filter((step) => step !== false);
}

function whatWriteDoes({ suggestions, savesConfig }: AdoptReport, lifts: boolean): string {
  const effects = [
    suggestions.length > 0 && "inserts the markers",
    lifts && "adds the examples",
    savesConfig && "saves the config",
  ];
  return listOf(
    effects.filter((effect) => effect !== false),
    "and",
  );
}

function isPreview({ suggestions, savesConfig, written }: AdoptReport): boolean {
  return (suggestions.length > 0 || savesConfig) && written.length === 0;
}

function breaksSchema({ code }: Finding): boolean {
  return code === "schema-invalid" || code === "ref-unresolved";
}
