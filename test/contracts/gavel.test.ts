import assert from "node:assert/strict";
import { test } from "node:test";
import { accepted, builtIn, edited, refused } from "./built-ins.js";

const result = await builtIn("gavel-result");
const analysis = await builtIn("gavel-analysis");
const envelope = await builtIn("gavel-result-envelope");

const REPORT = `## Gavel Result

**Status:** DONE

### Classification
- **Root cause:** flake
- **Suspect commit(s):** \`90be1aa\` — load seats lazily
- **Remaining risk:** slow machines

### Changes
| File | Layer | Summary |
|------|-------|---------|
| e2e/__tests__/seat_map.ts | helper | Wait for List<Seat> |

### Verification
| Gate | Result | Detail |
|------|--------|--------|
| Compile | n/a | n/a |
| Lint | pass | \`biome check\` |
| Tests | pass | \`npm test -- seats\` |
| Pass count | 12/12 | |

### Next Action
none
`;
const COUNT_ROW = "| Pass count | 12/12 | |";
const TABLES = /### Changes[\s\S]*(?=### Next)/;

test("an implementer's report is read as typed, with no repair", () => {
  assert.deepEqual(accepted(result, REPORT, { strict: true }), {
    status: "DONE",
    rootCause: "flake",
    suspectCommits: "`90be1aa` — load seats lazily",
    remainingRisk: "slow machines",
    changes: [{ file: "e2e/__tests__/seat_map.ts", layer: "helper", summary: "Wait for List<Seat>" }],
    verification: {
      compile: { result: "n/a", detail: "n/a" },
      lint: { result: "pass", detail: "biome check" },
      tests: { result: "pass", detail: "npm test -- seats" },
      passCount: { result: "12/12" },
    },
    nextAction: "none",
  });
});

test("the pass count may stand in either column, with words around it", () => {
  for (const cells of [
    "12/12 |",
    "| `12/12` targeted |",
    "pass | 12 / 12 |",
    "12 of 12 | 0 failed |",
    "12 passed, 0 failed | |",
    "1,200/1,200 | |",
  ]) {
    assert.equal(accepted(result, edited(REPORT, COUNT_ROW, `| Pass count | ${cells}`)).status, "DONE");
  }
  for (const cells of ["| `11/12` |", "fail | 12/12 |", "| not 12/12 |", "1,200/200 | |", "12/12 | 1/2 |"])
    assert.deepEqual(refused(result, edited(REPORT, COUNT_ROW, `| Pass count | ${cells}`)), ["rule-failed"]);
});

test("a gate of the author's own is passed over, unless it failed", () => {
  assert.equal(
    accepted(result, edited(REPORT, "| Lint |", "| Types | pass | tsc |\n| Lint |")).status,
    "DONE",
  );
  assert.deepEqual(refused(result, edited(REPORT, "| Lint |", "| Types | fail | tsc |\n| Lint |")), [
    "data-invalid",
  ]);
});

test("commands that only resemble a placeholder are evidence", () => {
  for (const command of [
    "nats-test run",
    "./t.sh < in > out",
    "npm test -- -g 'List<Seat>'",
    "{ make; } && t",
  ]) {
    const { verification } = accepted(result, edited(REPORT, "npm test -- seats", command));
    assert.equal(verification.tests.detail, command);
  }
});

test("a plan with an empty table and one gate is INCOMPLETE, never DONE", () => {
  const plan = edited(
    edited(REPORT, /\| e2e.*\n/, ""),
    /\| Compile[\s\S]*\| \|\n/,
    "| Tests | skipped | no time |\n",
  );
  assert.deepEqual(accepted(result, edited(plan, "DONE", "INCOMPLETE"), { strict: true }).changes, []);
  for (const { message } of result.contract.parse(plan).findings) assert.match(message, /INCOMPLETE/);
  assert.deepEqual(refused(result, plan), ["rule-failed"]);
});

test("only an analysis may leave the tables out", () => {
  const text = edited(edited(REPORT, TABLES, ""), /none\n$/, "Ask `gavel-generator` for a seat test.\n");
  assert.equal(analysis.contract.parse(text, { strict: true }).next, "implement");
  assert.deepEqual(refused(result, text), ["data-invalid"]);
});

test("the blank shows all four gates, and is not itself a report", () => {
  const blank = result.contract.template();
  for (const gate of ["Compile", "Lint", "Tests", "Pass count"])
    assert.ok(blank.includes(`\n| ${gate} | `), gate);
  assert.deepEqual(refused(result, blank), ["data-invalid"]);
});

test("each status has a route of its own", () => {
  for (const { schema, contract, example, exampleNames } of [result, analysis, envelope]) {
    const data = example(exampleNames[0] as string);
    const steps = schema.properties.status.enum.map((status: string) => contract.route({ ...data, status }));
    assert.equal(new Set(steps).size, 6);
  }
});

test("an envelope is a CI analysis or an audit, and is closed", () => {
  const ci = envelope.example("ci");
  const audit = envelope.example("audit");
  const variantOf = (data: unknown) => envelope.contract.parse(envelope.contract.render(data)).variant;
  assert.deepEqual([variantOf(ci), variantOf(audit)], ["ci", "audit"]);
  for (const data of [
    { ...ci, ...audit },
    { ...ci, clusters: undefined },
    { ...ci, owner: "qa" },
    { ...ci, schema: "gavel-result-envelope/2.0.0" },
    { ...ci, leadSummary: { ...ci.leadSummary, passRate: 100.5 } },
    { ...ci, clusters: [{ ...ci.clusters[0], count: 0 }] },
    { ...audit, findings: [{ ...audit.findings[0], line: 0 }] },
  ]) {
    assert.equal(envelope.contract.validate(data).ok, false, JSON.stringify(data));
  }
});
