import { cached } from "../basics/collections.js";
import type { Finding } from "../findings/finding.js";
import type { Report } from "../findings/report.js";
import { counted, listOf } from "../findings/wording.js";
import { contrast, type Remark } from "./contrast.js";
import { placeOf } from "./details.js";
import { frameRows, type LineReader } from "./frame.js";
import { inert } from "./inert.js";
import type { ReportOptions } from "./options.js";
import { type Paint, painter } from "./paint.js";

/** For people. No line starts with a user's text, which a CI log might take for a command. */
export function textReport(report: Report, options: ReportOptions): string {
  const paint = painter(options.colour);
  const readers = new Map<string, LineReader>();
  const paragraphs = report.findings.map((finding) => {
    const { file } = finding;
    if (file === undefined) return findingText(finding, () => undefined, paint);
    const lineAt = cached(readers, file, () => lineReader(file, options));
    return findingText(finding, lineAt, paint);
  });
  const summary = options.summary?.split("\n").map(inert).join("\n") ?? summaryOf(report, paint);
  if (summary !== "") paragraphs.push(summary);
  return paragraphs.map((paragraph) => `${paragraph}\n`).join("\n");
}

/** Reads each line once, since a minified file may have thousands of findings on one. */
function lineReader(file: string, options: ReportOptions): LineReader {
  const source = options.sourceOf(file);
  const lines = new Map<number, string | undefined>();
  return (line) => cached(lines, line, () => source?.lineText(line));
}

function findingText(finding: Finding, lineAt: LineReader, paint: Paint): string {
  const { severity, code, message, pointer } = finding;
  // A finding about a whole file has a start but no end, and its first line would explain nothing.
  const isWholeFile = finding.endLine === undefined && finding.line === 1 && finding.column === 1;
  const rows = isWholeFile ? [] : frameRows(finding, lineAt, paint);
  const gutter = Math.max(1, ...rows.map((row) => row.label.length)) + 1;
  const margin = (label: string, sign: string): string => paint("dim", `${label.padStart(gutter)} ${sign}`);
  const place = placeOf(finding);
  const remarks: Remark[] = [
    ...(rows.length === 0 && pointer ? [{ label: "at", text: inert(pointer) }] : []),
    ...contrast(finding, paint),
    { label: "hint", text: inert(finding.hint) },
  ];
  const labelWidth = Math.max(...remarks.map((remark) => remark.label.length)) + 1;
  const remarkLine = ({ label, text }: Remark): string =>
    label === ""
      ? `${margin("", "┆")} ${" ".repeat(labelWidth)} ${text}`
      : `${margin("", "=")} ${paint("bold", `${label}:`.padEnd(labelWidth))} ${text}`;
  return [
    `${paint(severity, `${severity}[${code}]`)}${paint("bold", `: ${inert(message)}`)}`,
    ...(place === "" ? [] : [`${margin("", "┌─")} ${paint("place", place)}`]),
    ...rows.map((row) => `${margin(row.label, "│")} ${row.text}`),
    ...remarks.map(remarkLine),
  ]
    .map((line) => line.trimEnd())
    .join("\n");
}

function summaryOf({ ok, summary, findings }: Report, paint: Paint): string {
  const notes = findings.filter((finding) => finding.severity === "note").length;
  const tally = countsOf({ error: summary.errors, warning: summary.warnings, note: notes });
  const verdict = tally.length === 0 ? "No findings." : `${listOf(tally, "and")}.`;
  const style = summary.warnings > 0 ? "warning" : "good";
  return [
    ok ? paint(style, `✓ ${verdict}`) : paint("error", `✗ ${verdict}`),
    fixableSentence(findings),
    paint("dim", scopeSentence(summary)),
  ]
    .filter((sentence) => sentence !== "")
    .join(" ");
}

function countsOf(counts: Record<string, number>): string[] {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => counted(count, noun));
}

function fixableSentence(findings: readonly Finding[]): string {
  const fixable = findings.filter((finding) => finding.fixable).length;
  if (fixable === 0) return "";
  if (fixable < findings.length) return `\`schemark generate\` would fix ${fixable} of them.`;
  return `\`schemark generate\` would fix ${fixable === 1 ? "it" : "them all"}.`;
}

function scopeSentence({ schemas, docs, checked, unchecked }: Report["summary"]): string {
  const parts = countsOf({ schema: schemas });
  if (docs > 0) parts.push(`${counted(checked, "block")} in ${counted(docs, "doc")}`);
  if (parts.length === 0) return "";
  return `Checked ${listOf(parts, "and")}${unchecked > 0 ? `; ${counted(unchecked, "block")} unchecked` : ""}.`;
}
