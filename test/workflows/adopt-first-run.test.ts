import assert from "node:assert/strict";
import { test } from "node:test";
import { booking, sleeper } from "../support/adoption.js";
import { fenced, placed, TestProject } from "../support/project.js";

const CONFIG = "schemark.config.json";
const wrong = { ...sleeper, bookingRef: "B7", passenger: "Lin", fareClass: "third" };
const scattered = (files = {}) =>
  new TestProject({ "spec/booking.json": booking, "manual/trips.md": fenced(wrong), ...files });

test("with no config it finds schemas and docs anywhere, and writes nothing", async () => {
  const project = scattered();
  const before = project.snapshot();
  assert.deepEqual(placed(await project.report(["adopt"])), ["data-invalid manual/trips.md:5:16"]);
  assert.deepEqual(project.snapshot(), before);
});

test("--write leaves a config with which verify finds the same, and no generated folder is owed", async () => {
  const project = scattered();
  const { written, findings } = await project.report(["adopt", "--write"]);
  assert.deepEqual(written, [CONFIG, "manual/trips.md"]);
  assert.deepEqual((await project.report(["verify"])).findings, findings);
  assert.equal(JSON.parse(project.read(CONFIG)).generated, false);
  assert.deepEqual((await project.report(["adopt", "--write"])).written, []);
});

test("the first config keeps what verify checked without one", async () => {
  const post = `<!-- schemark:check stop -->\n${fenced({ platform: 1 })}`;
  const project = scattered({ "schemas/stop.json": { maxProperties: 0 }, "docs/blog/post.md": post });
  await project.run(["adopt", "--write"]);
  assert.deepEqual(placed(await project.report(["verify"])), [
    "data-invalid docs/blog/post.md:3:1",
    "data-invalid manual/trips.md:6:16",
  ]);
});

test("no config is written when there is nothing to check", async () => {
  const project = scattered({ "manual/trips.md": "# Trips\n" });
  assert.deepEqual((await project.report(["adopt", "--write"])).written, []);
});

test("the docs of an earlier version are left out, unless that version has a schema", async () => {
  const folders = ["manual/v1alpha1", "manual/v1beta1", "manual/v1", "site/versioned_docs/version-0.9"];
  const project = scattered({
    ...Object.fromEntries(folders.map((folder) => [`${folder}/trips.md`, fenced(wrong)])),
    "spec/v1beta1/stop.json": { type: "object", properties: { platform: { type: "integer" } } },
  });
  assert.deepEqual(placed(await project.report(["adopt"])), [
    "data-invalid manual/trips.md:5:16",
    "data-invalid manual/v1/trips.md:5:16",
    "data-invalid manual/v1beta1/trips.md:5:16",
  ]);
});

test("a link to a file of the repository is followed, whatever that file's $id", async () => {
  const link = { $ref: "https://git.example/rail/raw/main/spec/fare.json" };
  const project = scattered({
    "spec/booking.json": { ...booking, properties: { ...booking.properties, fareClass: link } },
    "spec/fare.json": {
      $schema: "https://json-schema.org/draft/2020-12/schema",
      $id: "https://rail.example/fare",
      enum: ["standard"],
    },
  });
  assert.deepEqual(placed(await project.report(["adopt"])), ["data-invalid manual/trips.md:5:16"]);
});

test("schemas beside examples under test/ count when there are no others, and fixtures never do", async () => {
  const inFolder = (folder, sibling = "night_example.json") =>
    new TestProject({
      [`${folder}/booking.json`]: booking,
      [`${folder}/${sibling}`]: {},
      "manual/trips.md": fenced(wrong),
    });
  assert.deepEqual(placed(await inFolder("test").report(["adopt"])), ["data-invalid manual/trips.md:5:16"]);
  assert.match((await inFolder("test/fixtures").run(["adopt"])).err, /Found no schema/);
  assert.match((await inFolder("test", "input.json").run(["init"])).err, /Found no schema/);
});

test("a schema may have the extension .schema, which other formats have too", async () => {
  const project = new TestProject({
    "spec/booking.schema": JSON.stringify(booking),
    "db/tables.schema": "CREATE TABLE properties (id int);",
    "manual/trips.md": fenced(wrong),
  });
  assert.deepEqual(placed(await project.report(["adopt"])), ["data-invalid manual/trips.md:5:16"]);
});
