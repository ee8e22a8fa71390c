import { appendTo } from "../basics/collections.js";
import { type Finding, isError } from "../findings/finding.js";
import type { Report } from "../findings/report.js";
import { detailLines, placeOf } from "./details.js";
import { inert } from "./inert.js";

const SPECIAL = /[&<>"\n]/g;
const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "\n": "&#10;",
};

/** A suite for each file and a case for each finding. Only errors are failures, so it agrees with the exit code. */
export function junitReport({ findings }: Report): string {
  const byFile = new Map<string, Finding[]>();
  for (const finding of findings) appendTo(byFile, finding.file ?? "schemark", finding);
  // Some CI servers fail a report that has no test in it.
  if (byFile.size === 0) byFile.set("schemark", []);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals("schemark", findings)}>`,
    ...[...byFile].flatMap(([file, own]) => suiteLines(file, own)),
    "</testsuites>\n",
  ].join("\n");
}

function suiteLines(file: string, findings: readonly Finding[]): string[] {
  const names = distinctNames(findings);
  const cases =
    findings.length === 0
      ? ['    <testcase classname="schemark" name="no findings"/>']
      : findings.flatMap((finding, index) => caseLines(file, names[index] as string, finding));
  return [`  <testsuite ${totals(file, findings)}>`, ...cases, "  </testsuite>"];
}

/** GitLab keeps one case of each name, so a second finding at one place ends in ` (2)`. */
function distinctNames(findings: readonly Finding[]): string[] {
  const counts = new Map<string, number>();
  return findings.map((finding) => {
    const name = `${finding.code} ${placeOf(finding)}`.trim();
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count === 1 ? name : `${name} (${count})`;
  });
}

function caseLines(classname: string, name: string, finding: Finding): string[] {
  const { code, file, line, message, severity } = finding;
  const body = escaped(detailLines(finding).join("\n"));
  return [
    `    <testcase ${attributes({ classname, name, file, line })}>`,
    isError(finding)
      ? `      <failure ${attributes({ type: code, message })}>${body}</failure>`
      : `      <system-out>${severity}: ${body}</system-out>`,
    "    </testcase>",
  ];
}

function totals(name: string, findings: readonly Finding[]): string {
  const tests = Math.max(1, findings.length);
  return attributes({ name, tests, failures: findings.filter(isError).length, errors: 0 });
}

function attributes(values: Record<string, string | number | undefined>): string {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}="${escaped(inert(String(value)))}"`)
    .join(" ");
}

/** Escapes text for XML. Pass it through `inert` first, which escapes the characters that XML forbids. */
function escaped(text: string): string {
  return text.replace(SPECIAL, (character) => ENTITIES[character] as string);
}
