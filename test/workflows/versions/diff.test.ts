import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { diff } from "../../../src/index.js";
import { PARCEL_TEMPLATE, SCHEMA } from "../../support/parcel.js";
import { placed, TestProject } from "../../support/project.js";
import { assertRefused, narrow, released, reword, widen } from "./support.js";

const box = (grams) => ({
  $id: "https://example.com/box",
  type: "object",
  required: ["grams"],
  properties: { grams },
});
const pair = () =>
  new TestProject({
    "old.json": box({ type: "integer" }),
    "new.json": box({ type: "integer", maximum: 30 }),
  });

test("two files in one folder with one $id are compared, with a place and a witness", async () => {
  const project = pair();
  const report = await project.report(["diff", "old.json", "new.json"]);
  assert.deepEqual([report.exit, report.ok, report.verdict, report.bump], [1, false, "breaking", "major"]);
  const [{ file, line, pointer, witness }] = report.changes;
  assert.deepEqual([file, line, pointer], ["new.json", 10, "/properties/grams/maximum"]);
  assert.ok(witness.grams > 30);
  const { out } = await project.run(["diff", "old.json", "new.json"]);
  assert.match(
    out,
    /^breaking: .*\n {2}at new\.json:10:18 .*\n {2}valid before, refused now:\n {2}│ \{.*"grams"/,
  );
  assert.match(out, /Verdict: breaking\. Level: major\./);
});

test("the direction decides which way a change breaks", async () => {
  const project = pair();
  const verdict = async (direction) =>
    (await project.report(["diff", "new.json", "old.json", "--direction", direction])).verdict;
  assert.deepEqual(
    [await verdict("backward"), await verdict("forward"), await verdict("full")],
    ["compatible", "breaking", "breaking"],
  );
});

test("an $id that both sides claim means the file on the same side", async () => {
  const side = (folder, type) => ({
    [`schemas/${folder}/box.json`]: box({ $ref: "https://example.com/weight" }),
    [`schemas/${folder}/weight.json`]: { $id: "https://example.com/weight", type },
  });
  const project = new TestProject({ ...side("v1", "number"), ...side("v2", "integer") });
  const { verdict, changes } = await project.report(["diff", "schemas/v1/box.json", "schemas/v2/box.json"]);
  assert.deepEqual([verdict, changes[0].file], ["breaking", "schemas/v2/weight.json"]);
});

test("a schema with errors is reported, not compared", async () => {
  const project = pair();
  project.write("new.json", box({ $ref: "#/nowhere" }));
  const report = await project.report(["diff", "old.json", "new.json"]);
  assert.deepEqual(
    [report.exit, report.verdict, placed(report)],
    [1, "unknown", ["ref-unresolved new.json:9:15"]],
  );
});

test("one file, or two with a base, is bad usage", async () => {
  await assertRefused(pair(), ["diff", "old.json"], /diff OLD NEW/);
  await assertRefused(pair(), ["diff", "old.json", "new.json", "--base", "HEAD"], /diff OLD NEW/);
  await assertRefused(pair(), ["diff", "old.json", "gone.json"], /gone\.json/);
});

test("the project is compared with a ref, in every format and in the library", async () => {
  const project = await released();
  const printed = async (format) => (await project.run(["diff", "--base", "main", "--format", format])).out;
  assert.match(await printed("text"), /^✓ Verdict: none/);
  assert.equal(await printed("markdown"), "No schema has changed.\n");
  reword(project);
  narrow(project);
  assert.match(
    await printed("github"),
    /^::notice file=schemas\/parcel.*\n::error file=schemas\/parcel.*refuses \{/,
  );
  assert.equal(JSON.parse(await printed("sarif")).runs[0].results.length, 2);
  assert.match(await printed("junit"), /failures="1"/);
  assert.match(
    await printed("markdown"),
    /^## parcel\n\nChanges since 2\.1\.0\. .*major.*\n\n### Breaking changes\n\n- .*\n\n.*\n\n {2}```json\n {2}\{\n[^`]*```\n\n### Documentation\n\n- .*\n$/,
  );
  assert.deepEqual(await diff({ cwd: project.dir, base: "main" }), JSON.parse(await printed("json")));
});

test("what was removed is shown where it stood in today's file", async () => {
  const project = await released({ "schemas/box.json": box({ type: "integer", title: "Weight" }) });
  project.write("schemas/box.json", `\n\n${JSON.stringify(box({ type: "integer" }))}`);
  const { changes } = await project.report(["diff", "box", "--base", "HEAD"]);
  assert.deepEqual(
    changes.map(({ pointer, line }) => [pointer, line]),
    [["/properties/grams/title", 3]],
  );
});

test("a new schema is compatible and a deleted one breaking", async () => {
  const project = await released();
  project.write("schemas/box.json", box(true));
  fs.rmSync(project.path(SCHEMA));
  const { schemas, changes } = await project.report(["diff", "--base", "HEAD"]);
  assert.deepEqual(
    schemas.map(({ verdict }) => verdict),
    ["compatible", "breaking"],
  );
  assert.deepEqual(
    changes.map(({ message }) => message),
    ["box is new since HEAD.", "parcel has been deleted since HEAD."],
  );
  assert.equal((await project.report(["diff", "parcel", "--base", "HEAD"])).verdict, "breaking");
});

test("one broken schema hides no change in another", async () => {
  const project = await released();
  project.write("schemas/box.json", "{");
  widen(project);
  const { exit, out } = await project.run(["diff", "--base", "HEAD"]);
  assert.equal(exit, 1);
  assert.match(out, /^error\[schema-invalid\][^✓]*\ncompatible: [^✓]*Verdict: unknown/);
});

test("a change to a template alone counts", async () => {
  const project = await released({ "templates/parcel.md.hbs": PARCEL_TEMPLATE });
  project.replace("templates/parcel.md.hbs", "**Grams:**", "**Weight:**");
  assert.equal((await project.report(["diff", "--base", "HEAD"])).verdict, "breaking");
});

test("release notes go through the project's own layout", async () => {
  const project = await released({
    "templates/layouts/release-notes.hbs": "{{#each schemas}}{{name}}: {{bump}}{{/each}}",
  });
  widen(project);
  const args = ["diff", "--base", "HEAD", "--format", "markdown"];
  assert.equal((await project.run(args)).out, "parcel: minor\n");
  project.write("templates/layouts/release-notes.hbs", "{{shemas}}");
  const { exit, out, err } = await project.run(args);
  assert.deepEqual([exit, out], [1, ""]);
  assert.match(err, /template-invalid/);
});

test("each change is also a finding, which is what a pull request is annotated with", async () => {
  const project = await released();
  narrow(project);
  const { findings } = await project.report(["diff", "--base", "HEAD"]);
  assert.deepEqual(
    findings.map(({ code, severity, file }) => [code, severity, file]),
    [["schema-changed", "error", SCHEMA]],
  );
});

test("a very long witness is cut for people, and whole in the report", async () => {
  const project = new TestProject({
    "old.json": { type: "string" },
    "new.json": { type: "string", maxLength: 20_000 },
  });
  for (const format of ["text", "markdown"]) {
    const { out } = await project.run(["diff", "old.json", "new.json", "--format", format]);
    assert.match(out, /cut from 20003 characters/);
    assert.ok(out.length < 1500);
  }
  assert.equal((await project.report(["diff", "old.json", "new.json"])).changes[0].witness.length, 20_001);
});
