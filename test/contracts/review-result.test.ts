import assert from "node:assert/strict";
import { test } from "node:test";
import { accepted, builtIn, edited, refused } from "./built-ins.js";

const review = await builtIn("review-result");
const { contract, example } = review;
const FINDING = contract.render(example("finding"));

test("a submitted result routes by its verdict, and any other by its status", () => {
  const steps = {
    pass: "continue",
    finding: "TR-008",
    "req-change-required": "TR-010",
    "release-blocked": "TR-011",
  };
  for (const [pick, next] of Object.entries(steps)) {
    assert.equal(contract.route(example(pick)), next);
    assert.equal(contract.route({ ...example(pick), status: "draft" }), "submit");
    assert.equal(contract.route({ ...example(pick), status: "invalidated" }), "review-again");
  }
});

test("the Markdown has six numbered parts under its title", () => {
  assert.match(FINDING, /^# ReviewResult Evidence: RESULT-11\n/);
  assert.deepEqual(FINDING.match(/(?<=^## §)\d/gm), ["1", "2", "3", "4", "5", "6"]);
});

test("a cell with more slashes than its values need is refused, and its rendering has none", () => {
  const data = example("finding");
  const { encounter } = data.findings[0];
  const slashed = edited(FINDING, ` / ${encounter.wall_action} / `, " / open / close / ");
  assert.deepEqual(refused(review, slashed), ["return-ambiguous"]);
  encounter.first_bad_checkpoint = "read / write";
  assert.deepEqual(accepted(review, contract.render(data)), data);
});

test("two findings are two tables", () => {
  const data = example("finding");
  data.claim_results[0].conclusion = "fail";
  data.findings.push({
    ...data.findings[0],
    finding_id: "finding-32",
    claim_id: data.claim_results[0].claim_id,
  });
  assert.deepEqual(accepted(review, contract.render(data)), data);
});

test("a finding may not name a cause or a repair, in JSON or in Markdown", () => {
  for (const field of ["root_cause", "repair_scope", "suggested_fix", "bug_mapping"]) {
    const data = example("finding");
    data.findings[0][field] = "the cache";
    assert.equal(contract.validate(data).findings[0]?.pointer, `/findings/0/${field}`);
    const row = `| ${field.replace("_", " ")} | the cache |\n`;
    assert.deepEqual(refused(review, edited(FINDING, /(?=\| reproducibility)/, row)), ["data-invalid"]);
  }
});

test("a claim cannot be set aside", () => {
  const text = edited(FINDING, "extends | pass", "extends | not_applicable");
  assert.deepEqual(refused(review, text), ["data-invalid"]);
});

test("a digest is 64 lower-case hex digits", () => {
  for (const subject_digest of ["A".repeat(64), "a".repeat(63), `sha256:${"a".repeat(64)}`]) {
    assert.equal(
      contract.validate({ ...example("pass"), subject_digest }).findings[0]?.pointer,
      "/subject_digest",
    );
  }
});

test("without its assignment a result passes with notes, but not strictly", () => {
  const { ok, findings } = contract.validate(example("pass"));
  assert.deepEqual([ok, new Set(findings.map(({ code }) => code))], [true, new Set(["rule-skipped"])]);
  assert.equal(contract.validate(example("pass"), { strict: true }).ok, false);
});
