import assert from "node:assert/strict";
import { test } from "node:test";
import { placed, TestProject } from "../../support/project.js";
import { commit, committed } from "./support.js";

const FILE = "schemas/crate.json";
const crate = (slots, legacy = "#/$defs/gone") => ({
  "x-version": "1.0.0",
  type: "object",
  properties: { legacy: { $ref: legacy }, slots },
});
const [few, many] = [4, 8].map((maximum) => ({ type: "integer", maximum }));
const codesOf = ({ findings }) => findings.map(({ severity, code }) => `${severity} ${code}`).sort();

function edited(before, after) {
  const project = committed({ "schemark.config.json": { generated: false }, [FILE]: before });
  project.write(FILE, JSON.stringify(after, null, 2));
  return project;
}

test("diff of two files with the same dead reference gives the verdict and a warning", async () => {
  const project = new TestProject({ "old.json": crate(few), "new.json": crate(many) });
  const report = await project.report(["diff", "old.json", "new.json"]);
  assert.deepEqual(
    [report.exit, report.verdict, placed(report, "warning")],
    [0, "compatible", ["ref-unresolved new.json:6:15"]],
  );
  const { out } = await project.run(["diff", "new.json", "old.json"]);
  assert.match(out, /warning\[ref-unresolved\][\s\S]*Verdict: breaking/);
});

test("two different dead references are errors", async () => {
  const project = new TestProject({ "old.json": crate(few), "new.json": crate(few, "#/$defs/lost") });
  const report = await project.report(["diff", "old.json", "new.json"]);
  assert.deepEqual(
    [report.verdict, codesOf(report)],
    ["unknown", ["error ref-unresolved", "error ref-unresolved"]],
  );
});

test("diff --base and verify --base judge a schema whose dead reference is old", async () => {
  const project = edited(crate(many), crate(few));
  const diff = await project.report(["diff", "--base", "HEAD"]);
  assert.deepEqual(
    [diff.verdict, codesOf(diff)],
    ["breaking", ["error schema-changed", "warning ref-unresolved"]],
  );
  assert.deepEqual(codesOf(await project.report(["verify", "--base", "HEAD"])), [
    "error nothing-checked",
    "error ref-unresolved",
    "error version-not-bumped",
    "warning version-unchecked",
  ]);
});

test("bump raises the version past an old dead reference, and not past a new one", async () => {
  const project = edited(crate(few), crate(many));
  const report = await project.report(["bump", "crate"]);
  assert.deepEqual([report.exit, report.to, codesOf(report)], [0, "1.1.0", ["warning ref-unresolved"]]);
  assert.match(project.read(FILE), /"x-version": "1.1.0"/);
  const worse = edited(crate(few), crate(many, "#/$defs/lost"));
  assert.equal((await worse.report(["bump", "crate", "minor"])).exit, 1);
  assert.match(worse.read(FILE), /"x-version": "1.0.0"/);
});

test("a change to nullable is a warning at the keyword", async () => {
  const project = new TestProject({
    "old.json": { type: "string", nullable: true },
    "new.json": { type: "string" },
  });
  const report = await project.report(["diff", "old.json", "new.json"]);
  assert.deepEqual(
    [report.verdict, placed(report, "warning")],
    ["unknown", ["unknown-keyword old.json:3:15"]],
  );
});

test("such a bump deletes no generated file", async () => {
  const project = new TestProject({ "schemark.config.json": {}, [FILE]: crate(few, "#/properties/slots") });
  const { written } = await project.report(["generate"]);
  project.write(FILE, JSON.stringify(crate(few), null, 2));
  commit(project);
  project.write(FILE, JSON.stringify(crate(many), null, 2));
  const report = await project.report(["bump", "crate"]);
  assert.deepEqual([report.exit, report.deleted], [0, []]);
  assert.ok(written.length > 0 && written.every((file) => project.has(file)));
});
