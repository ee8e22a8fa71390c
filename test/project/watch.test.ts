import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { test } from "node:test";
import { generate } from "../../src/index.js";
import { watchProject } from "../../src/project/watch.js";
import { DOC, depot, marked, SCHEMA, sent } from "../support/parcel.js";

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
