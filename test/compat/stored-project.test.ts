import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { placed, TestProject } from "../support/project.js";

// The first release wrote this project's blocks, its folder `made` and the data beside its replies. Never edit it.
const STORED = "test/compat/first-release";

function stored() {
  const project = new TestProject();
  fs.cpSync(STORED, project.dir, { recursive: true });
  return project;
}

const typeNamesIn = (project) =>
  Array.from(project.read("made/types/index.ts").matchAll(/\b[A-Z]\w*(?=,| \})/g), ([name]) => name);

test("the stored project needs at most `generate`, and all its blocks are still checked", async () => {
  const project = stored();
  const { findings } = await project.report(["verify"]);
  assert.deepEqual(placed({ findings: findings.filter(({ fixable }) => !fixable) }), []);
  assert.equal((await project.run(["generate"])).exit, 0);
  const { schema, summary, exit } = await project.report(["verify"]);
  assert.deepEqual([schema, summary.checked, summary.unchecked, exit], ["schemark-report/1.0.0", 18, 0, 0]);
});

test("its generated files and types keep their names", async () => {
  const project = stored();
  const files = Object.keys(project.snapshot());
  const types = typeNamesIn(project);
  assert.ok(types.includes("VisitHealthy"));
  await project.run(["generate"]);
  assert.deepEqual(
    files.filter((file) => !project.has(file)),
    [],
  );
  assert.deepEqual(
    types.filter((name) => !typeNamesIn(project).includes(name)),
    [],
  );
});

test("its manifest still says which files are ours to remove", async () => {
  const project = stored();
  project.write("made/notes.txt", "Mine.\n");
  project.replace("spec/hive.yaml", "[full, least]", "[full, bare]");
  assert.equal((await project.run(["generate"])).exit, 0);
  assert.deepEqual(
    ["examples/hive.least.json", "examples/hive.bare.json", "notes.txt"].map((file) =>
      project.has(`made/${file}`),
    ),
    [false, true, true],
  );
});

test("its drift is still found", async () => {
  const project = stored();
  await project.run(["generate"]);
  project.replace("handbook/hives.md", '"frames": 8', '"frames": 9');
  assert.deepEqual(await project.errors(), ["example-drift handbook/hives.md:12:13"]);
});

for (const folder of ["replies", "made/examples"]) {
  for (const file of fs.readdirSync(`${STORED}/${folder}`).filter((name) => name.endsWith(".md"))) {
    test(`${folder}/${file} reads as the data beside it`, async () => {
      const project = stored();
      const { exit, out, err } = await project.run(["parse", file.split(".")[0], `${folder}/${file}`]);
      assert.equal(exit, 0, err);
      assert.deepEqual(JSON.parse(out), JSON.parse(project.read(`${folder}/${file.replace(/md$/, "json")}`)));
    });
  }
}
