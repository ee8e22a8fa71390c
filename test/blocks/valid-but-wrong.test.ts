import assert from "node:assert/strict";
import { test } from "node:test";
import { marked } from "../support/parcel.js";
import { fenced, TestProject } from "../support/project.js";

async function warnings(schema, doc) {
  const project = new TestProject({ "schemas/lamp.json": schema, "README.md": doc });
  const { findings } = await project.report(["verify"]);
  assert.deepEqual(
    findings.filter(({ severity }) => severity === "error"),
    [],
  );
  return findings;
}

const listing = (...names) => ({ properties: Object.fromEntries(names.map((name) => [name, {}])) });
const OLD = { deprecated: true };
const kind = (name, properties) => ({ properties: { kind: { const: name }, ...properties } });

for (const [name, schema, value, expected] of [
  ["a key that is not listed", listing("a"), { a: 1, b: 2, "x-c": 3, $schema: "d" }, ["/b"]],
  [
    "a key inside an item",
    { properties: { a: { items: listing("b") } } },
    { a: [{ b: 1 }, { c: 1 }] },
    ["/a/1/c"],
  ],
  ["a key with a namespace", listing("geo:a"), { "geo:b": 1, "art:b": 1 }, ["/geo:b"]],
  ["a key with a reversed domain", listing("a"), { "com.example.b": 1, "b.c.d": 1 }, ["/b.c.d"]],
  [
    "the rest of a document that an extension leaves alone",
    { ...listing("kind", "watts"), required: ["kind"] },
    { kind: 1, id: 1, links: 1, box: 1, wats: 1 },
    ["/wats"],
  ],
  ["many keys where none is required", listing("kind"), { kind: 1, a: 1, b: 1, c: 1 }, ["/a", "/b", "/c"]],
  ["data that is a schema", { $ref: "http://json-schema.org/draft-07/schema#" }, { unit: "W" }, []],
  ["a key of no branch", { anyOf: [listing("a"), listing("b")] }, { a: 1, b: 1, c: 1 }, ["/c"]],
  ["a key that a condition declares", { ...listing("a"), if: false, else: listing("b") }, { b: 1 }, []],
  ["a key that is only required", { ...listing("a"), required: ["b"] }, { b: 1 }, []],
  ["an object that lists nothing", { type: "object" }, { a: 1 }, []],
  ["an object that allows others", { ...listing("a"), additionalProperties: true }, { b: 1 }, []],
  [
    "a near name in an object that allows others",
    { ...listing("litAt", "dimmers", "shade"), additionalProperties: true },
    { lit_at: 1, dimmmers: 1, shape: 1 },
    [],
  ],
  ["a remark under a key", listing("a"), { a: 1, _comment: "b", a_comment: "c" }, []],
  [
    "the rest of an item that an extension leaves alone",
    { items: { ...listing("name"), required: ["name"] } },
    [
      { name: 1, b: 1, c: 1, d: 1 },
      { name: 1, b: 1 },
    ],
    ["/1/b"],
  ],
  ["an object with patterns", { allOf: [listing("a"), { patternProperties: { "^c": {} } }] }, { b: 1 }, []],
  ["a branch that takes any object", { anyOf: [listing("a"), { type: "object" }] }, { b: 1 }, []],
  [
    "a part that only another branch lists",
    { oneOf: [kind("x", { a: listing("b") }), kind("y", { a: {} })] },
    { kind: "y", a: { c: 1 } },
    [],
  ],
  [
    "a deprecated property",
    { properties: { a: { $ref: "#/$defs/a" } }, $defs: { a: OLD } },
    { a: 1 },
    ["/a"],
  ],
  [
    "a deprecated value",
    { items: { anyOf: [{ const: "a", ...OLD }, { type: "string" }] } },
    ["b", "a", "..."],
    ["/1"],
  ],
  [
    "a property that its branch deprecates",
    { items: { oneOf: [kind("x", { a: OLD }), kind("y", { a: {} })] } },
    [
      { kind: "y", a: 1 },
      { kind: "x", a: 1 },
    ],
    ["/1/a"],
  ],
]) {
  test(`${name} gives ${expected.length} warnings`, async () => {
    const found = await warnings(schema, marked("check lamp", value));
    assert.deepEqual(
      found.map(({ pointer }) => pointer),
      expected,
    );
  });
}

test("a missing base hides no key if the schema repeats what it inherits", async () => {
  const undeclared = async (schema) => {
    const project = new TestProject({
      "schemas/lamp.json": { allOf: [{ $ref: "base.json" }], ...schema },
      "README.md": marked("check lamp", { volts: 1 }),
    });
    const { findings } = await project.report(["verify"]);
    return findings.filter(({ code }) => code === "undeclared-property").length;
  };
  assert.equal(await undeclared(listing("label", "notes")), 1);
  assert.equal(await undeclared({ properties: { watts: { type: "number" } } }), 0);
});

test("an undeclared key is shown with the name that was meant", async () => {
  const [{ code, line, column, hint }] = await warnings(
    listing("litAt"),
    marked("check lamp", '{ "lit_at": 1 }'),
  );
  assert.deepEqual([code, line, column, hint], ["undeclared-property", 3, 3, 'Did you mean "litAt"?']);
});

for (const [info, text, place] of [
  ["json", '{\n  "a": 1\n  "b": 2\n}', "4:3"],
  ["json", '{ "a": [1, 2 }', "2:14"],
  ["yaml", "a:\n    b: 1\n  c: 2", "4:1"],
  ["json", '{ "a": 1, /* two */ "b": [...], }'],
  ["json", '{ "a": string, "b"?: 1 | 2 }'],
  ["json", '{ "a": {{ count }} }'],
  ["json", '{\n-  "a": 1\n+  "a": 2\n}'],
  ["json", '{ "a": 1, "a": 2 }'],
  ["json", '{ "a": { "b", "c" } }'],
  ["json", "Error: no such lamp"],
  ["yaml", "a: {{ .Values.a }}"],
  ["yaml", "a: [name] (optional)"],
  ["yaml", "a: *defined-above"],
]) {
  test(`an unbound ${info} fence ${JSON.stringify(text)} is ${place ? "unreadable" : "left alone"}`, async () => {
    const found = await warnings({ type: "object" }, `${fenced(text, info)}\n${marked("check lamp", {})}`);
    assert.deepEqual(
      found.map(({ code, line, column }) => `${code} ${line}:${column}`),
      place ? [`block-unreadable ${place}`] : [],
    );
  });
}

test("the key by which a host picks a plugin is declared, in a block and in a table", async () => {
  const table =
    "<!-- schemark:check lamp partial -->\n| Key | Type |\n|---|---|\n| `platform` | string |\n| `watts` | any |\n| `accessory` | string |\n";
  const project = new TestProject({
    "schemas/lamp.schema.json": { pluginType: "platform", schema: listing("watts") },
    "README.md": `${table}\n${marked("check lamp", { platform: "Lamp", accessory: "Lamp" })}`,
  });
  const { findings } = await project.report(["verify"]);
  assert.deepEqual(
    findings.map(({ message }) => message),
    ['The schema has no property "accessory".', 'The schema does not declare the property "accessory".'],
  );
});
