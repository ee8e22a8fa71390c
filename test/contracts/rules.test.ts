import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { builtIn, type Loose, NAMES } from "./built-ins.js";

/** An example, and a change to it (or to the context that fits it) that breaks a rule. */
type Breach = [example: string, change: (data: Loose, context: Loose) => unknown];

const set = (example: string, values: object): Breach => [example, (data) => Object.assign(data, values)];

const EDIT = { file: "locators/cabins.ts", layer: "locator", summary: "Use the test id" };
const EVIDENCE = { tests: { result: "pass", detail: "npm test" }, passCount: { result: "2/2" } };
const doneWith = (gates: object) => set("done", { changes: [EDIT], verification: { ...EVIDENCE, ...gates } });
const NOT_COMMANDS = [
  "n/a",
  "N/A (no runner)",
  "",
  " ",
  "-",
  "none",
  "not run",
  "<command>",
  "npm test <file>",
];
const NOT_WHOLE = ["1/2", "0/0", "3/30", "13/3", "all", "2/2, 7/9 elsewhere", "2/2, 1 failed", "e.g. 4/4"];

const TEST_EVIDENCE: Record<string, Breach[]> = {
  "done-no-failed-gate": [doneWith({ compile: { result: "fail" } }), doneWith({ lint: { result: "fail" } })],
  "done-tests-passed": ["fail", "skipped"].map((result) =>
    doneWith({ tests: { result, detail: "npm test" } }),
  ),
  "done-test-command": [undefined, ...NOT_COMMANDS].map((detail) =>
    doneWith({ tests: { result: "pass", detail } }),
  ),
  "done-pass-count": [
    doneWith({ passCount: undefined }),
    doneWith({ passCount: { result: "2/2", detail: "1/2" } }),
    ...NOT_WHOLE.map((result) => doneWith({ passCount: { result } })),
    ...NOT_WHOLE.map((detail) => doneWith({ passCount: { detail } })),
  ],
};

const summarised = (values: object, status = "DONE"): Breach => [
  "ci",
  (data) => Object.assign(data, { status, leadSummary: { ...data.leadSummary, ...values } }),
];

const OTHER_DIGEST = "0".repeat(64);

const BREACHES: Record<string, Record<string, Breach[]>> = {
  "gavel-result-envelope": {
    "failed-within-total": [["ci", (data) => Object.assign(data.leadSummary, { failed: 126 })]],
    "root-cause-is-known": [summarised({ rootCause: "gremlins" })],
    "app-bug-has-cause": [summarised({ rootCause: "none" }, "APP BUG")],
    "pass-rate-allows-failures": [summarised({ passRate: 100 }), summarised({ passRate: 95.8 })],
    "clusters-within-failed": [summarised({ failed: 5 })],
    "done-clusters-all": [["ci", (data) => data.clusters.pop()], set("ci-report", { clusters: [] })],
  },
  "gavel-result": {
    ...TEST_EVIDENCE,
    "done-has-gates": [doneWith({})],
    "app-bug-has-cause": [set("app-bug", { rootCause: "none" })],
    "done-has-changes": [set("done", { changes: [] })],
  },
  "gavel-analysis": {
    "done-has-gates": [doneWith({})],
    "app-bug-has-cause": [set("done", { status: "APP BUG", rootCause: "none" })],
    "names-implementer": ["none", "Run gavel-impact."].map((nextAction) => set("done", { nextAction })),
    ...TEST_EVIDENCE,
  },
  "review-result": {
    "pass-has-claims": [set("pass", { claim_results: [] })],
    "finding-has-evidence": [["finding", (data) => data.findings[0].evidence_refs.pop()]],
    "findings-unique": [["finding", (data) => data.findings.push(data.findings[0])]],
    "result-id-prefix": [set("pass", { result_id: "12" })],
    "claim-id-prefix": [["pass", (data) => Object.assign(data.claim_results[0], { claim_id: "c1" })]],
    "finding-id-prefix": [["finding", (data) => Object.assign(data.findings[0], { finding_id: "bug-1" })]],
    "invalidated-has-status": [set("invalidated", { status: "pass" })],
    "status-is-verdict": [set("finding", { status: "pass" })],
    "artifact-digest-e2e-only": [set("pass", { verification_artifact_digest: OTHER_DIGEST })],
    "claims-unique": [["pass", (data) => data.claim_results.push(data.claim_results[0])]],
    "one-finding-per-failed-claim": [
      set("finding", { findings: [] }),
      ["finding", (data) => data.findings.push({ ...data.findings[0], finding_id: "finding-32" })],
    ],
    "finding-names-failed-claim": ["claim-renewal-extends", "claim-unheard-of"].map((claim_id) => [
      "finding",
      (data) => data.findings.push({ ...data.findings[0], claim_id }),
    ]),
    "finding-has-lens": [set("finding", { lens: "delivery" })],
    "pass-is-clean": ["finding", "req-change-required", "release-blocked"].map((example) =>
      set(example, { status: "pass", verdict: "pass" }),
    ),
    "finding-needs-failed-claim": [set("pass", { status: "finding", verdict: "finding" })],
    "claims-match-assignment": [
      ["pass", (_, context) => context.claim_ids.pop()],
      ["pass", (_, context) => context.claim_ids.push("claim-unanswered")],
    ],
    "subject-digest-matches": [set("pass", { subject_digest: OTHER_DIGEST })],
    "artifact-digest-matches": [OTHER_DIGEST, null].map((digest) =>
      set("release-blocked", { verification_artifact_digest: digest }),
    ),
  },
  "gsd-security-audit": {
    "closed-within-total": [set("secured", { total: 1 })],
    "outcome-matches-counts": [
      set("secured", { total: 3 }),
      set("open-threats", { open: 0, total: 2, openThreats: [] }),
      set("open-threats", { closed: 0, total: 1, closedThreats: [] }),
      set("escalate", { total: 0, blockedThreats: [] }),
    ],
    "counts-add-up": [set("open-threats", { total: 4 })],
    "closed-matches-rows": [["secured", (data) => data.closedThreats.pop()]],
    "open-matches-rows": [set("open-threats", { openThreats: [] })],
    "threats-open-matches-rows": [
      set("secured", { threatsOpen: 1 }),
      set("open-threats", { threatsOpen: 0 }),
    ],
    "threats-unique": [["open-threats", (data) => Object.assign(data.openThreats[0], { id: "T-04-02" })]],
    "blocked-matches-rows": [set("escalate", { total: 2 })],
  },
  "gsd-gap-audit": {
    "resolved-within-total": [set("gaps-filled", { total: 1 })],
    "outcome-matches-counts": [
      set("gaps-filled", { total: 3 }),
      set("partial", { escalated: 0, total: 1, escalatedGaps: [] }),
      set("escalate", { total: 0, escalatedGaps: [] }),
    ],
    "counts-add-up": [set("partial", { escalated: 2 })],
    "resolved-has-files": [set("partial", { files: [] })],
    "files-are-paths": ["a.ts b.ts", "a.ts,b.ts", "a.ts — new"].map((file) =>
      set("partial", { files: [file] }),
    ),
    "map-matches-rows": [["gaps-filled", (data) => data.mapUpdates.pop()]],
    "resolved-matches-rows": [set("partial", { resolvedGaps: [] })],
    "escalated-matches-rows": [set("partial", { escalatedGaps: [] }), set("escalate", { total: 2 })],
  },
  "gsd-checkpoint": {
    "completed-within-total": [set("decision", { completed: 4 })],
    "completed-has-rows": [set("decision", { completedTasks: [] })],
    "current-within-total": [set("human-verify", { total: 2 })],
  },
  "gsd-verification-report": {
    "statuses-agree": [
      set("passed", { statedStatus: "human_needed" }),
      set("gaps-found", { status: "complete" }),
    ],
    "failed-truth-is-gap": [
      set("gaps-found", { status: "human_needed" }),
      set("passed", { criteria: [{ truth: "A booking can be moved", status: "FAILED" }] }),
    ],
    "passed-is-verified": [
      set("human-needed", { status: "passed" }),
      set("passed", { behaviorUnverified: 1 }),
    ],
  },
  "gsd-verification": {
    "verified-matches-truths": [set("verified", { verified: 1 })],
    "failed-matches-truths": [set("failed", { failed: 0 })],
    "uncertain-matches-truths": [set("uncertain", { uncertain: 0 })],
    "failed-truth-has-gap": [set("failed", { gaps: [] }), set("failed", { gaps: undefined })],
    "gap-names-failed-truth": [
      ["failed", (data) => data.gaps.push({ ...data.gaps[0], truth: data.truths[0].truth })],
    ],
  },
};

/** The assignment that a review answers. The other contracts use no context. */
function contextFor(data: Loose): Loose {
  return {
    claim_ids: data.claim_results?.map((claim: Loose) => claim.claim_id),
    subject_digest: data.subject_digest,
    verification_artifact_digest: data.verification_artifact_digest ?? undefined,
  };
}

for (const { name, schema, contract, example, exampleNames } of await Promise.all(NAMES.map(builtIn))) {
  describe(name, () => {
    test("every example meets every rule and has a route", () => {
      for (const data of exampleNames.map(example)) {
        assert.deepEqual(contract.validate(data, { context: contextFor(data), strict: true }).findings, []);
        assert.match(contract.route(data), /^[\w-]+$/);
      }
    });

    for (const rule of schema["x-rules"]) {
      test(`${rule.id} can be broken`, () => {
        const breaches = BREACHES[name]?.[rule.id] ?? [];
        assert.notEqual(breaches.length, 0, "Add a case that breaks this rule.");
        for (const [pick, change] of breaches) {
          const data = example(pick);
          const context = contextFor(data);
          change(data, context);
          const { findings } = contract.validate(data, { context });
          const finding = findings.find(({ message }) => message.includes(rule.message));
          assert.deepEqual(
            [finding?.code, finding?.pointer],
            ["rule-failed", rule.pointer],
            JSON.stringify(data),
          );
        }
      });
    }
  });
}
