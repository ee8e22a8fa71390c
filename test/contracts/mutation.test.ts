import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { builtIn, type Loose, NAMES, refused } from "./built-ins.js";

const NEGATIONS = ["not ", "NOT ", "un"];

/** A cross negates these. Beside bad news, such as FAILED, it only agrees. */
const GOOD_NEWS = /^(DONE|pass|SECURED|GAPS FILLED|green|VERIFIED|mitigate)$/;

/** Enum values that the examples also use as free text, where any words will do. */
const ALSO_TEXT = ["none", "n/a"];

/** The lines of the examples that may go without making the return false. All others are required. */
const OPTIONAL_LINES: Record<string, RegExp> = {
  "gavel-result-envelope": /^\*\*(Date|Note):|^\|/,
  "gavel-result": /^\| (Compile|Lint|\S+\.ts) /,
  "review-result": /^\| (npm |claim-\S+ \| pass )/,
  "gsd-security-audit": /^(SECURITY\.md|Next):/,
  "gsd-gap-audit": /^(\| \d+ \||- )/,
  "gsd-checkpoint": /^(\| \d+ \||- |\d\. )/,
  "gsd-verification": /^gaps: \[\]$/,
  "gsd-verification-report": /^(\*\*|\| \d |verified:|score:|gaps:)/,
};

/** What a return can lose with no loss of meaning: its frame, and words that it says elsewhere too. */
const FRAME =
  /^$|^#{2,4} (?![A-Z_ ]+$|Gavel Result|Truth )|^\|-|^Verdict submitted|^\| review_plan_id |^phase:|^# Phase |^none$/;
const TEST_ROWS = /^\| (Tests|Pass count) /;

/** The counts that something else in the return vouches for. */
const COUNTED_LINES: Record<string, RegExp> = {
  "gavel-result": /^\| Pass count \| 5\/5/,
  "review-result": /\(round \d/,
  "gsd-security-audit": /Closed:\*\*/,
  "gsd-gap-audit": /Resolved:\*\*/,
  "gsd-verification": /^(verified|failed|uncertain):/,
};

function enumValuesIn(schema: Loose): string[] {
  if (schema === null || typeof schema !== "object") return [];
  return [...(schema.enum ?? []).map(String), ...Object.values(schema).flatMap(enumValuesIn)];
}

/** Finds a value that fills a cell, a label's value, a heading or a line. */
function wholeValuePattern(values: readonly string[]): RegExp {
  return new RegExp(
    `(?<=^|^## |[|/] |:\\*\\* (?:[✓✗?] )?|level: |lens )(?:${values.join("|")})(?=$| [|/])`,
    "g",
  );
}

function isHeader(lines: readonly string[], index: number): boolean {
  return lines[index + 1]?.startsWith("|-") ?? false;
}

const all = await Promise.all(NAMES.map(builtIn));

for (const subject of all) {
  const { name, contract, example, exampleNames } = subject;
  const returns = exampleNames.map((pick) => contract.render(example(pick)).split("\n"));
  const countedLine = COUNTED_LINES[name];

  /** Asserts that each changed return is refused, and that there was one. */
  function assertAllRefused(mutate: (line: string, index: number, lines: string[]) => string[][]): void {
    const mutants = returns.flatMap((lines) =>
      lines.flatMap((line, index) =>
        mutate(line, index, lines).map((other) => lines.toSpliced(index, 1, ...other)),
      ),
    );
    assert.notEqual(mutants.length, 0);
    for (const mutant of mutants) refused(subject, mutant.join("\n"));
  }

  describe(name, () => {
    test("a negated enum value is refused", () => {
      const pattern = wholeValuePattern(
        enumValuesIn(subject.schema).filter((value) => !ALSO_TEXT.includes(value)),
      );
      assertAllRefused((line) =>
        [...line.matchAll(pattern)].flatMap(({ 0: value, index }) =>
          [...NEGATIONS, ...(GOOD_NEWS.test(value) ? ["❌ "] : [])].map((negation) => [
            line.slice(0, index) + negation + line.slice(index),
          ]),
        ),
      );
    });

    test("a return without a required line is refused", () => {
      assertAllRefused((line, index, lines) => {
        if (line.startsWith("**ASVS") && lines[0] === "## ESCALATE") return [];
        const isFrame = FRAME.test(line) || isHeader(lines, index);
        const isUnneededEvidence = TEST_ROWS.test(line) && !lines.includes("**Status:** DONE");
        return isFrame || isUnneededEvidence || OPTIONAL_LINES[name]?.test(line) ? [] : [[]];
      });
    });

    if (countedLine !== undefined) {
      test("a changed count is refused", () => {
        assertAllRefused((line) => {
          const numbers = countedLine.test(line) ? [...line.matchAll(/(?<!revision )\b\d+/g)] : [];
          return numbers.map(({ 0: digits, index }) => [
            `${line.slice(0, index)}${Number(digits) + 1}${line.slice(index + digits.length)}`,
          ]);
        });
      });
    }
  });
}
