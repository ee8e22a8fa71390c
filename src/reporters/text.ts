import { cached } from "../basics/collections.js";
import type { Finding } from "../findings/finding.js";
import type { Report } from "../findings/report.js";
import { counted, countedEach, listOf } from "../findings/wording.js";
import { byCause } from "./causes.js";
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
  const paragraphs = byCause(report.findings).map(([first, ...others]) => {
    const finding = first as Finding;
    const { file } = finding;
    if (file === undefined) return findingText(finding, [], () => undefined, paint);
    const lineAt = cached(readers, file, () => lineReader(file, options));
    return findingText(finding, otherPlaces(others, paint, options.mostPlaces), lineAt, paint);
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

/** Of the other findings with the same cause, only the places are shown. */
function otherPlaces(others: readonly Finding[], paint: Paint, most = others.length): Remark[] {
  if (others.length === 0) return [];
  const listed = others.length > most ? " (--verbose lists them all)" : "";
  return [
    { label: "also", text: `in ${counted(others.length, "more place")}${listed}` },
    ...others.slice(0, most).map((other) => ({ label: "", text: paint("place", placeOf(other)) })),
  ];
}

function findingText(finding: Finding, others: readonly Remark[], lineAt: LineReader, paint: Paint): string {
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
    ...others,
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

function summaryOf(report: Report, paint: Paint): string {
  const { ok, summary, findings, baseline } = report;
  const notes = findings.filter((finding) => finding.severity === "note").length;
  const tally = countedEach({ error: summary.errors, warning: summary.warnings, note: notes });
  const verdict = tally.length === 0 ? "No findings." : `${listOf(tally, "and")}.`;
  const style = summary.warnings > 0 ? "warning" : "good";
  return [
    ok ? paint(style, `✓ ${verdict}`) : paint("error", `✗ ${verdict}`),
    fixableSentence(findings),
    baseline?.heldBack ? `The baseline held back ${counted(baseline.heldBack, "finding")}.` : "",
    paint("dim", scopeSentence(report)),
  ]
    .filter((sentence) => sentence !== "")
    .join(" ");
}

function fixableSentence(findings: readonly Finding[]): string {
  const fixable = findings.filter((finding) => finding.fixable).length;
  if (fixable === 0) return "";
  if (fixable < findings.length) return `\`schemark generate\` would fix ${fixable} of them.`;
  return `\`schemark generate\` would fix ${fixable === 1 ? "it" : "them all"}.`;
}

function scopeSentence({ summary: { schemas, docs, checked, unchecked }, coverage }: Report): string {
  const { blocks = checked, tables = 0, samples = 0, uncheckedSamples = 0 } = coverage ?? {};
  const inDocs = tables === 0 ? [counted(blocks, "block")] : countedEach({ block: blocks, table: tables });
  const parts = [...countedEach({ schema: schemas, "sample file": samples }), ...(docs > 0 ? inDocs : [])];
  const left = countedEach({ block: unchecked - uncheckedSamples, "sample file": uncheckedSamples });
  if (parts.length === 0) return "";
  const where = docs > 0 ? ` in ${counted(docs, "doc")}` : "";
  return `Checked ${listOf(parts, "and")}${where}${left.length > 0 ? `; ${listOf(left, "and")} unchecked` : ""}.`;
}
