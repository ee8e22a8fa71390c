import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { inspect } from "../../src/workflows/inspect/inspect.js";
import { Workspace } from "../../src/workflows/workspace/workspace.js";
import {
  DOC,
  depot,
  emptyFence,
  emptyRegion,
  marked,
  PARCEL_TEMPLATE,
  SCHEMA,
  sent,
} from "../support/parcel.js";
import { fenced, placed } from "../support/project.js";

const CONFIG = "schemark.config.json";

async function warehouse() {
  const project = depot(marked("example parcel", sent), {
    [CONFIG]: { generated: false },
    "schemas/crate.json": { properties: { grams: { $ref: "weight.json" } } },
    "schemas/weight.json": { type: "integer" },
    "templates/parcel.md.hbs": PARCEL_TEMPLATE,
    "docs/crate.md": marked("check crate", { grams: 50 }),
    "docs/blank.md": emptyFence("template parcel", "markdown"),
    "docs/unmarked.md": fenced({ kind: "crate/1.0.0", grams: "many" }),
  });
  await project.run(["generate"]);
  const workspace = new Workspace({ cwd: project.dir });
  const seen = new WeakSet();
  /** The docs that a run had to check: a result that is kept has the very objects that it had before. */
  const rechecked = () =>
    workspace.run(async (current, earlier) => {
      const { blocks, unchecked } = await inspect(current, { withFolder: false, earlier });
      const places = [...blocks, ...unchecked.map(({ doc, fence }) => ({ doc, span: fence.opening }))];
      const fresh = places.filter(({ span }) => !seen.has(span));
      for (const { span } of fresh) seen.add(span);
      return fresh.map(({ doc }) => doc.file).sort();
    });
  const all = await rechecked();
  assert.equal(all.length, 4);
  return { project, workspace, rechecked, all };
}

/** Files that were just written are always read again. This makes them look old, so that their stamps are trusted. */
function aMinuteLater(context) {
  const { now } = Date;
  context.mock.method(Date, "now", () => now() + 60_000);
}

test("only what a change touches is checked again", async () => {
  const { project, workspace, rechecked, all } = await warehouse();
  assert.deepEqual(await rechecked(), []);
  project.write(SCHEMA, project.read(SCHEMA));
  assert.deepEqual(await rechecked(), [], "saved with the same text");
  workspace.setText(DOC, `# Parcels\n\n${project.read(DOC)}`);
  assert.deepEqual(await rechecked(), [DOC]);
  project.write("schemas/weight.json", { type: "number" });
  assert.deepEqual(await rechecked(), ["docs/crate.md"], "through a reference");
  project.write("templates/parcel.md.hbs", `${PARCEL_TEMPLATE}\n`);
  assert.deepEqual(await rechecked(), ["docs/blank.md"]);
  project.write(CONFIG, { generated: false, refs: {} });
  assert.deepEqual(await rechecked(), all);
});

test("an unmarked fence is checked once an edited schema takes the name that it carries", async () => {
  const { project, workspace } = await warehouse();
  project.write("schemas/crate.json", {
    "x-identity": "kind",
    properties: { kind: { const: "crate/1.0.0" }, grams: { $ref: "weight.json" } },
  });
  assert.deepEqual(placed(await workspace.verify()), ["data-invalid docs/unmarked.md:4:12"]);
});

test("changes to old files are noticed, even one that keeps the size and the modification time", async (context) => {
  aMinuteLater(context);
  const { project, workspace } = await warehouse();
  const errors = async () => placed(await workspace.verify());
  const weight = project.path("schemas/weight.json");
  fs.utimesSync(weight, 1000, 1000);
  assert.deepEqual(await errors(), []);
  await new Promise((resolve) => setTimeout(resolve, 20));
  project.replace("schemas/weight.json", "integer", "boolean");
  fs.utimesSync(weight, 1000, 1000);
  assert.deepEqual(await errors(), ["data-invalid docs/crate.md:4:12"]);
  fs.rmSync(project.path("docs/crate.md"));
  project.write("docs/new/page.md", marked("check gone", {}));
  assert.deepEqual(await errors(), ["target-unknown docs/new/page.md:1:21"]);
  project.write("schemas/deep/gone.json", { type: "object" });
  assert.deepEqual(await errors(), []);
});

test("a template is unused again once the doc that included it no longer does", async () => {
  const { project, workspace } = await warehouse();
  const unused = async () =>
    placed(await workspace.verify(), "warning").filter((each) => each.includes(".hbs"));
  project.write("templates/crate.hbs", "A crate.\n");
  workspace.setText("docs/note.md", emptyRegion("include crate template=crate.hbs"));
  assert.deepEqual(await unused(), []);
  workspace.dropText("docs/note.md");
  assert.deepEqual(await unused(), ["template-invalid templates/crate.hbs:1:1"]);
});

test("it survives a broken config, and runs that overlap each see their own texts", async () => {
  const { project, workspace } = await warehouse();
  workspace.setText(CONFIG, "{ broken");
  const broken = workspace.verify();
  workspace.dropText(CONFIG);
  workspace.setText(DOC, marked("example parcel", { ...sent, grams: 750 }));
  const drifted = workspace.verify();
  workspace.dropText(DOC);
  const saved = workspace.verify();
  await assert.rejects(broken, /The config is invalid/);
  assert.deepEqual([placed(await drifted), placed(await saved)], [[`example-drift ${DOC}:7:12`], []]);
  assert.match(project.read(DOC), /500/);
});
