import assert from "node:assert/strict";
import { test } from "node:test";
import { versionOf } from "../../../src/schema/version.js";
import { registryOf } from "../../schema/support.js";
import { fenced, TestProject } from "../../support/project.js";
import { assertRefused } from "./support.js";

const CONFIG = { "schemark.config.json": { generated: false, severity: { "example-unshown": "off" } } };
const pinned = (value, rest = {}) => ({
  ...rest,
  required: ["schema"],
  properties: { schema: { const: value } },
});

test('a number in "schema" is a version only if it is dotted, follows the own name, or x-identity says so', () => {
  const cases = [
    ["store.json", pinned("bill/1.2.0"), "1.2.0"],
    ["store.json", pinned("store/v2"), "2"],
    ["work-order.v2.schema.json", pinned("acme.WorkOrder.v2"), "2"],
    ["store/v3/schema.json", pinned("store@3"), "3"],
    ["a.json", pinned("cold-store/v2", { title: "Cold store" }), "2"],
    ["a.json", pinned("store/v2", { $id: "https://example.com/store/v2" }), "2"],
    ["store.json", pinned("stock_2031", { "x-identity": "schema" }), "2031"],
    ["store.json", pinned("stock_2031"), undefined],
    ["store.json", pinned("restore/v2"), undefined],
    ["store.json", pinned("shard-7-eu.west"), undefined],
    ["stock/store.json", { examples: [{ schema: "stock_2031" }] }, undefined],
  ];
  for (const [file, schema, version] of cases)
    assert.equal(versionOf(registryOf({ [file]: schema }).load(file).root), version, JSON.stringify(schema));
});

test("data in an example gives bump no version, and makes no block stale or unlisted", async () => {
  const project = new TestProject({
    ...CONFIG,
    "schemas/store.json": {
      properties: { shelf: { type: "integer" } },
      examples: [{ schema: "stock_2031" }],
    },
    "docs/a.md": fenced({ schema: "stock_2030" }) + fenced({ schema: "stock_2031", shelf: 2 }),
  });
  await assertRefused(project, ["bump", "store", "major"], /has no version to raise/);
  const { findings } = await project.report(["verify"]);
  assert.deepEqual(
    findings.filter(({ code }) => code === "stale-version" || code === "example-unlisted"),
    [],
  );
});

test("a constant that only looks like the schema's version is checked, but is never raised or stale", async () => {
  const doc = fenced({ schema: "shard_1" }) + fenced({ schema: "shard_7" });
  const project = new TestProject({
    ...CONFIG,
    "schemas/store.json": pinned("shard_1", { "x-version": "1", examples: [{ schema: "shard_1" }] }),
    "docs/a.md": doc,
  });
  const { summary } = await project.report(["verify"]);
  assert.deepEqual([summary.errors, summary.checked], [0, 1]);
  assert.equal((await project.report(["bump", "store", "major"])).to, "2");
  assert.deepEqual(
    JSON.parse(project.read("schemas/store.json")),
    pinned("shard_1", { "x-version": "2", examples: [{ schema: "shard_1" }] }),
  );
  assert.equal(project.read("docs/a.md"), doc);
});

test("diff calls a change to such a constant breaking, even when the version changes in step", async () => {
  const verdictOf = async (before, after) => {
    const project = new TestProject({ "a/store.json": before, "b/store.json": after });
    return (await project.report(["diff", "a/store.json", "b/store.json"])).verdict;
  };
  assert.equal(await verdictOf(pinned("shard_1"), pinned("shard_2")), "breaking");
  assert.equal(
    await verdictOf(pinned("shard_1", { "x-version": "1" }), pinned("shard_2", { "x-version": "2" })),
    "breaking",
  );
  assert.equal(await verdictOf(pinned("store_1"), pinned("store_2")), "none");
});
