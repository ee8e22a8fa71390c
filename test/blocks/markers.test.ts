import assert from "node:assert/strict";
import { test } from "node:test";
import { DOC, depot, emptyRegion, marked, sent } from "../support/parcel.js";
import { fenced } from "../support/project.js";

for (const [marker, expected, hint, info] of [
  ["example", "marker-invalid 1:15", /example TARGET \[pick=INDEX\|NAME\] \[at=POINTER\]/],
  ["example parcel pik=0", "marker-invalid 1:30", /"pick"/],
  ["example parcel pick", "marker-invalid 1:30", /pick=/],
  ["example parcel pick=0 pick=1", "marker-invalid 1:37", /Keep one/],
  ["example parcel at=stops", "marker-invalid 1:33", /at=POINTER/],
  ["example parcel at=/stops", "marker-invalid 1:33", /Remove `at`/, "markdown"],
  ["example parcel", "marker-invalid 2:1", /json, jsonc, yaml or markdown/, "sh"],
  ["check parcel partial=yes", "marker-invalid 1:36", /\[partial\]/],
  ["ignore parcel", "marker-invalid 1:22", /schemark:ignore/],
  ["example parcle", "target-unknown 1:23", /"parcel"/],
  ["example parcel#/$defs/stop", "target-unknown 1:23", /Add an `examples`/],
  ["check parcel#/properties", "target-unknown 1:21", /#\/properties\/NAME/],
  ["check parcel#/examples/0", "target-unknown 1:21", /#\/properties\/NAME/],
  ["check parcel#/title", "target-unknown 1:21", /#\/properties\/NAME/],
  ["example parcel pick=lots", "target-unknown 1:35", /"lost"/],
  ["example parcel at=/nowhere", "target-unknown 1:33", /Point `at`/],
  ["template parcel variant=short", "target-unknown 1:39", /has none/, "markdown"],
  ["check parcel within=/data", "target-unknown 1:35", /Point `within`/],
  ["check gsd-checkpoint", "target-unknown 1:21", /builtin:gsd-checkpoint/],
]) {
  test(`"${marker}" over ${info ?? "json"} is ${expected}, and nothing is written`, async () => {
    const project = depot(marked(marker, sent, info));
    const before = project.snapshot();
    const { findings, exit } = await project.report(["generate"]);
    const errors = findings.filter(({ severity }) => severity === "error");
    assert.deepEqual(
      [exit, errors.map(({ code, line, column }) => `${code} ${line}:${column}`)],
      [1, [expected]],
    );
    assert.match(errors[0].hint, hint);
    assert.deepEqual(project.snapshot(), before);
  });
}

test("include needs its template, and only from the templates folder", async () => {
  const project = depot(
    [emptyRegion("include parcel"), emptyRegion("include parcel template=../secret.hbs")].join("\n"),
    { "secret.hbs": "hidden" },
  );
  assert.deepEqual(await project.errors(), [`marker-invalid ${DOC}:1:15`, `target-unknown ${DOC}:4:39`]);
});

test("a short name that fits two files lists both, and a path or $id tells them apart", async () => {
  const project = depot(marked("check parcel", sent), { "schemas/old/parcel.json": {} });
  const [finding] = (await project.report(["verify"])).findings;
  assert.match(finding.message, /schemas\/old\/parcel\.json and schemas\/parcel\.schema\.json/);
  project.write(
    DOC,
    [
      marked("check schemas/parcel.schema.json", sent),
      marked("check https://example.com/parcel/2.1.0", sent),
    ].join("\n"),
  );
  assert.equal((await project.report(["verify"])).summary.checked, 2);
});

test("ignore lets anything stand, and counts as neither checked nor unchecked", async () => {
  const project = depot([marked("ignore", { ...sent, grams: "heavy" }), fenced(sent)].join("\n"));
  const { summary } = await project.report(["verify"]);
  assert.deepEqual([summary.checked, summary.unchecked, summary.errors], [1, 0, 0]);
});

test("a marker on a schema that does not parse adds nothing to that schema's finding", async () => {
  const project = depot(marked("example broken", {}), {
    "schemas/broken.json": '{\n  "type": "object",,\n}',
  });
  for (const args of [[], [DOC]])
    assert.deepEqual(await project.errors(...args), ["schema-invalid schemas/broken.json:2:20"]);
});
