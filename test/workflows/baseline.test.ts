import assert from "node:assert/strict";
import { test } from "node:test";
import { VFile } from "vfile";
import { verify } from "../../src/index.js";
import remarkSchemark from "../../src/remark/index.js";
import { emptyFence, marked } from "../support/parcel.js";
import { fenced, placed, TestProject } from "../support/project.js";

const BASELINE = "schemark.baseline.json";
const SCHEMA = "schemas/lamp.json";
const LAMP = {
  properties: { schema: { const: "lamp/2.0.0" }, watts: { type: "integer" } },
  examples: [{ schema: "lamp/2.0.0", watts: 9 }],
};
const DIM = marked("check lamp", '{ "watts": "dim" }');
const FINE = marked("check lamp", '{ "watts": 1 }');

async function recorded(files = {}) {
  const project = new TestProject({ [SCHEMA]: LAMP, "docs/a.md": DIM, "docs/b.md": DIM, ...files });
  const { exit, out } = await project.run(["baseline"]);
  assert.equal(exit, 0, out);
  return project;
}

test("old faults are held back wherever they move, and new ones are not", async () => {
  const project = await recorded();
  const before = project.read(BASELINE);
  project.write("docs/a.md", `# Lamps\n\n${FINE}\n${DIM}`);
  assert.match((await project.run(["verify"])).out, /^✓ No findings\. The baseline held back 2 findings\./);
  assert.equal((await project.errors("--no-baseline")).length, 2);
  await project.run(["baseline"]);
  assert.equal(project.read(BASELINE), before);
  project.write("docs/a.md", `${DIM}\n${DIM}`);
  project.replace("docs/b.md", "dim", "dark");
  assert.deepEqual(await project.errors(), ["data-invalid docs/a.md:8:12", "data-invalid docs/b.md:3:12"]);
});

test("a mended fault is a note, and --prune removes it and adds none", async () => {
  const project = await recorded();
  project.write("docs/a.md", FINE);
  project.write("docs/c.md", DIM);
  const notes = async (...paths) => placed(await project.report(["verify", ...paths]), "note");
  assert.deepEqual(await notes(), [`baseline-stale ${BASELINE}:10:20`]);
  assert.deepEqual(
    [await notes("docs/b.md"), await notes(SCHEMA), await notes("docs/a.md")],
    [[], [], await notes()],
  );
  assert.match((await project.run(["baseline", "--prune"])).out, /Removed 1 finding .* kept 1\./);
  assert.deepEqual(Object.keys(JSON.parse(project.read(BASELINE)).files), ["docs/b.md"]);
  assert.deepEqual([await notes(), await project.errors()], [[], ["data-invalid docs/c.md:3:12"]]);
});

test("a fault is not called mended while its schema is broken", async () => {
  const project = await recorded();
  const before = project.read(BASELINE);
  project.write(SCHEMA, "{");
  await project.run(["baseline", "--prune"]);
  assert.equal(project.read(BASELINE), before);
});

test("what generate mends, and what could not be checked, stay out", async () => {
  const project = new TestProject({
    [SCHEMA]: LAMP,
    "docs/a.md": `${DIM}\n${emptyFence("example lamp")}`,
    "docs/b.md": Buffer.from([0xff, 0, 0xc3]),
  });
  const report = await project.report(["baseline"]);
  assert.deepEqual(
    [report.exit, report.recorded, report.findings.map(({ code }) => code)],
    [1, 1, ["example-drift", "file-unreadable"]],
  );
});

test("a held fault stops generate only if its schema cannot be used at all", async () => {
  const project = await recorded({ "schemas/bulb.json": { type: "string", examples: [1] } });
  project.write("docs/c.md", emptyFence("example lamp"));
  assert.equal((await project.run(["generate"])).exit, 0);
  assert.match(project.read("docs/c.md"), /"watts": 9/);
  const broken = await recorded({ "schemas/bulb.json": "{" });
  assert.deepEqual(await broken.errors(), []);
  assert.deepEqual(placed(await broken.report(["generate"])), ["schema-invalid schemas/bulb.json:1:1"]);
  assert.equal(broken.has("generated"), false);
});

test("it holds in the library, the remark plugin and after a bump", async () => {
  const project = await recorded({ "docs/old.md": fenced({ schema: "lamp/1.0.0" }) });
  assert.deepEqual((await verify({ cwd: project.dir })).baseline, { heldBack: 3 });
  const file = new VFile({ cwd: project.dir, path: "docs/a.md", value: `Moved.\n\n${DIM}` });
  await remarkSchemark()({ type: "root", children: [] }, file);
  assert.deepEqual(file.messages, []);
  const bumped = await project.run(["bump", "lamp", "major"]);
  assert.equal(bumped.exit, 0, bumped.out);
  assert.deepEqual(await project.errors(), []);
});

test("a baseline that another release worded holds the same faults, and no others", async () => {
  const project = await recorded();
  const baseline = JSON.parse(project.read(BASELINE));
  baseline.files["docs/a.md"][0].message = 'The text "dim" is no whole number.';
  baseline.files["docs/b.md"][0].message = 'The text "dark" is no whole number.';
  project.write(BASELINE, { ...baseline, release: "0.0.1" });
  assert.deepEqual(await project.errors(), ["data-invalid docs/b.md:3:12"]);
});

test("a baseline that cannot be read is reported at its place, and holds nothing", async () => {
  const project = await recorded({ "docs/b.md": FINE });
  project.replace(BASELINE, '"files"', '<<<<<<< ours\n"files"');
  assert.deepEqual(await project.errors(), ["data-invalid docs/a.md:3:12", `data-syntax ${BASELINE}:4:3`]);
  const before = project.read(BASELINE);
  assert.equal((await project.run(["baseline", "--prune"])).exit, 1);
  assert.equal(project.read(BASELINE), before);
  project.write(BASELINE, { schema: "schemark-baseline/1.0.0", release: "0.1.0", files: [] });
  assert.deepEqual(await project.errors(BASELINE), [
    "data-invalid docs/a.md:3:12",
    `data-invalid ${BASELINE}:4:12`,
  ]);
});

test("a target that names no schema stays out, since it would leave its files unchecked for good", async () => {
  const project = new TestProject({
    "schemas/lamp.json": { type: "object" },
    "schemark.config.json": { samples: [{ files: "lamps/*.json", schema: "lantern" }] },
    "lamps/a.json": {},
    "README.md": "<!-- schemark:check lamp -->\n```json\n{}\n```\n",
  });
  for (const command of ["baseline", "verify"]) {
    const { ok, findings } = await project.report([command]);
    assert.deepEqual([ok, findings.map(({ code }) => code)], [false, ["target-unknown"]]);
  }
});
