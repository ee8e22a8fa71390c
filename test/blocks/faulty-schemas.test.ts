import assert from "node:assert/strict";
import { test } from "node:test";
import { crd, object, resource, stream, version } from "../support/crd.js";
import { fenced, placed, TestProject } from "../support/project.js";

const heat = { type: "integer" };
const FIRED = '{ "heat": "high", "fuel": { "kind": "gas" } }';

/** The findings in a doc whose one block is checked against a schema, and the codes of the schema's errors. */
async function checked(schema, block = FIRED) {
  const project = new TestProject({
    "schemark.config.json": { generated: false },
    "schemas/kiln.json": schema,
    "docs/page.md": `<!-- schemark:check kiln -->\n${fenced(block)}`,
  });
  const report = await project.report(["verify"]);
  const all = [...placed(report), ...placed(report, "warning")];
  return {
    inDoc: all.filter((each) => each.includes("docs/")),
    inSchema: placed(report).filter((each) => each.includes("schemas/")),
    checked: report.summary.checked,
  };
}

const WRONG_HEAT = ["data-invalid docs/page.md:3:11"];

for (const [name, fuel] of [
  ["a type that does not exist", { type: "dict" }],
  ["a flag in place of a list", { type: "object", required: true }],
  ["a name in place of a schema", "object"],
  ["a list of properties", { properties: ["kind"], additionalProperties: false }],
  ["a bad pattern for keys", { patternProperties: { "(?P<k>.*)": {} }, additionalProperties: false }],
  ["a bad pattern", { properties: { kind: { pattern: "(?P<k>.*)" } } }],
  ["an enum that is no list", { properties: { kind: { enum: "gas, wood" } } }],
  ["a union that is no list", { oneOf: { type: "object" } }],
  ["a faulty branch", { oneOf: [{ type: "object" }, { type: "text" }] }],
  ["a faulty negation", { not: { type: "text" } }],
  ["a faulty part of a closed object", { allOf: [{ properties: 1 }], unevaluatedProperties: false }],
  ["rules that are no list", { "x-rules": "kind == 'wood'" }],
])
  test(`beside ${name}, only the certain fault is reported`, async () => {
    const schema = { type: "object", properties: { heat, fuel } };
    const { inDoc, inSchema } = await checked(schema);
    assert.deepEqual(inDoc, WRONG_HEAT);
    assert.match(inSchema[0], /^schema-invalid /);
    const valid = await checked(schema, '{ "heat": 9, "fuel": { "kind": "gas" } }');
    assert.deepEqual([valid.inDoc, valid.checked], [[], 0]);
  });

test("a stray `$comment` under `properties` hides nothing, and is still reported", async () => {
  const schema = { properties: { $comment: "Hot.", heat, fuel: {} }, additionalProperties: false };
  const { inDoc, inSchema } = await checked(schema);
  assert.deepEqual([inDoc, inSchema], [WRONG_HEAT, ["schema-invalid schemas/kiln.json:3:17"]]);
  assert.equal((await checked(schema, '{ "heat": 9 }')).checked, 1);
});

test("the sound keywords of a faulty subschema still apply", async () => {
  const schema = { properties: { heat: { ...heat, required: true }, fuel: {} } };
  assert.deepEqual((await checked(schema)).inDoc, WRONG_HEAT);
});

test("a pointer that lacks its first slash is reported, and followed", async () => {
  const schema = { properties: { heat: { $ref: "#$defs/heat" }, fuel: {} }, $defs: { heat } };
  const { inDoc, inSchema } = await checked(schema);
  assert.deepEqual([inDoc, inSchema], [WRONG_HEAT, ["ref-unresolved schemas/kiln.json:4:15"]]);
});

test("a schema of an unknown draft, or with a circle of references, checks nothing", async () => {
  for (const more of [{ $schema: "https://example.org/own-draft" }, { allOf: [{ $ref: "#" }] }])
    assert.deepEqual((await checked({ properties: { heat, fuel: {} }, ...more })).inDoc, []);
});

test("a table is not blamed for a schema's malformed keywords", async () => {
  const properties = {
    $comment: "Hot.",
    heat: { type: "int" },
    fuel: { type: "string", required: true },
    door: { enum: "a" },
  };
  const project = new TestProject({
    "schemark.config.json": { generated: false },
    "schemas/kiln.json": { type: "object", properties },
    "docs/page.md":
      "<!-- schemark:check kiln -->\n\n| Field | Type | Required |\n|---|---|---|\n| heat | integer | No |\n| fuel | string | Yes |\n| door | string | No |\n",
  });
  assert.deepEqual(
    (await project.errors()).filter((each) => each.includes("docs/")),
    [],
  );
});

test("a block is unchecked if one of its documents names a schema that cannot be used", async () => {
  const project = new TestProject({
    "schemark.config.json": { generated: false, severity: { "schema-invalid": "off" } },
    "schemas/kiln.json": { type: "object" },
    "schemas/pot.json": { $schema: "https://example.com/no-draft", type: "object" },
    "docs/page.md": fenced("$schema: schemas/kiln.json\n---\n$schema: schemas/pot.json", "yaml"),
    "docs/other.md": `<!-- schemark:check kiln -->\n${fenced({})}`,
  });
  assert.deepEqual(placed(await project.report(["verify"]), "warning"), ["block-unchecked docs/page.md:1:1"]);
});

test("a marked block is unchecked if a resource of another kind in it has a CRD that cannot be used", async () => {
  const marked = (...kinds) =>
    `<!-- schemark:check Kiln -->\n${fenced(stream(...kinds.map((kind) => resource(kind, "{ heat: 9 }"))), "yaml")}`;
  const project = new TestProject({
    "schemark.config.json": { generated: false, severity: { "schema-invalid": "off" } },
    "schemas/kiln.yaml": crd("Kiln", version("v1", object({ heat }))),
    "schemas/pot.yaml": crd(
      "Pot",
      version("v1", { $ref: "#/spec/versions/0/schema/openAPIV3Schema/properties/spec" }),
    ),
    "docs/page.md": marked("Kiln", "Pot"),
    "docs/other.md": marked("Kiln", "Shelf"),
  });
  const report = await project.report(["verify"]);
  assert.deepEqual(
    [placed(report, "warning"), report.summary.checked],
    [["block-unchecked docs/page.md:1:1"], 1],
  );
});

test("a $ref that YAML takes for a comment is an error in draft 04 too", async () => {
  const project = new TestProject({
    "schemas/kiln.yaml":
      "$schema: http://json-schema.org/draft-04/schema#\nproperties:\n  heat:\n    $ref: #/definitions/heat\n",
    "docs/kiln.md": "<!-- schemark:check kiln -->\n```yaml\nheat: hot\n```\n",
  });
  const report = await project.report(["verify"]);
  assert.deepEqual(placed(report), ["schema-invalid schemas/kiln.yaml:4:5"]);
  assert.match(report.findings[0].hint, /starts with # in quotes/);
});
