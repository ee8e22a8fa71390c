import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { adoption, railway } from "../../support/adoption.js";
import { fenced, TestProject } from "../../support/project.js";

const text = { type: "string" };
const closed = (properties) => ({ type: "object", additionalProperties: false, properties });
const bundler = closed({
  extends: text,
  outDir: text,
  sourceMap: { type: "boolean" },
  plugins: { type: "array" },
  builtAt: { format: "date-time" },
  homePage: { format: "uri" },
  steps: { type: "array", items: closed({ name: text, run: text }) },
});
const good = { outDir: "lib", sourceMap: true };
const stale = fenced({ outDir: "lib", sourceMap: "inline" });
const members = '"outDir": "lib", "sourceMap": true';

const inBundler = (doc, file = "docs/page.md") =>
  adoption(new TestProject({ "schemas/bundler.json": bundler, [file]: doc }));

describe("no alarm is raised for", () => {
  for (const [name, doc, file] of [
    ["a tsconfig's options", fenced({ compilerOptions: { ...good, strict: true } })],
    ["a workflow's steps", fenced("steps:\n  - uses: a/b@v1\n  - name: Build\n    run: make", "yaml")],
    ["a workflow's job", fenced("job:\n  runs-on: x\n  outDir: 1\n  sourceMap: 2", "yaml")],
    ["another tool's file", `In \`.eslintrc.json\`:\n\n${fenced({ ...good, extends: ["a"] })}`],
    ["the old way", `**Before:**\n\n${stale}`],
    ["a section on upgrading", `## Upgrading to the new engine\n\n${stale}`],
    ["a migration guide", stale, "docs/migration-guide.md"],
    ["a proposal", stale, "docs/rfcs/inline-maps.md"],
    ["an address for editors", fenced({ $schema: "https://example.com/b.json", ...good })],
    ["the picture of a date", fenced({ ...good, builtAt: "YYYY-MM-DD" })],
    ["words in square brackets", fenced({ ...good, builtAt: "[time of the build]" })],
    ["a phrase that describes a value", fenced({ ...good, builtAt: "The time of the build" })],
    ["the blanks of a skeleton", fenced({ ...good, plugins: "", steps: "" })],
    ["the name of a format", fenced({ ...good, homePage: "URL" })],
    ["a value left to a comment", fenced("outDir: lib\nsourceMap: true\nplugins:\n  # yours", "yaml")],
    ["alternatives", fenced("outDir: lib\nsourceMap: true\n# or\nsourceMap: false", "yaml")],
    ["an omission in brackets", fenced(`{ ${members},\n  [...]\n}`)],
    ["a grammar", fenced(`{ ${members}, ?\n}`)],
    ["a name in place of a value", fenced(`{ ${members}, "plugins": ALL_PLUGINS }`)],
    ["a letter for a value", fenced({ ...good, plugins: "X" })],
    ["a diff", fenced(`{ ${members},\n+ "extends": "a"\n}`)],
  ])
    test(name, async () => assert.deepEqual(await inBundler(doc, file), []));
});

describe("drift is still found", () => {
  for (const [name, doc, code] of [
    ["after a sentence that starts with Before", `Before you build, write:\n\n${stale}`, "data-invalid"],
    [
      "where the project's file is named too",
      `In \`b.json\` or \`package.json\`:\n\n${stale}`,
      "data-invalid",
    ],
    ["in a stray key that holds a stand-in", fenced({ ...good, outFile: "{name}" }), "data-invalid"],
    ["in an empty value", fenced("outDir: lib\nsourceMap: true\nplugins:", "yaml"), "data-invalid"],
    ["in a repeated key", fenced(`{ ${members}, "outDir": "x" }`), "data-syntax"],
  ])
    test(name, async () => assert.deepEqual(await inBundler(doc), ["check bundler", code]));
});

test("the new way in a migration guide is marked", async () => {
  assert.deepEqual(await inBundler(fenced(good), "docs/migration.md"), ["check bundler"]);
});

test("a tool's short section of package.json is matched", async () => {
  const manifest = { name: "a", version: "1.0.0", main: "a.js", scripts: { test: "b" }, bundler: good };
  assert.deepEqual(await inBundler(fenced(manifest)), ["check bundler within=/bundler"]);
});

test("a message is held to its own definition, not to the envelope that it travels in", async () => {
  const request = { properties: { protocolTag: text, callId: {}, method: text, params: { type: "object" } } };
  const reserve = {
    required: ["method"],
    properties: { method: { const: "seat/reserve" }, params: { properties: { coach: { type: "integer" } } } },
  };
  const call = (method) => fenced({ protocolTag: "1", callId: 4, method, params: { coach: "B" } });
  const files = { "schemas/wire.json": { $defs: { request, reserve } } };
  assert.deepEqual(await adoption(railway(call("seat/reserve") + call("seat/free"), files)), [
    "check wire#/$defs/reserve",
    "check wire#/$defs/request",
    "data-invalid",
  ]);
});

describe("of dated versions and a draft", () => {
  const version = (type) => ({
    properties: { specVersion: text, platformName: text, coachNumber: { type } },
  });
  const schemas = {
    "schemas/2023-04-01/stop.json": version(["string", "integer"]),
    "schemas/2024-10-01/stop.json": version("integer"),
    "schemas/draft/stop.json": version("integer"),
  };
  const suggestion = async (file, more) => {
    const doc = fenced({ platformName: "B", coachNumber: 3, ...more });
    return (await new TestProject({ ...schemas, [file]: doc }).report(["adopt"])).suggestions[0];
  };

  for (const [name, file, more, folder] of [
    ["the newest release is chosen", "docs/stop.md", {}, "2024-10-01"],
    ["a dated page gets its own", "docs/2023-04-01/stop.md", { coachNumber: "3" }, "2023-04-01"],
    ["a draft page gets the draft", "docs/draft/stop.md", {}, "draft"],
    ["a block gets the one that it claims", "docs/stop.md", { specVersion: "2023-04-01" }, "2023-04-01"],
  ])
    test(name, async () => {
      const { target, warning } = await suggestion(file, more);
      assert.deepEqual([target, warning], [`schemas/${folder}/stop.json`, undefined]);
    });

  test("a block that passes only an older one gets a warning", async () => {
    const { target, warning } = await suggestion("docs/stop.md", { coachNumber: "3" });
    assert.equal(target, "schemas/2023-04-01/stop.json");
    assert.match(warning, /fails the newer schemas\/2024-10-01\/stop\.json/);
  });
});

test("keys that lost their indent are drift", async () => {
  const [marker, ...codes] = await adoption(
    railway(fenced("passenger: Lin\nluggage:\nbicycles: 1\noversizeItems: 2", "yaml")),
  );
  assert.match(marker, /^check booking( partial)?$/);
  assert.ok(codes.includes("data-invalid"));
});
