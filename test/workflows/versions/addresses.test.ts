import assert from "node:assert/strict";
import { test } from "node:test";
import { fenced, TestProject } from "../../support/project.js";
import { CONFIG, DOC, gate, kiln, requireFuel, versioned } from "./kiln.js";

const [KILN, POT] = ["schemas/kiln.json", "schemas/pot.json"];
const address = (name, version = "1.2.0") => `https://example.com/v${version}/${name}.json`;
const withModeline = (version) =>
  `# yaml-language-server: $schema=${address("kiln", version)}\nspec: ${version}\nheat: 1\nfuel: gas\n`;
const page = (version) => `\`\`\`yaml\n${withModeline(version)}\`\`\`\n`;
const inId = [{ schemas: KILN, in: "$id" }];
const schema = kiln({ spec: { const: "1.2.0" } }, { $id: address("kiln") });

test("bump carries the version into a yaml-language-server line, and the data under it", async () => {
  const files = { [KILN]: schema, [DOC]: page("1.2.0"), "samples/a.yaml": withModeline("1.2.0") };
  const project = versioned(inId, files, { samples: [{ files: "samples/*", schema: "kiln" }] });
  requireFuel(project, KILN);
  await project.run(["bump", "kiln"]);
  assert.equal(project.read(DOC), page("2.0.0"));
  assert.equal(project.read("samples/a.yaml"), withModeline("2.0.0"));
});

test("a $schema with an older version in the middle of its address is stale", async () => {
  const project = new TestProject({ [CONFIG]: { versions: inId }, [KILN]: schema, [DOC]: page("1.1.0") });
  assert.deepEqual(await project.errors(), [`stale-version ${DOC}:2:33`]);
});

test("a specification's release moves the $id of a schema that has a version of its own", async () => {
  const event = kiln(
    { type: { const: "kiln.fired.0.3.0" }, pot: { $ref: "pot.json" } },
    { $id: address("kiln", "1.2.0-draft") },
  );
  const project = versioned(
    [
      { schemas: POT, in: "$id", shared: true },
      { schemas: KILN, in: "/properties/type/const" },
    ],
    { [KILN]: event, [POT]: { $id: address("pot", "1.2.0-draft"), type: "string" } },
  );
  const before = project.read(KILN);
  assert.equal((await project.run(["bump", "pot", "1.2.0"])).exit, 0);
  assert.equal(project.read(KILN), before.replace("1.2.0-draft", "1.2.0"));
  assert.deepEqual(await gate(project), []);
});

test("bump does not list the same number at the end of another name", async () => {
  const project = versioned(inId, { [KILN]: schema, "docs/b.md": "kiln 1.2.0, not pot.glazed.1.2.0\n" });
  const { findings } = await project.report(["bump", "kiln", "minor"]);
  assert.deepEqual(
    findings.map(({ code, column }) => [code, column]),
    [["version-mentioned", 6]],
  );
});

test("the gate says so if it cannot judge an edit to a schema whose errors are in the baseline", async () => {
  const project = versioned(inId, {
    [KILN]: kiln({ lid: { type: "lid" } }, { $id: address("kiln") }),
    [POT]: { type: "object" },
    [DOC]: `<!-- schemark:check pot -->\n${fenced({})}`,
  });
  await project.run(["baseline"]);
  assert.deepEqual(await gate(project), []);
  requireFuel(project, KILN);
  assert.deepEqual(await gate(project), [`warning version-unchecked ${KILN}`]);
});

test("adopt holds no sample to a family if its folder is that of a version with no schema", async () => {
  const data = { heat: 900, fuel: "gas", chimneyHeight: 3, glazeRecipe: "ash" };
  const member = kiln({ chimneyHeight: { type: "integer" }, glazeRecipe: { type: "string" } });
  const project = new TestProject({
    [CONFIG]: { versions: [{ schemas: "schemas/**", in: "path" }] },
    "schemas/v1.0/kiln.json": member,
    "schemas/v1.1/kiln.json": member,
    "examples/0.9_rc1/kiln.json": data,
    "examples/v1_1/kiln.json": data,
    [DOC]: fenced({ other: 1 }),
  });
  const { sampleSuggestions } = await project.report(["adopt"]);
  assert.deepEqual(
    sampleSuggestions.flatMap(({ files }) => files),
    ["examples/v1_1/kiln.json"],
  );
});

test("ids that differ only in their fragment get no warning in a frozen member", async () => {
  const members = ["1.0", "1.1"].flatMap((version) =>
    ["kiln", "lid", "pot"].map((name) => [
      `schemas/v${version}/${name}.json`,
      kiln(
        {},
        {
          $schema: "http://json-schema.org/draft-07/schema#",
          $id: `https://example.com/v${version}/spec.md#${name}`,
        },
      ),
    ]),
  );
  const project = new TestProject({
    [CONFIG]: { generated: false, versions: [{ schemas: "schemas/**", in: "path" }] },
    ...Object.fromEntries(members),
    [DOC]: `<!-- schemark:check pot@1.0 -->\n${fenced({ heat: 1 })}`,
  });
  const { findings } = await project.report(["verify"]);
  assert.deepEqual(
    findings.map(({ file }) => file),
    ["schemas/v1.1/lid.json"],
  );
});

test("a schema that is new in a pre-release does not keep the release's schemas from moving together", async () => {
  const project = versioned([{ schemas: "schemas/**", in: "path", shared: true }], {
    "schemas/v3.0/kiln.json": kiln({ pot: { $ref: "pot.json" } }),
    "schemas/v3.0/pot.json": { type: "string" },
    "schemas/v3.1-rc1/pot.json": { type: "string" },
    "schemas/v3.1-rc1/lid.json": { type: "string" },
  });
  requireFuel(project, "schemas/v3.0/kiln.json");
  const { to, others } = await project.report(["bump", "kiln"]);
  assert.deepEqual([to, others], ["4.0", ["pot"]]);
  assert.equal(project.has("schemas/v4.0/lid.json"), false);
});

test("a description that loses its last entry needs a major version", async () => {
  const api = (version, schemas) => ({ openapi: "3.1.0", info: { version }, components: { schemas } });
  const project = versioned([], {
    [KILN]: kiln(),
    "schemas/api.json": api("1.0.0", { Lid: { type: "string" } }),
  });
  project.write("schemas/api.json", api("1.0.0", {}));
  assert.deepEqual(await gate(project), ["error version-not-bumped schemas/api.json"]);
  project.write("schemas/api.json", api("2.0.0", {}));
  assert.deepEqual(await gate(project), []);
});

test("a change in a branch is not named by an optional property with one value left", async () => {
  const pot = (moods) => ({ oneOf: [kiln({ mood: { enum: moods } }), { type: "string" }] });
  const project = new TestProject({ [KILN]: pot(["calm", "wild"]), [POT]: pot(["calm"]) });
  assert.match((await project.run(["diff", "kiln", "pot"])).out, /`mood` can no longer be `"wild"`\./);
});

test("a reference to a file with bad syntax gives that file's line", async () => {
  const project = new TestProject({
    [KILN]: kiln({ pot: { $ref: "../parts/pot.yaml" } }),
    "parts/pot.yaml": "type: string\ntitle: a: b\n",
  });
  const { findings } = await project.report(["verify"]);
  assert.match(findings.find(({ code }) => code === "ref-unresolved").hint, /^See its line 2\. /);
});

test("bump changes the version in an address, and not a later name that looks like it", async () => {
  const id = (version) => `https://example.com/v${version}/ipv4.json`;
  const data = (version) => ({ $schema: id(version), heat: 1 });
  const doc = (version) =>
    `<!-- schemark:check ${id(version)}#/$defs/ipv4 -->\n${fenced('"a"')}\n${fenced(data(version))}`;
  const files = {
    [KILN]: kiln({}, { $id: id(4), $defs: { ipv4: { type: "string" } } }),
    [DOC]: doc(4),
    "samples/a.json": data(4),
  };
  const project = versioned(inId, files, { samples: [{ files: "samples/*", schema: "kiln" }] });
  assert.equal((await project.run(["bump", "kiln", "major"])).exit, 0);
  assert.equal(project.read(DOC), doc(5));
  assert.deepEqual(JSON.parse(project.read("samples/a.json")), data(5));
});
