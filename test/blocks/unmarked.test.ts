import assert from "node:assert/strict";
import { test } from "node:test";
import { DOC, depot, marked, PARCEL_TEMPLATE, parcelSchema, SCHEMA, sent } from "../support/parcel.js";
import { fenced, placed } from "../support/project.js";

test("a block that carries an identity is held to its schema and its examples", async () => {
  const errorsOf = (value) => depot(fenced(value)).errors();
  assert.deepEqual(await errorsOf(sent), []);
  assert.deepEqual(await errorsOf({ ...sent, grams: 3 }), [`example-unlisted ${DOC}:6:12`]);
  assert.deepEqual(await errorsOf({ ...sent, grams: 0 }), [`data-invalid ${DOC}:6:12`]);
  assert.deepEqual(await errorsOf({ ...sent, schema: "parcel/2.0.0" }), [`stale-version ${DOC}:3:13`]);
  assert.deepEqual(await errorsOf('{ "schema": "parcel/2.1.0", "grams": 3, ... }'), []);
  assert.deepEqual(await errorsOf('{ "schema": "parcel/2.1.0" "grams": 3 }'), [`data-syntax ${DOC}:2:28`]);
});

test("$schema names a schema by its $id or its path", async () => {
  const files = {
    "schemas/label.json": {
      $id: "https://example.com/label-1.4.json",
      additionalProperties: false,
      properties: { size: { type: "integer" } },
    },
  };
  const errorsOf = ($schema, size) => depot(fenced({ size, $schema }), files).errors();
  for (const address of [
    "https://example.com/label-1.4.json",
    "schemas/label.json",
    "./schemas/label.json",
    "../schemas/label.json",
  ]) {
    assert.deepEqual(await errorsOf(address, 1), [], address);
    assert.deepEqual(await errorsOf(address, "A4"), [`data-invalid ${DOC}:3:11`], address);
  }
  assert.deepEqual(await errorsOf("https://example.com/label-1.3.json", 1), [`stale-version ${DOC}:4:14`]);
});

test("any other data fence is unchecked: counted, listed on request, and a finding if the config says so", async () => {
  const project = depot(
    [
      marked("check parcel", sent),
      fenced({ schema: "parcel-label/2.0.0" }),
      fenced("a: 1", "yaml"),
      fenced("ls", "sh"),
    ].join("\n"),
  );
  const report = await project.report(["verify", "--verbose"]);
  assert.deepEqual(
    [report.exit, report.summary.unchecked, placed(report, "note")],
    [0, 2, [`block-unchecked ${DOC}:17:1`, `block-unchecked ${DOC}:23:1`]],
  );
  project.write("schemark.config.json", { severity: { "block-unchecked": "error" } });
  assert.equal((await project.errors()).length, 2);
});

test("an unmarked fence is checked by the earliest binding that covers it", async () => {
  const bindings = [
    { docs: "docs/*.md", schema: "parcel#/$defs/stop", within: "/stop" },
    { docs: "docs/*.md", schema: "parcel", info: "title=.parcel", partial: true },
    { docs: "guides/*.md", schema: "parcel" },
    { docs: "docs/*.md", schema: "crate", info: "crate" },
  ];
  const doc = [
    fenced('{ "stop": { "town": "Mons", "day": 0 } }'),
    fenced("grams: 0", 'yaml title="parcel"'),
    fenced('{ "grams": 0 }'),
  ].join("\n");
  const report = await depot(doc, { "schemark.config.json": { bindings } }).report(["verify"]);
  assert.deepEqual(placed(report), [
    `data-invalid ${DOC}:2:36`,
    `data-invalid ${DOC}:6:8`,
    "target-unknown schemark.config.json:20:17",
  ]);
  assert.deepEqual(
    [placed(report, "warning"), report.summary.unchecked],
    [["binding-unused schemark.config.json:14:5"], 1],
  );
});

test("a copy of a template must be its blank or one of its examples", async () => {
  const project = depot("", { "templates/parcel.md.hbs": PARCEL_TEMPLATE });
  const blank = (await project.run(["template", "parcel"])).out.trimEnd();
  const rendered = (await project.run(["render", "parcel"], { input: JSON.stringify(sent) })).out.trimEnd();
  project.write(
    DOC,
    [fenced(blank, "markdown"), fenced(rendered, "md"), fenced("## SOMETHING ELSE", "markdown")].join("\n"),
  );
  const { summary } = await project.report(["verify"]);
  assert.deepEqual([summary.checked, summary.errors], [2, 0]);
  project.write(DOC, fenced(rendered.replace("500", "5"), "markdown"));
  assert.deepEqual(await project.errors(), [`example-unlisted ${DOC}:6:12`]);
});

test("the marker in a hint quotes an example's name that holds a space", async () => {
  const schema = { ...parcelSchema(), "x-example-names": ["on its way", "lost"] };
  const project = depot(marked('example parcel pick="on its way"', "", "markdown"), {
    [SCHEMA]: schema,
    "templates/parcel.md.hbs": PARCEL_TEMPLATE,
  });
  await project.run(["generate"]);
  const copy = project.read(DOC).replace(/^<!--.*\n/, "");
  project.write(DOC, `${copy.replace("500", "501")}\n${fenced({ ...sent, grams: 501 })}`);
  const { findings } = await project.report(["verify"]);
  assert.deepEqual(
    findings.filter(({ code }) => code === "example-unlisted").map(({ hint }) => hint.split("`")[1]),
    Array(2).fill('schemark:example parcel pick="on its way"'),
  );
});

test("a $schema that climbs above the project names none of its schemas", async () => {
  const checked = async (up) =>
    (await depot(fenced({ $schema: `${up}${SCHEMA}` })).report(["verify"])).summary.checked;
  assert.deepEqual([await checked("../"), await checked("../../../")], [1, 0]);
});
