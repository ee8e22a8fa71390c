import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DOC, depot, marked, PARCEL_TEMPLATE, parcelSchema, SCHEMA } from "../../support/parcel.js";
import { placed, TestProject } from "../../support/project.js";
import { assertRefused, commit, committed, git, narrow, released, reword, widen } from "./support.js";

async function gate(project, args = [], options = {}) {
  const { findings } = await project.report(["verify", "--base", "HEAD", ...args], options);
  return findings
    .filter(({ code }) => code.startsWith("version-") || code === "breaking-change")
    .map((each) => `${each.severity}: ${each.message}`);
}

const setVersion = (project, version) =>
  project.write(SCHEMA, project.read(SCHEMA).replaceAll("2.1.0", version));
const scale = (ref) => ({ "x-version": "1.0.0", type: "object", properties: { grams: { $ref: ref } } });

test("the version must rise as far as the change demands, and the finding stands at it", async () => {
  const project = await released();
  assert.deepEqual(await gate(project), []);
  reword(project);
  const patch = await project.report(["verify", "--base", "HEAD"]);
  assert.deepEqual([patch.exit, placed(patch, "warning")], [0, [`version-not-bumped ${SCHEMA}:16:16`]]);
  narrow(project);
  assert.deepEqual(await project.errors("--base", "HEAD"), [`version-not-bumped ${SCHEMA}:16:16`]);
  const edited = project.read(SCHEMA);
  setVersion(project, "2.2.0");
  assert.match(
    (await gate(project)).join(),
    /^error: parcel only went from 2\.1\.0 to 2\.2\.0, .* needs 3\.0\.0/,
  );
  project.write(SCHEMA, edited.replaceAll("2.1.0", "3.0.0"));
  assert.deepEqual(await gate(project), []);
});

test("a version that goes down or disappears is an error", async () => {
  const project = await released({ "schemas/box.json": { "x-version": "1.0.0" } });
  setVersion(project, "2.0.0");
  project.write("schemas/box.json", {});
  assert.deepEqual(await gate(project), [
    "error: box was 1.0.0 at HEAD, and now has no version.",
    "error: The version of parcel went down, from 2.1.0 at HEAD to 2.0.0.",
  ]);
});

test("what cannot be judged is said, and does not fail the run", async () => {
  const project = await released({
    "schemas/gone.json": { "x-version": "1.2.0", type: "string" },
    "schemas/plain.json": { type: "number" },
  });
  project.write("schemas/mended.json", { "x-version": "1.0.0", $ref: "#/nowhere" });
  commit(project);
  fs.rmSync(project.path("schemas/gone.json"));
  project.write("schemas/fresh.json", { "x-version": "0.1.0" });
  project.write("schemas/plain.json", { type: "integer" });
  project.write("schemas/mended.json", { "x-version": "1.0.0" });
  const [fresh, gone, mended, plain] = await gate(project);
  const { exit, findings } = await project.report(["verify", "--base", "HEAD"]);
  assert.deepEqual([exit, findings.filter(({ code }) => code === "version-unchecked").length], [0, 3]);
  assert.equal(findings.at(-1).code, "breaking-change");
  assert.equal(fresh, "note: fresh is new since HEAD.");
  assert.equal(gone, "warning: gone 1.2.0 has been deleted since HEAD.");
  assert.match(mended, /^warning: mended had errors at HEAD/);
  assert.match(plain, /^warning: plain has a breaking change since HEAD, and no version/);
});

test("a change in a referenced file counts, behind a link too; with docs named, only their schemas do", async () => {
  const project = new TestProject({
    "schemas/scale.json": scale("../linked/weight.json"),
    "lib/weight.json": { type: "number" },
    [SCHEMA]: parcelSchema(),
    [DOC]: marked("check parcel partial", {}),
  });
  fs.symlinkSync("lib", project.path("linked"));
  commit(project);
  project.write("lib/weight.json", { type: "integer" });
  assert.match((await gate(project)).join(), /^error: scale is still 1\.0\.0/);
  assert.deepEqual(await gate(project, [DOC]), []);
});

test("a file that git ignores is taken as it is on disk", async () => {
  const project = committed({
    ".gitignore": "node_modules/\n",
    "node_modules/units/weight.json": { type: "number" },
    "schemas/scale.json": scale("../node_modules/units/weight.json"),
  });
  assert.deepEqual(await gate(project), []);
  project.replace("schemas/scale.json", '"object"', '"object", "required": ["grams"]');
  assert.match((await gate(project)).join(), /^error: scale .* needs 2\.0\.0/);
});

test("a project below the repository's root is read with the config that the ref had", async () => {
  const project = committed({
    "apps/dépôt/schemark.config.json": { schemas: ["../../specs/*.json"] },
    "specs/parcel.json": parcelSchema(),
  });
  fs.rmSync(project.path("specs"), { recursive: true });
  project.write("apps/dépôt/schemark.config.json", {});
  project.write("apps/dépôt/schemas/package.json", parcelSchema());
  assert.deepEqual(await gate(project, [], { cwd: "apps/dépôt" }), []);
  widen(project, "apps/dépôt/schemas/package.json");
  assert.match((await gate(project, [], { cwd: "apps/dépôt" })).join(), /^error: package .* needs 2\.2\.0/);
});

test("a rename that only git can tell is followed", async () => {
  const { $id, title, examples, "x-example-names": names, ...schema } = parcelSchema();
  schema.properties.schema = true;
  const project = committed({ "schemas/one.json": { "x-version": "1.0.0", ...schema } });
  git(project, "mv", "schemas/one.json", "schemas/two.json");
  narrow(project, "schemas/two.json");
  assert.match((await gate(project)).join(), /^error: two .* needs 2\.0\.0/);
});

test("line ends that git converts are no change", async () => {
  const project = await released({ "templates/parcel.md.hbs": PARCEL_TEMPLATE });
  for (const file of [SCHEMA, "templates/parcel.md.hbs"])
    project.write(file, project.read(file).replaceAll("\n", "\r\n"));
  assert.deepEqual(await gate(project), []);
  project.write(SCHEMA, `${project.read(SCHEMA)}\r\n`);
  assert.deepEqual(await gate(project), []);
});

test("no repository, no git, no commit and an unknown ref each say so", async () => {
  const project = depot("");
  const args = ["verify", "--base", "main"];
  await assertRefused(project, args, /not in a git repository/);
  git(project, "init");
  await assertRefused(project, args, /no commit yet/);
  commit(project);
  await assertRefused(project, ["verify", "--base", "mian"], /no commit, branch or tag "mian"/);
  await assertRefused(project, ["verify", "--base=--all"], /no commit, branch or tag "--all"/);
  await assertRefused(project, ["verify", "--base", ""], /no commit, branch or tag ""/);
  const { PATH } = process.env;
  process.env.PATH = project.dir;
  await assertRefused(project, args, /git was not found/).finally(() => Object.assign(process.env, { PATH }));
});

test("a shallow clone gives the command that fetches the ref, and the command works", async () => {
  const origin = await released();
  git(origin, "checkout", "-b", "topic");
  widen(origin);
  commit(origin);
  const clone = new TestProject();
  git(clone, "clone", "--depth=1", pathToFileURL(origin.dir).href, ".");
  await assertRefused(clone, ["bump", "parcel"], /shallow.*\n.*git fetch --unshallow/);
  for (const ref of ["origin/main", "main", "HEAD~1"]) {
    const { exit, err } = await clone.run(["verify", "--base", ref]);
    assert.equal(exit, 3);
    git(clone, .../`git (fetch .*?)`/.exec(err)[1].split(" "));
    assert.deepEqual(await clone.errors("--base", ref), [`version-not-bumped ${SCHEMA}:16:16`]);
    if (ref === "main") git(clone, "fetch", "--depth=1", "origin");
  }
});
