import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { parse } from "yaml";
import { openProject } from "../../src/project/project.js";
import { parcelSchema } from "../support/parcel.js";
import { TestProject } from "../support/project.js";

const META = "http://json-schema.org/draft-07/schema#";

test("in an empty folder it writes a sample that passes, and a second run changes nothing", async () => {
  const project = new TestProject();
  assert.match((await project.run(["init"])).out, /npm run verify-docs/);
  const report = await project.report(["verify"]);
  assert.deepEqual([report.findings, report.summary.checked], [[], 3]);
  assert.equal(JSON.parse(project.read("package.json")).scripts["verify-docs"], "schemark verify");
  const before = project.snapshot();
  assert.equal((await project.run(["init"])).exit, 0);
  assert.deepEqual(project.snapshot(), before);
});

test("it finds schemas by their content and docs wherever they lie", async () => {
  const project = new TestProject({
    ".gitignore": "out/\n",
    "api/v1/parcel.json": parcelSchema(),
    "api/v1/published/parcel.json": parcelSchema(),
    "api/v1/sample.json": { code: "PX-1", properties: { colour: "red" } },
    "api/label.yaml": "type: object\nproperties:\n  size:\n    type: integer\n",
    "api/openapi.yaml": "swagger: '2.0'\ndefinitions:\n  a:\n    type: string\n",
    "api/half (old).json": `{ "$schema": "${META}", "type": }`,
    "api/blob.json": Buffer.from([0, 1, 2]),
    "out/copy.json": { $schema: META },
    "test/fixtures/bad.json": { $schema: META, type: 5 },
    "tsconfig.json": { $schema: "https://example.com/tsconfig" },
    "README.md": "",
    "CHANGELOG.md": "",
    ".agents/reviewer.md": "",
    "web/.gitignore": "cache\n",
    "web/cache/page.md": "",
    "web/guide/page.mdx": "",
  });
  fs.symlinkSync(project.dir, project.path("web/loop"));
  assert.match((await project.run(["init"])).out, /left out {2}api\/v1\/published\/parcel\.json/);
  const { schemas, docFiles } = openProject({ cwd: project.dir });
  assert.deepEqual(schemas.files, [
    "api/half (old).json",
    "api/label.yaml",
    "api/openapi.yaml",
    "api/v1/parcel.json",
  ]);
  assert.deepEqual(docFiles, [".agents/reviewer.md", "README.md", "web/guide/page.mdx"]);
});

test("it overwrites nothing: scripts, workflow, docs and a folder called generated stay", async () => {
  const manifest =
    '{\r\n\t"scripts": {\r\n\t\t"generate": "protoc"\r\n\t},\r\n\t"devDependencies": { "prettier": "3" }\r\n}';
  const own = {
    ".github/workflows/schemark.yml": "mine",
    "generated/types/parcel.ts": "mine",
    "README.md": "<!-- schemark:example parcel -->\n```json\n{}\n```\n",
  };
  const project = new TestProject({
    ...own,
    "package.json": manifest,
    ".prettierignore": "dist",
    "spec/parcel.json": parcelSchema(),
  });
  await project.run(["init"]);
  for (const [file, text] of Object.entries(own)) assert.equal(project.read(file), text);
  assert.equal(
    project.read("package.json"),
    manifest.replace(
      '"protoc"',
      '"protoc",\r\n\t\t"verify-docs": "schemark verify",\r\n\t\t"generate-docs": "schemark generate"',
    ),
  );
  assert.equal(project.read(".prettierignore"), "dist\nschemark-generated/\n");
  assert.ok(project.has("schemark-generated/types/parcel.ts"));
});

test("the workflows install as the project does, gate on --base and publish on request", async () => {
  const project = new TestProject({ "pnpm-lock.yaml": "" });
  await project.run(["init", "--pages"]);
  const commandsOf = (name) =>
    Object.values(parse(project.read(`.github/workflows/${name}`)).jobs)[0]
      .steps.flatMap(({ run }) => run ?? [])
      .join("\n");
  assert.match(commandsOf("schemark.yml"), /pnpm install[\s\S]*schemark verify --format github --base /);
  assert.match(commandsOf("schemark-pages.yml"), /schemark site/);
});

test("it takes no look-alike for a schema, and no history for a doc", async () => {
  const project = new TestProject({
    "spec/parcel.json": parcelSchema(),
    "spec/code.schema.json": { type: "string", pattern: "^PX" },
    "spec/typo.json": { $schema: META, type: "text" },
    "spec/ancient.json": { $schema: "http://json-schema.org/draft-03/schema#", type: "object" },
    "spec/sample.json": { $schema: META, type: "Express", sender: "Ada", weight: 2, town: "Graz" },
    "data/avro.schema.json": { type: "record", name: "Parcel", fields: [] },
    "data/table.schema.json": { fields: [{ name: "code", type: "string" }] },
    "data/columns.schema.json": [{ name: "code", type: "STRING" }],
    "data/mapping.json": { properties: { code: { type: "keyword" }, note: { type: "text" } } },
    "README.md": "",
    "CHANGELOG-1.x.md": "",
    "RELEASE_NOTES.md": "",
    ".changeset/quick-fox.md": "",
    "docs/blog/launch.md": "",
  });
  assert.match((await project.run(["init"])).out, /left out {2}spec\/ancient\.json \(its draft is older/);
  const { schemas, docFiles } = openProject({ cwd: project.dir });
  assert.deepEqual(schemas.files, ["spec/code.schema.json", "spec/parcel.json", "spec/typo.json"]);
  assert.deepEqual(docFiles, ["README.md"]);
});

test("it maps the addresses of the repository's own files, and guesses at no other", async () => {
  const addresses = [
    "https://example.com/post/main/spec/label.json#/definitions/size",
    "https://geo.example/v2/Point.json",
    "https://geo.example/v3/Point.json",
    "https://other.example/schema.json",
  ];
  const project = new TestProject({
    "spec/parcel.json": { $schema: META, allOf: addresses.map(($ref) => ({ $ref })) },
    "spec/label.json": { $schema: META, definitions: { size: { type: "integer" } } },
    "spec/schema.json": { $schema: META, type: "object" },
    "samples/v3/Point.json": { x: 1, y: 2 },
    "vendor/Point.json": { $schema: META, $id: addresses[1], type: "object" },
  });
  assert.match((await project.run(["init"])).out, /mapped {4}https:\/\/geo\.example\/v2\/ to vendor\//);
  assert.deepEqual(JSON.parse(project.read("schemark.config.json")).refs, {
    "https://example.com/post/main/spec/": "spec",
    "https://geo.example/v2/": "vendor",
  });
  const { findings } = await project.report(["verify"]);
  assert.deepEqual(
    findings.filter(({ code }) => code === "ref-unresolved").map(({ pointer }) => pointer),
    ["/allOf/2/$ref", "/allOf/3/$ref"],
  );
});

test("it finds docs that end in .markdown, and says why it leaves out one that it cannot read", async () => {
  const project = new TestProject({
    "spec/parcel.json": parcelSchema(),
    "manual/start.markdown": "",
    "manual/café.md": Buffer.from("café", "latin1"),
  });
  assert.match((await project.run(["init"])).out, /left out {2}manual\/café\.md \(.*UTF-8/);
  assert.deepEqual(openProject({ cwd: project.dir }).docFiles, ["manual/start.markdown"]);
});

test("with no free name for a generated folder, it still leaves a drifted doc alone", async () => {
  const doc = '<!-- schemark:example parcel -->\n```json\n{ "code": "mine" }\n```\n';
  const project = new TestProject({
    ".gitignore": "generated/\nschemark-generated/\nschemark/\n",
    "schemas/parcel.json": parcelSchema(),
    "docs/parcels.md": doc,
  });
  assert.equal((await project.run(["init"])).exit, 0);
  assert.equal(JSON.parse(project.read("schemark.config.json")).generated, false);
  assert.equal(project.read("docs/parcels.md"), doc);
});

test("among docs with no schema it writes nothing, and says what it looked for and passed over", async () => {
  const project = new TestProject({
    "README.md": "",
    "docs/guide.md": "# Guide\n",
    "test/fixtures/parcel.json": parcelSchema(),
  });
  const before = project.snapshot();
  const { exit, err } = await project.run(["init"]);
  assert.equal(exit, 3);
  assert.match(err, /Looked for JSON Schemas.*Passed over test\/fixtures\/parcel\.json.*"schemas": \[/s);
  assert.deepEqual(project.snapshot(), before);
});

test("a new repository with only a README gets the sample, and not its test fixture", async () => {
  const project = new TestProject({ "README.md": "", "test/fixtures/parcel.json": parcelSchema() });
  assert.equal((await project.run(["init"])).exit, 0);
  assert.deepEqual(openProject({ cwd: project.dir }).schemas.files, ["schemas/ticket.schema.json"]);
});

test("a glob does not take in a package's own JSON files where a narrower one finds the same schemas", async () => {
  const schemas = [1, 2, 3, 4, 5].map((number) => [
    `web/public/part${number}.json`,
    { $schema: META, type: "object" },
  ]);
  const project = new TestProject({ ...Object.fromEntries(schemas), "web/package.json": {} });
  await project.run(["init"]);
  assert.deepEqual(JSON.parse(project.read("schemark.config.json")).schemas, ["web/public/**/*.json"]);
});
