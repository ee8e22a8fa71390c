import assert from "node:assert/strict";
import { test } from "node:test";
import { marked } from "../../support/parcel.js";
import { fenced, placed, pretty, TestProject } from "../../support/project.js";
import { CONFIG, DOC, FIRING, gate, kiln, requireFuel, versioned } from "./kiln.js";
import { assertRefused, commit, committed } from "./support.js";

const [KILN, POT] = ["schemas/kiln.json", "schemas/pot.json"];
const every = (place, more = {}) => [{ schemas: "schemas/*.json", in: place, ...more }];
const address = (name, version = "1.2.0") => `https://example.com/v${version}/${name}.json`;

function specification(version = "1.2.0") {
  const data = { spec: version, tool: { spec: version }, ...FIRING };
  const properties = { spec: { const: version }, tool: {}, pot: { $ref: address("pot", version) } };
  return versioned(
    every("$id", { shared: true }),
    {
      [KILN]: kiln(properties, { $id: address("kiln", version) }),
      [POT]: { $id: address("pot", version), type: "string" },
      [DOC]: marked("check kiln", data),
      "samples/a.toml": `spec = "${version}" # as released\nheat = 1\nfuel = "gas"\n`,
    },
    { samples: [{ files: "samples/*", schema: "kiln" }] },
  );
}

test("a shared version is reported once, and its worst change sets the level for all", async () => {
  const project = specification();
  project.replace(POT, '"string"', '"string", "maxLength": 3');
  assert.deepEqual(await gate(project), [`error version-not-bumped ${KILN}`]);
  const { to, others } = await project.report(["bump", "pot"]);
  assert.deepEqual([to, others], ["2.0.0", ["kiln"]]);
  assert.equal(
    project.read(DOC),
    marked("check kiln", { spec: "2.0.0", tool: { spec: "1.2.0" }, ...FIRING }),
  );
  assert.match(project.read("samples/a.toml"), /^spec = "2\.0\.0" # as released\n/);
  assert.deepEqual(await gate(project), []);
});

test("a bump of a specification that was killed between two schemas is finished by the next", async () => {
  for (const unwritten of [KILN, POT]) {
    const project = specification();
    requireFuel(project, KILN);
    const before = project.read(unwritten);
    await project.run(["bump", "kiln"]);
    const finished = [KILN, POT].map((file) => project.read(file));
    project.write(unwritten, before);
    assert.ok((await gate(project)).includes(`error stale-version ${unwritten}`));
    assert.equal((await project.report(["bump", "kiln"])).to, "2.0.0");
    assert.deepEqual([project.read(KILN), project.read(POT)], finished);
  }
});

test("an unchanged pre-release may break, and its release carries into the data", async () => {
  const project = specification("2.0.0-rc.1");
  requireFuel(project, KILN);
  assert.deepEqual(await gate(project), [`note version-unchecked ${KILN}`]);
  await project.run(["bump", "kiln", "2.0.0"]);
  assert.match(project.read("samples/a.toml"), /"2\.0\.0"/);
  assert.deepEqual(await gate(project), []);
});

test("with no config, only a whole x.y.z in the $id is a version", async () => {
  const project = versioned([], {
    [KILN]: kiln({}, { $id: address("kiln") }),
    [POT]: kiln({}, { $id: "https://10.0.1/v1.2/pot.json" }),
  });
  for (const file of [KILN, POT]) requireFuel(project, file);
  assert.deepEqual(await gate(project), [
    `error version-not-bumped ${KILN}`,
    `warning breaking-change ${POT}`,
  ]);
  const { findings } = await project.report(["verify", "--base", "HEAD"]);
  assert.match(findings[1].message, /Only the new schema refuses \{"heat":/);
});

const TYPE = "/properties/meta/properties/type/enum";
const fired = (version) => ({ meta: { type: `pots.s3.${version}` }, ...FIRING });
const event = kiln(
  { meta: { properties: { type: { enum: ["pots.s3.1.2.0"], default: "pots.s3.1.2.0" } } } },
  { $id: address("kiln") },
);

test("a constant that ends with the version is an identity, at any depth", async () => {
  const project = new TestProject({
    [CONFIG]: { versions: every(TYPE) },
    [KILN]: event,
    [DOC]: fenced(fired("1.1.0")) + fenced({ ...fired("1.2.0"), heat: "hot" }),
  });
  assert.deepEqual(await project.errors(), [`stale-version ${DOC}:4:13`, `data-invalid ${DOC}:15:11`]);
});

test("bump changes only the documents that a marker picks", async () => {
  const doc = (version) =>
    `<!-- schemark:check kiln document=1 -->\n${marked("check pot document=2", `version: ${version}\n---\nversion: 1.2.0`, "yaml")}`;
  const project = versioned([{ schemas: KILN, in: "/properties/version/const" }], {
    [KILN]: { properties: { version: { const: "1.2.0" } } },
    [POT]: { properties: { version: { type: "string" } } },
    [DOC]: doc("1.2.0"),
  });
  assert.equal((await project.report(["bump", "kiln", "minor"])).exit, 0);
  assert.equal(project.read(DOC), doc("1.3.0"));
});

test("bump carries it into fences, code, tables and samples, and not into the specification's $id", async () => {
  const doc = (version) =>
    [
      fenced(fired(version)),
      marked("check kiln", `send({ meta: { type: 'pots.s3.${version}' }, heat, fuel });`, "js"),
      marked("check kiln", `curl -d '${JSON.stringify(fired(version))}' localhost`, "sh"),
      "<!-- schemark:check kiln#/properties/meta -->\n",
      `| Field | Default | Notes |\n| --- | --- | --- |\n| \`type\` | \`pots.s3.${version}\` | Since 1.2.0 |\n`,
    ].join("\n");
  const project = versioned(
    [{ schemas: KILN, in: TYPE }],
    {
      [KILN]: event,
      [POT]: { $id: address("pot"), type: "string" },
      [DOC]: doc("1.2.0"),
      "samples/a.json": fired("1.2.0"),
    },
    { samples: [{ files: "samples/*.json" }] },
  );
  requireFuel(project, KILN);
  assert.equal((await project.report(["bump", "kiln"])).to, "2.0.0");
  assert.equal(project.read(DOC), doc("2.0.0"));
  assert.equal(project.read("samples/a.json"), `${pretty(fired("2.0.0"))}\n`);
  assert.equal(JSON.parse(project.read(KILN)).$id, address("kiln"));
  assert.deepEqual(await gate(project), []);
});

test("a sample that the edit makes invalid stops the bump, and nothing is written", async () => {
  const project = specification();
  project.replace(KILN, '"type": "integer"', '"type": "integer", "minimum": 2');
  const before = project.snapshot();
  assert.deepEqual(placed(await project.report(["bump", "kiln"])), ["data-invalid samples/a.toml:2:8"]);
  assert.deepEqual(project.snapshot(), before);
});

test("a version in a TOML file is read at the base too, even if the entry is newer", async () => {
  const cargo = (version) => `[package]\nversion = "${version}"\n\n[dependencies]\nclay = "1.2.0"\n`;
  const project = versioned([], { [KILN]: kiln(), "Cargo.toml": cargo("1.2.0") });
  project.write(CONFIG, { generated: false, versions: every("Cargo.toml#/package/version") });
  requireFuel(project, KILN);
  assert.deepEqual(await project.errors("--base", "HEAD"), ["version-not-bumped Cargo.toml:2:11"]);
  commit(project);
  await project.run(["bump", "kiln"]);
  assert.equal(project.read("Cargo.toml"), cargo("2.0.0"));
});

test("an entry that finds no version says where it looked", async () => {
  const said = async (versions) => {
    const files = {
      [CONFIG]: { versions },
      [KILN]: kiln(),
      [DOC]: marked("check kiln", FIRING),
      "a.json": {},
    };
    const report = await new TestProject(files).report(["verify"]);
    return `${placed(report)}: ${report.findings.map(({ message }) => message)}`.replace(
      "version-missing ",
      "",
    );
  };
  const should = "The version should be";
  assert.equal(await said([{ schemas: "spec/*", in: "$id" }]), `${CONFIG}:4:18: No schema matches spec/*.`);
  assert.equal(await said(every("$id")), `${KILN}:1:1: ${should} in the $id, but ${KILN} has no $id.`);
  assert.equal(await said(every("path")), `${KILN}:1:1: ${should} in the path, but ${KILN} has none.`);
  assert.equal(
    await said(every("/type")),
    `${KILN}:2:11: ${should} at ${KILN}#/type, but "object" is none, and ends with none.`,
  );
  assert.equal(
    await said(every("a.json#/v")),
    `${CONFIG}:5:13: ${should} at a.json#/v, but there is nothing.`,
  );
  assert.equal(await said(every("b.json#/v")), `${CONFIG}:5:13: ${should} in b.json, which does not exist.`);
  await assertRefused(
    committed({ [CONFIG]: { versions: every("id") } }),
    ["verify"],
    /5:13 .* Write "\$id", "path"/,
  );
});

test("init works out each place, and says so", async () => {
  const schema = (properties, keywords = {}) =>
    kiln(properties, { $schema: "https://json-schema.org/draft/2020-12/schema", ...keywords });
  const project = new TestProject({
    "package.json": { name: "pots", version: "3.1.0", files: ["config"] },
    "config/pots.json": schema({}),
    "events/fired.json": schema({ type: { const: "pots.fired.0.2.0" } }),
    "glaze-1.0.schema.json": schema({}, { $id: "https://example.com/glaze.json" }),
    "glaze-1.1.schema.json": schema({}, { $id: "https://example.com/glaze.json" }),
    "spec/kiln.json": schema({}, { $id: address("kiln") }),
    "spec/pot.json": schema({}, { $id: address("pot") }),
    "meetings/12-25-23/agenda.json": schema({}, { $id: "https://example.com/12-25-23/agenda.json" }),
    "meetings/1-15-24/agenda.json": schema({}),
    "steps/step-1.json": schema({ specversion: { const: "1.0" } }),
    "steps/step-2.json": schema({}, { "x-version": "1.0.0" }),
  });
  const { out } = await project.run(["init"]);
  assert.deepEqual(JSON.parse(project.read(CONFIG)).versions, [
    { schemas: "glaze-[0-9]*.schema.json", in: "path" },
    { schemas: "config/pots.json", in: "package.json#/version" },
    { schemas: "events/fired.json", in: "/properties/type/const" },
    { schemas: "spec/*.json", in: "$id", shared: true },
  ]);
  assert.match(out, /version {3}of 1 schema in the path \(now 1\.1, with 1 other version\)/);
  assert.match(out, /version {3}of 2 schemas in the \$id \(now 1\.2\.0, shared\)/);
});

test("init leaves out the broken sources from which a project builds its families", async () => {
  const files = ["1.0.0", "1.1.0"].flatMap((version) => [
    [`schemas/kiln/${version}.json`, kiln({}, { $schema: "http://json-schema.org/draft-07/schema#" })],
    [
      `sources/kiln/${version}.json`,
      kiln({ meta: { $ref: "nowhere" } }, { $schema: "http://json-schema.org/draft-07/schema#" }),
    ],
  ]);
  const project = new TestProject(Object.fromEntries(files));
  assert.match(
    (await project.run(["init"])).out,
    /left out {2}sources\/ \(it has errors, and schemas\/ has the same/,
  );
  assert.deepEqual(JSON.parse(project.read(CONFIG)).schemas, ["schemas/**/*.json"]);
});
