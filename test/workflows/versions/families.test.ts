import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Families } from "../../../src/schema/versions/families.js";
import { marked } from "../../support/parcel.js";
import { fenced, placed, TestProject } from "../../support/project.js";
import { CONFIG, DOC, FIRING, gate, kiln, requireFuel, versioned } from "./kiln.js";
import { assertRefused, commit } from "./support.js";

const BY_PATH = { schemas: "schemas/**", in: "path" };
const at = (version) => `schemas/kiln/${version}.json`;
const member = (version) =>
  kiln({ version: { const: version } }, { $id: `https://example.com/kiln/${version}.json` });
const MEMBERS = { [at("1.9.0")]: member("1.9.0"), [at("1.10.0")]: member("1.10.0") };
const shown = (target, version) => marked(`check ${target}`, { version, ...FIRING });
const uncommitted = (files, entry = {}) =>
  new TestProject({ [CONFIG]: { versions: [{ ...BY_PATH, ...entry }] }, ...MEMBERS, ...files });

test("paths give a family its name, its order and its current member", () => {
  const read = (...files) =>
    new Families(files, () => ({ place: { kind: "path" } })).all.map(
      ({ name, members, current }) =>
        `${name}: ${members.map(({ label }) => label).join(" ")} → ${current.label}`,
    );
  assert.deepEqual(read("v2.10/kiln.json", "v2.9/kiln.json", "v3.0-rc.1/kiln.json"), [
    "kiln: 2.9 2.10 3.0-rc.1 → 2.10",
  ]);
  assert.deepEqual(read("kiln/latest/schema.json", "kiln/v1/schema.json"), ["kiln: 1 latest → latest"]);
  assert.deepEqual(read("kiln-1.6.schema.json", "kiln-1.6-strict.schema.json"), [
    "kiln: 1.6 → 1.6",
    "kiln-strict: 1.6 → 1.6",
  ]);
  assert.deepEqual(read("2025-01-09/sha-256.yaml", "2024-11-30/sha-256.yaml"), [
    "sha-256: 2024-11-30 2025-01-09 → 2025-01-09",
  ]);
  assert.deepEqual(read("v1/kiln/2.0.0.json", "v1/kiln/2.0.0-x.7.json"), ["kiln: 2.0.0-x.7 2.0.0 → 2.0.0"]);
  assert.deepEqual(read("2-0-0/kiln.json", "1-10-2/kiln.json"), ["kiln: 1.10.2 2.0.0 → 2.0.0"]);
});

test("a version with dashes is read as any other, and bump writes dashes again", async () => {
  const dashed = (version) => kiln({}, { $id: `https://example.com/kiln/${version}` });
  const project = versioned([BY_PATH], {
    [at("1-9-0")]: dashed("1-9-0"),
    [at("1-10-0")]: dashed("1-10-0"),
    [DOC]: marked("check kiln@1-9-0", FIRING) + marked("check kiln@1.9.0", FIRING),
  });
  assert.deepEqual(await project.errors(), []);
  const { from, to } = await project.report(["bump", "kiln", "major"]);
  assert.deepEqual([from, to], ["1.10.0", "2.0.0"]);
  assert.deepEqual(JSON.parse(project.read(at("2-0-0"))), dashed("2-0-0"));
  assert.deepEqual(JSON.parse(project.read(at("1-10-0"))), dashed("1-10-0"));
});

test("bump keeps the dashes of a version in an $id", async () => {
  const address = (version) => `https://example.com/${version}/kiln.json`;
  const project = versioned([{ schemas: "schemas/**", in: "$id" }], {
    "schemas/kiln.json": kiln({}, { $id: address("1-0-2") }),
    [DOC]: fenced({ $schema: address("1-0-2"), ...FIRING }),
  });
  assert.equal((await project.report(["bump", "kiln", "minor"])).to, "1.1.0");
  assert.equal(JSON.parse(project.read("schemas/kiln.json")).$id, address("1-1-0"));
  assert.equal(project.read(DOC), fenced({ $schema: address("1-1-0"), ...FIRING }));
});

test("bump raises a version with dashes at the end of an identity", async () => {
  for (const stem of ["acme:kiln/jsonschema/", "kiln/"]) {
    const named = (version) => kiln({ schema: { const: stem + version } });
    const project = versioned([BY_PATH], {
      [at("1-0-2")]: named("1-0-2"),
      [DOC]: marked("check kiln", { schema: `${stem}1-0-2`, ...FIRING }),
    });
    assert.equal((await project.report(["bump", "kiln", "minor"])).to, "1.1.0");
    assert.deepEqual(JSON.parse(project.read(at("1-1-0"))), named("1-1-0"));
    assert.deepEqual(JSON.parse(project.read(at("1-0-2"))), named("1-0-2"));
    assert.equal(project.read(DOC), marked("check kiln", { schema: `${stem}1-1-0`, ...FIRING }));
    assert.deepEqual(await project.errors(), []);
  }
});

test("numbers with dashes in an $id are no version unless the config says so", async () => {
  const schema = kiln({}, { $id: "https://example.com/12-25-23/kiln.json" });
  const project = versioned([], { "schemas/kiln.json": schema, [DOC]: marked("check kiln", FIRING) });
  assert.match((await project.run(["bump", "kiln", "minor"])).err, /has no version/);
  assert.deepEqual(JSON.parse(project.read("schemas/kiln.json")), schema);
});

test("a block is checked against the member that it names, and else against the current one", async () => {
  const old = { $schema: "https://example.com/kiln/1.9.0.json", version: "1.9.0", ...FIRING };
  const blocks = [shown("kiln@v1.9", "1.9.0"), fenced(old), shown("kiln", "1.9.0"), shown("kiln@3", "3")];
  const report = await uncommitted({ [DOC]: blocks.join("\n") }).report(["verify"]);
  assert.deepEqual(placed(report), [`data-invalid ${DOC}:22:14`, `target-unknown ${DOC}:28:21`]);
  assert.equal(report.findings[1].hint, "Name one that it has: 1.10.0, 1.9.0.");
});

test("adopt binds to a frozen member only where the block or its page names it", async () => {
  const firing = { heat: 900, fuel: "gas" };
  const project = uncommitted({
    "docs/1.9.0/kiln.md": fenced(firing),
    "docs/kiln.md": fenced(firing) + fenced({ version: "1.9.0", ...firing }),
  });
  await project.run(["adopt", "--write"]);
  const targetsIn = (file) => project.read(file).match(/(?<=schemark:check )\S+/g);
  assert.deepEqual(
    [targetsIn("docs/1.9.0/kiln.md"), targetsIn(DOC)],
    [["kiln@1.9.0"], ["kiln", "kiln@1.9.0"]],
  );
});

test("a fault in a frozen member is found when it cannot parse, is named, or has changed", async () => {
  const project = versioned([BY_PATH], MEMBERS);
  project.replace(at("1.9.0"), '"integer"', '"intger"');
  const fault = [`schema-invalid ${at("1.9.0")}:12:15`];
  assert.deepEqual(
    [await project.errors(at("1.9.0")), await project.errors("--base", "HEAD")],
    [fault, fault],
  );
  project.write(at("1.9.0"), "{");
  assert.deepEqual(await project.errors(), [`schema-invalid ${at("1.9.0")}:1:1`]);
});

test("the gate holds each new member to the one before, and a released one to itself", async () => {
  const project = versioned([BY_PATH], MEMBERS);
  for (const version of ["1.10.1", "1.11.0"]) project.write(at(version), member(version));
  assert.deepEqual(await gate(project), []);
  for (const version of ["1.9.0", "1.11.0"]) requireFuel(project, at(version));
  assert.deepEqual(await gate(project), [
    `error version-not-bumped ${at("1.11.0")}`,
    `error version-not-bumped ${at("1.9.0")}`,
  ]);
  const { schemas } = await project.report(["diff", "kiln", "--base", "HEAD"]);
  assert.deepEqual(schemas, [
    { schema: "kiln", from: "1.10.1", to: "1.11.0", verdict: "breaking", bump: "major" },
  ]);
});

test("bump moves the edit to a new member, and a run killed at any point is finished by the next", async () => {
  const old = shown("kiln@1.10.0", "1.10.0");
  const project = versioned([BY_PATH], { ...MEMBERS, [DOC]: shown("kiln", "1.10.0") + old });
  const released = project.read(at("1.10.0"));
  requireFuel(project, at("1.10.0"));
  const edited = project.read(at("1.10.0"));
  const kills = [() => {}, () => {}, () => fs.rmSync(project.path(at("2.0.0")))];
  for (const kill of kills) {
    project.write(at("1.10.0"), edited);
    kill();
    assert.equal((await project.report(["bump", "kiln"])).to, "2.0.0");
    assert.deepEqual(
      [at("1.10.0"), at("2.0.0"), DOC].map((file) => project.read(file)),
      [released, edited.replaceAll("1.10.0", "2.0.0"), shown("kiln", "2.0.0") + old],
    );
  }
  assert.deepEqual(await gate(project), []);
});

test("bump renumbers a new member that is too low, and overwrites no other file", async () => {
  const project = versioned([BY_PATH], MEMBERS);
  project.write(at("1.10.1"), member("1.10.1"));
  requireFuel(project, at("1.10.1"));
  const { written, deleted } = await project.report(["bump", "kiln"]);
  assert.deepEqual([written, deleted], [[at("2.0.0")], [at("1.10.1")]]);
  commit(project);
  requireFuel(project, at("1.9.0"));
  await assertRefused(project, ["bump", "kiln@1.9.0", "1.10.0"], /1\.10\.0\.json exists already/);
});

test("latest keeps its edit, and the release is a copy of it", async () => {
  const file = (label) => `schemas/${label}/kiln.json`;
  const copy = (label) => kiln({}, { $id: `https://example.com/${label}/kiln.json` });
  const project = versioned([BY_PATH], { [file("1.0.0")]: copy("1.0.0"), [file("latest")]: copy("latest") });
  assert.deepEqual((await project.report(["bump", "kiln"])).written, []);
  requireFuel(project, file("latest"));
  assert.deepEqual(await gate(project), [`error version-not-bumped ${file("latest")}`]);
  assert.deepEqual((await project.report(["bump", "kiln"])).written, [file("2.0.0")]);
  assert.equal(project.read(file("2.0.0")), project.read(file("latest")).replace("latest", "2.0.0"));
  assert.deepEqual([await gate(project), (await project.report(["bump", "kiln"])).written], [[], []]);
});

test("a shared folder moves as one, and a shared $id leads to the same version", async () => {
  const pot = (type) => ({ $id: "https://example.com/pot", type });
  const withPot = kiln({ pot: { $ref: "https://example.com/pot" } }, { $id: "https://example.com/kiln" });
  const project = versioned([{ ...BY_PATH, shared: true }], {
    "schemas/v1/kiln.json": withPot,
    "schemas/v1/pot.json": pot("integer"),
    "schemas/v1/retired.json": { type: "string" },
    "schemas/v2/kiln.json": withPot,
    "schemas/v2/pot.json": pot("string"),
    [DOC]: marked("check kiln@1", { ...FIRING, pot: 1 }) + marked("check kiln", { ...FIRING, pot: "a" }),
  });
  requireFuel(project, "schemas/v2/kiln.json");
  const edited = project.read("schemas/v2/kiln.json");
  const { written } = await project.report(["bump", "kiln"]);
  assert.deepEqual(written, ["schemas/v3/kiln.json", "schemas/v3/pot.json", "schemas/v2/kiln.json"]);
  // As if it had been killed after its first write.
  project.write("schemas/v2/kiln.json", edited);
  fs.rmSync(project.path("schemas/v3/pot.json"));
  assert.deepEqual((await project.report(["bump", "kiln"])).written, written.slice(1));
  assert.deepEqual(await gate(project), []);
});

test("generate writes the current member under the family's name, and the others only if asked", async () => {
  const exported = async (entry) => {
    const project = uncommitted({ [DOC]: shown("kiln", "1.10.0") }, entry);
    await project.run(["generate"]);
    return [project, project.read("generated/types/index.ts").match(/\{.*;/g)];
  };
  assert.deepEqual((await exported({}))[1], ['{ Kiln } from "./kiln.js";']);
  const [project, all] = await exported({ generate: "all" });
  assert.deepEqual(all, ['{ Kiln } from "./kiln.js";', '{ KilnV1_9_0 } from "./kiln/1.9.0.js";']);
  assert.match(project.read("generated/reference/kiln/1.9.0.md"), /^# kiln 1\.9\.0$/m);
});
