import assert from "node:assert/strict";
import { test } from "node:test";
import { accepted, type BuiltIn, builtIn, edited } from "./built-ins.js";

const [gavel, envelope, security, gaps, checkpoint, report] = (await Promise.all(
  [
    "gavel-result",
    "gavel-result-envelope",
    "gsd-security-audit",
    "gsd-gap-audit",
    "gsd-checkpoint",
    "gsd-verification-report",
  ].map(builtIn),
)) as BuiltIn[];
const shown = ({ contract, example }: BuiltIn, pick: string) => contract.render(example(pick));

/** The contract, its example, a change to the text, and the rule that the change breaks. */
const BROKEN: [BuiltIn, string, string | RegExp, string, string][] = [
  [gavel, "done", /^\| Lint .*\n/m, "", "done-has-gates"],
  [gavel, "done", /(^\| \S+\.ts .*\n)+/m, "", "done-has-changes"],
  [gavel, "done", "5/5", "5 passed, 1 skipped", "done-pass-count"],
  [security, "secured", "T-04-02", "T-04-01", "threats-unique"],
  [security, "open-threats", "T-04-03", "t-04-01", "threats-unique"],
  [security, "secured", "SECURITY.md: ", "**threats_open:** 2\nSECURITY.md: ", "threats-open-matches-rows"],
  [gaps, "gaps-filled", /^- .*/m, "none", "resolved-has-files"],
  [gaps, "gaps-filled", /^- .*/m, "- `x.ts` (added)", "files-are-paths"],
  [gaps, "gaps-filled", /^- .*/m, "- x.ts, y.ts", "files-are-paths"],
  [checkpoint, "decision", /^\| 1 .*\n/m, "", "completed-has-rows"],
  [checkpoint, "decision", "**Task 2", "**Task 4", "current-within-total"],
  [report, "passed", "**Status:** passed", "**Status:** gaps_found", "statuses-agree"],
  [report, "passed", "✓ VERIFIED", "✗ FAILED", "failed-truth-is-gap"],
  [report, "passed", "✓ VERIFIED", "? HUMAN", "passed-is-verified"],
];

for (const [subject, pick, from, to, rule] of BROKEN) {
  test(`${subject.name} breaks ${rule} with ${JSON.stringify(to)}`, () => {
    const { findings } = subject.contract.parse(edited(shown(subject, pick), from, to));
    assert.deepEqual(
      findings
        .filter(({ severity }) => severity === "error")
        .map(({ message }) => /"(.*?)"/.exec(message)?.[1]),
      [rule],
    );
  });
}

test("a pass count may be what a test runner prints", () => {
  for (const count of ["5 passed", "5 passed in 0.4s", "5 passed (3.1s)"]) {
    const text = edited(shown(gavel, "done"), /^\| Pass count .*/m, `| Pass count | ${count} | |`);
    assert.equal(gavel.contract.parse(text).next, "summarize", count);
  }
});

test("an envelope may have any version 1, and keeps it in Markdown", () => {
  const older = { ...envelope.example("audit"), schema: "gavel-result-envelope/1.0.2" };
  assert.deepEqual(accepted(envelope, envelope.contract.render(older), { strict: true }), older);
  assert.equal(envelope.contract.validate({ ...older, schema: "gavel-result-envelope/2.0.0" }).ok, false);
  assert.equal(envelope.contract.validate({ ...older, generatedAt: undefined }).ok, false);
});

test("a security audit may give severities, and threats that do not block", () => {
  const data = security.example("open-threats");
  data.closedThreats[0].severity = "high";
  Object.assign(data, {
    open: 2,
    total: 4,
    threatsOpen: 1,
    nonBlockingThreats: [{ ...data.openThreats[0], id: "T-04-04", severity: "low" }],
  });
  const text = security.contract.render(data);
  assert.deepEqual(accepted(security, text, { strict: true }), data);
  assert.deepEqual(accepted(security, edited(text, "(non-blocking)", "(non-blocking: below high)")), data);
  const continued = accepted(
    security,
    edited(text, "(non-blocking)", "(continued)").replace("open:** 1", "open:** 2"),
  );
  assert.deepEqual([continued.openThreats.length, continued.nonBlockingThreats], [2, undefined]);
});

test("an escalated audit needs no ASVS level, and a remark on a variant's heading is refused", () => {
  assert.equal(
    security.contract.parse(edited(shown(security, "escalate"), /^\*\*ASVS.*\n/m, "")).next,
    "escalate",
  );
  assert.equal(
    security.contract.parse(edited(shown(security, "secured"), "SECURED", "SECURED (wohl)")).ok,
    false,
  );
});

test("a checkpoint keeps its gate", () => {
  const text = edited(shown(checkpoint, "decision"), "**Plan:**", "**Gate:** blocking-human\n**Plan:**");
  assert.equal(accepted(checkpoint, text, { strict: true }).gate, "blocking-human");
});

test("a report goes on only if it is passed without reserve", () => {
  const text = shown(report, "passed");
  assert.equal(
    report.contract.parse(`${text}\n## Gaps Summary\nNothing is left.\n`, { lossless: true }).next,
    "continue",
  );
  const doubts = [
    edited(text, "✓ VERIFIED", "✓ VERIFIED — solo en parte"),
    edited(text, "2/2", "1/2"),
    "---\nstatus: passed\n---\n",
  ];
  for (const doubt of doubts) assert.equal(report.contract.parse(doubt).next, "ask-to-verify", doubt);
});
