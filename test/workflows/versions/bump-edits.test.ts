import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  DOC,
  depot,
  emptyFence,
  marked,
  PARCEL_TEMPLATE,
  parcelSchema,
  SCHEMA,
  sent,
} from "../../support/parcel.js";
import { fenced, placed, TestProject } from "../../support/project.js";
import { git, released, widen } from "./support.js";

const ID = "https://example.com/parcel/2.1.0";

/** Bumps texts in which `@@` is a version that has to change, and asserts that nothing else does. */
async function assertBumps(files, from = "2.1.0", to = "2.2.0") {
  const filled = (version) =>
    Object.fromEntries(
      Object.entries({ "schemark.config.json": '{"generated": false}', ...files }).map(([file, content]) => [
        file,
        (typeof content === "string" ? content : JSON.stringify(content, null, 1)).replaceAll("@@", version),
      ]),
    );
  const project = new TestProject(filled(from));
  const report = await project.report(["bump", "parcel", to]);
  assert.deepEqual(placed(report), []);
  for (const [file, text] of Object.entries(filled(to))) assert.equal(project.read(file), text);
  return report;
}

const parcel = JSON.stringify(parcelSchema()).replaceAll("2.1.0", "@@");

test("in JSON, only the version's characters change", async () => {
  await assertBumps({
    "schemas/parcel.json": `\uFEFF{\r\n\t"$id" : "https:\\/\\/2.1.0.example.com\\/v@@\\/parcel.json", "version":"v@@",\r\n\t"x-version": "@@",
      "description": "Follows parcel/2.1.0.", "$defs": { "name": { "enum": ["parcel\\/@@"], "default": "parcel/@@" } },
      "properties": { "schema": { "$ref": "#/$defs/name" }, "replaces": { "const": "parcel/2.1.0" }, "grams": { "maximum": 1.50e3 },
        "inner": { "$ref": "https://2.1.0.example.com/v@@/parcel.json" } },
      "examples": [{ "schema": "parcel/@@", "replaces": "parcel/2.1.0", "inner": { "schema": "parcel/@@" } }] }`,
  });
});

test("in YAML, comments, quotes and anchors stay", async () => {
  await assertBumps({
    "schemas/parcel.yaml": `# Parcels\nx-version:   @@   # not 2.1.0 for long\nproperties:\n    schema: {const: &name 'parcel/@@'}\n\nexamples:\n- schema: *name\n- {schema: "parcel/@@"}\n`,
  });
});

test("a version that is a number stays one while that is safe, and one that is a string stays a string", async () => {
  await assertBumps({ "schemas/parcel.yaml": "version: @@\n" }, "1.9", "2.0");
  for (const [before, version, after] of [
    ["1.9", "1.10", '"1.10"'],
    ["1", "1.0.1", '"1.0.1"'],
    ["1.0.0", "2", '"2"'],
  ]) {
    const project = new TestProject({ "schemas/parcel.yaml": `version: ${before} # kept\n` });
    await project.report(["bump", "parcel", version]);
    assert.equal(project.read("schemas/parcel.yaml"), `version: ${after} # kept\n`);
  }
});

test("other schemas follow, but for one that pins the old identity by itself", async () => {
  const embedded = { ...sent, schema: "parcel/@@" };
  await assertBumps({
    [SCHEMA]: parcel,
    "schemas/van.json": {
      $id: "https://example.com/van/2.1.0",
      properties: {
        load: { items: { $ref: "https://example.com/parcel/@@" } },
        stop: { $ref: "../parcel/@@#/$defs/stop" },
        byPath: { $ref: "parcel.schema.json" },
      },
      examples: [{ load: [embedded] }],
    },
    "schemas/event.json": { examples: [{ payload: embedded }] },
    "schemas/frozen.json": {
      properties: { schema: { const: "parcel/2.1.0" } },
      examples: [{ schema: "parcel/2.1.0" }],
    },
    [DOC]: marked("check frozen", { schema: "parcel/2.1.0" }),
  });
});

test("markers, bindings and hand-written blocks follow; ignored blocks and prose do not", async () => {
  const doc = [
    "Parcels were parcel/2.1.0 once, or 2.1.0 for short; van/2.1.0 and 12.1.0 are other things.\n",
    marked("check https://example.com/parcel/@@", '{ "schema": "parcel/@@", // the format\n  ... }'),
    marked("check https://example.com/parcel/@@#/$defs/stop partial", "{}"),
    "> ```yaml\n> $schema: https://example.com/parcel/@@\n> schema: parcel/@@\n> ...: ...\n> ```\n",
    fenced('{ "body": [{ "schema": "parcel/@@" }], "was": "elsewhere" }'),
    fenced('{ "schema": "parcel/@@" }', "json bound"),
    marked("check parcel invalid=/grams", '{ "schema": "parcel/@@", "grams": 0, ... }'),
    marked("ignore", { schema: "parcel/2.1.0" }),
  ].join("\n");
  const report = await assertBumps({
    "schemark.config.json": `{ "generated": false, // off\n "bindings": [{ "docs": "docs/*", "info": "bound", "partial": true, "schema": "https://example.com/parcel/@@" }] }`,
    [SCHEMA]: parcel,
    [DOC]: doc.replaceAll("\n", "\r\n"),
  });
  assert.deepEqual(placed(report, "note"), [
    `version-mentioned ${DOC}:1:14`,
    `version-mentioned ${DOC}:1:36`,
  ]);
});

test("Markdown returns that show the identity follow", async () => {
  const shown = "## PARCEL\n\n**Format:** parcel/@@\n";
  await assertBumps({
    "schemas/parcel.json": {
      type: "object",
      required: ["schema"],
      properties: { schema: { const: "parcel/@@" } },
      examples: [{ schema: "parcel/@@" }],
    },
    "templates/parcel.md.hbs": "## PARCEL\n\n**Format:** {{schema}}\n",
    [DOC]: `${marked("check parcel", shown, "markdown")}\n${fenced(shown, "md")}\n${fenced("parcel/2.1.0", "md")}`,
  });
});

test("an example or a block that would not survive stops everything", async () => {
  for (const [file, from, to, error] of [
    [SCHEMA, '"minimum": 1', '"minimum": 21', `schema-example-invalid ${SCHEMA}:79:16`],
    [SCHEMA, '"type": "object"', '"type": "objet"', `schema-invalid ${SCHEMA}:5:11`],
    [DOC, '"grams": 70', '"grams": 0', `data-invalid ${DOC}:7:12`],
  ]) {
    const project = depot(
      `${emptyFence("example parcel")}\n${marked("check parcel partial", '{ "grams": 70 }')}`,
    );
    project.replace(file, from, to);
    const before = project.snapshot();
    const report = await project.report(["bump", "parcel", "major"]);
    assert.deepEqual([report.exit, placed(report), report.written], [1, [error], []]);
    assert.deepEqual(project.snapshot(), before);
  }
});

test("a schema that refers to the bumped one is told to follow", async () => {
  const project = await released({ "schemas/van.json": { "x-version": "1.0.0", items: { $ref: ID } } });
  widen(project);
  assert.deepEqual(placed(await project.report(["bump", "parcel"]), "warning"), [
    "version-not-bumped schemas/van.json:2:16",
  ]);
  assert.equal((await project.report(["bump", "van"])).to, "1.1.0");
  assert.deepEqual((await project.report(["verify", "--base", "HEAD"])).findings, []);
});

test("a run cut short after any file is finished by the next, with the same version", async () => {
  const schema = parcelSchema();
  schema.$defs.van = { $ref: "van.json" };
  const project = await released({
    "schemark.config.json": { bindings: [{ docs: "README.md", schema: ID, partial: true }] },
    [SCHEMA]: schema,
    "schemas/van.json": { items: { $ref: ID }, examples: [[sent]] },
    "templates/parcel.md.hbs": PARCEL_TEMPLATE,
    "README.md": fenced({ schema: "parcel/2.1.0" }),
    [DOC]: `${emptyFence(`example ${ID}`)}\n${fenced('{ "schema": "parcel/2.1.0", ... }')}`,
  });
  const start = () => {
    git(project, "checkout", ".");
    widen(project);
  };
  start();
  const { written } = await project.report(["bump", "parcel"]);
  const finished = written.map((file) => project.read(file));
  assert.equal(written.at(-1), SCHEMA);
  for (let count = written.length - 5; count < written.length; count++) {
    start();
    for (let index = 0; index < count; index++)
      fs.writeFileSync(project.path(written[index]), finished[index]);
    assert.equal((await project.report(["bump", "parcel"])).to, "2.2.0");
    assert.deepEqual(
      written.map((file) => project.read(file)),
      finished,
    );
  }
});
