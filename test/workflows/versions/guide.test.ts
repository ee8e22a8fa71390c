import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { marked } from "../../support/parcel.js";
import { DOC, FIRING, kiln, requireFuel, versioned } from "./kiln.js";

const KILN = "schemas/kiln.json";
const at = (name) => ({ $id: `https://example.com/v1.2.0/${name}.json` });
const withConstant = (key, value, keywords = {}) => ({
  [KILN]: kiln({ [key]: { const: value } }, keywords),
  [DOC]: marked("check kiln", { [key]: value, ...FIRING }),
});

/** The project that each section of the guide describes. Its first file is the one to edit. */
const PROJECTS = {
  "In the schema": withConstant("schema", "kiln/1.2.0"),
  "In the `$id`, for a whole specification": {
    ...withConstant("spec_version", "1.2.0", at("kiln")),
    "schemas/pot.json": at("pot"),
  },
  "At the end of a constant": withConstant("type", "pots.kiln.fired.1.2.0"),
  "In another file": { [KILN]: kiln(), "package.json": { version: "1.2.0" } },
  "In the path": { "schemas/kiln/1.2.0.json": kiln() },
  Nowhere: { [KILN]: kiln() },
};

const walkThroughs = fs
  .readFileSync("docs/guides/bumping.md", "utf8")
  .replaceAll("\r\n", "\n")
  .split(/^## /m)
  .filter((section) => section.includes("```console"));

for (const section of walkThroughs) {
  const [title] = section.split("\n");
  test(`the guide's walk-through works: ${title}`, async () => {
    const { versions = [] } = JSON.parse(/```json\n(.*?)```/s.exec(section)?.[1] ?? "{}");
    const project = versioned(versions, PROJECTS[title]);
    requireFuel(project, Object.keys(PROJECTS[title])[0]);
    for (const [, command, shown] of section.matchAll(/^\$ npx schemark (.*)\n([^$]*?)\n```$/gm)) {
      const { out } = await project.run(command.split(" "));
      assert.ok(out.includes(shown), out);
    }
    assert.deepEqual(await project.errors("--base", "main"), []);
  });
}

test("the guide has a walk-through for each case", () => {
  assert.deepEqual(
    walkThroughs.map((section) => section.split("\n")[0]),
    Object.keys(PROJECTS),
  );
});
