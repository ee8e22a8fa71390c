import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { DOC, depot, marked, parcelSchema, SCHEMA, sent } from "../support/parcel.js";
import { placed, TestProject } from "../support/project.js";

const DOC_TEXT = marked("check parcel", sent);
const TYPES = "generated/types/parcel.ts";
const MANIFEST = "generated/manifest.json";

async function generated(files) {
  const project = depot(DOC_TEXT, files);
  assert.equal((await project.run(["generate"])).exit, 0);
  return project;
}

test("the manifest lists every file, fits its schema, and a second run changes nothing", async () => {
  const project = await generated();
  assert.deepEqual(JSON.parse(project.read(MANIFEST)).files, [
    "examples/parcel.lost.json",
    "examples/parcel.lost.md",
    "examples/parcel.sent.json",
    "examples/parcel.sent.md",
    "reference/parcel.md",
    "templates/parcel.md",
    "types/index.ts",
    "types/parcel.ts",
  ]);
  assert.equal((await project.run(["validate", "schemark-manifest", MANIFEST])).exit, 0);
  assert.equal((await project.run(["generate"])).out, "Everything is up to date.\n");
});

test("an edited, missing or orphaned file is stale, line ends aside", async () => {
  const project = await generated();
  project.write(
    "generated/types/index.ts",
    project.read("generated/types/index.ts").replaceAll("\n", "\r\n"),
  );
  assert.deepEqual(await project.errors(), []);
  const line =
    project
      .read(TYPES)
      .split("\n")
      .findIndex((text) => text.includes("grams")) + 1;
  project.replace(TYPES, "grams", "kilos");
  fs.rmSync(project.path("generated/templates/parcel.md"));
  assert.deepEqual(await project.errors(), [
    "generated-stale generated/templates/parcel.md:1:1",
    `generated-stale ${TYPES}:${line}:1`,
  ]);

  project.write(SCHEMA, { ...parcelSchema(), examples: [sent], "x-example-names": ["sent"] });
  assert.ok((await project.errors()).includes("generated-stale generated/examples/parcel.lost.md:1:1"));
  assert.deepEqual((await project.report(["generate"])).deleted, [
    "generated/examples/parcel.lost.json",
    "generated/examples/parcel.lost.md",
  ]);
  assert.deepEqual(await project.errors(), []);
});

test("a folder that the config names must exist; the default need not; false writes none", async () => {
  const project = depot(DOC_TEXT);
  assert.deepEqual(await project.errors(), []);
  project.write("schemark.config.json", { generated: "out/schemark" });
  assert.deepEqual(await project.errors(), ["generated-stale out/schemark/manifest.json:1:1"]);
  project.write("schemark.config.json", { generated: false });
  assert.deepEqual((await project.report(["generate"])).written, []);
});

for (const file of [TYPES, MANIFEST]) {
  test(`a user's own ${file} is never overwritten`, async () => {
    const project = depot(marked("example parcel", {}), { [file]: "{}\n" });
    const before = project.snapshot();
    assert.deepEqual(placed(await project.report(["generate"])), [`write-refused ${file}:1:1`]);
    assert.deepEqual(project.snapshot(), before);
  });
}

test("a manifest entry or a link cannot lead a write out of the folder", async () => {
  const project = await generated();
  project.replace(MANIFEST, '"files": [', `"files": ["../${DOC}", "types/../../${SCHEMA}",`);
  await project.run(["generate"]);
  assert.deepEqual(
    [project.has(DOC), project.has(SCHEMA), project.read(MANIFEST).includes("..")],
    [true, true, false],
  );

  fs.rmSync(project.path(TYPES));
  fs.symlinkSync(project.path(DOC), project.path(TYPES));
  assert.deepEqual(placed(await project.report(["generate"])), [`write-refused ${TYPES}:1:1`]);
  assert.equal(project.read(DOC), DOC_TEXT);
});

test("a generated folder that is a link out of the project is not written", async () => {
  const [project, outside] = [depot(DOC_TEXT), new TestProject()];
  fs.symlinkSync(outside.dir, project.path("generated"));
  assert.deepEqual([(await project.run(["generate"])).exit, outside.snapshot()], [1, {}]);
});

test("a manifest with conflict marks is mended", async () => {
  const project = await generated();
  const clean = project.read(MANIFEST);
  project.replace(
    MANIFEST,
    '    "types/index.ts",',
    '<<<<<<< ours\n    "types/index.ts",\n=======\n>>>>>>> theirs',
  );
  project.replace(TYPES, "grams", "kilos");
  await project.run(["generate"]);
  assert.deepEqual([project.read(MANIFEST), await project.errors()], [clean, []]);
});

test("generated files are no inputs, even where the globs reach them", async () => {
  const project = await generated({ "schemark.config.json": { generated: "docs", schemas: ["**/*.json"] } });
  const { summary } = await project.report(["verify"]);
  assert.deepEqual([summary.schemas, summary.docs, summary.errors], [1, 1, 0]);
});

test("a broken schema hides no stale file of another, and orphans none of its own", async () => {
  const project = await generated({ "schemas/label.json": { type: "string" } });
  project.write("schemas/label.json", "{");
  project.write(TYPES, "");
  assert.deepEqual(
    (await project.errors()).map((error) => error.replace(/:\d+:\d+$/, "")),
    [`generated-stale ${TYPES}`, "schema-invalid schemas/label.json"],
  );
});
