import assert from "node:assert/strict";
import { test } from "node:test";
import { loadConfig } from "../../src/project/config.js";
import { TestProject } from "../support/project.js";

const load = (config) => loadConfig({ cwd: new TestProject({ "schemark.config.json": config }).dir });

test("the nearest config gives the root, and --config overrules it", () => {
  const project = new TestProject({
    "schemark.config.json": { templates: "./hbs/" },
    "a/b/other.json": { generated: false },
  });
  const nearest = loadConfig({ cwd: project.path("a/b") });
  assert.deepEqual(
    [nearest.root, nearest.templates, nearest.generated, nearest.expectsGenerated],
    [project.dir, "hbs", "generated", false],
  );
  const named = loadConfig({ cwd: project.dir, config: "a/b/other.json" });
  assert.deepEqual([named.root, named.generated], [project.path("a/b"), false]);
  assert.throws(() => loadConfig({ cwd: project.dir, config: "gone.json" }), /gone\.json: it does not exist/);
});

for (const [name, config, message] of [
  ["an unknown key", { dcos: [] }, /schemark\.config\.json:2:3 .*"docs"/],
  [
    "a key like no other",
    { colour: 1 },
    /:2:3 .* Remove it, or use one of these keys: "\$schema", "schemas", /,
  ],
  ["such a key in a section", { site: { zzz: 1 } }, /:3:5 .* Remove it, or use one of these keys: "title", /],
  ["a wrong type", { docs: "README.md" }, /:2:11 .*array/],
  ["an unknown code", { severity: { "example-drfit": "off" } }, /:3:5 .*"example-drift"/],
  [
    "a bad expression",
    { bindings: [{ docs: "*", schema: "a", info: "(" }] },
    /:6:15 Invalid regular expression/,
  ],
  ["bad syntax", '{ "docs": [] "refs": {} }', /:1:14 .*comma/],
  ["two faults", { dcos: [], templates: 4 }, /:2:3 .*\n.*:3:16 /],
]) {
  test(`${name} is refused with its place`, () => {
    assert.throws(() => load(config), { name: "CannotRunError", message });
  });
}
