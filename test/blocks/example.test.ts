import assert from "node:assert/strict";
import { test } from "node:test";
import {
  DOC,
  depot,
  emptyFence,
  lost,
  marked,
  PARCEL_TEMPLATE,
  parcelSchema,
  SCHEMA,
  sent,
} from "../support/parcel.js";
import { fenced, placed } from "../support/project.js";

test("each differing value is one finding: at the value, the extra key or the object that lacks one", async () => {
  const { code: _, ...withoutCode } = sent;
  const project = depot(marked("example parcel", { ...withoutCode, grams: 750, colour: "red" }));
  const { findings } = await project.report(["verify"]);
  const drift = findings.filter(({ code }) => code === "example-drift");
  assert.deepEqual(
    drift.map(({ line, column, pointer, expected, found, fixable }) => [
      line,
      column,
      pointer,
      expected,
      found,
      fixable,
    ]),
    [
      [3, 1, "", '"PX-7"', undefined, true],
      [6, 12, "/grams", "500", "750", true],
      [13, 3, "/colour", undefined, '"red"', true],
    ],
  );
});

test("pick takes a name or an index, and at takes a part", async () => {
  const project = depot(
    [
      marked("example parcel pick=lost", lost),
      marked("example parcel pick=1", lost),
      marked('example parcel pick="sent" at=/stops/0', "day: 1.0\ntown: Ghent", "YML"),
    ].join("\n"),
  );
  const report = await project.report(["verify"]);
  assert.deepEqual([report.findings, report.summary.checked], [[], 3]);
});

test("integers past 2^53 compare exactly", async () => {
  const project = depot(marked("example big", '{ "id": 9007199254740992 }'), {
    "schemas/big.json": '{ "examples": [{ "id": 9007199254740993 }] }',
  });
  assert.deepEqual(await project.errors(), [`example-drift ${DOC}:3:9`]);
  await project.run(["generate"]);
  assert.equal(project.read(DOC), marked("example big", '{ "id": 9007199254740993 }'));
});

test("a repair keeps the author's layout and comments", async () => {
  const json = (day) =>
    marked(
      "example parcel at=/stops/0",
      `{ "day": ${day}, /* of the trip */\n\t"town": "Ghent" }`,
      'json title="stop"',
    );
  const yaml = (day) =>
    marked("example parcel at=/stops/0", `# first stop\ntown: 'Ghent'   # not Gent\nday: ${day}`, "yaml");
  const project = depot(`${json(4)}\n${yaml(4)}`);
  assert.equal((await project.run(["generate"])).exit, 0);
  assert.equal(project.read(DOC), `${json(1)}\n${yaml(1)}`);
});

test("a block that does not parse is reported there, and rewritten", async () => {
  const project = depot(marked("example parcel", '{ "code": "PX-7" "grams": 500 }'));
  assert.deepEqual(await project.errors(), [`data-syntax ${DOC}:3:18`]);
  await project.run(["generate"]);
  assert.equal(project.read(DOC), marked("example parcel", sent));
});

test("a markdown fence holds the rendered example", async () => {
  const project = depot(emptyFence("example parcel", "markdown"), {
    "templates/parcel.md.hbs": PARCEL_TEMPLATE,
  });
  await project.run(["generate"]);
  assert.match(project.read(DOC), /^\*\*Grams:\*\* 500$/m);
  project.replace(DOC, "500", "501");
  assert.deepEqual(await project.errors(), [`example-drift ${DOC}:7:12`]);
});

test("an example that its template cannot show whole is refused", async () => {
  const schema = {
    type: "object",
    properties: { name: { type: "string" } },
    examples: [{ name: "a", undeclared: 1 }],
  };
  const project = depot(emptyFence("example open", "markdown"), { "schemas/open.json": schema });
  const before = project.snapshot();
  assert.deepEqual(placed(await project.report(["generate"])), [`render-lossy ${DOC}:1:1`]);
  assert.deepEqual(project.snapshot(), before);
});

test("an example that the docs pass over is a warning in the schema", async () => {
  const project = depot(marked("example parcel", sent));
  const report = await project.report(["verify"]);
  const line =
    project
      .read(SCHEMA)
      .split("\n")
      .findIndex((text) => text.includes("PX-9")) - 1;
  assert.deepEqual([report.exit, placed(report, "warning")], [0, [`example-unshown ${SCHEMA}:${line}:5`]]);
  project.write("docs/more.md", fenced(lost));
  assert.deepEqual((await project.report(["verify"])).findings, []);
});

test("a nested example that is invalid becomes an error once a marker uses it", async () => {
  const schema = parcelSchema();
  schema.$defs.stop.examples = [{ town: "Lille", day: 0 }];
  const project = depot(marked("check parcel", sent), { [SCHEMA]: schema });
  const severities = async () =>
    (await project.report(["verify"])).findings.map(({ code, severity }) => `${code} ${severity}`);
  assert.deepEqual(await severities(), ["schema-example-invalid warning"]);
  project.write(DOC, marked("example parcel#/$defs/stop", { town: "Lille", day: 0 }));
  assert.deepEqual(await severities(), ["schema-example-invalid error"]);
});
