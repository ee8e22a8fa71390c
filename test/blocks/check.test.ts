import assert from "node:assert/strict";
import { test } from "node:test";
import { DOC, depot, marked, PARCEL_TEMPLATE, parcelSchema, SCHEMA, sent } from "../support/parcel.js";
import { fenced, placed } from "../support/project.js";

const errorsOf = async (marker, body, info, files) =>
  (await depot(marked(marker, body, info), files).errors()).map((error) => error.replace(`${DOC}:`, ""));

test("a hand-written block is held to the schema, and never rewritten", async () => {
  const doc = marked("check parcel", { ...sent, state: "snet" });
  const project = depot(doc);
  const report = await project.report(["generate"]);
  assert.deepEqual([report.exit, placed(report)], [1, [`data-invalid ${DOC}:6:12`]]);
  assert.match(report.findings[0].hint, /"sent"/);
  assert.deepEqual([project.read(DOC), project.has("generated/types/parcel.ts")], [doc, true]);
});

test("what is left out is unknown, and what is there is checked", async () => {
  assert.deepEqual(await errorsOf("check parcel", '{ "code": "<any code>", ... }'), []);
  assert.deepEqual(await errorsOf("check parcel", '"grams": 0'), ["data-invalid 3:10"]);
  assert.deepEqual(await errorsOf("check parcel partial", "stops:\n  - day: 0", "yaml"), [
    "data-invalid 4:10",
  ]);
  assert.deepEqual(
    await errorsOf(
      "check parcel#/$defs/stop",
      'POST /stops HTTP/1.1\nHost: depot\n\n{ "town": 5, "day": 1 }',
      "http",
    ),
    ["data-invalid 6:11"],
  );
});

test("within checks each part, and points into the whole block", async () => {
  const project = depot(
    marked(
      "check parcel#/$defs/stop within=/route/*",
      '{ "route": [{ "town": "Ypres", "day": 1 }, { "town": "Mons", "day": 0 }] }',
    ),
  );
  const [finding] = (await project.report(["verify"])).findings;
  assert.deepEqual([finding.pointer, finding.line, finding.column], ["/route/1/day", 3, 69]);
});

test("invalid turns the check round, and with a pointer demands the fault there", async () => {
  const weightless = { ...sent, grams: 0 };
  assert.deepEqual(await errorsOf("check parcel invalid", weightless), []);
  assert.deepEqual(await errorsOf("check parcel invalid=/grams", weightless), []);
  assert.deepEqual(await errorsOf("check parcel invalid=/grams", { ...sent, grams: undefined }), []);
  assert.deepEqual(await errorsOf("check parcel invalid=/code", { ...sent, grams: undefined }), [
    "data-not-invalid 2:1",
  ]);
  assert.deepEqual(await errorsOf("check parcel invalid", sent), ["data-not-invalid 2:1"]);
  assert.deepEqual(await errorsOf("check parcel invalid", '{ "a" 1 }'), ["data-syntax 3:3"]);
});

test("a block that is too deep to check does not pass as invalid", async () => {
  const links = Array.from({ length: 20 }, (_, index) => [
    `d${index}`,
    { allOf: [{ $ref: `#/$defs/d${index + 1}` }] },
  ]);
  const $defs = { ...Object.fromEntries(links), d20: { type: "array", items: { $ref: "#/$defs/d0" } } };
  const files = { "schemas/nest.json": { $ref: "#/$defs/d0", $defs } };
  const deep = "[".repeat(100) + "]".repeat(100);
  assert.deepEqual(await errorsOf("check nest invalid", deep, "json", files), ["limit-exceeded 3:1"]);
});

test("rules run on complete blocks only", async () => {
  const files = {
    [SCHEMA]: {
      ...parcelSchema(),
      "x-rules": [{ id: "light", rule: "self.grams < 900", message: "too heavy", pointer: "/grams" }],
    },
  };
  assert.deepEqual(await errorsOf("check parcel", { ...sent, grams: 901 }, "json", files), [
    "rule-failed 7:12",
  ]);
  assert.deepEqual(await errorsOf("check parcel", '{ "grams": 901, ... }', "json", files), []);
});

test("a markdown fence is read as a return", async () => {
  const files = { "templates/parcel.md.hbs": PARCEL_TEMPLATE };
  const reply = (state) =>
    `## PARCEL\n\n**Code:** A\n**State:** ${state}\n**Grams:** 3\n\n### Stops\n\n| Town | Day |\n|---|---|`;
  assert.deepEqual(await errorsOf("check parcel", reply("lost"), "markdown", files), []);
  assert.deepEqual(await errorsOf("check parcel", reply("not lost"), "markdown", files), [
    "data-invalid 6:12",
  ]);
  assert.deepEqual(await errorsOf("check parcel invalid=/state", reply("not lost"), "markdown", files), []);
});

const LABEL = {
  $id: "https://example.com/label.json",
  additionalProperties: false,
  required: ["size"],
  properties: { size: { type: "integer" }, tint: { type: "string" } },
  examples: [{ size: 1, tint: "red" }],
};

test("a $schema that names the very schema is forgiven under check and bindings, and no other", async () => {
  const files = { "schemas/label.json": LABEL };
  const bound = { ...files, "schemark.config.json": { bindings: [{ docs: DOC, schema: "label" }] } };
  for (const [$schema, size, place] of [
    [LABEL.$id, 2],
    ["../schemas/label.json", 2],
    [LABEL.$id, "A4", "4:11"],
    ["https://example.com/other.json", 2, "5:3"],
    ["schemas/parcel.schema.json", 2, "5:3"],
  ]) {
    const expected = place ? [`data-invalid ${DOC}:${place}`] : [];
    assert.deepEqual(
      await depot(marked("check label", { size, $schema }), files).errors(),
      expected,
      $schema,
    );
    assert.deepEqual(await depot(`\n${fenced({ size, $schema })}`, bound).errors(), expected, $schema);
  }
});

test("a $schema that a branch declares is data, with a marker or without", async () => {
  const branch = (key) => ({
    required: ["$schema", key],
    properties: { $schema: { type: "string" }, [key]: {} },
  });
  const files = { "schemas/tag.json": { oneOf: [branch("size"), branch("tint")] } };
  const value = { $schema: "schemas/tag.json", size: 1 };
  assert.deepEqual(await depot(marked("check tag", value) + fenced(value), files).errors(), []);
});

test("adopt marks a block whose $schema is forgiven, but does not make it an example", async () => {
  const project = depot(fenced({ $schema: LABEL.$id, size: 2 }), { "schemas/label.json": LABEL });
  const { suggestions, written } = await project.report(["adopt", "--write", "--lift"]);
  assert.deepEqual([suggestions.map(({ marker }) => marker), written], [["schemark:check label"], [DOC]]);
  assert.deepEqual(await project.errors(), []);
});
