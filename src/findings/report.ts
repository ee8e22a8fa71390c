import type { ReportCoverage, ReportSummary, SchemarkReport } from "../../generated/types/schemark-report.js";
import type { Code } from "./codes.js";
import { type Finding, isError } from "./finding.js";
import { faultKey } from "./fingerprint.js";
import { byCodeUnit } from "./wording.js";

export interface Report extends Pick<SchemarkReport, "schema" | "ok" | "summary" | "coverage" | "baseline"> {
  findings: Finding[];
}

/** What a pass over a project counts. */
export interface RunCounts extends Omit<ReportSummary, "errors" | "warnings"> {
  coverage: ReportCoverage;
  /** How many findings the baseline held back, if there is one. */
  heldBack?: number | undefined;
}

export type Counts = Partial<RunCounts>;

export type SeverityOverrides = Readonly<Partial<Record<Code, "error" | "warning" | "off">>>;

/** Orders the findings, says each only once, and counts them. */
export function createReport(
  findings: readonly Finding[],
  { coverage, heldBack, ...counts }: Counts = {},
): Report {
  const distinct = new Map(
    findings.map((finding) => [`${finding.line}:${finding.column} ${faultKey(finding)}`, finding]),
  );
  const ordered = [...distinct.values()].sort(byPlace);
  const errors = ordered.filter(isError).length;
  const warnings = ordered.filter((finding) => finding.severity === "warning").length;
  return {
    schema: "schemark-report/1.0.0",
    ok: errors === 0,
    summary: { schemas: 0, docs: 0, checked: 0, unchecked: 0, ...counts, errors, warnings },
    ...(coverage && { coverage }),
    ...(heldBack !== undefined && { baseline: { heldBack } }),
    findings: ordered,
  };
}

/** The counts of a report, for another that goes on from it. */
export function countsOf({ summary, coverage, baseline }: Report): Counts {
  return { ...summary, coverage, heldBack: baseline?.heldBack };
}

/** The report as it leaves Schemark, as JSON or from the library: its findings have only the keys of its schema. */
export function publicReport<Whole extends Report>(report: Whole): Whole {
  return { ...report, findings: report.findings.map(({ fix: _fix, subject: _subject, ...rest }) => rest) };
}

export function withSeverities(findings: readonly Finding[], overrides: SeverityOverrides): Finding[] {
  return findings.flatMap((finding) => {
    const severity = overrides[finding.code] ?? finding.severity;
    return severity === "off" ? [] : [{ ...finding, severity }];
  });
}

function byPlace(left: Finding, right: Finding): number {
  return (
    byCodeUnit(left.file ?? "", right.file ?? "") ||
    (left.line ?? 0) - (right.line ?? 0) ||
    (left.column ?? 0) - (right.column ?? 0)
  );
}
