import { publicReport, type Report } from "../findings/report.js";
import { githubReport } from "./github.js";
import { jsonOutput } from "./json.js";
import { junitReport } from "./junit.js";
import type { ReportOptions } from "./options.js";
import { sarifReport } from "./sarif.js";
import { textReport } from "./text.js";

export const FORMATS = ["text", "json", "github", "sarif", "junit"] as const;

export type Format = (typeof FORMATS)[number];

/** Each is wrapped, so that only the chosen one is loaded. */
const REPORTERS: Record<Format, (report: Report, options: ReportOptions) => string> = {
  text: (report, options) => textReport(report, options),
  json: (report) => jsonOutput(publicReport(report)),
  github: (report, options) => githubReport(report, options),
  sarif: (report, options) => sarifReport(report, options),
  junit: (report) => junitReport(report),
};

/** The whole output, which ends with a line break unless it is empty. */
export function formatReport(report: Report, format: Format, options: ReportOptions): string {
  return REPORTERS[format](report, options);
}
