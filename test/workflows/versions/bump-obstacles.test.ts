import assert from "node:assert/strict";
import { test } from "node:test";
import { DOC, depot, emptyFence, marked, SCHEMA, sent } from "../../support/parcel.js";
import { fenced, placed } from "../../support/project.js";
import { commit, narrow, released, widen } from "./support.js";

const WEIGHTLESS = marked("check parcel partial", '{ "grams": -5 }');

test("an error in a doc about another schema is only a warning, with or without git", async () => {
  const project = depot(emptyFence("example parcel"), {
    "schemark.config.json": { severity: { "example-unshown": "off" } },
    "schemas/van.json": { type: "object" },
    "docs/van.md": marked("check van", "[]"),
  });
  const report = await project.report(["bump", "parcel", "minor"]);
  assert.deepEqual([report.exit, placed(report, "warning")], [0, ["data-invalid docs/van.md:3:1"]]);
  assert.ok(report.written.includes(SCHEMA));
});

test("an error that the last release had is only a warning", async () => {
  const project = await released({ "docs/old.md": marked("check parcel partial", '{ "grams": 5 }') });
  project.replace("docs/old.md", "5", '"five"');
  commit(project);
  widen(project);
  const report = await project.report(["bump", "parcel", "--base", "HEAD"]);
  assert.deepEqual([report.exit, report.to], [0, "2.2.0"]);
  assert.deepEqual(placed(report, "warning"), ["data-invalid docs/old.md:3:12"]);
});

test("a block that the change breaks stops the bump, and is told apart from older errors", async () => {
  const project = await released({ "docs/heavy.md": marked("check parcel partial", '{ "grams": 9500 }') });
  project.replace(DOC, "<!--", `${WEIGHTLESS}\n<!--`);
  commit(project);
  narrow(project);
  const before = project.snapshot()[SCHEMA];
  const report = await project.report(["bump", "parcel", "--base", "HEAD"]);
  assert.deepEqual(
    [report.exit, placed(report), report.written],
    [1, ["data-invalid docs/heavy.md:3:12"], []],
  );
  assert.equal(project.snapshot()[SCHEMA], before);
});

test("an unmarked block stops it too, whether its identity, a binding or a reference ties it to the schema", async () => {
  const config = { bindings: [{ docs: "docs/bound.md", schema: "parcel" }] };
  const weightless = { ...sent, grams: 0 };
  const { schema: _identity, ...anonymous } = weightless;
  for (const [file, text] of [
    ["docs/named.md", fenced(weightless)],
    ["docs/bound.md", fenced(anonymous)],
    ["docs/van.md", marked("check van", [weightless])],
  ]) {
    const project = depot(emptyFence("example parcel"), {
      ...(file === "docs/bound.md" && { "schemark.config.json": config }),
      "schemas/van.json": { items: { $ref: "parcel.schema.json" } },
      [file]: text,
    });
    const { exit, findings, written } = await project.report(["bump", "parcel", "minor"]);
    assert.deepEqual([exit, [...new Set(findings.map((each) => each.file))], written], [1, [file], []]);
  }
});
