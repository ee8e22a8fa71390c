import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { accepted, builtIn, edited, refused } from "./built-ins.js";

const security = await builtIn("gsd-security-audit");
const gaps = await builtIn("gsd-gap-audit");
const checkpoint = await builtIn("gsd-checkpoint");
const verification = await builtIn("gsd-verification");

const strict = { strict: true };
const table = (header: string, ...rows: string[]) =>
  [header, header.replace(/[^|]+/g, "---"), ...rows].map((row) => `| ${row} |`).join("\n");

describe("a security audit", () => {
  const CLOSED = "Threat ID | Category | Disposition | Evidence";
  const OPEN_THREATS = `## OPEN_THREATS

**Phase:** 01 — log-in — second try
**Closed:** 1/2 | **Open:** 1/2
**ASVS Level:** 3

### Closed
${table(CLOSED, "T-1 | Repudiation | accept | SECURITY.md, risk 2")}

### Open
${table("Threat ID | Category | Mitigation Expected | Files Searched", "T-2 | Spoofing | a nonce | `a.ts`, `b.ts`")}

Next: Add the nonce to the form, or else enter the risk in SECURITY.md
as accepted, and audit once more.

SECURITY.md: plans/01/SECURITY.md
`;

  test("with open threats is read with no repair", () => {
    const data = accepted(security, OPEN_THREATS, strict);
    assert.deepEqual(data.phase, { number: "01", name: "log-in — second try" });
    assert.deepEqual([data.closed, data.open, data.total, data.asvsLevel], [1, 1, 2, 3]);
    assert.deepEqual(data.openThreats[0].filesSearched, ["a.ts", "b.ts"]);
    assert.match(data.nextStep, /^Add the nonce[\s\S]*once more\.$/);
    assert.equal(data.securityFile, "plans/01/SECURITY.md");
  });

  test("ends the number of its phase at the first dash of any kind", () => {
    for (const dash of [" - ", " -- ", " – ", "—"]) {
      const { phase } = accepted(security, edited(OPEN_THREATS, "01 — ", `01${dash}`));
      assert.deepEqual(phase, { number: "01", name: "log-in — second try" });
    }
  });

  test("may leave out its closing lines", () => {
    const { next, data } = security.contract.parse(edited(OPEN_THREATS, /Next:[\s\S]*/, ""), strict);
    assert.deepEqual([next, data.securityFile], ["mitigate", undefined]);
  });

  test("gives one total, and a level from 1 to 3", () => {
    assert.deepEqual(refused(security, edited(OPEN_THREATS, "**Open:** 1/2", "**Open:** 1/3")), [
      "return-ambiguous",
    ]);
    assert.deepEqual(refused(security, edited(OPEN_THREATS, "Level:** 3", "Level:** 4")), ["data-invalid"]);
  });

  test("with no threats is SECURED", () => {
    const text = `## SECURED\n\n**Phase:** 2 — docs\n**Threats Closed:** 0/0\n**ASVS Level:** 1\n
### Threat Verification\n${table(CLOSED)}\n\n### Unregistered Flags\nNone. The summary has no flags.\n`;
    const { next, data } = security.contract.parse(text);
    assert.deepEqual([next, data.closedThreats, data.unregisteredFlags], ["continue", [], []]);
  });

  test("that closes nothing escalates", () => {
    const text = `## ESCALATE\n\n**Phase:** 2 — docs\n**Closed:** 0/1\n**ASVS Level:** 1\n
### Details\n${table("Threat ID | Reason Blocked | Suggested Action", "T-9 | no source | check it out")}\n`;
    assert.equal(security.contract.parse(text, strict).next, "escalate");
    assert.deepEqual(refused(security, edited(text, "0/1", "1/1")), ["rule-failed"]);
  });
});

describe("a gap audit", () => {
  const PHASE = "**Phase:** 7.10 — search";
  const ESCALATED = `### Escalated\n${table("Task ID | Requirement | Reason | Iterations", "7-2 | S-2 | it hangs | 3")}`;
  const FILES = "### Files for Commit\n- test/find.test.ts\n";

  test("may close two gaps with one test", () => {
    const text = `## GAPS FILLED\n\n${PHASE}\n**Resolved:** 2/2\n
### Tests Created\n${table("# | File | Type | Command", "1 | test/find.test.ts | smoke | `npm t`")}\n
### Verification Map Updates
${table("Task ID | Requirement | Command | Status", "7-1 | S-1 | `npm t` | green", "7-2 | S-2 | `npm t` | green")}\n
${FILES}`;
    const data = accepted(gaps, text, strict);
    assert.deepEqual(data.tests, [{ file: "test/find.test.ts", type: "smoke", command: "npm t" }]);
    assert.deepEqual([data.phase.number, data.files], ["7.10", ["test/find.test.ts"]]);
    assert.deepEqual(accepted(gaps, edited(text, "- test/", "test/")), data);
    assert.deepEqual(refused(gaps, edited(text, "green", "red")), ["data-invalid"]);
  });

  test("that is partial may give one count or both", () => {
    const text = `## PARTIAL\n\n${PHASE}\n**Resolved:** 1/2\n
### Resolved\n${table("Task ID | Requirement | File | Command | Status", "7-1 | S-1 | a.ts | `npm t` | green")}\n
${ESCALATED}\n\n${FILES}`;
    assert.equal(gaps.contract.parse(text, strict).next, "commit-and-escalate");
    assert.equal(accepted(gaps, edited(text, "1/2", "1/2 | **Escalated:** 1/2"), strict).escalated, 1);
  });

  test("that resolves nothing escalates", () => {
    const text = `## ESCALATE\n\n${PHASE}\n**Resolved:** 0/1\n\n${ESCALATED}\n\n### Recommendations\n- **S-2:** try it by hand\n`;
    assert.equal(accepted(gaps, text, strict).recommendations, "- **S-2:** try it by hand");
  });
});

describe("a checkpoint", () => {
  const DETAILS = "**Options:**\n\n#### Postgres\n```sh\n# start it\npg_ctl start\n```";
  const CHECKPOINT = `## CHECKPOINT REACHED

**Type:** decision
**Plan:** 02-01
**Progress:** 1/4 tasks complete

### Completed Tasks
${table("Task | Name | Commit | Files", "1 | Failing test | 0012345 | a.ts, b.ts", "1 | Make it pass | not committed yet | c.ts")}

### Current Task
**Task 2:** Choose a store
**Status:** awaiting decision
**Blocked by:** nobody has chosen

### Checkpoint Details
${DETAILS}

### Awaiting
Name a store.
`;

  test("may have several rows for a task, and words for a commit", () => {
    assert.deepEqual(accepted(checkpoint, CHECKPOINT, strict), {
      type: "decision",
      plan: "02-01",
      completed: 1,
      total: 4,
      completedTasks: [
        { number: 1, name: "Failing test", commit: "0012345", files: ["a.ts", "b.ts"] },
        { number: 1, name: "Make it pass", commit: "not committed yet", files: ["c.ts"] },
      ],
      currentTask: {
        number: 2,
        name: "Choose a store",
        status: "awaiting decision",
        blockedBy: "nobody has chosen",
      },
      details: DETAILS,
      awaiting: "Name a store.",
    });
  });

  test("may spell its type with a prefix", () => {
    for (const type of ["human-verify", "decision", "human-action"]) {
      assert.equal(
        accepted(checkpoint, edited(CHECKPOINT, "** decision", `** checkpoint:${type}`)).type,
        type,
      );
    }
  });

  test("needs no details, but needs its table", () => {
    assert.equal(
      accepted(checkpoint, edited(CHECKPOINT, `### Checkpoint Details\n${DETAILS}`, "")).details,
      undefined,
    );
    assert.deepEqual(refused(checkpoint, edited(CHECKPOINT, /### Completed[^#]*/, "")), ["data-invalid"]);
  });
});

describe("a verification", () => {
  const GAPS =
    'gaps:\n  - truth: "Totals add up: always"\n    level: data-flows\n    reason: "the list is fixed"\n';
  const VERIFICATION = `---
phase: 7.10
goal: "Show a basket"
verified: 1
failed: 1
uncertain: 1
${GAPS}---

# Phase 7.10 Verification

## Truth 1: The basket opens
**Status:** ✓ VERIFIED
**Evidence:** basket.tsx:4

## Truth 2: Totals add up: always
**Status:** ✗ FAILED
**Gap:** no prices are loaded

## Truth 3: It looks inviting
**Status:** ? UNCERTAIN
`;

  test("is read with no repair, and keeps its phase as written", () => {
    const { phase, truths, gaps } = accepted(verification, VERIFICATION, strict);
    assert.deepEqual([phase, gaps[0].level], ["7.10", "data-flows"]);
    assert.deepEqual(truths, [
      { truth: "The basket opens", status: "VERIFIED", evidence: "basket.tsx:4" },
      { truth: "Totals add up: always", status: "FAILED", gap: "no prices are loaded" },
      { truth: "It looks inviting", status: "UNCERTAIN" },
    ]);
  });

  test("with no failed truth may say so in any of three ways", () => {
    const passed = edited(
      edited(VERIFICATION, "✗ FAILED", "? UNCERTAIN"),
      "1\nuncertain: 1",
      "0\nuncertain: 2",
    );
    for (const none of ["gaps: []\n", "gaps:\n", ""]) {
      assert.equal(verification.contract.parse(edited(passed, GAPS, none)).next, "ask-to-verify");
    }
  });

  test("is refused when its front matter is broken or disagrees with its body", () => {
    assert.deepEqual(refused(verification, edited(VERIFICATION, 'basket"', "basket")), ["data-syntax"]);
    assert.deepEqual(refused(verification, edited(VERIFICATION, GAPS, "")), ["rule-failed"]);
    assert.deepEqual(refused(verification, edited(VERIFICATION, "# Phase 7.10", "# Phase 8")), [
      "return-ambiguous",
    ]);
  });
});
