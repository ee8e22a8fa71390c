import assert from "node:assert/strict";
import { test } from "node:test";
import { fenced, placed, TestProject } from "../../support/project.js";

const LAMP = {
  type: "object",
  properties: {
    dimmerSteps: { type: "integer" },
    fadeSeconds: { type: "number" },
    bulb: { $ref: "#/definitions/bulb" },
  },
  definitions: { bulb: { type: "object", properties: { watts: { type: "integer" } } } },
};
const WRAPPER = { pluginName: "lamp", title: "Lamp", schema: LAMP, layout: ["dimmerSteps"] };

const projectWith = (target, data, schema = WRAPPER) =>
  new TestProject({
    "schemark.config.json": { generated: false },
    "schemas/lamp.schema.json": schema,
    "docs/a.md": `<!-- schemark:check ${target} -->\n${fenced(data)}`,
  });

test("the schema under a file's `schema` key is the file's, and references start at it", async () => {
  const report = await projectWith("lamp", { bulb: { watts: "many" } }).report(["verify"]);
  assert.deepEqual(placed(report), ["data-invalid docs/a.md:5:14"]);
  assert.deepEqual(placed(report, "warning"), []);
});

test("a pointer may start at the wrapped schema or at the top of the file", async () => {
  for (const target of ["lamp#/definitions/bulb", "lamp#/schema/definitions/bulb"])
    assert.deepEqual(await projectWith(target, { watts: "many" }).errors(), ["data-invalid docs/a.md:4:12"]);
});

test("a file whose top constrains something is the schema itself", async () => {
  const project = projectWith("lamp", { dimmerSteps: "many" }, { ...WRAPPER, required: ["room"] });
  assert.deepEqual(await project.errors(), ["data-invalid docs/a.md:3:1"]);
});

test("a wrapped schema gets its types under the file's name", async () => {
  const project = projectWith("lamp", {});
  project.write("schemark.config.json", { generated: "generated" });
  assert.deepEqual(placed(await project.report(["generate"])), []);
  assert.match(project.read("generated/types/lamp.ts"), /interface Lamp \{\s+dimmerSteps\?: number;/);
});

test("adopt finds a wrapper only if it is named as a schema", async () => {
  const project = new TestProject({
    "config.schema.json": WRAPPER,
    "form.json": WRAPPER,
    "README.md": fenced({ dimmerSteps: "many", fadeSeconds: 2, bulb: { watts: 9 } }),
  });
  const report = await project.report(["adopt"]);
  assert.equal(report.summary.schemas, 1);
  assert.deepEqual(placed(report), ["data-invalid README.md:3:18"]);
});
