import assert from "node:assert/strict";
import { test } from "node:test";
import { Workspace } from "../../src/workflows/workspace/workspace.js";
import { placed, TestProject } from "../support/project.js";

const LAMP = {
  required: ["watts"],
  properties: { schema: { const: "lamp/2.0.0" }, watts: { type: "integer" } },
};
const ALL = { files: "lamps/*", schema: "lamp" };

const projectWith = (samples, files) =>
  new TestProject({
    "schemas/lamp.json": LAMP,
    "README.md": "# Lamps\n",
    "schemark.config.json": { samples },
    ...files,
  });

test("each format is checked, with exact places", async () => {
  const project = projectWith([ALL], {
    "lamps/a.json": '\uFEFF{\r\n  "watts": "<some>"\r\n}',
    "lamps/b.jsonl": '{"watts": 1}\n{"watts": true}\n{"watts"\n',
    "lamps/c.YML": "watts: !Ref Power\n---\nwatts: dim\n",
    "lamps/d.toml": "# Dim\r\nwatts = 0.5\r\n",
    "lamps/e.md": "---\nwatts: dim\n---\n\nText.\n",
    "lamps/f.md": '+++\nwatts = "dim"\n+++\n',
    "lamps/g.toml": "watts = \n",
    "lamps/h.yaml": Buffer.from([0xff, 0, 0xc3]),
  });
  assert.deepEqual(await project.errors(), [
    "data-invalid lamps/a.json:2:12",
    "data-invalid lamps/b.jsonl:2:11",
    "data-syntax lamps/b.jsonl:3:2",
    "data-invalid lamps/c.YML:3:8",
    "data-invalid lamps/d.toml:2:9",
    "data-invalid lamps/e.md:2:8",
    "data-invalid lamps/f.md:2:9",
    "data-syntax lamps/g.toml:1:8",
    "file-unreadable lamps/h.yaml:1:1",
  ]);
  assert.deepEqual(placed(await project.report(["validate", "lamp", "lamps/d.toml"])), [
    "data-invalid lamps/d.toml:2:9",
  ]);
});

test("front matter that is never closed is an error, under any glob", async () => {
  const files = {
    "lamps/a.md": "\uFEFF---\r\nwatts: dim\r\n\r\n# A",
    "lamps/b.md": "+++\nwatts = 1\n",
    "lamps/README.md": "---\n\n# Lamps\n",
  };
  assert.deepEqual(await projectWith([ALL], files).errors(), [
    "data-syntax lamps/a.md:1:1",
    "data-syntax lamps/b.md:1:1",
  ]);
});

test("a README among the samples is unchecked, but a page that must have front matter is not", async () => {
  const files = {
    "lamps/a.json": { watts: 1 },
    "lamps/README.md": "# Lamps\n",
    "lamps/a.png": Buffer.from([0xff]),
  };
  const project = projectWith([ALL], files);
  assert.match(
    (await project.run(["verify"])).out,
    /1 schema, 1 sample file and 0 blocks in 1 doc; 2 sample files unchecked\./,
  );
  assert.deepEqual(placed(await project.report(["verify", "lamps/README.md"]), "warning"), [
    "file-unchecked lamps/README.md:1:1",
  ]);
  assert.deepEqual(await projectWith([{ ...ALL, files: "lamps/*.md" }], files).errors(), [
    "data-invalid lamps/README.md:1:1",
  ]);
});

test("invalid samples must fail, and are taken from a wider glob", async () => {
  const project = projectWith([ALL, { ...ALL, files: "lamps/bad-*", invalid: true }], {
    "lamps/a.json": { watts: 1 },
    "lamps/bad-a.json": "{",
    "lamps/bad-b.yaml": "watts: dim\n---\nwatts: 2\n",
  });
  assert.deepEqual(await project.errors(), ["data-not-invalid lamps/bad-b.yaml:3:1"]);
});

test("within and partial work as in a binding", async () => {
  const project = projectWith([{ ...ALL, within: "/rooms/*", partial: true }], {
    "lamps/a.yaml": "rooms:\n  hall: {}\n  den: { watts: dim }\n",
    "lamps/b.yaml": "garden: 1\n",
  });
  const report = await project.report(["verify"]);
  assert.deepEqual(placed(report), ["data-invalid lamps/a.yaml:3:17"]);
  assert.deepEqual(report.coverage, { blocks: 0, tables: 0, samples: 1, uncheckedSamples: 1 });
  project.write("lamps/a.yaml", "cellar: 1\n");
  assert.deepEqual(placed(await project.report(["verify"]), "warning"), [
    "binding-unused schemark.config.json:3:5",
  ]);
});

test("without a schema, each document names its own", async () => {
  const project = projectWith([{ files: "lamps/*" }], {
    "schemas/lamp.json": { ...LAMP, examples: [{ watts: 9 }] },
    "lamps/a.yaml": "schema: lamp/2.0.0\nwatts: 1\n---\nother: 1\n---\nschema: lamp/1.0.0\n",
    "lamps/b.json": { $schema: "../schemas/lamp.json" },
    "lamps/c.json": { watts: "dim" },
  });
  const report = await project.report(["verify"]);
  assert.deepEqual(placed(report), ["stale-version lamps/a.yaml:6:9", "data-invalid lamps/b.json:1:1"]);
  assert.deepEqual([report.summary.checked, report.summary.unchecked], [2, 1]);
});

test("an entry that matches nothing, or names no schema, is reported in the config", async () => {
  const report = await projectWith(
    [
      { ...ALL, files: "gone/*" },
      { ...ALL, schema: "lump" },
    ],
    { "lamps/a.json": {} },
  ).report(["verify"]);
  assert.deepEqual(placed(report, "warning"), ["binding-unused schemark.config.json:3:5"]);
  assert.deepEqual(placed(report), ["target-unknown schemark.config.json:9:17"]);
});

test("a named sample or folder is checked alone, and unsaved text counts", async () => {
  const project = projectWith([{ ...ALL, files: "*/*.yaml" }], {
    "lamps/a.yaml": "watts: 1",
    "old/b.yaml": "watts: dim",
  });
  assert.deepEqual([await project.errors("lamps/a.yaml"), await project.errors("lamps")], [[], []]);
  assert.deepEqual(await project.errors("old/b.yaml"), ["data-invalid old/b.yaml:1:8"]);
  const workspace = new Workspace({ cwd: project.dir });
  assert.equal((await workspace.verify()).summary.errors, 1);
  workspace.setText("lamps/a.yaml", "{}");
  project.write("old/b.yaml", "watts: 2");
  assert.deepEqual(placed(await workspace.verify()), ["data-invalid lamps/a.yaml:1:1"]);
});

test("the text report says one cause once, with its places", async () => {
  const files = Object.fromEntries(["a", "b", "c", "d"].map((name) => [`lamps/${name}.json`, {}]));
  const { out } = await projectWith([ALL], files).run(["verify"]);
  assert.equal(out.match(/error\[/g).length, 1);
  assert.match(
    out,
    /lamps\/a\.json:1:1[\s\S]*in 3 more places\n.*b\.json:1:1\n.*c\.json:1:1\n.*d\.json:1:1\n\n✗ 4 errors/,
  );
});
