import type { Finding } from "../findings/finding.js";
import type { Report } from "../findings/report.js";
import { detailLines, placeOf } from "./details.js";
import { inert } from "./inert.js";
import { type ReportOptions, repositoryPath } from "./options.js";

const COMMANDS = { error: "error", warning: "warning", note: "notice" } as const;
const SPECIAL_IN_MESSAGE = /[%\r\n]/g;
const SPECIAL_IN_PROPERTY = /[%\r\n:,]/g;

/** One workflow command for each finding, which GitHub shows as an annotation. */
export function githubReport(report: Report, options: ReportOptions): string {
  return report.findings.map((finding) => `${annotation(finding, options)}\n`).join("");
}

function annotation(finding: Finding, options: ReportOptions): string {
  const properties = Object.entries({
    ...placeProperties(finding, options),
    title: `Schemark ${finding.code}`,
  })
    .filter(([, value]) => value !== undefined)
    .map(
      ([name, value]) => `${name}=${inert(String(value)).replace(SPECIAL_IN_PROPERTY, encodeURIComponent)}`,
    );
  // GitHub shows ten annotations of a kind. The rest are only in the log, which prints none of the properties.
  const place =
    finding.file === undefined
      ? ""
      : `${placeOf({ ...finding, file: repositoryPath(finding.file, options) })}: `;
  const message = (place + detailLines(finding).join("\n")).replace(SPECIAL_IN_MESSAGE, encodeURIComponent);
  return `::${COMMANDS[finding.severity]} ${properties.join(",")}::${message}`;
}

function placeProperties(
  finding: Finding,
  options: ReportOptions,
): Record<string, string | number | undefined> {
  const { file, line, endLine = line, column, endColumn } = finding;
  if (file === undefined) return {};
  // GitHub takes columns only for an annotation of one line.
  return {
    file: repositoryPath(file, options),
    line,
    endLine,
    ...(line === endLine && { col: column, endColumn }),
  };
}
