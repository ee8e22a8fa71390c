import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { booking, railway } from "../support/adoption.js";
import { fenced, placed, pretty, TestProject } from "../support/project.js";

const CONFIG = "schemark.config.json";
const trip = { bookingRef: "B7", passenger: "Lin", fareClass: "first", legs: [] };
const wrong = { ...trip, fareClass: "third" };
const asYaml = "bookingRef: B8\npassenger: Bo\nfareClass: first\nlegs: []\n";
const asToml = 'bookingRef = "B9"\npassenger = "Al"\nfareClass = "first"\nlegs = []\n';

const inFolders = (name, data = trip) =>
  Object.fromEntries(["a", "b", "c"].map((folder) => [`examples/${folder}/${name}`, data]));

async function entriesFor(files) {
  const { sampleSuggestions, findings } = await railway("", files).report(["adopt"]);
  const errors = findings.filter(({ severity, code }) => severity === "error" && code !== "nothing-checked");
  return [
    ...sampleSuggestions.map(({ entry }) => entry),
    ...errors.map(({ code, file }) => `${code} ${file}`),
  ];
}

function table(rows) {
  for (const [name, files, ...expected] of rows)
    test(name, async () => assert.deepEqual(await entriesFor(files), expected));
}

describe("an entry is proposed for", () =>
  table([
    [
      "a failing example among tests, if it lies beside its schema",
      {
        "schemark.config.json": { schemas: ["test/booking.json"] },
        "test/booking.json": booking,
        "test/booking_example.json": wrong,
      },
      { files: "test/booking_example.json", schema: "booking" },
      "data-invalid test/booking_example.json",
    ],
    [
      "a folder in several languages, with its drift",
      { "examples/a.json": wrong, "examples/b.yaml": asYaml, "examples/c.toml": asToml },
      { files: "examples/*.{json,toml,yaml}", schema: "booking" },
      "data-invalid examples/a.json",
    ],
    [
      "a tree of folders",
      { "examples/day/a.json": trip, "examples/night/b.json": trip },
      { files: "examples/**/*.json", schema: "booking" },
    ],
    [
      "many folders but for one stranger",
      { ...inFolders("trip.json"), "examples/a/map.json": { zoom: 3 } },
      { files: ["examples/**/*.json", "!examples/a/map.json"], schema: "booking" },
    ],
    [
      "one name in many folders",
      { ...inFolders("trip.json"), ...inFolders("map.json", { zoom: 3 }) },
      { files: "examples/**/trip.json", schema: "booking" },
    ],
    [
      "a file with comments, if its schema allows them",
      {
        "schemas/booking.json": { ...booking, allowComments: true },
        "examples/a.json": `// A trip\n${pretty(wrong)}`,
      },
      { files: "examples/*.json", schema: "booking" },
      "data-invalid examples/a.json",
    ],
    [
      "a folder that is wrong on purpose, however little its files show",
      { "cases/valid/a.json": trip, "cases/invalid/b.json": { legs: 1 }, "cases/invalid/c.json": "{" },
      { files: "cases/valid/*.json", schema: "booking" },
      { files: "cases/invalid/*.json", schema: "booking", invalid: true },
    ],
    [
      "files that their names tell apart",
      { "demo/a.trip.json": trip, "demo/b.trip.json": trip, "demo/map.json": { zoom: 3 } },
      { files: "demo/*.trip.json", schema: "booking" },
    ],
    [
      "a folder but for one stranger",
      { "samples/a.json": trip, "samples/b.json": trip, "samples/c.json": trip, "samples/index.json": [1] },
      { files: ["samples/*.json", "!samples/index.json"], schema: "booking" },
    ],
    [
      "a broken file among good ones",
      { "examples/a.json": trip, "examples/b.json": pretty(trip).replace(",", "") },
      { files: "examples/*.json", schema: "booking" },
      "data-syntax examples/b.json",
    ],
    [
      "front matter",
      { "trips/a.md": `---\n${asYaml}---\n# A\n`, "trips/b.md": `---\n${asYaml}---\n` },
      { files: "trips/*.md", schema: "booking" },
    ],
    [
      "the variants of a union",
      {
        "examples/a.json": { kind: "Big", wagonCount: 9 },
        "examples/b.json": { kind: "Small", seatCount: 4 },
        "schemas/train.json": {
          oneOf: [{ $ref: "#/$defs/big" }, { $ref: "#/$defs/small" }],
          $defs: {
            big: { properties: { kind: { const: "Big" }, wagonCount: {} } },
            small: { properties: { kind: { const: "Small" }, seatCount: {} } },
          },
        },
      },
      { files: "examples/*.json", schema: "train" },
    ],
    [
      "files that name different schemas",
      {
        "examples/a.json": { $schema: "../schemas/booking.json", ...trip },
        "examples/b.json": { $schema: "../schemas/settings.json", colour: true },
      },
      { files: "examples/*.json" },
    ],
    [
      "a file named after its schema",
      { "settings.yaml": "colour: true\n" },
      { files: "settings.yaml", schema: "settings" },
    ],
  ]));

describe("no entry is proposed for", () =>
  table([
    ["a manifest or a lock file", { "examples/package.json": trip, "examples/package-lock.json": trip }],
    ["a copy of a schema", { "examples/booking.json": { ...booking, $id: "a" }, [CONFIG]: {} }],
    ["test data that fails", { "test/fixtures/a.json": wrong }],
    [
      "a file that names another schema",
      { "examples/a.json": { $schema: "https://example.com/x", ...trip } },
    ],
    ["a file that only holds such data", { "logs/run.json": { startedAt: 1, request: { body: trip } } }],
    ["ordinary front matter", { "docs/a.md": "---\nname: A\nversion: '1'\n---\n" }],
    ["a file that git ignores", { ".gitignore": "out/\n", "out/a.json": trip }],
  ]));

test("--write adds to the config and changes nothing else in it, once", async () => {
  const config =
    '{\n\t// Ours\n\t"generated": false,\n\t"samples": [\n\t\t{ "files": ["old/*", "!old/b.json"], "schema": "booking" }\n\t]\n}\n';
  const files = { [CONFIG]: config, "old/a.json": trip, "old/b.json": trip, "examples/a.json": wrong };
  const project = railway("", files);
  const { written, findings } = await project.report(["adopt", "--write"]);
  assert.deepEqual(written, [CONFIG]);
  assert.equal(
    project.read(CONFIG),
    config.replace(
      '"booking" }',
      '"booking" },\n\t\t{\n\t\t\t"files": "examples/*.json",\n\t\t\t"schema": "booking"\n\t\t}',
    ),
  );
  assert.deepEqual(placed({ findings }), ["data-invalid examples/a.json:4:16"]);
  assert.deepEqual((await project.report(["verify"])).findings, findings);
  assert.deepEqual((await project.report(["adopt", "--write"])).written, []);
});

test("a long report is summed up, and --verbose lists it all", async () => {
  const pages = Array.from({ length: 30 }, (_, index) => [`guide/${index}.md`, fenced(index ? trip : wrong)]);
  const project = new TestProject({
    "spec/booking.json": booking,
    "examples/a.json": trip,
    ...Object.fromEntries(pages),
  });
  const { out } = await project.run(["adopt"]);
  assert.match(
    out,
    /^In the docs .*\n {2}30 blocks {2}booking\n\nSample files\n {2}1 file {2}examples\/\*\.json → booking\n/,
  );
  assert.match(out, /Matched 30 blocks in 30 docs, and 1 sample file\. Nothing was written\./);
  assert.match(out, /adopt --write +inserts the markers and saves the config\n {2}npx schemark baseline /);
  assert.equal((await project.run(["adopt", "--verbose"])).out.match(/schemark:check booking/g).length, 30);
  assert.match(
    (await project.run(["adopt", "--write"])).out,
    /Created schemark\.config\.json\. Added 1 sample file/,
  );
});

test("faults in many sample files crowd out neither the docs' faults nor the screen", async () => {
  const names = Array.from({ length: 25 }, (_, index) => `field${index}`);
  const files = Array.from({ length: 9 }, (_, index) => [`data/${index}.json`, {}]);
  const project = new TestProject({
    [CONFIG]: { generated: false, samples: [{ files: "data/*.json", schema: "form" }] },
    "schemas/form.json": { type: "object", required: names },
    "docs/form.md": `<!-- schemark:check form -->\n${fenced([])}`,
    ...Object.fromEntries(files),
  });
  const { out } = await project.run(["adopt"]);
  assert.match(out, /┌─ docs\/form\.md:3:1\n/);
  assert.match(out, /in 8 more places \(--verbose lists them all\)\n(?:.*┆.*\n){4}.*data\/5\.json:1:1\n\n/);
  assert.match((await project.run(["adopt", "--verbose"])).out, /in 8 more places\n(?:.*┆.*\n){8}\n/);
});

test("a sample of a family is held to the version that its path names", async () => {
  const release = (type) => ({
    properties: { platformName: {}, coachNumber: { type } },
    required: ["coachNumber"],
  });
  const project = new TestProject({
    [CONFIG]: { generated: false, versions: [{ schemas: "schemas/**", in: "path" }] },
    "schemas/v1.0/stop.json": release("string"),
    "schemas/v2.0/stop.json": release("integer"),
    "examples/v1.0/stop.json": { platformName: "B", coachNumber: "3" },
  });
  const { sampleSuggestions, summary } = await project.report(["adopt"]);
  assert.deepEqual([sampleSuggestions.map(({ entry }) => entry.schema), summary.errors], [["stop@1.0"], 0]);
});

describe("a sample is bound though", () =>
  table([
    [
      "it has a blank that fails",
      { "examples/a.json": { ...trip, fareClass: "" } },
      { files: "examples/*.json", schema: "booking" },
      "data-invalid examples/a.json",
    ],
    [
      "it is a form, whose placeholders pass",
      { "examples/a.json": { ...trip, fareClass: "<class>", luggage: { bicycles: "<count>" } } },
      { files: "examples/*.json", schema: "booking", partial: true },
    ],
    [
      "only an `$id` in it tells its schema",
      {
        "schemas/pets.json": { $id: "https://rail.test/pets.json", if: true, then: { required: ["pets"] } },
        "examples/a.json": { uses: ["https://rail.test/pets.json"] },
      },
      { files: "examples/*.json", schema: "pets" },
      "data-invalid examples/a.json",
    ],
  ]));

test("a file has the schema of its namesakes", async () => {
  const full = { maxWorkers: 2, colour: true, queues: { a: { retryDelay: 1, deadLetter: "b" } } };
  const files = { "a/rail.json": full, "b/rail.json": full, "c/rail.json": { colour: false } };
  const { sampleSuggestions } = await railway("", files).report(["adopt"]);
  assert.deepEqual(sampleSuggestions[0].files, Object.keys(files));
});

test("samples may have other extensions, and failing ones of an earlier version are left out", async () => {
  const files = {
    ".railrc": asYaml,
    "trip.toml.example": asToml,
    "examples/1.9/a.geojson": pretty(wrong),
    "examples/1.10/a.geojson": pretty(trip),
  };
  const { sampleSuggestions, coverage } = await railway("", files).report(["adopt"]);
  assert.deepEqual(sampleSuggestions[0].files, [".railrc", "examples/1.10/a.geojson", "trip.toml.example"]);
  assert.equal(coverage.samples, 3);
});

test("a schema that is left out is no sample of a meta-schema", async () => {
  const dialect = "http://json-schema.org/draft-07/schema#";
  const copy = {
    $schema: dialect,
    $id: "https://rail.test/a",
    description: "a",
    allOf: [{}],
    definitions: {},
    minProperties: 1,
  };
  const properties = Object.fromEntries(Object.keys(copy).map((key) => [key, {}]));
  const files = { "schemas/schema.json": { properties }, "schemas/a.json": copy, "site/copies/a.json": copy };
  assert.deepEqual(await entriesFor(files), []);
});
