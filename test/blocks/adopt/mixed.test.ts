import assert from "node:assert/strict";
import { test } from "node:test";
import { adoption, railway } from "../../support/adoption.js";
import { fenced, placed } from "../../support/project.js";

const resource = (kind) => ({
  properties: {
    apiVersion: { const: "rail.example/v2" },
    kind: { const: kind },
    spec: { properties: { trackCount: { type: "integer" }, gaugeName: {} } },
  },
});
const schemas = { "schemas/yard.json": resource("Yard"), "schemas/depot.json": resource("Depot") };
const document = (kind, version, tracks) =>
  `apiVersion: ${version}\nkind: ${kind}\nspec: { trackCount: ${tracks}, gaugeName: wide }`;
const stream = fenced(
  [
    document("Yard", "rail.example/v1", 1),
    document("Secret", "v1", "x"),
    document("Depot", "rail.example/v2", "x"),
    document("Yard", "rail.example/v2", 2),
  ].join("\n---\n"),
  "yaml",
);

test("each document is held to its own kind, and a stranger to none", async () => {
  const project = railway(stream, schemas);
  const report = await project.report(["adopt"]);
  assert.deepEqual(placed(report), ["data-invalid docs/page.md:2:13", "data-invalid docs/page.md:12:21"]);
  await project.run(["adopt", "--write"]);
  assert.equal(
    project.read("docs/page.md"),
    `<!-- schemark:check yard document=1,4 -->\n<!-- schemark:check depot document=3 -->\n${stream}`,
  );
  assert.deepEqual(placed(await project.report(["verify"])), [
    "data-invalid docs/page.md:4:13",
    "data-invalid docs/page.md:14:21",
  ]);
});

test("each part of a block is held to its own schema", async () => {
  const value = {
    trip: { bookingRef: "B7", passenger: "Lin", fareClass: "first", legs: [] },
    warning: { kind: "Slow", trackSection: "A1", speedLimit: -1 },
  };
  assert.deepEqual(await adoption(railway(fenced(value))), [
    "check booking within=/trip",
    "check signals#/definitions/slow within=/warning",
    "data-invalid",
  ]);
});

for (const [name, markers, expected] of [
  ["a document that the block lacks", ["check yard document=5"], "target-unknown docs/page.md:1:35"],
  ["a document 0", ["check yard document=0"], "marker-invalid docs/page.md:1:35"],
  [
    "a marker for the whole above another",
    ["check depot", "check yard document=4"],
    "marker-invalid docs/page.md:1:1",
  ],
])
  test(`${name} is reported`, async () => {
    const doc = markers.map((words) => `<!-- schemark:${words} -->\n`).join("") + stream;
    const { findings } = await railway(doc, schemas).report(["verify"]);
    assert.deepEqual(placed({ findings: findings.filter(({ code }) => code !== "nothing-checked") }), [
      expected,
    ]);
  });
