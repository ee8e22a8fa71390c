import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { compilerErrors } from "../generators/support.js";
import { crd, object, resource, stream, version } from "../support/crd.js";
import { marked } from "../support/parcel.js";
import { fenced, placed, TestProject } from "../support/project.js";
import { commit } from "./versions/support.js";

const [CRDS, DOC] = ["schemas/crds.yaml", "docs/a.md"];
const SECRET = "apiVersion: v1\nkind: Secret\nstringData: { a: b }";
const [text, count] = [{ type: "string" }, { type: "integer" }];
const SPEC = object(
  { frames: count, queen: text, site: text },
  { required: ["frames", "queen"], "x-kubernetes-validations": [{ rule: "self.frames < 20" }] },
);
const HIVE = crd(
  "Hive",
  version("v1alpha1", SPEC),
  version("v1beta1", SPEC, { served: false }),
  version("v1", SPEC),
);
const SHED = crd("Shed", version("v1", object({ doors: count }, { required: ["doors"] })));
const GOOD = resource("Hive", "{ frames: 9, queen: Ada }");

const farm = (doc, files = {}) => new TestProject({ [CRDS]: stream(HIVE, SHED), [DOC]: doc, ...files });
const yaml = (...documents) => fenced(stream(...documents), "yaml");

for (const [name, [doc, ...errors]] of Object.entries({
  "each document by its own kind": [yaml(GOOD, SECRET, resource("Shed", "{ dors: 1 }")), "data-invalid 14:9"],
  "a version that is not served": [yaml(resource("Hive", "{}", "v1beta1")), "stale-version 2:13"],
  "a rule beside a placeholder": [
    yaml(GOOD.replace("name: a", "name: <name>").replace("9", "30")),
    "rule-failed 5:7",
  ],
  "the items of a List": [
    yaml(
      "apiVersion: v1\nkind: List\nitems:\n- { apiVersion: farm.example.com/v1, kind: Shed,\n  spec: { doors: x } }",
    ),
    "data-invalid 6:18",
  ],
  "no rule on a placeholder": [yaml(GOOD.replace("9", "<frames>"))],
  "a field left empty": [yaml(resource("Hive", "\n  # site: hill"))],
  "keys left out by a spaced ellipsis": [yaml(resource("Hive", "\n  frames: 9\n  . . ."))],
  "bad syntax in another kind": [yaml(GOOD, `${SECRET}\ndata: a: b`)],
  "bad syntax in its own": [yaml(`${GOOD}\nstatus: a: b`), "data-syntax 6:9"],
  "a Helm template": [yaml(GOOD) + yaml(resource("Hive", "\n  frames: {{ .Values.frames }}"))],
  "other kinds under a marker": [
    marked(
      "check Hive partial",
      stream(SECRET, resource("Hive", "{}"), resource("Shed", "{ doors: x }")),
      "yaml",
    ),
    "data-invalid 15:16",
  ],
  "a marker for the wrong kind": [
    marked("check Shed", resource("Hive", "{ doors: 1 }"), "yaml"),
    "data-invalid 4:7",
  ],
})) {
  test(`resources: ${name}`, async () => {
    assert.deepEqual(
      await farm(doc).errors(),
      errors.map((error) => error.replace(" ", ` ${DOC}:`)),
    );
  });
}

test("resources in sample files are checked too", async () => {
  const project = farm(yaml(GOOD), {
    "schemark.config.json": { samples: [{ files: "samples/*.yaml" }] },
    "samples/a.yaml": stream(SECRET, resource("Shed", "{ doors: x }")),
  });
  assert.deepEqual(await project.errors(), ["data-invalid samples/a.yaml:8:16"]);
});

test("a resource is read as kubectl reads it, and an omission is no empty field", async () => {
  const gate = version("v1", object({ locked: { type: "boolean" } }));
  gate.schema.openAPIV3Schema.required = ["spec"];
  const errorsOf = (spec) => farm(yaml(resource("Gate", spec)), { [CRDS]: crd("Gate", gate) }).errors();
  assert.deepEqual(await errorsOf("\n  locked: on"), []);
  assert.deepEqual(await errorsOf('\n  locked: "on"'), [`data-invalid ${DOC}:6:11`]);
  assert.deepEqual(await errorsOf("\n  ..."), []);
  assert.deepEqual(await errorsOf("\n  # nothing yet"), [`data-invalid ${DOC}:2:1`]);
});

test("init takes one copy of each CRD, and the types compile", async () => {
  const project = new TestProject({
    "config/crd/bases/hives.yaml": HIVE,
    "deploy/all.yaml": stream(SECRET, HIVE),
    "chart/templates/hives.yaml": `{{- if .Values.crds }}\n${HIVE}{{- end }}\n`,
    "README.md": yaml(GOOD),
  });
  assert.equal((await project.run(["init"])).exit, 0);
  const { findings, summary } = await project.report(["verify"]);
  assert.deepEqual([findings, summary.schemas, summary.checked], [[], 1, 1]);
  const use = `import type { Hive, HiveV1alpha1 } from "./hives.js";
export const hive: Hive = { kind: "Hive", metadata: { name: "a" }, spec: { frames: 1, queen: "a" } };
// @ts-expect-error
export const old: HiveV1alpha1 = { apiVersion: "farm.example.com/v1" };`;
  const files = { "/hives.ts": project.read("generated/types/hives.ts"), "/use.ts": use };
  assert.deepEqual([...compilerErrors(new Map(Object.entries(files)))], []);
});

test("of two copies of a CRD, init takes the one that lacks no field", async () => {
  const gate = (fields) => crd("Gate", version("v1", object(fields)));
  const project = new TestProject({
    "guide/gate.yaml": gate({ locked: { type: "boolean" } }),
    "deploy/all.yaml": stream(gate({ locked: { type: "boolean" }, bars: { type: "integer" } }), HIVE),
    "README.md": yaml(resource("Gate", "{ bars: 5 }")),
  });
  await project.run(["init"]);
  const { findings, summary } = await project.report(["verify"]);
  assert.deepEqual([findings, summary.checked], [[], 1]);
});

test("adopt marks excerpts, and binds nothing of another kind", async () => {
  const project = farm(
    [
      yaml(GOOD, SECRET),
      `An excerpt:\n\n${yaml(SECRET, resource("Hive", "{ site: hill }"), resource("Shed", "{}"))}`,
      yaml("spec:\n  queen: Ada\n  site: hill"),
      `The controller of each Hive:\n\n${yaml("spec:\n  containers:\n    - args: [a]")}`,
      yaml(GOOD.replace("farm.", "other.")),
      `The Hive daemon's own file:\n\n${yaml("frames: many\nqueen: Ada\nsite: hill")}`,
    ].join("\n"),
  );
  assert.deepEqual(placed(await project.report(["adopt", "--write"])), []);
  assert.deepEqual(project.read(DOC).match(/check .*(?= -->)/g), [
    "check Hive partial",
    "check Hive partial",
  ]);
});

test("the gate fails a breaking edit to a served version, unless it is an alpha", async () => {
  const project = farm(yaml(GOOD));
  commit(project);
  const gate = async (...crds) => {
    project.write(CRDS, stream(...crds));
    const { findings } = await project.report(["verify", "--base", "HEAD"]);
    return findings.map(({ severity, message }) => `${severity} ${message.split(" ")[0]}`);
  };
  assert.deepEqual(await gate(HIVE.replaceAll("site:", "place:"), SHED), [
    "note Hive@v1alpha1",
    "error Hive@v1",
  ]);
  assert.deepEqual(await gate(HIVE.replaceAll("< 20", "< 10"), SHED), [
    "note Hive@v1alpha1",
    "error Hive@v1",
  ]);
  assert.deepEqual(await gate(HIVE.replaceAll(/^( +)site:/gm, "$1tag: { type: string }\n$&"), SHED), []);
  assert.deepEqual(await gate(HIVE, SHED.replace("served: true", "served: false")), ["error Shed@v1"]);
  assert.deepEqual(await gate(HIVE), ["error Shed@v1"]);
  assert.deepEqual(await gate(HIVE, SHED.replace("group: farm", "group: yard")), ["error Shed@v1"]);
  project.write("schemas/sheds.yaml", SHED);
  assert.deepEqual(await gate(HIVE), []);
  project.write("schemas/sheds.yaml", SHED.replace("integer", "string"));
  assert.deepEqual(await gate(HIVE), ["error Shed@v1"]);
  fs.rmSync(project.path("schemas/sheds.yaml"));

  const { exit, err } = await project.run(["bump", "Hive"]);
  assert.deepEqual([exit, /makes no CRD versions/.test(err)], [3, true]);
});

test("a CRD whose versions cannot be read is reported as malformed, and not as retired", async () => {
  const project = new TestProject({ [CRDS]: HIVE, [DOC]: marked("check Hive partial", {}) });
  commit(project);
  project.replace(CRDS, "versions:", "versions: 7\n  others:");
  const { findings } = await project.report(["verify", "--base", "HEAD"]);
  const codes = findings.filter(({ file }) => file === CRDS).map(({ code }) => code);
  assert.deepEqual(codes, ["schema-invalid"]);
});

test("a yaml-language-server line names the schema of its own document", async () => {
  const line = "# yaml-language-server: $schema=../schemas/jar.json";
  const project = new TestProject({
    "schemas/jar.json": object({ grams: count }),
    [DOC]: yaml(`${line}\n---\ngrams: a`, "grams: b", `${line}\ngrams: c`),
  });
  assert.deepEqual(await project.errors(), [`data-invalid ${DOC}:4:8`, `data-invalid ${DOC}:9:8`]);
});

test("ids that differ only in their fragment are several schemas, with one warning", async () => {
  const id = (name) => `https://example.com/jars.json#${name}`;
  const project = new TestProject({
    "schemas/a.json": { $id: id("a"), ...object({ lid: { $ref: id("b") } }) },
    "schemas/b.json": { $id: id("b"), ...count },
    "schemas/c.json": { $id: id("c"), ...text },
    [DOC]: marked("check a", '{ "lid": "x" }') + marked(`check ${id("c")}`, '"x"'),
  });
  const report = await project.report(["verify"]);
  assert.deepEqual(placed(report), [`data-invalid ${DOC}:3:10`]);
  assert.deepEqual(placed(report, "warning"), ["schema-invalid schemas/b.json:2:10"]);
});

test("a CRD's rules run where a plain schema refers into it", async () => {
  const spec = object({ bees: count }, { "x-kubernetes-validations": [{ rule: "self.bees < 9" }] });
  const $ref = "crds.yaml#/spec/versions/0/schema/openAPIV3Schema/properties/spec";
  const project = new TestProject({
    "schemas/crds.yaml": crd("Hive", version("v1", spec)),
    "schemas/yard.json": object({ hives: { items: { $ref } } }),
    "docs/a.md": `<!-- schemark:check yard -->\n${yaml("hives:\n  - bees: 1\n  - bees: 9")}`,
  });
  assert.deepEqual(await project.errors(), ["rule-failed docs/a.md:5:5"]);
});
