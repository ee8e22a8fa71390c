import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { adoption } from "../../support/adoption.js";
import { fenced, TestProject } from "../../support/project.js";

const text = { type: "string" };
const closed = (properties) => ({ type: "object", additionalProperties: false, properties });
const kiln = closed({
  name: text,
  version: text,
  glazeName: text,
  firing: closed({ peakHeat: { type: "integer" }, soakTime: text, fuel: text }),
  output: closed({ logFile: text, chartStyle: text }),
});
const usual = [
  fenced({ firing: { peakHeat: 1200, soakTime: "1h" }, output: { logFile: "a.log" } }),
  fenced({ firing: { peakHeat: 900, fuel: "gas" }, output: { chartStyle: "line" } }),
].join("\n");

const besideUsual = async (doc, file = "docs/usual.md") => {
  const files = { "schemas/kiln.json": kiln, "docs/usual.md": usual };
  files[file] = `${files[file] ?? ""}\n${doc}`;
  return (await adoption(new TestProject(files))).slice(2);
};

describe("the other blocks show the schema of", () => {
  for (const [name, value, file] of [
    ["a section whose only key is stale", { firing: { topTemperature: 1200 } }],
    ["such a section on another page", { output: { journal: "a.log" } }, "docs/z.md"],
    ["a section under an old name", { burn: { peakHeat: 1200, soakTime: "1h" } }],
    ["a key in another style", { glaze_name: "ash" }],
    ["one key with the wrong type", { glazeName: ["ash"] }],
  ])
    test(name, async () =>
      assert.deepEqual(await besideUsual(fenced(value), file), ["check kiln", "data-invalid"]),
    );
});

describe("the other blocks say nothing of", () => {
  for (const [name, value] of [
    ["common keys beside a strange one", { name: "a", version: "1", publisher: "b" }],
    ["a section of strange keys", { output: { path: "a", filename: "b", clean: true } }],
    ["a block with no known key", { shelfCount: 3 }],
  ])
    test(name, async () => assert.deepEqual(await besideUsual(fenced(value)), []));

  test("a wrapper with a common name", async () =>
    assert.deepEqual(await besideUsual(fenced({ data: { peakHeat: 1200, soakTime: "1h" } })), [
      "check kiln#/properties/firing within=/data",
    ]));
});

test("options beside a plugin's name are its own, whatever is around them", async () => {
  const use = (options, more = {}) => fenced({ ...more, use: { plugin: "kiln", options } });
  const good = { glazeName: "ash", firing: { peakHeat: 900 } };
  const doc = [use(good), use(good, { mode: "a" }), use({ oldKey: 1 }, { mode: "b" })].join("\n");
  const found = await adoption(new TestProject({ "schemas/kiln.json": kiln, "README.md": doc }));
  assert.deepEqual(found, [...Array(3).fill("check kiln within=/use/options"), "data-invalid"]);
});

test("members in a script may end in a semicolon", async () =>
  assert.deepEqual(await besideUsual(fenced('firing: { peakHeat: "high", soakTime: "1h" };', "js")), [
    "check kiln",
    "data-invalid",
  ]));

describe("a resource", () => {
  const spec = { type: "object", properties: kiln.properties.firing.properties };
  const schema = { openAPIV3Schema: { type: "object", properties: { spec } } };
  const crd = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    spec: {
      group: "kilns.pottery.test",
      names: { kind: "Kiln", plural: "kilns" },
      versions: [{ name: "v1", served: true, storage: true, schema }],
    },
  };
  const found = (apiVersion, kind, fields = { peakHeat: 900, soakTime: "1h" }) =>
    adoption(
      new TestProject({ "schemas/crd.json": crd, "README.md": fenced({ apiVersion, kind, spec: fields }) }),
    );

  for (const [apiVersion, kind] of [
    ["v1", "Kiln"],
    ["pottery.test/v1", "Kiln"],
    ["kilns.pottery.example/v1", "Kiln"],
    ["kilns.pottery.test/v1", "Kilns"],
  ])
    test(`${apiVersion} ${kind} is a slip`, async () =>
      assert.deepEqual(await found(apiVersion, kind), ["check Kiln", "data-invalid"]));

  test("with no kind is held to the version under which its page is filed", async () => {
    const properties = { spec: { type: "object", properties: { ...spec.properties, damper: text } } };
    const old = {
      name: "v1beta1",
      served: true,
      storage: false,
      schema: { openAPIV3Schema: { type: "object", properties } },
    };
    const project = new TestProject({
      "schemas/crd.json": { ...crd, spec: { ...crd.spec, versions: [old, ...crd.spec.versions] } },
      "docs/v1beta1/kilns.md": fenced({
        spec: { peakHeat: 900, soakTime: "1h", fuel: "gas", damper: "shut" },
      }),
    });
    assert.deepEqual(await adoption(project), ["check Kiln@v1beta1"]);
  });

  test("of another project, or with other fields, is left alone", async () => {
    assert.deepEqual(await found("bricks.example.org/v1", "Kiln"), []);
    assert.deepEqual(await found("v1", "Kiln", { chimneys: 2 }), []);
  });
});

test("Helm values that override the chart's are partial, and a Service's ports are none of them", async () => {
  const port = closed({ targetPort: {}, nodePort: {}, appProtocol: {} });
  const ports = [{ targetPort: 1, nodePort: 2, appProtocol: "h2" }];
  const project = new TestProject({
    "chart/values.schema.json": {
      properties: { ...kiln.properties, ports: { items: port } },
      required: ["firing", "glazeName"],
    },
    "chart/values-hot.yaml":
      "firing: { peakHeat: 1300, soakTime: 2h }\noutput: { logFile: a, chartStyle: b }\n",
    "README.md": fenced({ apiVersion: "v1", kind: "Service", spec: { ports } }),
  });
  const { suggestions, sampleSuggestions, findings } = await project.report(["adopt"]);
  assert.deepEqual([suggestions, findings], [[], []]);
  assert.equal(sampleSuggestions[0].entry.partial, true);
});

test("a tag of several words finds its schema, though half of the keys are stale", async () => {
  const event = closed({ type: { const: "kiln.fired" }, id: text, name: text });
  const doc = fenced('send({ type: "kiln.fired", id: "a", kilnLabel: "b" });', "js");
  const project = new TestProject({ "schemas/event.json": { anyOf: [event] }, "README.md": doc });
  assert.deepEqual(await adoption(project), ["check event", "data-invalid"]);
});
