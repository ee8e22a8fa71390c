import { publicReport, type Report } from "../findings/report.js";
import { githubReport } from "./github.js";
import { jsonOutput } from "./json.js";
import { junitReport } from "./junit.js";
import type { ReportOptions } from "./options.js";
import { sarifReport } from "./sarif.js";
import { textReport } from "./text.js";

export const FORMATS = ["text", "json", "github", "sarif", "junit"] as const;

export type Format = (typeof FORMATS)[number];

const REPORTERS: Record<Format, (report: Report, options: ReportOptions) => string> = {
  text: textReport,
  json: (report) => jsonOutput(publicReport(report)),
  github: githubReport,
  sarif: sarifReport,
  junit: junitReport,
};

/** The whole output, which ends with a line break unless it is empty. */
export function formatReport(report: Report, format: Format, options: ReportOptions): string {
  return REPORTERS[format](report, options);
}
