import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { adoption } from "../../support/adoption.js";
import { fenced, TestProject } from "../../support/project.js";
import { checked, findingsOf, loom } from "../tables/support.js";

const text = { type: "string" };
const count = { type: "integer" };
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const samplesOf = async (files) => {
  const { sampleSuggestions, findings } = await new TestProject(files).report(["adopt"]);
  return [
    ...sampleSuggestions.map(({ entry }) => entry.schema),
    ...findings.filter(({ code }) => code === "data-invalid").map(({ file }) => file),
  ];
};

describe("a $ref that leads nowhere", () => {
  const dead = { $ref: "missing.json" };
  const schema = object({ yarnLot: dead, threadCount: count, weaverName: text });
  const cloth = { yarnLot: "a7", threadCount: "many", weaverName: "Ida" };
  const faultsIn = (own, data, words = "loom") => findingsOf(loom(checked(words, fenced(data)), own));

  test("leaves the rest of a block checked", async () => {
    const [fault, ...others] = await faultsIn(schema, cloth);
    assert.match(fault, /^6:18 \["many"\]/);
    assert.deepEqual(others, []);
  });

  test("leaves the rest of a sample checked", async () => {
    const files = { "schemas/loom.json": schema, "examples/loom/a.json": cloth };
    assert.deepEqual(await samplesOf(files), ["loom", "examples/loom/a.json"]);
  });

  test("raises nothing that depends on it", async () => {
    for (const own of [
      { not: dead },
      { oneOf: [dead, { type: "array" }] },
      { if: dead, else: false },
      { allOf: [dead], unevaluatedProperties: false },
    ])
      assert.deepEqual(await faultsIn(own, cloth), []);
    assert.deepEqual(await faultsIn(schema, cloth, "loom invalid"), []);
  });
});

describe("a block that another version knows better", () => {
  const older = object({ threadCount: count, weaverName: text, shuttleSpeed: count });
  const newer = object({ ...older.properties, dyeBath: text });
  const block = fenced({ threadCount: 1, weaverName: "Ida", shuttleSpeed: 2, dyeBath: "woad" });
  const markersIn = async (files) => (await adoption(new TestProject(files))).join();

  test("keeps to the version of its folder", async () => {
    const files = { "schemas/1.2.0/loom.json": older, "schemas/1.2.3/loom.json": newer };
    assert.match(await markersIn({ ...files, "docs/1.2.0/page.md": block }), /^check \S*1\.2\.0\S*$/);
  });

  test("keeps to the current schema beside a folder of versions", async () => {
    const files = { "schemas/loom.json": older, "schemas/versions/1.0.0/loom.json": newer };
    assert.match(await markersIn({ ...files, "docs/page.md": block }), /^check \D*$/);
  });
});

test("a failing block is left alone if another schema fits as well", async () => {
  const shared = { threadCount: count, weaverName: text, shuttleSpeed: count };
  const files = {
    "schemas/loom.json": object({ ...shared, dyeBath: text }),
    "docs/page.md": fenced({ threadCount: "x", weaverName: "Ida", shuttleSpeed: 2 }),
  };
  assert.deepEqual(await adoption(new TestProject(files)), ["check loom", "data-invalid"]);
  const rival = { "schemas/mill.json": object({ ...shared, threadCount: { type: "boolean" }, race: text }) };
  assert.deepEqual(await adoption(new TestProject({ ...files, ...rival })), []);
});

test("a block with a section at the wrong depth is held to the whole schema", async () => {
  const heddle = object({ eyeSize: count, wireGauge: count, shaftNumber: count, liftOrder: count });
  const frame = object({ harness: object({ heddle }) }, { additionalProperties: false });
  const block = {
    frame: { harness: {}, heddle: { eyeSize: 1, wireGauge: 2, shaftNumber: 3, liftOrder: 4 } },
  };
  const project = loom(fenced({ owner: "Ida", ...block }), object({ owner: text, frame }));
  assert.deepEqual(await adoption(project), ["check loom", "data-invalid"]);
});

test("a sample with typed definitions of its own is not taken for a schema", async () => {
  const sections = {
    threadCount: count,
    weaverName: text,
    shuttleSpeed: count,
    dyeBath: text,
    warpBeamWidth: count,
  };
  const yarn = { type: "string", description: "Wool.", format: "skein", title: "Yarn" };
  const files = {
    "schemark.config.json": { schemas: ["schemas/*.json"] },
    "schemas/loom.json": object({ ...sections, definitions: { type: "object" } }),
    "examples/a.json": {
      threadCount: "x",
      weaverName: "Ida",
      shuttleSpeed: 2,
      dyeBath: "woad",
      warpBeamWidth: 3,
      definitions: { warp: yarn, weft: yarn },
    },
  };
  assert.deepEqual(await samplesOf(files), ["loom", "examples/a.json"]);
});

test("the one required row without REQUIRED says optional", async () => {
  const schema = object({ warp: count, weft: count, reed: count }, { required: ["warp", "weft", "reed"] });
  const faultsWith = (weft, reed) => {
    const rows = `| \`warp\` | REQUIRED. Ends. |\n| \`weft\` | ${weft} |\n| \`reed\` | ${reed} |\n`;
    return findingsOf(loom(checked("loom", `| Field | Description |\n|---|---|\n${rows}`), schema));
  };
  assert.deepEqual(await faultsWith("REQUIRED. Picks.", "Dents."), [
    '7:4 [reed] "reed" is required, but the doc says that it is optional.',
  ]);
  assert.deepEqual(await faultsWith("Picks.", "Dents."), []);
  assert.deepEqual(await faultsWith("REQUIRED. Picks.", "Dents, which must be given."), []);
});

test("files whose names differ in a bare number are different schemas, not versions of one", async () => {
  const common = { yarnLot: text, weaverName: text, loomNumber: count };
  const rows = [...Object.keys(common), "threadCount"].map((name) => `| \`${name}\` | |\n`).join("");
  const project = new TestProject({
    "schemas/form-39.json": object({ ...common, threadCount: count }),
    "schemas/form-40.json": object({ ...common, dyeColour: text }),
    "docs/forms.md": `| Field | Notes |\n|---|---|\n${rows}`,
  });
  assert.deepEqual(await adoption(project), ["check form-39"]);
});
