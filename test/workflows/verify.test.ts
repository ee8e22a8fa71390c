import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { generate, verify } from "../../src/index.js";
import {
  DOC,
  depot,
  emptyFence,
  marked,
  PARCEL_TEMPLATE,
  parcelSchema,
  SCHEMA,
  sent,
} from "../support/parcel.js";
import { fenced, placed, pretty, TestProject } from "../support/project.js";

const DRIFTED = marked("example parcel", { ...sent, grams: 750 });
const DRIFT = `example-drift ${DOC}:7:12`;

test("one run reports every fault, and generate then leaves every byte", async () => {
  const project = depot(DRIFTED, {
    "docs/binary.md": Buffer.from([0x50, 0x4b, 0, 3]),
    "docs/latin.md": Buffer.from("# Menu\ncaf\xe9\n", "latin1"),
    "docs/lost.md": "<!-- schemark:fields parcel -->\nProse.\n",
    "schemas/dead.json": { $ref: "gone.json" },
    "schemas/typo.yaml": "type: strnig\n",
    "templates/parcel.md.hbs": PARCEL_TEMPLATE.replace("{{code}}", "{{code}} {{cod}}"),
  });
  const before = project.snapshot();
  assert.deepEqual(await project.errors(), [
    "file-unreadable docs/binary.md:1:1",
    "file-unreadable docs/latin.md:1:1",
    "marker-invalid docs/lost.md:1:1",
    DRIFT,
    "ref-unresolved schemas/dead.json:2:11",
    "schema-invalid schemas/typo.yaml:1:7",
    "template-invalid templates/parcel.md.hbs:3:20",
  ]);
  assert.equal((await project.run(["generate"])).exit, 1);
  assert.deepEqual(project.snapshot(), before);
});

test("with docs named, only they and the schemas that they use are checked", async () => {
  const project = depot(DRIFTED, {
    "docs/more/fine.md": marked("check parcel", sent),
    "schemas/dead.json": { $ref: "gone.json" },
  });
  assert.deepEqual(await project.errors(DOC), [DRIFT]);
  project.write("schemark.config.json", {});
  const report = await project.report(["verify", "more"], { cwd: "docs" });
  assert.deepEqual([report.exit, report.summary.docs, report.summary.schemas], [0, 1, 1]);
  assert.equal((await project.errors(SCHEMA)).length, 2, "a schema among the files means the whole project");
  assert.match((await project.run(["verify", "docs/gone.md"])).err, /no file docs\/gone\.md/);
});

test("checking nothing fails, and having no schema cannot run unless a built-in is named", async () => {
  assert.deepEqual(await depot(fenced({ other: 1 })).errors(), [`nothing-checked ${DOC}:1:1`]);
  const project = new TestProject({ [DOC]: DRIFTED });
  assert.deepEqual(await project.run(["verify"]).then(({ exit, out }) => [exit, out]), [3, ""]);
  project.write(DOC, emptyFence("template builtin:gsd-checkpoint", "markdown"));
  await project.run(["generate"]);
  assert.match(project.read(DOC), /## CHECKPOINT REACHED/);
  assert.deepEqual([await project.errors(), project.has("generated")], [[], false]);
});

test("severity turns a finding down or off", async () => {
  const project = depot(DRIFTED, {
    "schemark.config.json": { severity: { "example-drift": "warning", "example-unshown": "off" } },
  });
  const report = await project.report(["verify"]);
  assert.deepEqual([report.exit, placed(report, "warning")], [0, [DRIFT]]);
});

test("other letter case, accents, a BOM, tabs and UTF-16 give the same result", async () => {
  const project = new TestProject({
    "schemas/Colis reçu.JSON": Buffer.from(`\uFEFF${JSON.stringify(parcelSchema(), null, "\t")}`, "utf16le"),
    "docs/Été.MD": `\uFEFF${DRIFTED.replace("example parcel", 'example "Colis reçu"').replaceAll("\n", "\r\n")}`,
    "schemark.config.json": '\uFEFF{\r\n\t"generated": false\r\n}',
  });
  assert.deepEqual(await project.errors(), ["example-drift docs/Été.MD:7:12"]);
});

test("neither a link nor a $ref reads outside the project, unless the config names the folder", async () => {
  const outside = new TestProject({ "shared.json": { type: "string" }, "doc.md": DRIFTED });
  const project = depot(marked("check uses", "5"), {
    "schemas/uses.json": { $ref: "https://example.com/shared/shared.json" },
  });
  fs.symlinkSync(outside.path("doc.md"), project.path("docs/linked.md"));
  fs.symlinkSync(project.path("docs"), project.path("docs/loop"));
  assert.deepEqual(await project.errors(), [
    "file-unreadable docs/linked.md:1:1",
    "ref-unresolved schemas/uses.json:2:11",
  ]);
  fs.rmSync(project.path("docs/linked.md"));
  project.write("schemark.config.json", { refs: { "https://example.com/shared/": outside.dir } });
  assert.deepEqual(await project.errors(), [`data-invalid ${DOC}:3:1`]);
});

test("the library returns the report that the command prints, and it fits its schema", async () => {
  const project = depot(DRIFTED);
  const { exit: _, ...printed } = await project.report(["verify"]);
  assert.deepEqual(await verify({ cwd: project.dir }), printed);
  assert.equal((await project.run(["validate", "schemark-report"], { input: pretty(printed) })).exit, 0);
  assert.ok((await generate({ cwd: project.dir })).written.includes(DOC));
  assert.equal((await verify({ cwd: project.dir, docs: [DOC] })).ok, true);
});

test("generate reports a hand-written block where it stands after the repairs above it", async () => {
  const project = depot(
    [emptyFence("example parcel"), marked("check parcel partial", '{ "grams": 0 }')].join("\n"),
  );
  const reported = placed(await project.report(["generate"]));
  assert.deepEqual([reported, await project.errors()], [[`data-invalid ${DOC}:19:12`], reported]);
});
