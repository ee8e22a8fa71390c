import assert from "node:assert/strict";
import { test } from "node:test";
import { depot, SCHEMA } from "../../support/parcel.js";
import { placed } from "../../support/project.js";
import { assertRefused, commit, committed, git, narrow, released, reword, widen } from "./support.js";

const bump = (project, ...args) => project.report(["bump", "parcel", ...args]);

test("the level follows the changes, counted from the release, so a second run changes nothing", async () => {
  const project = await released();
  assert.match(
    (await project.run(["bump", "parcel"])).out,
    /^parcel stays at 2\.1\.0: it has not changed since/,
  );
  for (const [change, version] of [
    [reword, "2.1.1"],
    [widen, "2.2.0"],
    [narrow, "3.0.0"],
  ]) {
    change(project);
    assert.equal((await bump(project)).to, version);
    const again = await bump(project);
    assert.deepEqual([again.to, again.written], [version, []]);
    assert.deepEqual((await project.report(["verify", "--base", "HEAD"])).findings, []);
  }
  commit(project);
  assert.deepEqual((await bump(project)).written, []);
});

test("the default base is the commit that set the version, through edits, a broken commit and a rename", async () => {
  const project = await released();
  reword(project);
  await bump(project);
  const release = commit(project);
  narrow(project);
  commit(project);
  const text = project.read(SCHEMA);
  project.write(SCHEMA, "{");
  commit(project);
  project.write(SCHEMA, text);
  commit(project);
  git(project, "mv", SCHEMA, "schemas/parcel.json");
  commit(project);
  const { from, to, base, verdict } = await bump(project);
  assert.deepEqual([from, to, base, verdict], ["2.1.1", "3.0.0", release, "breaking"]);
});

test("a release merged into a branch does not hide the branch's own changes", async () => {
  const project = await released();
  git(project, "checkout", "-b", "topic");
  narrow(project);
  commit(project);
  git(project, "checkout", "main");
  await bump(project, "patch");
  const release = commit(project);
  git(project, "checkout", "topic");
  git(project, "merge", "main", "--no-edit");
  const { to, base } = await bump(project);
  assert.deepEqual([to, base], ["3.0.0", release]);
});

test("a level that is too low is obeyed with a warning, once", async () => {
  const project = await released();
  narrow(project);
  const report = await bump(project, "minor");
  assert.deepEqual(
    [report.exit, report.to, placed(report, "warning")],
    [0, "2.2.0", [`version-not-bumped ${SCHEMA}:16:16`]],
  );
  assert.deepEqual((await bump(project, "minor")).written, []);
});

test("a version raised by hand in one place is kept, and carried to the others", async () => {
  const project = await released();
  widen(project);
  project.replace(SCHEMA, '"const": "parcel/2.1.0"', '"const": "parcel/4.0.0"');
  assert.equal((await bump(project)).to, "4.0.0");
  assert.doesNotMatch(project.read(SCHEMA), /2\.1\.0/);
});

test("without git, the examples tell which version a hand-raised one came from", async () => {
  const project = depot("");
  project.replace(SCHEMA, '"const": "parcel/2.1.0"', '"const": "parcel/4.0.0"');
  assert.equal((await bump(project, "4.0.0")).exit, 0);
  assert.doesNotMatch(project.read(SCHEMA), /2\.1\.0/);
});

test("a version inside an identity, or in a pinned $schema, is no change either", async () => {
  for (const [property, name] of [
    ["schema", "v1.0.0"],
    ["schema", "https://example.com/1.0.0/parcel"],
    ["$schema", "https://example.com/1.0.0/parcel.json"],
  ]) {
    const project = committed({
      [SCHEMA]: {
        $id: "https://example.com/1.0.0/parcel.json",
        "x-version": "1.0.0",
        properties: { [property]: { const: name }, grams: { minimum: 1 } },
        examples: [{ [property]: name }],
      },
    });
    widen(project);
    assert.deepEqual([(await bump(project)).to, (await bump(project)).to], ["1.1.0", "1.1.0"]);
    assert.doesNotMatch(project.read(SCHEMA), /1\.0\.0/);
  }
});

test("below 1.0.0 major means minor, and 1.0.0 has to be named", async () => {
  const project = committed({ "schemas/parcel.json": { "x-version": "0.3.2", type: "integer" } });
  narrow(project, "schemas/parcel.json");
  assert.match((await project.run(["bump", "parcel"])).out, /to 0\.4\.0: .* what major means below 1\.0\.0/);
  assert.equal((await bump(project, "major")).to, "0.4.0");
  assert.equal((await bump(project, "1.0.0")).to, "1.0.0");
});

test("without git a level is needed, and is enough", async () => {
  const project = depot("");
  await assertRefused(project, ["bump", "parcel"], /not in a git repository.*\n.*bump parcel minor/);
  await assertRefused(project, ["bump", "parcel", "minor", "--base", "main"], /not in a git repository/);
  assert.equal((await bump(project, "minor")).to, "2.2.0");
});

test("bad input is refused with its reason", async () => {
  const project = await released({
    "schemas/plain.json": {},
    "schemas/dated.json": { "x-version": "2025-03-01" },
  });
  project.write("schemas/fresh.json", { "x-version": "1.0.0" });
  for (const [args, reason] of [
    [["plain", "minor"], /plain has no version/],
    [["fresh"], /fresh is new since HEAD/],
    [["dated", "minor"], /not numbered like/],
    [["parcle"], /Did you mean "parcel"/],
    [["parcel#/$defs/stop"], /only a whole one/],
    [["builtin:gsd-checkpoint", "minor"], /not one of this project's/],
    [["parcel", "mnior"], /Did you mean "minor"/],
    [["parcel", "2.0.9"], /would take parcel down from 2\.1\.0/],
    [["parcel", "--base", "nowhere"], /no commit, branch or tag/],
  ])
    await assertRefused(project, ["bump", ...args], reason);
  project.write(SCHEMA, project.read(SCHEMA).replaceAll("2.1.0", "1.0.0"));
  await assertRefused(project, ["bump", "parcel"], /went down, from 2\.1\.0/);
});
