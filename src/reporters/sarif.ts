import { encodePath } from "../basics/paths.js";
import { CODES, type Code } from "../findings/codes.js";
import type { Finding } from "../findings/finding.js";
import { numberedFingerprints } from "../findings/fingerprint.js";
import type { Report } from "../findings/report.js";
import { detailLines } from "./details.js";
import { jsonOutput } from "./json.js";
import { isAbsolute, type ReportOptions, repositoryPath } from "./options.js";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const RULE_IDS = Object.keys(CODES) as Code[];
/** In a SARIF message `[text](target)` is a link, so brackets must be escaped. */
const LINK_SIGN = /[[\]]/g;
const ENCODED_DRIVE = /^([A-Za-z])%3A/;

/** A SARIF 2.1.0 log with one run. */
export function sarifReport(report: Report, options: ReportOptions): string {
  const fingerprints = numberedFingerprints(report.findings);
  const run = {
    tool: { driver: { name: "Schemark", version: options.version, rules: RULE_IDS.map(ruleOf) } },
    columnKind: "utf16CodeUnits",
    results: report.findings.map((finding, index) => ({
      ...resultOf(finding, options),
      partialFingerprints: { "schemarkFingerprint/v1": fingerprints[index] },
    })),
  };
  return jsonOutput({ $schema: SCHEMA, version: "2.1.0", runs: [run] });
}

function ruleOf(id: Code): object {
  const { severity, raisedWhen, remedy } = CODES[id];
  return {
    id,
    shortDescription: { text: raisedWhen },
    fullDescription: { text: `${raisedWhen} ${remedy}` },
    help: { text: remedy },
    defaultConfiguration: severity === "off" ? { enabled: false, level: "warning" } : { level: severity },
  };
}

function resultOf(finding: Finding, options: ReportOptions): object {
  const { code, file, pointer, fixable } = finding;
  const text = detailLines(finding).join("\n");
  return {
    ruleId: code,
    ruleIndex: RULE_IDS.indexOf(code),
    level: finding.severity,
    message: { text: text.includes("](") ? text.replace(LINK_SIGN, "\\$&") : text },
    locations: file === undefined ? undefined : [{ physicalLocation: locationOf(file, finding, options) }],
    properties: { pointer, fixable },
  };
}

function locationOf(
  file: string,
  { line, column, endLine, endColumn }: Finding,
  options: ReportOptions,
): object {
  const path = encodePath(repositoryPath(file, options));
  const artifactLocation = isAbsolute(file)
    ? { uri: `file://${path.replace(ENCODED_DRIVE, "/$1:")}` }
    : { uri: path, uriBaseId: "%SRCROOT%" };
  const region =
    line === undefined ? undefined : { startLine: line, startColumn: column, endLine, endColumn };
  return { artifactLocation, region };
}
