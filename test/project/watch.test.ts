import assert from "node:assert/strict";
import { EventEmitter, on, once } from "node:events";
import fs from "node:fs";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { generate } from "../../src/index.js";
import { watchProject } from "../../src/project/watch.js";
import { Workspace } from "../../src/workflows/workspace/workspace.js";
import { DOC, depot, marked, SCHEMA, sent } from "../support/parcel.js";
import { TestProject } from "../support/project.js";

test("a changed schema, and a doc in a new folder, each lead to a run", async (context) => {
  const project = depot(marked("example parcel", sent), { "schemark.config.json": { generated: false } });
  const runs = new EventEmitter();
  const watch = watchProject({ cwd: project.dir }, async () => {
    await generate({ cwd: project.dir });
    runs.emit("done");
  });
  context.after(() => watch.close());
  await watch.ready;
  const until = async (file) => {
    while (!project.read(file).includes("640"))
      await once(runs, "done", { signal: AbortSignal.timeout(60_000) });
  };

  project.replace(SCHEMA, "500", "640");
  await until(DOC);
  project.write("docs/new/page.md", marked("example parcel", sent));
  await until("docs/new/page.md");
  assert.equal(project.read("docs/new/page.md"), project.read(DOC));
});

test("a change to a file that a schema needs leads to a run, though no glob matches the file", async (context) => {
  const versions = [{ schemas: "schemas/*.json", in: "package.json#/version" }];
  const project = new TestProject({
    "schemark.config.json": { schemas: ["schemas/*.json"], docs: ["docs/*.md"], generated: false, versions },
    "package.json": { version: "1.0.0" },
    "schemas/kiln.json": { properties: { heat: { $ref: "../lib/units/heat.json" } } },
    "lib/units/heat.json": { type: "integer" },
    "docs/kiln.md": marked("check kiln", '{ "heat": 900 }'),
  });
  const workspace = new Workspace({ cwd: project.dir });
  const runs = new EventEmitter();
  const codesNow = async () => (await workspace.verify()).findings.map(({ code }) => code);
  assert.deepEqual(await codesNow(), []);
  const watch = workspace.watch(async () => void runs.emit("done", await codesNow()));
  context.after(() => watch.close());
  await watch.ready;
  const until = async (codes) => {
    const results = on(runs, "done", { signal: AbortSignal.timeout(60_000) });
    for await (const [found] of results) if (isDeepStrictEqual([...new Set(found)], codes)) return;
  };

  project.write("lib/units/heat.json", { type: "string" });
  await until(["data-invalid"]);
  fs.rmSync(project.path("lib/units/heat.json"));
  await until(["ref-unresolved"]);
  project.write("lib/units/heat.json", { type: "integer" });
  await until([]);
  project.write("store/heat.json", { type: "string" });
  fs.rmSync(project.path("lib/units/heat.json"));
  fs.symlinkSync(project.path("store/heat.json"), project.path("lib/units/heat.json"));
  await until(["data-invalid"]);
  project.write("store/heat.json", { type: "integer" });
  await until([]);
  project.write("package.json", {});
  await until(["version-missing"]);
});
